import argparse
import importlib
import json
import os
import pkgutil
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

import tests.bench
from tests.bench import busy_devices, peers
from tests.bench.job import BUILD, Job, Peer


@dataclass(frozen=True)
class Sample:
    seconds: float
    megabytes: float
    output: str


def measure(command: list[str], may_fail: bool = False) -> Sample:
    """The processor time and peak memory of a whole process, start-up included."""
    errors = subprocess.DEVNULL if may_fail else None
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=errors, text=True
    ) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0 and not may_fail:
        sys.exit(f"{command[0]} failed with wait status {status}")
    return Sample(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output)


def our_command(peer: Peer, job: Job) -> list[str]:
    keys = {**peer.workload, **{f"inputs.{name}": hex(value) for name, value in job.inputs.items()}}
    settings = [word for key, value in keys.items() for word in ("--set", f"workload.{key}={value}")]
    return [str(BUILD / "bin/eccvp"), "run", peer.platform, *settings, "--json", "-"]


def start_up_seconds(peer: Peer, job: Job, rounds: int) -> list[float]:
    """Ours and the peer's, for a scalar that the firmware refuses at once."""
    refused = replace(job, inputs={**job.inputs, "k": job.order})
    return [
        statistics.median(measure(command, may_fail=True).seconds for _ in range(rounds))
        for command in (our_command(peer, refused), peer.command(refused))
    ]


def compare(peer: Peer, rounds: int) -> str:
    job = peer.job()
    commands = our_command(peer, job), peer.command(job)
    ours, theirs = zip(*([measure(command) for command in commands] for _ in range(rounds)), strict=True)
    result = json.loads(ours[0].output)
    if peer.answer(theirs[0].output) != int(result["outputs"]["x"], 16):
        sys.exit(f"{peer.name} and eccvp computed different points")

    def columns(samples: tuple[Sample, ...]) -> tuple[float, str]:
        seconds = statistics.median(sample.seconds for sample in samples)
        megabytes = max(sample.megabytes for sample in samples)
        return seconds, f"{seconds:8.3f} {result['instructions'] / seconds / 1e6:6.0f} {megabytes:5.0f}"

    (our_seconds, our_columns), (their_seconds, their_columns) = columns(ours), columns(theirs)
    line = f"{peer.platform:14} {our_columns}   {peer.name:9} {their_columns} {their_seconds / our_seconds:7.1f}"
    if not peer.stops_on_reject:
        return line
    our_start, their_start = start_up_seconds(peer, job, rounds)
    return f"{line} {(their_seconds - their_start) / (our_seconds - our_start):17.1f}"


def compare_busy_devices(rounds: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        commands = [busy_devices.endless_command(platform, Path(folder)) for platform in busy_devices.IMAGES]
        runs = zip(*([measure(command, may_fail=True) for command in commands] for _ in range(rounds)), strict=True)
    plain, busy = (
        statistics.median(json.loads(sample.output)["cycles"] / sample.seconds / 1e6 for sample in samples)
        for samples in runs
    )
    return f"Million clocks a second: dalton8051 {plain:.0f}, dalton8051-ecau {busy:.0f}, ratio {busy / plain:.3f}"


def main() -> None:
    known = [module.name for module in pkgutil.iter_modules(peers.__path__)]
    parser = argparse.ArgumentParser(prog="./dev bench", description=tests.bench.__doc__)
    parser.add_argument("--peer", action="append", choices=known, help="only this one; repeatable")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    figures = f"{'seconds':>8} {'MIPS':>6} {'MB':>5}"
    print(f"{'eccvp':14} {figures}   {'peer':9} {figures} {'ratio':>7}  without start-up")
    for name in arguments.peer or known:
        print(compare(importlib.import_module(f"{peers.__name__}.{name}").PEER, arguments.rounds), flush=True)
    if "s51" in (arguments.peer or known):
        print(compare_busy_devices(arguments.rounds))


main()
