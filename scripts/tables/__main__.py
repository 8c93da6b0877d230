"""Brings the manual's tables of measured figures up to date. `./dev tables` calls this."""

import argparse
import difflib
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from scripts.tables import (
    accuracy,
    batteries,
    coprocessors,
    curve25519,
    eight_bit,
    hardware,
    keccak,
    papers,
    post_quantum,
    prime_curves,
    schemes,
    security,
    signatures,
    wires,
)
from scripts.tables.pages import Printed, find_tables, seal_of, write_table
from scripts.tables.program import Program, TableError
from scripts.tables.table import Table, markdown

# No rerun can confirm a time, so these are measured as their pages say, once for each version.
EXTERNAL: tuple[str, ...] = (
    "many-runs",
    "gate-level-peers",
)
# `./dev bench --write` makes these.
EXTERNAL += tuple(
    f"bench-{part}" for part in ("peers", "short", "start-up", "paths", "cores", "scaling", "lock-step", "gate")
)
# These take an hour, and `./dev signoff --write` makes them.
EXTERNAL += tuple(f"signoff-{part}" for part in ("blocks", "lock-step", "mutants", "paths", "chips", "ice40"))
TABLES = dict.fromkeys(EXTERNAL, Table(None, basis=lambda program: program.text("--version")))
for module in (
    accuracy,
    batteries,
    coprocessors,
    curve25519,
    eight_bit,
    hardware,
    keccak,
    papers,
    post_quantum,
    prime_curves,
    schemes,
    security,
    signatures,
    wires,
):
    TABLES |= module.TABLES


def current(printed: Printed, program: Program, *, check: bool, named: bool) -> Printed:
    """The table as it should be. One with a basis is measured only if it is named or its seal is broken."""
    table = TABLES[printed.name]
    if not (table.rows or printed.text):
        raise TableError("no table stands below its marker; measure it as the page says")
    if table.basis is None and table.rows:
        return replace(printed, seal="", text=markdown(table.rows(program), table.text_columns))
    basis = table.basis(program) if table.basis else None
    if printed.seal == seal_of(basis, printed.text) and (check or not named):
        return printed
    if check or not (table.rows or named):
        how = "run ./dev tables" if table.rows else f"measure it as the page says, then run ./dev tables {printed.name}"
        raise TableError(f"it was edited, or what it rests on has changed; {how}")
    text = markdown(table.rows(program), table.text_columns) if table.rows else printed.text
    return replace(printed, seal=seal_of(basis, text), text=text)


def refresh(printed: Printed, fresh: Printed, check: bool) -> None:
    if fresh == printed:
        return
    if check:
        changes = difflib.unified_diff(printed.text.splitlines(True), fresh.text.splitlines(True), "page", "today", n=0)
        raise TableError("it is stale; run ./dev tables\n" + "".join(changes))
    write_table(fresh)
    print(f"{printed.page}: wrote {printed.name}; read the text around it", flush=True)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev tables", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="only these tables, and even if their seals hold")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a table is stale")
    parser.add_argument("--liberty", type=Path, nargs="+", default=[], help="IHP's library, for a gate-level table")
    parser.add_argument("--lef", type=Path, nargs="+", default=[], help="its LEF files, the technology's first")
    parser.add_argument("--build", type=Path, default=Path("build"), help="the build folder")
    parser.add_argument("--docs", type=Path, default=Path("docs"), help="the manual's folder")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(TABLES):
        parser.error(f"there is no table {min(unknown)}; there are {', '.join(sorted(TABLES))}")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    program = Program(arguments.build.resolve(), arguments.liberty, lef=arguments.lef)
    found = find_tables(arguments.docs)
    names = arguments.names or sorted({*TABLES, *found})
    problems = [
        f"the table {name} needs both a marker and code" for name in names if name not in set(TABLES) & set(found)
    ]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = {
            printed: pool.submit(current, printed, program, check=arguments.check, named=bool(arguments.names))
            for name, printed in found.items()
            if name in names and name in TABLES
        }
        for printed, job in jobs.items():
            try:
                refresh(printed, job.result(), arguments.check)
            except (TableError, OSError) as error:
                problems.append(f"{printed.page}: {printed.name}: {error}")
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
