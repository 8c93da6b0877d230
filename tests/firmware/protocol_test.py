"""ECDH and ECDSA on the built-in curves, with OpenSSL as the other party."""

import itertools
import json
import random
import subprocess
import sys
import tempfile

from firmware.gen.curves import SECG_PRIME_CURVES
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


class LibraryTest(ProtocolTest):
    def test_the_example_links_against_the_library_through_the_sdk(self):
        for isa, platform in (("avr", "atmega128"), ("msp430", "msp430"), ("armv6m", "cortex-m0plus")):
            with self.subTest(platform), tempfile.TemporaryDirectory() as folder:
                toolchain = (BUILD / f"share/eccvp/sdk/cmake/{isa}.cmake").resolve()
                configure = ["cmake", "-GNinja", "-S", "examples/protocols", "-B", f"{folder}/app"]
                for command in (
                    [sys.executable, "-B", "-m", "firmware.gen.on_demand", "library", platform, "P-192", folder],
                    [*configure, "--toolchain", toolchain, f"-DECC={folder}"],
                    ["cmake", "--build", f"{folder}/app"],
                ):
                    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
                run = [BUILD / "bin/eccvp", "run", platform, "--firmware", f"{folder}/app/handshake.elf", "--json", "-"]
                result = json.loads(subprocess.run(run, capture_output=True, check=False).stdout)
                self.assertEqual((result["stop"], result["exit_code"]), ("exit", 0))
