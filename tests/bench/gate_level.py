"""`gatepower` on long runs. It needs a process's files, so it runs only when its flags are given."""

import sys
from collections.abc import Iterator

from tests.bench.measure import Run
from tests.bench.session import Session, heading, row, target
from tests.support.own_firmware import ECCVP

_TARGET = 3
# A platform, the cycles for which it runs its own workload, and how many of those are timed before sampling begins.
_RUNS = (
    ("msp430", 4_000_000, 200_000),
    ("cortex-m0plus", 1_500_000, 10_000),
    ("dalton8051-ecau", 1_500_000, 10_000),
    ("cortex-m0plus", 100_000, 100_000),
)


def tables(session: Session) -> Iterator[str]:
    if session.gatepower_flags is None:
        return
    yield from heading(
        "Platform",
        "Cycles",
        "`--timed-cycles`",
        "Wall clock, s",
        "Processor, s",
        "Baseline's wall clock, s",
        "Baseline's processor, s",
        "Times its speed",
        "Target",
    )
    programs = [program for program in (ECCVP, session.baseline) if program is not None]
    for platform, cycles, timed in _RUNS:
        flags = [platform, *session.gatepower_flags, "--timed-cycles", str(timed), "--json", "-"]
        samples = []
        for program in programs:
            for limit in 1000, cycles:  # the first fills the cache of netlists
                sample = Run([str(program), "gatepower", *flags, "--max-cycles", str(limit)], may_fail=True).sample()
            if not sample.output or sample.result["stop"] not in ("limit", "exit"):
                sys.exit(f"{program} gatepower {' '.join(flags)} fails; run it to see why")
            samples.append(sample)
        ours, *older = samples
        cells = (f"`{platform}`", f"{ours.result['cycles']:,}", f"{timed:,}", ours.wall_seconds, ours.seconds)
        if not older:
            yield row(*cells, None, None, None, None)
            continue
        if older[0].result["gate"] != ours.result["gate"]:
            print(f"{platform}: the baseline gives its netlists other figures", file=sys.stderr)
        gain = older[0].wall_seconds / ours.wall_seconds
        yield row(
            *cells, older[0].wall_seconds, older[0].seconds, gain, target(_TARGET if timed < cycles else None, gain)
        )
