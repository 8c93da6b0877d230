"""arm-none-eabi-gcc, and the Cortex-M0+ platforms' memory map."""

from pathlib import Path

from firmware.gen.image import Device, Memory, Target
from firmware.gen.toolchain import GnuToolchain

_HERE = Path(__file__).parent
_GCC = ("arm-none-eabi-gcc", "-mcpu=cortex-m0plus", "-mthumb")

ARMV6M = Target(
    GnuToolchain(
        "armv6m",
        programs=("arm-none-eabi-gcc",),
        compiler=(*_GCC, "-Os", "-fno-jump-tables"),
        linker=(*_GCC, "-nostdlib", "-Wl,--nmagic,--gc-sections"),
        script=_HERE / "link.ld",
        libraries=("-lgcc",),
    ),
    word_bits=32,
    devices=(Device("host-port", 0x4000_0000), Device("random", 0x4000_0100)),
    memory=(Memory("data", 0x2000_0000, 0x8000),),
    runtime=(_HERE / "start.S",),
)
