"""Area and energy of processors and devices, from the [[logic]] entries of umc130.toml."""

import statistics
from collections.abc import Sequence

from scripts.fit.model import Entry, Json, Price, constant
from scripts.fit.papers import Row, select


def leakage_uw_per_ge(data: Json) -> float:
    processor = data["neptun"]["with_latches"]
    return float(processor["leakage_uw"] / processor["ge"])


def asip_cycle_pj(platform: str, data: Json, rows: Sequence[Row]) -> float:
    """The paper's CPU column leaves a quarter of the power outside the memories unitemised. It goes to the core."""
    ram_uw: float = statistics.mean(data["asip"]["ram_uw"])
    return statistics.mean(
        row.figures["power_uw"] - row.figures["rom_uw"] - ram_uw - leakage_uw_per_ge(data) * row.figures["core_ge"]
        for row in select(rows, "rom_uw", paper="asip", platform=platform)
    )


def energies(given: Json, price: Price) -> dict[str, Price]:
    if "events" in given:
        return dict.fromkeys(given["events"], price)
    return {
        "cycles.*": price,
        "stall_cycles": price,
        "sleep_cycles": constant(0, "gated"),
        "*": constant(0, "in-cycles"),
    }


def logic_entry(given: Json, data: Json, rows: Sequence[Row]) -> Entry:
    """All but the energy of an entry that is `like` another, which has to wait for the calibration."""
    absent = constant(0, given["free"]) if "free" in given else Price(None, given.get("unknown", "no source gives it"))
    area = constant(given["area_ge"], given["area_source"]) if "area_ge" in given else absent
    entry = Entry(given["type"], area, {"*": absent}, given.get("when", {}), calibrate=given.get("calibrate", ""))
    if "asip" in given:
        entry.energy_pj = energies(given, constant(asip_cycle_pj(given["asip"], data, rows), "asip-power"))
    elif entry.calibrate:
        entry.energy_pj = energies(given, constant(1, "calibrated"))
    return entry


def copy_likenesses(entries: Sequence[Entry], data: Json) -> None:
    for entry, given in zip(entries, data["logic"], strict=True):
        if "like" in given:
            model = next(other for other in entries if other.type == given["like"])
            entry.energy_pj = {
                event: Price(price.terms, "by-area") if any((price.terms or {}).values()) else price
                for event, price in model.energies_times(entry.base_area_ge / model.base_area_ge).items()
            }
