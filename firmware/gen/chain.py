"""Addition chains for a fixed exponent, after Itoh and Tsujii.

With x(l) = a^(2^l - 1), a run of l ones in the exponent, x(l + j) = x(l)^(2^j) x(j). The leading run is built
so, along a shortest chain of lengths, and every later run is pieced together from lengths met on the way.
"""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Link:
    """Registers: result = source^(2^squarings) * factor. The result is never the factor's register."""

    result: int
    source: int
    squarings: int
    factor: int


# A link before registers are assigned: the running value is squared so often, then multiplied by x(length).
_Move = tuple[int, int]


def _star_chains(chain: tuple[int, ...], target: int, steps: int) -> Iterator[tuple[int, ...]]:
    """Every way to the target in so many steps, each adding an earlier length to the last."""
    if steps == 0:
        yield chain
        return
    for earlier in reversed(chain):
        length = chain[-1] + earlier
        if length << (steps - 1) < target:
            break
        if length <= target:
            yield from _star_chains((*chain, length), target, steps - 1)


def _shortest_chains(target: int) -> list[tuple[int, ...]]:
    """A sample that is large enough to hold a good one, and small enough to keep the build quick."""
    searches = (list(itertools.islice(_star_chains((1,), target, steps), 200)) for steps in itertools.count())
    return next(chains for chains in searches if chains and chains[0][-1] == target)


def _moves(bits: str, chain: Sequence[int], kept: Sequence[int]) -> list[_Move]:
    moves = [(after - before, after - before) for before, after in itertools.pairwise(chain)]
    for zeros, ones in re.findall("(0+)(1+)", bits):
        gap, left = len(zeros), len(ones)
        while left:
            piece = max(length for length in kept if length <= left)
            moves.append((gap + piece, piece))
            gap, left = 0, left - piece
    return moves


def _assign(moves: Sequence[_Move], chain: Sequence[int]) -> list[Link]:
    """Gives each value the lowest register that is free. The base starts in register 0."""
    last_use = {length: i for i, (_, length) in enumerate(moves)}
    home = {1: 0}
    links: list[Link] = []
    source = 0
    for i, (squarings, length) in enumerate(moves):
        busy = {register for held, register in home.items() if last_use.get(held, -1) >= i}
        result = next(register for register in itertools.count() if register not in busy)
        links.append(Link(result, source, squarings, home[length]))
        if i + 1 < len(chain):
            home[chain[i + 1]] = result
        source = result
    return links


def registers_used(links: Sequence[Link]) -> int:
    return 1 + max(link.result for link in links)


def power_chain(exponent: int, registers: int) -> list[Link]:
    """Raises register 0 to an odd exponent, within so many registers. The last link's result is the power."""
    bits = f"{exponent:b}"
    leading = len(bits) - len(bits.lstrip("1"))
    candidates = (
        _assign(_moves(bits, chain, chain[:kept]), chain)
        for chain in _shortest_chains(leading)
        for kept in range(1, len(chain) + 1)
    )
    fitting = (links for links in candidates if registers_used(links) <= registers)
    return min(fitting, key=lambda links: (len(links), registers_used(links)))
