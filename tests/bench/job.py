"""What the benchmark asks of a peer."""

import json
import os
import subprocess
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

BUILD = Path(os.environ.get("ECCVP_BUILD", "build"))
DATA = BUILD / "share/eccvp"


@dataclass(frozen=True)
class Symbol:
    address: int
    size: int


@dataclass(frozen=True)
class Job:
    """A point multiplication: the built-in image that eccvp picks, and the inputs that both sides give it."""

    image: Path
    inputs: dict[str, int]
    order: int

    def symbols(self) -> dict[str, Symbol]:
        """Those of an ELF image that have a size."""
        listing = subprocess.run(["nm", "-S", self.image], capture_output=True, text=True, check=True).stdout
        rows = (line.split() for line in listing.splitlines())
        return {row[3]: Symbol(int(row[0], 16), int(row[1], 16)) for row in rows if len(row) == 4}

    def memory(self) -> dict[int, bytes]:
        """The inputs, by the address at which the firmware expects each."""
        symbols = self.symbols()
        places = {symbols[f"in_{name}"]: value for name, value in self.inputs.items()}
        return {symbol.address: value.to_bytes(symbol.size, "little") for symbol, value in places.items()}

    def runner_command(self, runner: str) -> list[str]:
        """For one of our programs around a peer's library: see peers/runner.hpp."""
        answer = self.symbols()["out_x"]
        inputs = [word for address, data in self.memory().items() for word in (str(address), data.hex())]
        return [str(BUILD / "tests/bench" / runner), str(self.image), str(answer.address), str(answer.size), *inputs]


def runner_answer(output: str) -> int:
    return int.from_bytes(bytes.fromhex(output.split()[-1]), "little")


@dataclass(frozen=True)
class Peer:
    name: str
    platform: str
    isa: str
    command: Callable[[Job], list[str]]
    answer: Callable[[str], int] = runner_answer
    """Finds the product's x coordinate in what the command printed."""
    workload: dict[str, str] = field(default_factory=lambda: {"operation": "point-mul", "curve": "secp256r1"})
    stops_on_reject: bool = False
    """Whether it also ends when the firmware refuses its input, so that its start-up can be timed alone."""
    needs: list[str] = field(default_factory=list)
    """What the image needs of the stock processor."""

    def job(self) -> Job:
        images = json.loads((DATA / f"firmware/{self.isa}-manifest.json").read_text())["images"]
        fitting = [
            image
            for image in images
            if image["needs"] == self.needs and self.workload.items() <= image["workload"].items()
        ]
        curve = json.loads((DATA / f"configs/curves/{self.workload['curve']}.json").read_text())
        x, y, order = (int(curve[key], 16) for key in ("gx", "gy", "n"))
        image = min(fitting, key=lambda image: (image["rank"], len(image["devices"])))
        return Job(DATA / "firmware" / image["file"], {"k": order * 5 // 7, "x": x, "y": y}, order)
