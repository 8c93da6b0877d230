"""Every command that writes, where it cannot."""

import json
import re
import resource
import shutil
import subprocess
import unittest
from pathlib import Path

from tests.support.scratch import ECCVP, QUICK, ScratchTest

CELLS = Path("tests/fuzz/corpus/liberty/cells.lib").resolve()
# INC R0 and a jump back to it, for years: only a refusal that comes before the run ends such a command.
ENDLESS = ["atmega128", "--firmware", "endless.bin", "--firmware-base", "0", "--max-cycles", "1e18"]
COMMANDS = {
    "run": (ENDLESS, ["--json", "--html", "--profile", "--trace", "--vcd", "--power"]),
    "cosim": (ENDLESS, ["--json", "--waves"]),
    "gatepower": ([*ENDLESS, "--liberty", CELLS], ["--json", "--energies", "--saif"]),
    "synthesize": (["--liberty", CELLS], ["--json", "--netlists"]),
    "characterize": (["--liberty", CELLS], ["--out"]),
    "price": (["result.json"], ["--json"]),
    "leakage": ([*ENDLESS, "--tvla", "--secret", "0x100:1"], ["--json", "--plot", "--export"]),
    "faults": (ENDLESS, ["--json", "--log", "--trace"]),
    "sweep": (["study.json", "--out", "out"], ["--out", "--answer"]),
    "compare": (["result.json", "result.json"], ["--json"]),
    "export": ([*ENDLESS, "--out", "chip"], ["--out", "--json"]),
    "signoff": (["dma", "--liberty", CELLS], ["--json", "--waves"]),
    "reproduce": ([], ["--out"]),
    "schema": ([], ["--out"]),
}
INPUTS = {"--keep-blocks", "--firmware", "--held-out", "--input", "--lef", "--liberty", "--macro-pins", "--programs"}
TECHNOLOGY = Path("configs/technology/umc130.json").read_text()


