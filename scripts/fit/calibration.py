"""Finds the energies that only a paper's total power tells, by running its workload on eccvp."""

import json
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from scripts.fit.model import Entry, Json
from scripts.fit.papers import Row


class FitError(Exception):
    pass


class CannotRunError(FitError):
    """The program lacks the row's platform or its firmware."""


@dataclass(frozen=True)
class Simulator:
    """eccvp does all the pricing, so that the fit cannot differ from it."""

    program: Path
    technology_of: Callable[[Sequence[Entry]], Json]

    def power_uw(self, row: Row, entries: Sequence[Entry]) -> float:
        with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
            json.dump(self.technology_of(entries), file)
            file.flush()
            settings = {"technology": file.name, "clock": row.figures["clock_hz"]}
            settings |= {f"workload.{key}": value for key, value in row.workload.items()}
            flags = [word for key, value in settings.items() for word in ("--set", f"{key}={value}")]
            command = [str(self.program), "run", row.platform, "--json", "-", *flags]
            done = subprocess.run(command, check=False, capture_output=True, text=True)
        if done.returncode:
            error = CannotRunError if done.returncode == 2 else FitError
            raise error(f"{row.platform} {row.workload}: {done.stderr.strip() or 'the run failed'}")
        result = json.loads(done.stdout)
        if result["measured"]["power_w"] is None:
            unpriced = {name: part for name, part in result["components"].items() if part["energy_j"] is None}
            raise FitError(f"{row.platform}: umc130.toml leaves these without a price: {unpriced}")
        return 1e6 * float(result["measured"]["power_w"])


def calibrate(row: Row, entries: Sequence[Entry], simulator: Simulator) -> None:
    """Scales the energies of the entries that name the row's platform, until it draws the row's power."""
    unknown = [entry for entry in entries if entry.calibrate == row.platform]

    def power_with(only: Entry | None) -> float:
        silenced = [entry for entry in unknown if entry is not only]
        trial = [replace(entry, energy_pj=entry.energies_times(0)) if entry in silenced else entry for entry in entries]
        return simulator.power_uw(row, trial)

    known_uw = power_with(None)
    left_uw = row.figures["power_uw"] - known_uw
    if left_uw <= 0:
        raise FitError(
            f"{row.platform}: the other components alone draw {known_uw:.1f} uW, more than the paper's total"
        )
    unit_uw = [power_with(entry) - known_uw for entry in unknown]
    total_ge = sum(entry.base_area_ge for entry in unknown)
    for entry, unit in zip(unknown, unit_uw, strict=True):
        if unit <= 0:
            raise FitError(f"{row.platform}: no component of type {entry.type} counts any of {list(entry.energy_pj)}")
        entry.energy_pj = entry.energies_times(left_uw * entry.base_area_ge / total_ge / unit)
