import unittest
from collections import Counter

from scripts.fit.calibration import FitError, calibrate
from scripts.fit.model import Entry, constant, least_squares, shape
from scripts.fit.papers import Row, read_rows, select


class CountingSimulator:
    """A run with fixed counts of events in each microsecond."""

    def __init__(self, **counts):
        self.counts = counts

    def power_uw(self, row, entries):
        return sum(self.counts[entry.type] * entry.energy_pj["*"].terms["1"] for entry in entries)


def entries():
    return [
        Entry("memory", constant(500, ""), {"*": constant(4, "")}),
        Entry("core", constant(3000, ""), {"*": constant(1, "")}, calibrate="chip"),
        Entry("multiplier", constant(1000, ""), {"*": constant(1, "")}, calibrate="chip"),
    ]


class FitTest(unittest.TestCase):
    def test_least_squares_recovers_a_plane(self):
        sizes = ((8, 1000), (8, 9000), (16, 4000), (32, 2000))
        samples = [(shape(width, bits), 900 + 20 * width + 0.5 * bits) for width, bits in sizes]
        terms = least_squares(("1", "width", "bits"), samples)
        self.assertEqual({term: round(value, 6) for term, value in terms.items()}, {"1": 900, "width": 20, "bits": 0.5})

    def test_what_the_known_parts_leave_is_shared_by_area(self):
        parts = entries()
        calibrate(Row("", "chip", {}, {"power_uw": 100}), parts, CountingSimulator(memory=5, core=10, multiplier=2))
        self.assertEqual([part.energy_pj["*"].terms["1"] for part in parts], [4, 6, 10])

    def test_a_price_is_never_negative_or_without_events(self):
        for simulator in (
            CountingSimulator(memory=30, core=10, multiplier=2),
            CountingSimulator(memory=5, core=10, multiplier=0),
        ):
            with self.assertRaises(FitError):
                calibrate(Row("", "chip", {}, {"power_uw": 100}), entries(), simulator)

    def test_the_papers_rows_are_complete_and_consistent(self):
        rows = read_rows()
        self.assertEqual(Counter(row.paper for row in rows), Counter(shades=43, ecau=2, asip=29, gura=21, neptun=8))
        for figures in (row.figures for row in select(rows, "energy_uj")):
            energy_uj = figures["power_uw"] * figures["cycles"] / figures["clock_hz"]
            self.assertAlmostEqual(energy_uj / figures["energy_uj"], 1, delta=0.005)
        for figures in (row.figures for row in select(rows, "rom_ge")):
            self.assertAlmostEqual(
                figures["rom_ge"] + figures["ram_ge"] + figures["core_ge"], figures["area_ge"], delta=2
            )
