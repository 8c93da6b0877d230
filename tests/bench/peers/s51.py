"""ucsim's simulator of the 8051. It has no host port, so it stops at the write to EXIT or REJECT."""

import re

from tests.bench.job import Job, Peer

_HOST_EXIT, _HOST_REJECT = 0x9A, 0x9B


def _place(job: Job, name: str) -> tuple[int, int]:
    """The address and the size of a symbol in the external RAM, from the linker's map."""
    values = dict(map(reversed, re.findall(r"([0-9A-F]{8})  (\w+)", job.image.with_suffix(".map").read_text())))
    return int(values[name], 16), int(values[f"l_{name}"], 16)


def _command(job: Job) -> list[str]:
    steps = [f'file "{job.image}"']
    for name, value in job.inputs.items():
        address, size = _place(job, f"in_{name}")
        steps.append(f"set memory xram {address} {' '.join(map(str, value.to_bytes(size, 'little')))}")
    address, size = _place(job, "out_x")
    steps += [f"break sfr w {register}" for register in (_HOST_EXIT, _HOST_REJECT)]
    steps += ["run", f"dump /h xram {address} {address + size - 1} {size}", "quit"]
    return ["s51", "-t", "8052", "-b", *(word for step in steps for word in ("-e", step))]


def _answer(output: str) -> int:
    row = re.findall(r"^0x[0-9a-f]{4} +((?:[0-9a-f]{2} )+)", output, re.MULTILINE)[-1]
    return int.from_bytes(bytes.fromhex(row), "little")


_WORKLOAD = {"operation": "point-mul", "curve": "c2tnb191v1"}
PEER = Peer("s51", "i8051", "mcs51", _command, _answer, _WORKLOAD, stops_on_reject=True, needs=["p2-page"])
