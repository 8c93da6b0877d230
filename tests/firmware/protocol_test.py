"""ECDH and ECDSA on the built-in curves, with OpenSSL as the other party."""

import itertools
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from firmware.gen.curves import SECG_PRIME_CURVES
from firmware.gen.on_demand import processors
from tests.firmware.images import BUILD
from tests.firmware.protocols import PLATFORMS, Party, ProtocolTest

WORD_SIZES = ("atmega128-ise", "msp430-ise", "cortex-m0plus-ise")


class BuiltInCurvesTest(ProtocolTest):
    def for_parties(self, platforms, curves, check):
        for party in itertools.starmap(Party, itertools.product(platforms, curves)):
            with self.subTest(platform=party.platform, curve=party.curve_name):
                check(party)

    def test_openssl_agrees_and_the_cost_is_within_bounds(self):
        self.for_parties(PLATFORMS, SECG_PRIME_CURVES, self.check_against_openssl)

    def test_signing_takes_one_time_and_refuses_bad_scalars(self):
        self.for_parties(PLATFORMS, ["secp160r1"], self.check_signing)
        self.for_parties(WORD_SIZES, ["secp256r1"], self.check_signing)

    def test_verifying_is_right_in_every_special_case(self):
        self.for_parties(WORD_SIZES, ["secp160r1", "secp192r1"], self.check_verifying)

    def test_an_exchange_validates_the_peer(self):
        self.for_parties(WORD_SIZES, ["secp160r1"], self.check_exchange)

    def test_messages_of_every_padding_are_hashed(self):
        def check(party):
            for hash_name, size in itertools.product(("sha1", "sha256"), (0, 55, 56, 64, 9000)):
                self.outputs(party.job("ecdsa-sign", hash_name), {"message": random.Random(size).randbytes(size)})

        self.for_parties(WORD_SIZES, ["secp160r1"], check)


# The example's own main() returns, which the built-in start-up code does not expect.
MAIN = """
int handshake(void);
int main(void) {
  *(volatile char*)HOST_PORT = handshake();
  for (;;) {
  }
}
"""


class LibraryTest(ProtocolTest):
    def test_the_example_links_against_the_archive_and_its_headers_alone(self):
        for processor in (each for each in processors() if each.name in WORD_SIZES):
            with self.subTest(platform=processor.name), tempfile.TemporaryDirectory() as name:
                folder, target = Path(name), processor.target
                library = [
                    sys.executable,
                    "-B",
                    "-m",
                    "firmware.gen.on_demand",
                    "library",
                    processor.name,
                    "P-192",
                    folder,
                ]
                subprocess.run(library, check=True, stdout=subprocess.DEVNULL)
                (folder / "main.c").write_text(MAIN)
                sources = {
                    Path("examples/protocols/handshake.c"): ["main=unused_main"],
                    folder / "main.c": [f"HOST_PORT={target.devices[0].base}"],
                    target.runtime[0]: [],
                }
                steps = [
                    target.toolchain.compile(source, folder / f"{source.stem}.o", [folder], defines)
                    for source, defines in sources.items()
                ]
                image = folder / "handshake.elf"
                steps.append(target.toolchain.link([*(step.output for step in steps), folder / "libecc.a"], image))
                for command in (command for step in steps for command in step.commands):
                    subprocess.run(command, check=True)
                run = [BUILD / "bin/eccvp", "run", processor.name, "--firmware", image, "--json", "-"]
                result = json.loads(subprocess.run(run, capture_output=True, check=False).stdout)
                self.assertEqual((result["stop"], result["exit_code"]), ("exit", 0))
