"""Montgomery reduction by product scanning, for any odd prime and on any instruction set.

For the product T = L + R H, a kernel finds the q with q p = L (mod R), word by word. Then T - q p is a multiple of R,
and its quotient is H less the high half of q p. Both are below p, so a subtraction in the field ends the reduction.
q takes the place of L, and then gives way to that high half.
"""

from collections.abc import Sequence
from typing import Protocol

from firmware.gen.assembly import product_columns

PRODUCT = "fp_montgomery"  # of lib/fp_montgomery.h
DIFFERENCE = "fp_difference"  # a copy of fp_sub, which is measured and so must not be called

Pairs = Sequence[tuple[int, int]]


class Scanner(Protocol):
    """An accumulator of three words that starts at zero."""

    def add(self, pairs: Pairs) -> None:
        """Adds each q[i] p[j]. There is at least one pair; i rises by one from each to the next, and j falls."""

    def find_quotient(self, k: int) -> None:
        """q[k] = (L[k] - the accumulator's low word) / p, modulo the word. Keeps the accumulator."""

    def shift(self, store: int | None) -> None:
        """Drops the low word, after storing it at this index."""


def emit_scan(scanner: Scanner, words: int) -> None:
    for k, pairs in enumerate([*product_columns(words), []]):
        known = pairs[:-1] if k < words else pairs
        if known:
            scanner.add(known)
        if k < words:
            scanner.find_quotient(k)
            scanner.add(pairs[-1:])
        scanner.shift(k - words if k >= words else None)
