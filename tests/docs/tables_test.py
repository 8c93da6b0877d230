"""The manual's tables of measured figures are today's; see docs/internals/manual.md."""

import re
import shutil
import sys
import tempfile
import unittest
from pathlib import Path

from tests.support.own_firmware import BUILD, execute

TABLES = (sys.executable, "-B", "-m", "scripts.tables", "--build", BUILD)


class TablesTest(unittest.TestCase):
    def test_no_table_is_stale(self):
        execute(*TABLES, "--check", timeout=900)

    def test_every_table_of_numbers_among_the_results_is_marked(self):
        for page in Path("docs/results").glob("*.md"):
            for above, header in re.findall(r"(?m)^(.*)\n(\|.*)\n\|[-|]*:", page.read_text()):
                self.assertRegex(above, r"^<!-- (table: |not measured)", f"{page}: {header}")


class StaleTableTest(unittest.TestCase):
    def setUp(self):
        self.docs = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree("docs/results", self.docs, dirs_exist_ok=True)

    def tables(self, *words, status=0):
        return execute(*TABLES, "--docs", self.docs, *words, status=status).stderr

    def edit(self, page, old, new):
        text = (self.docs / page).read_text()
        self.assertIn(old, text)
        (self.docs / page).write_text(text.replace(old, new))
        return text

    def test_a_wrong_figure_is_shown_and_then_mended(self):
        right = self.edit("hardware.md", "| 6,140 |", "| 6,141 |")
        self.assertRegex(self.tables("--check", "areas", status=1), r"(?s)hardware.md: areas: it is stale.*6,141")
        self.tables("areas")
        self.assertEqual((self.docs / "hardware.md").read_text(), right)

    def test_an_edit_breaks_a_seal_until_the_table_is_named(self):
        self.edit("performance.md", "| Command | Takes |", "| Command | Lasts |")
        self.assertIn("run ./dev tables many-runs", self.tables("--check", "many-runs", status=1))
        self.tables("many-runs")
        self.tables("--check", "many-runs")

    def test_a_marker_that_has_lost_its_table_cannot_be_sealed(self):
        self.edit("performance.md", "| Command | Takes |", "\n| Command | Takes |")
        self.assertIn("many-runs: no table stands below its marker", self.tables("many-runs", status=1))

    def test_a_table_that_has_lost_its_marker_is_missed(self):
        self.edit("hardware.md", "<!-- table: areas -->\n", "")
        self.assertIn("areas needs both a marker and code", self.tables("--check", "areas", status=1))
