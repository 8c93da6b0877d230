"""The kernels for optimal prime fields, for several u, on incompletely reduced elements built to reach rare carries."""

import json
import random
import subprocess
import tempfile
import unittest
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from firmware.arch.avr.opf_images import FIPS, FIPS_WITH_MAC32
from firmware.arch.avr.target import AVR
from firmware.gen.curve_header import curve_header
from firmware.gen.curves import Curve, CurveError
from firmware.gen.prime_field import LIB, MONTGOMERY_INVERSE
from tests.firmware.images import BUILD

SIZE = 20
R = 1 << 8 * SIZE
TOP = R >> 16
RESULTS = 6
CASES_IN_RAM = 30
LEAST_U, PAPERS_U, GREATEST_U = 32830, 65356, 65436  # of the u with 16 bits that give a prime


def field(p: int) -> Curve:
    numbers = {"p": p, "a": 0, "b": 1, "n": p, "h": 1, "gx": 0, "gy": 1}  # only p matters here
    return Curve("opf", "weierstrass", Path("opf.json"), numbers)


def operand_pairs(p: int) -> Iterator[tuple[int, int]]:
    rng, u = random.Random(p), p // TOP
    yield from product((0, 1, p - 1, p, p + 1, R - 1, R // 2, R - (1 << 32)), repeat=2)
    # Tops either side of where one and two multiples of p become due, over lower parts that carry all the way or not.
    lows = ((0, 0), (0, 1), (1, 0), (TOP - 1, 0), (TOP - 1, 1), (TOP - 1, TOP - 1), (0, TOP - 1))
    sums = [(0xFFFF, total - 0xFFFF) for total in (0xFFFF, 0xFFFE + u, 0xFFFF + u)] + [(0xFFFE, 0)]
    differences = [(1, 0), (0, 0), (0, u - 1), (0, u)]
    for (a_top, b_top), (a_low, b_low) in product(sums + differences, lows):
        yield a_top * TOP + a_low, b_top * TOP + b_low
    # Products that come to R or just above, so that subtracting p borrows through words of zeros.
    for total in (R - 1, R, R + 1, R + (1 << 32), R + (1 << 128)):
        for _ in range(1000):
            a = rng.randrange(p + 1, R)
            b = total * R * pow(a, -1, p) % p
            b += p if b + p < R else 0
            if (a * b + (-a * b * pow(p, -1, R)) % R * p) // R == total:
                yield a, b
                break
        else:
            raise AssertionError(f"no product comes to {total:#x}")
    # Quotients with words of zeros, whose negation does not borrow.
    yield from ((rng.getrandbits(160 - zeros) << zeros, rng.getrandbits(160)) for zeros in (32, 64, 96, 128))


class OpfTest(unittest.TestCase):
    def compile(self, folder: Path, source: Path, *defines: str) -> Path:
        output, includes = folder / f"{source.stem}.o", [LIB, LIB.parent / "arch/avr", folder]
        unit = AVR.unit(source, defines=defines)
        for command in AVR.toolchain.compile(source, output, includes, unit.defines).commands:
            subprocess.run(command, check=True)
        return output

    def run_batch(self, folder: Path, library: list[Path], platform: str, pairs: list[tuple[int, int]]) -> list[int]:
        operands = ",".join(str(byte) for pair in pairs for value in pair for byte in value.to_bytes(SIZE, "little"))
        harness = self.compile(folder, Path(__file__).with_name("opf_harness.c"), f"OPERANDS={operands}")
        for command in AVR.toolchain.link([*library, harness], folder / "opf.elf").commands:
            subprocess.run(command, check=True)
        command = [BUILD / "bin/eccvp", "run", platform, "--firmware", folder / "opf.elf", "--dump", "results"]
        result = json.loads(subprocess.run([*command, "--json", "-"], capture_output=True, check=True).stdout)
        self.assertEqual(result["warnings"], [])
        memory = bytes.fromhex(result["dumps"]["results"])
        return [int.from_bytes(memory[i : i + SIZE], "little") for i in range(0, len(memory), SIZE)]

    def check_batch(self, p: int, pairs: list[tuple[int, int]], results: list[int]):
        shrink = pow(R, -1, p)
        for i, (a, b) in enumerate(pairs):
            *elements, decoded, inverse = results[RESULTS * i : RESULTS * (i + 1)]
            expected = (a + b, a - b, a * b * shrink, a * a * shrink, R * R * pow(a, p - 2, p))
            message = f"a = {a:#x}, b = {b:#x}"
            self.assertEqual([each % p for each in (*elements, inverse)], [each % p for each in expected], message)
            self.assertEqual(decoded, a * shrink % p, message)

    def test_rare_carries(self):
        for u in (LEAST_U, PAPERS_U, GREATEST_U):
            curve = field(u * TOP + 1)
            pairs = list(operand_pairs(curve.p))
            with tempfile.TemporaryDirectory() as name:
                folder = Path(name)
                (folder / "curve.h").write_text(curve_header(curve, AVR.word_bits, montgomery=True))
                sources = (*AVR.runtime, LIB / "fp.c", LIB / "mp.c", *FIPS.support, MONTGOMERY_INVERSE.source)
                portable = [self.compile(folder, source) for source in sources]
                for kernel, platform in ((FIPS, "atmega128"), (FIPS_WITH_MAC32, "atmega128-mac32")):
                    (folder / "kernel.S").write_text(kernel.source(curve))
                    library = [*portable, self.compile(folder, folder / "kernel.S")]
                    with self.subTest(u=u, platform=platform):
                        for start in range(0, len(pairs), CASES_IN_RAM):
                            batch = pairs[start : start + CASES_IN_RAM]
                            self.check_batch(curve.p, batch, self.run_batch(folder, library, platform, batch))

    def test_another_prime_is_refused(self):
        with self.assertRaisesRegex(CurveError, r'opf.json: "p" is .*; expected u 2\^144 \+ 1'):
            FIPS.source(field(R - (1 << 31) - 1))

    def test_the_papers_configuration_has_an_area_but_no_comparable_power(self):
        command = [BUILD / "bin/eccvp", "run", "examples/asip.json", "--json", "-"]
        result = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        rom, cpu = result["components"]["rom"], result["components"]["cpu"]
        self.assertAlmostEqual(rom["area_ge"] / result["memory"]["rom_bytes"], 7926 / 5752, delta=0.07)
        self.assertEqual((rom["energy_j"], result["measured"]["power_w"]), (None, None))
        self.assertGreater(cpu["energy_j"], 0)
