"""The long campaign on the RTL. It makes the tables of docs/results/signoff.md, and fails if any of its steps does."""

import argparse
import json
import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from scripts.tables.pages import find_tables, seal_of, write_table
from scripts.tables.program import Program
from scripts.tables.table import Row, code, markdown, whole

BUILD = Path(os.environ.get("ECCVP_BUILD", "build")).resolve()
ECCVP = BUILD / "bin/eccvp"
OUT = BUILD / "signoff"

BLOCKS = [
    block["name"]
    for kind in ("cpu", "accel")
    for listing in sorted(Path("rtl", kind).glob("*/blocks.json"))
    for block in json.loads(listing.read_text())["blocks"]
]
# Of each core, the variant with the most logic.
CORES = ("atmega128-mac32", "msp430-ise", "cortex-m0plus-ise", "rv32imc-crypto", "cc1010-exc", "neptun")
# The lock step goes in pieces, which can run side by side, and of which a campaign that is cut short keeps some.
INSTRUCTIONS_OF_A_SEED = 10**7
LOCK_STEP_GOAL = 10**8
PATH_TESTS = {"avr": "Avr.PathsAgree", "msp430": "Msp430Paths.Agree", "armv6m": "CortexPaths.Agree"}
PATH_TESTS |= {"mcs51": "Mcs51.AllPathsAgree", "neptun": "NeptunTable.EveryPath*", "rv32": "Rv32Paths.Agree*"}
CHIPS = ("atmega128", "msp430", "cortex-m0plus", "rv32imc", "cc1010", "dalton8051-ecau", "neptun")
# Icarus takes about a thousand cycles a second, so it gets a field multiplication.
SHORT_JOB = ("--set", "workload.operation=field-mul")
WITHOUT_SHORT_JOB = ("dalton8051-ecau",)

NOT_RUN = "**not run**"
Json = dict[str, Any]


@dataclass(frozen=True)
class Step:
    """Commands, of which the last prints the result. That is kept in a file, for the tables."""

    name: str
    commands: Sequence[Sequence[object]]
    variables: dict[str, str] = field(default_factory=dict)

    def run(self) -> bool:
        print(f"signoff: {self.name}", file=sys.stderr, flush=True)
        with (OUT / f"{self.name}.log").open("w") as log:
            for command in self.commands:
                words, variables = list(map(str, command)), os.environ | self.variables
                ended = subprocess.run(words, env=variables, stdout=subprocess.PIPE, stderr=log, text=True, check=False)
                if ended.returncode != 0:
                    break
        (OUT / f"{self.name}.out").write_text(ended.stdout)
        return ended.returncode == 0


def steps(arguments: argparse.Namespace) -> Iterator[Step]:
    libraries = [arguments.caller / file for file in arguments.liberty] or [BUILD / "osu018/osu018_stdcells.lib"]

    def sign_off(name: str, block: str, instructions: int, *flags: object, seed: int = arguments.seed) -> Step:
        common = ["--seed", seed, "--json", "-", *(f"--liberty={file}" for file in libraries)]
        return Step(name, [[ECCVP, "signoff", block, "--instructions", instructions, *flags, *common]])

    def export(part: str, platform: str, target: str, *flags: str) -> Step:
        folder = OUT / f"{part}-{platform}"
        return Step(
            folder.name, [[ECCVP, "export", platform, *flags, "--out", folder], ["make", "-sB", "-C", folder, target]]
        )

    for block in BLOCKS:
        yield sign_off(f"block-{block}", block, min(arguments.instructions, 300_000))
    for core in CORES:
        for seed, done in enumerate(range(0, arguments.instructions, INSTRUCTIONS_OF_A_SEED), arguments.seed):
            instructions = min(arguments.instructions - done, INSTRUCTIONS_OF_A_SEED)
            yield sign_off(f"lock-step-{core}-{seed}", core, instructions, "--only", "lock-step", seed=seed)
        yield sign_off(
            f"mutants-{core}", core, min(arguments.instructions, 500_000), "--only", "mutants", "--mutants", 200
        )
    for isa, test in PATH_TESTS.items():
        command = [BUILD / f"tests/models/cpu/{isa}/test_{isa}", f"--gtest_filter={test}"]
        yield Step(f"paths-{isa}", [command], {"ECCVP_PATH_INSTRUCTIONS": str(arguments.path_instructions)})
    for platform in CHIPS:
        yield export("verilator", platform, "sim")
        if platform not in WITHOUT_SHORT_JOB:
            yield export("icarus", platform, "sim-x", *SHORT_JOB)
    yield export("ice40", "neptun", "ice40", "--fpga")


def printed_by(step: str) -> str | None:
    file = OUT / f"{step}.out"
    return file.read_text() if file.exists() else None


def verdict_rows(part: str, blocks: Sequence[str], header: Row, cells: Callable[[Json], Row]) -> Iterator[Row]:
    yield header
    for block in blocks:
        text = printed_by(f"{part}-{block}")
        row = cells(json.loads(text)["blocks"][block]) if text else [NOT_RUN if text is None else "**fail**"]
        yield [code(block), *row, *[""] * (len(header) - 1 - len(row))]


def cell(check: Json, write: Callable[[Json], str]) -> str:
    text = write(check["figures"]) if check["figures"] else check["status"]
    return text if check["holds"] else f"**{text}**"


def share(figures: Json) -> str:
    return f"{100 * figures['covered'] / figures['all']:.1f}%"


