"""The speed of the platforms that have no peer."""

from collections.abc import Iterator
from pathlib import Path

from tests.bench import busy_devices
from tests.bench.measure import Run, in_turns
from tests.bench.session import Session, heading, row, target
from tests.support.own_firmware import BUILD, ECCVP, build, execute

_TARGET = 3
_PROGRAMS = Path(__file__).resolve().with_name("programs")


def _endless_commands(folder: Path) -> Iterator[tuple[str, list[str]]]:
    execute(BUILD / "bin/neptun-as", _PROGRAMS / "polynomials.s", "-o", folder / "neptun.elf")
    mac32 = build(folder, "avr", f'#include "{_PROGRAMS}/mac32.c"')[-1]
    for platform, image in ("neptun", folder / "neptun.elf"), ("atmega128-mac32", mac32):
        yield platform, [str(ECCVP), "run", platform, "--firmware", str(image), "--max-cycles", "1e8", "--json", "-"]
    for platform in busy_devices.IMAGES:
        yield platform, busy_devices.endless_command(platform, folder)


def _beside_baseline(name: str, command: list[str], session: Session) -> str:
    """The command is one of eccvp's, and prints a result."""
    programs = [ECCVP] if session.baseline is None else [ECCVP, session.baseline]
    runs = [Run([str(program), *command[1:]], may_fail=True) for program in programs]
    samples = in_turns(runs, session.rounds)
    ours, *older = (each.result["cycles"] / each.seconds / 1e6 for each in samples)
    bound = None if name == "`dalton8051`" else _TARGET  # it is only there for comparison
    return row(name, ours, *((ours / older[0], target(bound, ours / older[0])) if older else (None, None)))


def tables(session: Session) -> Iterator[str]:
    yield from heading("Platform", "Million cycles a second", "Times the baseline", "Target")
    for platform, command in _endless_commands(session.folder):
        yield _beside_baseline(f"`{platform}`", command, session)
