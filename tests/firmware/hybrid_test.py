"""The AVR's hybrid kernel at the column widths that no built-in image has, in a program of the user's own."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from firmware.gen.avr.block import ExtendedBlock, StockBlock
from firmware.gen.avr.kernels import hybrid
from firmware.gen.curves import load_curve
from tests.firmware.images import BUILD

CURVE = load_curve(Path("configs/curves/secp192r1.json"))
SIZE = CURVE.element_bytes
PAIRS = ((CURVE.p - 1, CURVE.p - 2), (CURVE["gx"], CURVE["gy"]))
PROGRAM = """
void fp_mul(char* r, const char* a, const char* b);
void fp_sqr(char* r, const char* a);
char operands[2][2][SIZE] = {OPERANDS}, results[2][2][SIZE];
int main(void) {
  for (int i = 0; i < 2; ++i) {
    fp_mul(results[i][0], operands[i][0], operands[i][1]);
    fp_sqr(results[i][1], operands[i][0]);
  }
  return 0;
}
"""


def packed(numbers) -> bytes:
    return b"".join(number.to_bytes(SIZE, "little") for number in numbers)


class HybridTest(unittest.TestCase):
    def check(self, platform: str, kernel: str):
        operands = ",".join(map(str, packed(number for pair in PAIRS for number in pair)))
        expected = packed(a * factor % CURVE.p for a, b in PAIRS for factor in (b, a))
        with tempfile.TemporaryDirectory() as folder:
            program, assembly, image = (Path(folder, name) for name in ("main.c", "kernel.S", "own.elf"))
            program.write_text(PROGRAM)
            assembly.write_text(kernel)
            compiler = ["avr-gcc", "-mmcu=atmega128", f"-DSIZE={SIZE}", f"-DOPERANDS={operands}"]
            subprocess.run([*compiler, program, assembly, "-o", image], check=True)
            run = [BUILD / "bin/eccvp", "run", platform, "--firmware", image, "--expect", f"results={expected.hex()}"]
            ended = subprocess.run(run, capture_output=True, text=True, check=False)
        self.assertEqual(ended.returncode, 0, ended.stdout + ended.stderr)

    def test_narrow_columns_multiply_and_square(self):
        kernels = ("atmega128", StockBlock, (2, 3)), ("atmega128-exc", ExtendedBlock, (1, 2, 3, 6))
        for platform, kind, widths in kernels:
            for width in widths:
                with self.subTest(platform=platform, width=width):
                    self.check(platform, hybrid(kind, CURVE, width))

    def test_a_width_must_fit_the_registers_and_the_operand(self):
        with self.assertRaisesRegex(ValueError, "allow 1 to 6"):
            hybrid(StockBlock, CURVE, 8)
        with self.assertRaisesRegex(ValueError, "must divide the 24 bytes"):
            hybrid(StockBlock, CURVE, 5)
