"""The papers' results, from configs/papers/."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WORKLOAD_KEYS = ("operation", "curve", "bits", "hash", "method", "kernel")


@dataclass(frozen=True)
class Row:
    paper: str
    platform: str
    workload: dict[str, str | int]
    figures: dict[str, float]

    def matches(self, pattern: Mapping[str, object]) -> bool:
        return pattern.items() <= {"paper": self.paper, "platform": self.platform, **self.workload}.items()


def read_rows() -> list[Row]:
    rows = []
    for file in sorted((ROOT / "configs" / "papers").glob("*.json")):
        paper = json.loads(file.read_text(encoding="utf-8"))
        for table in paper["tables"]:
            for cells in table["rows"]:
                given = {key: cell for key, cell in zip(table["columns"], cells, strict=True) if cell is not None}
                given |= table["all_rows"]
                workload = {key: given.pop(key) for key in WORKLOAD_KEYS if key in given}
                rows.append(Row(paper["key"], given.pop("platform"), workload, given))
    return rows


def select(rows: Iterable[Row], figure: str, **pattern: object) -> list[Row]:
    """The rows that match the pattern and give this figure."""
    return [row for row in rows if figure in row.figures and row.matches(pattern)]
