"""The macros of arch/avr/mac.h, each in a program of the user's own on the core that it is for."""

import json
import subprocess
import tempfile
import unittest
from pathlib import Path

from tests.firmware.images import BUILD

A, B = 0xFEDCBA98, 0xF1E2D3C4


def load(first: int, value: int) -> str:
    return "".join(f"ldi r{first + i}, {byte}\n" for i, byte in enumerate(value.to_bytes(4, "little")))


def store(*numbers: int) -> str:
    return "".join(f"st Z+, r{number}\n" for number in numbers)


class MacrosTest(unittest.TestCase):
    def check(self, platform: str, body: str, expected: int, size: int):
        """The body finds A in r16..r19, B in r20..r23 and zero in r0..r8, and stores its result through Z."""
        clear = "".join(f"clr r{number}\n" for number in range(9))
        start = f'#include "mac.h"\n{load(16, A)}{load(20, B)}{clear}ldi r30, 0\nldi r31, 1\nmac_mode 1, r25\n'
        with tempfile.TemporaryDirectory() as folder:
            source, image = Path(folder, "own.S"), Path(folder, "own.elf")
            source.write_text(f"{start}{body}mac_mode 0, r25\nsts 0xF0, r25\n")
            compiler = ["avr-gcc", "-mmcu=atmega128", "-nostdlib", "-Ifirmware/arch/avr"]
            subprocess.run([*compiler, source, "-o", image], check=True)
            command = [BUILD / "bin/eccvp", "run", platform, "--firmware", image, "--json", "-"]
            expect = f"0x100={expected.to_bytes(size, 'little').hex()}"
            ended = subprocess.run([*command, "--expect", expect], capture_output=True, text=True, check=False)
        self.assertEqual(ended.returncode, 0, ended.stderr)
        self.assertEqual(json.loads(ended.stdout)["warnings"], [])

    def test_mulacc_scans_a_product(self):
        columns = ([(i, k - i) for i in range(4) if 0 <= k - i < 4] for k in range(8))
        body = ("".join(f"mulacc r{16 + i}, r{20 + j}\n" for i, j in pairs) + "mulacc_store Z+\n" for pairs in columns)
        self.check("atmega128-ise", "".join(body), A * B, 8)

    def test_the_extended_carry_adds_a_row(self):
        row = "".join(f"mulacc_exc r{20 + i}, r{16 + i}\n" for i in range(4))
        body = f"mac_reset r25\nmov r0, r19\n{row}mulacc_exc r2, r1\n{store(20, 21, 22, 23, 2)}"
        self.check("atmega128-exc", body, B + A * (A >> 24), 5)

    def test_both_ways_into_the_32x4_bit_unit(self):
        body = f"mac32_registers r20, r21, r22, r23\n{store(20, 21, 22, 23)}sbiw r30, 4\nmac32_memory Z, 0\n"
        self.check("atmega128-mac32", body + store(*range(9)), 2 * A * B, 9)