class OutputsTest(ScratchTest):
    def setUp(self):
        super().setUp()
        (self.folder / "endless.bin").write_bytes(bytes.fromhex("0394fecf"))
        (self.folder / "quick.json").write_text(json.dumps(QUICK))
        endless = {"firmware": "endless.bin", "firmware_base": 0, "max_cycles": 1e18}
        self.write_study({"clock": ["1 MHz"]}, {"extends": "atmega128", "workload": endless})

    def refusal(self, *words, room=None, program=ECCVP, stdout=subprocess.PIPE):
        """`room` is the size that a file can grow to."""
        ended = subprocess.run(
            [program, *words],
            cwd=self.folder,
            stdout=stdout,
            stderr=subprocess.PIPE,
            text=True,
            check=False,
            timeout=120,
            preexec_fn=None if room is None else lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        )
        self.assertEqual(ended.returncode, 2, ended.stderr)
        return ended.stderr

    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def outputs(self):
        for command, (words, flags) in COMMANDS.items():
            for flag in flags:
                replay = ["--replay", "skip@1"] if (command, flag) == ("faults", "--trace") else []
                yield [command, *words, *replay, flag]

    def test_the_table_has_every_flag_that_names_an_output(self):
        for command in re.findall(r"^  ([a-z]+)", self.eccvp("--help").stdout, re.MULTILINE):
            flags = set(re.findall(r"^  (--[a-z-]+) (?:FILE|DIR)", self.eccvp(command, "--help").stdout, re.MULTILINE))
            self.assertEqual(flags - INPUTS, set(COMMANDS.get(command, ([], []))[1]), command)

    def test_an_unwritable_path_and_a_full_disk_are_refused_before_the_run(self):
        self.eccvp("run", "quick.json", "--json", "result.json")
        (self.folder / "full.vcd").symlink_to("/dev/full")
        before = self.files()
        for words in self.outputs():
            with self.subTest(words):
                self.assertIn("cannot be written: Not a directory", self.refusal(*words, "endless.bin/out.vcd"))
                self.assertIn("cannot be written: File too large", self.refusal(*words, "new.vcd", room=0))
                self.assertIn("cannot be written", self.refusal(*words, "full.vcd"))
                self.assertEqual(self.files(), before)
                if (self.folder / "new.vcd").is_dir():
                    shutil.rmtree(self.folder / "new.vcd")

    def test_so_is_a_full_standard_output(self):
        with Path("/dev/full").open("w") as full:
            message = self.refusal("run", *ENDLESS, stdout=full)
        self.assertIn("standard output: cannot be written: No space left", message)

    def test_a_disk_that_fills_up_leaves_the_old_file(self):
        (self.folder / "old.vcd").write_text("old")
        (self.folder / "old.fst").write_text("old")
        (self.folder / "a.s").write_text(".code\n.space 100\n")
        before = self.files()
        for words in (
            *(["run", "quick.json", flag, "old.vcd"] for flag in COMMANDS["run"][1]),
            ["run", *ENDLESS, "--trace", "old.vcd"],
            ["cosim", "quick.json", "--waves", "old.vcd"],
            ["cosim", "quick.json", "--waves", "old.fst"],
            ["faults", "quick.json", "--count", "20", "--log", "old.vcd"],
            ["leakage", "quick.json", "--tvla", "--traces", "20", "--plot", "old.vcd"],
            ["schema", "--out", "old.vcd"],
        ):
            with self.subTest(words):
                self.assertIn("cannot be written: File too large", self.refusal(*words, room=100))
                self.assertEqual(self.files(), before)
        assembler = ECCVP.with_name("neptun-as")
        self.assertIn("File too large", self.refusal("a.s", "-o", "old.vcd", room=100, program=assembler))
        self.assertEqual(self.files(), before)

    def test_a_sweep_stops_at_the_first_result_that_cannot_be_stored(self):
        endless = {"firmware": "endless.bin", "firmware_base": 0}
        study = self.write_study({"workload.max_cycles": [10, 1e18]}, {"extends": "atmega128", "workload": endless})
        self.assertIn("File too large", self.refusal("sweep", study, "--out", "out", "--jobs", "2", room=100))
        self.assertEqual([path for path in self.files() if "out" in path.parts], [])

    def test_no_output_of_any_command_replaces_an_input(self):
        self.eccvp("run", "quick.json", "--json", "result.json")
        inputs = dict.fromkeys(("price", "compare"), "result.json")
        inputs |= dict.fromkeys(("synthesize", "characterize", "signoff"), "cells.lib")
        folders = {("gatepower", "--saif"), ("synthesize", "--netlists"), ("leakage", "--export")}
        folders |= {("export", "--out"), ("signoff", "--waves")}
        shutil.copy(CELLS, self.folder)
        for words in self.outputs():
            if words[0] in ("sweep", "reproduce", "schema") or (words[0], words[-1]) in folders:
                continue
            with self.subTest(words):
                link = self.folder / "link.vcd"
                link.unlink(missing_ok=True)
                link.symlink_to(inputs.get(words[0], "endless.bin"))
                before = self.files()
                own = ["cells.lib" if word == CELLS else word for word in words]
                self.assertIn("link.vcd: is an input", self.refusal(*own, "link.vcd"))
                self.assertEqual(self.files(), before)

    def test_nor_one_that_only_a_configuration_names(self):
        workload = {"firmware": "endless.bin", "firmware_base": 0, "max_cycles": 1e18, "load": ["0x100=@key.bin"]}
        base = {"extends": "atmega128", "technology": "./mine.json", "workload": workload}
        (self.folder / "base.json").write_text(json.dumps(base))
        (self.folder / "node.json").write_text('{"extends": "base.json"}')
        (self.folder / "mine.json").write_text(TECHNOLOGY)
        (self.folder / "key.bin").write_bytes(b"key")
        (self.folder / "hard").hardlink_to(self.folder / "key.bin")
        before = self.files()
        for name in ("./node.json", "base.json", "mine.json", self.folder / "endless.bin", "key.bin", "hard"):
            for command in ("run", "faults"):
                with self.subTest(command=command, name=name):
                    self.assertIn("is an input", self.refusal(command, "node.json", "--json", name))
        self.assertEqual(self.files(), before)

    def test_nor_one_that_only_a_point_of_a_sweep_reads(self):
        (self.folder / "results.json").write_text(TECHNOLOGY)
        study = self.write_study({"technology": ["umc130", "./results.json"]}, QUICK)
        self.assertIn("results.json: is an input", self.refusal("sweep", study, "--out", "."))
        self.assertEqual((self.folder / "results.json").read_text(), TECHNOLOGY)

    @unittest.skipIf(b"__asan_init" in ECCVP.read_bytes(), "AddressSanitizer needs terabytes of addresses")
    def test_memory_that_cannot_be_had_is_named_and_the_last_result_stays(self):
        def run_with(ram):
            return subprocess.run(
                [ECCVP, "run", "quick.json", "--set", f"components.ram.size={ram}", "--json", "result.json"],
                cwd=self.folder,
                capture_output=True,
                text=True,
                check=False,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (80 << 20, 80 << 20)),
            )

        (self.folder / "quick.json").write_text(json.dumps({**QUICK, "extends": "cortex-m0plus"}))
        self.assertEqual(run_with("32 KiB").returncode, 0)
        before = self.files()
        ended = run_with("64 MiB")
        self.assertEqual(ended.returncode, 2)
        self.assertRegex(ended.stderr, "components.ram: .*the host has no more memory to give; raise its limit")
        self.assertNotIn("bad_alloc", ended.stderr)
        self.assertEqual(self.files(), before)

    def test_a_file_keeps_its_permissions_and_may_have_the_longest_name(self):
        result = self.folder / ("r" * 255)
        result.touch(mode=0o600)
        self.eccvp("run", "quick.json", "--json", result)
        self.assertTrue(json.loads(result.read_text())["verified"])
        self.assertEqual(result.stat().st_mode & 0o777, 0o600)
