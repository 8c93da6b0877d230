"""The C side of arch/armv6m/mulacc.h, in a program of the user's own. The kernels use its assembly side."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from tests.firmware.images import BUILD

A, B = (0xFFFFFFFF, 0xFEDCBA98, 7), (0xF1E2D3C4, 0xFFFFFFFE, 0xFFFFFFFF)

PROGRAM = f"""
#include "mulacc.h"
__attribute__((section(".noinit"))) volatile uint32_t result[4];
int main(void) {{
  static const uint32_t a[] = {{{", ".join(map(hex, A))}}}, b[] = {{{", ".join(map(hex, B))}}};
  uint32_t sum[3] = {{5, 0, 0}};
  mulacc_column(sum, a, b, 3);
  for (int i = 0; i < 3; ++i) result[i] = sum[i];
  result[3] = result[0] * result[1];
  for (;;) *(volatile char*)0x40000000 = 0;
}}
"""


class MacrosTest(unittest.TestCase):
    def test_a_column_is_summed_and_the_mode_is_off_again(self):
        total = 5 + sum(a * b for a, b in zip(A, reversed(B), strict=True))
        expected = total | (total * (total >> 32) % 2**32) << 96
        for level in ("-O0", "-Os", "-O2"):
            with self.subTest(level), tempfile.TemporaryDirectory() as folder:
                source, image, arch = Path(folder, "own.c"), Path(folder, "own.elf"), Path("firmware/arch/armv6m")
                source.write_text(PROGRAM)
                compiler = ["arm-none-eabi-gcc", "-mcpu=cortex-m0plus", "-ffreestanding", "-nostdlib", level]
                files = [f"-I{arch}", f"-T{arch}/link.ld", arch / "start.S", source, "-o", image]
                subprocess.run([*compiler, *files], check=True)
                expect = f"0x20000000={expected.to_bytes(16, 'little').hex()}"
                command = [BUILD / "bin/eccvp", "run", "cortex-m0plus-ise", "--firmware", image, "--expect", expect]
                ended = subprocess.run(command, capture_output=True, text=True, check=False)
                self.assertEqual(ended.returncode, 0, ended.stderr)