def block_rows() -> Iterator[Row]:
    def cells(checks: Json) -> Row:
        return [
            ", ".join(check for check, verdict in checks.items() if not verdict["holds"]),
            cell(checks["assertions"], lambda figures: whole(figures.get("proven", 0))),
            cell(checks["netlist"], lambda figures: whole(figures["cycles"])),
            cell(checks["lock-step"], lambda figures: whole(figures.get("instructions") or figures["accesses"])),
            cell(checks["lines"], share),
            whole(checks["lines"]["figures"].get("excluded", 0)),
            cell(checks["toggles"], share),
        ]

    header = ["Block", "Fails", "Proven", "Netlist cycles", "In lock step", "Lines", "Excluded", "Toggles"]
    return verdict_rows("block", BLOCKS, header, cells)


def lock_step_rows() -> Iterator[Row]:
    yield ["Core", "Difference", "Instructions", "Sequences", "Programs", "Unpredictable"]
    for core in CORES:
        texts = [file.read_text() for file in sorted(OUT.glob(f"lock-step-{core}-[0-9]*.out"))]
        checks = [json.loads(text)["blocks"][core]["lock-step"] for text in texts if text]
        differences = [f"**{check['summary']}**" for check in checks if not check["holds"]]
        instructions, *others = (
            sum(check["figures"].get(key, 0) for check in checks)
            for key in ("instructions", "sequences", "programs", "unpredictable")
        )
        count = whole(instructions) if instructions >= LOCK_STEP_GOAL else f"**{whole(instructions)}**"
        yield [code(core), [*differences, "none" if checks else NOT_RUN][0], count, *map(whole, others)]


def mutant_rows() -> Iterator[Row]:
    def cells(checks: Json) -> Row:
        check = checks["mutants"]
        made, caught, equivalent = (check["figures"].get(key, 0) for key in ("all", "caught", "equivalent"))
        counts = map(whole, (made, caught, equivalent, made - caught - equivalent))
        return [*counts, cell(check, lambda _: share({"covered": caught, "all": made - equivalent}))]

    header = ["Core", "Mutants", "Caught", "Proven equivalent", "Survive", "Caught, of those not equivalent"]
    return verdict_rows("mutants", CORES, header, cells)


def found_in(step: str, pattern: str) -> str:
    """The sum of the numbers that the pattern finds in what a step has printed, unless that has failed."""
    text = printed_by(step)
    if text is None:
        return NOT_RUN
    numbers = [] if "FAIL" in text else re.findall(pattern, text)
    return whole(sum(map(float, numbers))) if numbers else "**fail**"


def path_rows() -> Iterator[Row]:
    yield ["Processor", "Instructions on each path", "Of them in native code", "Blocks"]
    for isa in PATH_TESTS:
        patterns = (r"agree on (\d+)", r"(\d+) of them native", r"in (\d+) blocks")
        yield [code(isa), *(found_in(f"paths-{isa}", pattern) for pattern in patterns)]


def chip_rows() -> Iterator[Row]:
    yield ["Platform", "Its own job in Verilator", "A field multiplication in Icarus"]
    passed = r"PASS: .* run of (\d+) cycles"
    for platform in CHIPS:
        in_icarus = "" if platform in WITHOUT_SHORT_JOB else found_in(f"icarus-{platform}", passed)
        yield [code(platform), found_in(f"verilator-{platform}", passed), in_icarus]


def ice40_rows() -> Iterator[Row]:
    yield ["Platform", "Logic cells", "Block RAMs", "Highest clock in MHz"]
    patterns = (r"ICESTORM_LC: *(\d+)", r"ICESTORM_RAM: *(\d+)", r"Max frequency .*: (\d+)\.")
    yield [code("neptun"), *(found_in("ice40-neptun", pattern) for pattern in patterns)]


# Each with its columns of text.
TABLES: dict[str, tuple[Callable[[], Iterator[Row]], int]] = {
    "signoff-blocks": (block_rows, 2),
    "signoff-lock-step": (lock_step_rows, 2),
    "signoff-mutants": (mutant_rows, 1),
    "signoff-paths": (path_rows, 1),
    "signoff-chips": (chip_rows, 1),
    "signoff-ice40": (ice40_rows, 1),
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev signoff", description=__doc__)
    parser.add_argument("--only", nargs="*", metavar="STEP", help="these steps alone, such as mutants or block-dma")
    parser.add_argument("--write", action="store_true", help="put each table whose steps have all run into the manual")
    parser.add_argument("--liberty", type=Path, nargs="+", default=[], help="the cells; by default the tests' library")
    parser.add_argument("--instructions", type=int, default=LOCK_STEP_GOAL, help="in lock step, for each core")
    parser.add_argument("--path-instructions", type=int, default=10**9, help="on each of a model's paths")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--caller", type=Path, default=Path(), help=argparse.SUPPRESS)
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    chosen = every = {step.name: step for step in steps(arguments)}
    if arguments.only is not None:
        chosen = {}
        for word in arguments.only:
            names = [word] if word in every else [name for name in every if name.startswith(f"{word}-")]
            if not names:
                sys.exit(f"there is no step {word}; there are {', '.join(every)}")
            chosen |= {name: every[name] for name in names}

    OUT.mkdir(exist_ok=True)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        failures = [name for name, holds in zip(chosen, pool.map(Step.run, chosen.values()), strict=True) if not holds]
    for name, (rows, text_columns) in TABLES.items():
        text = markdown(rows(), text_columns)
        print(text)
        if arguments.write and NOT_RUN not in text:
            seal = seal_of(Program(BUILD).text("--version"), text)
            write_table(replace(find_tables(Path("docs"))[name], seal=seal, text=text))
    for name in failures:
        print(f"failed: see {OUT / name}.out and .log", file=sys.stderr)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
