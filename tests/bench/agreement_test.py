"""The benchmark's programs are mostly native code, with its calls, loops and flash. Without direct access, none is."""

import json
from pathlib import Path

from tests.bench.job import PROGRAMS, TICKING, compiled_c
from tests.support.own_firmware import PLATFORMS, FirmwareTest, Json, execute

_FLASH = {"rom.type": "flash", "rom.macro": None}
_MEMORIES: list[dict[str, object]] = [
    {},
    {"ram.wait_states": 1, "rom.wait_states": 2},
    {**_FLASH, "rom.line": 16, "rom.wait_states": 2},
    {**_FLASH, "rom.line": 4, "rom.wait_states": 1, "rom.prefetch": True},
    {**_FLASH, "rom.line": 8, "rom.wait_states": 3, "rom.prefetch": True, "rom.lines": 4},
    {**_FLASH, "rom.line": 16, "rom.wait_states": 2, "rom.lines": 16},
]


class Agreement(FirmwareTest):
    def outcome(self, command: list[str], profile: Path) -> tuple[Json, str]:
        result: Json = json.loads(execute(*command, "--profile", profile).stdout)
        return result, profile.read_text()

    def test_results_and_profiles_are_those_of_the_bus(self) -> None:
        profile = self.folder / "profile"
        for turn, isa in enumerate(isa for isa in PLATFORMS if isa != "mcs51"):
            for index, program in enumerate(PROGRAMS):
                memories = _MEMORIES[(turn + index) % len(_MEMORIES)]
                with self.subTest(isa=isa, program=program, memories=memories):
                    job = compiled_c(
                        isa, program, 3 if program in ("hash", "lattice") else 30, self.folder
                    ).without_timer()
                    flags = [f"--set=components.{key}={json.dumps(value)}" for key, value in memories.items()]
                    command = job.our_command(*flags, *TICKING)
                    expected = self.outcome([*command, "--set=simulation.dmi=false"], profile)
                    self.assertEqual(self.outcome(command, profile), expected)
                    self.assertEqual(json.loads(execute(*command).stdout), expected[0])
