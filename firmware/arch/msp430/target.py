"""clang and lld, and the MSP430F1611's memory map."""

from dataclasses import replace
from pathlib import Path

from firmware.gen.image import Device, Memory, Target
from firmware.gen.msp430.product_scanning import MULTIPLIER_BASE
from firmware.gen.toolchain import GnuToolchain

_HERE = Path(__file__).parent

# Not part of the target: only kernels multiply, so the rest of the library also serves a core without it.
MULTIPLIER = Device("hw-multiplier", MULTIPLIER_BASE)

_RUNTIME = (_HERE / "start.S", _HERE / "runtime.S")

MSP430 = Target(
    GnuToolchain(
        "msp430",
        programs=("clang-19", "ld.lld-19"),
        compiler=("clang-19", "--target=msp430", "-mhwmult=16bit", "-Os"),
        linker=("ld.lld-19", "--nmagic", "--gc-sections"),
        script=_HERE / "link.ld",
    ),
    word_bits=16,
    devices=(Device("host-port", 0x1F0), Device("random", 0x1F8)),
    memory=(Memory("data", 0x1100, 0x2800),),
    runtime=(*_RUNTIME, _HERE / "multiply.S"),
)

MSP430_MULACC = replace(MSP430, runtime=(*_RUNTIME, _HERE / "multiply_mulacc.S"))
