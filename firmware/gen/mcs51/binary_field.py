"""What the ladder asks of an implementation of GF(2^m)."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from firmware.gen.mcs51.assembly import Mcs51

SLOT_BYTES = 24  # every element has this much room, in one page of the external RAM


@dataclass(frozen=True)
class Step:
    """result = left * right, or left + right.

    Each is the low byte of an element's address, as the source of a MOV: an immediate, or a variable that holds it.
    Within a formula, different texts are different elements.
    """

    result: str
    left: str
    operator: str
    right: str


class BinaryField(ABC):
    """Elements are `size` bytes, least significant first. The page register of MOVX @Ri holds their page throughout."""

    scratch_bytes = 0  # of the external RAM, from address 0, in whole pages
    left_aligned = False  # whether an element's highest bit is that of its highest byte

    def __init__(self, asm: Mcs51, polynomial: int, page_register: str) -> None:
        self.asm = asm
        self.page_register = page_register
        self.polynomial = polynomial
        self.degree = polynomial.bit_length() - 1
        self.size = -(-self.degree // 8)
        self.spare_bits = 8 * self.size - self.degree
        self.page = self.scratch_bytes // 256

    @abstractmethod
    def set_up(self, polynomial: str) -> None:
        """Before the first formula. The element `polynomial` holds all terms but x^m."""

    @abstractmethod
    def formula(self, steps: Sequence[Step], scratch: Collection[str]) -> None:
        """Afterwards, the elements in `scratch` are undefined. It may change A, B, the flags and R0 to R7."""

    @abstractmethod
    def settle(self) -> None:
        """Before the processor itself reads what a formula has written."""

    @abstractmethod
    def subroutines(self) -> None:
        """Whatever the formulas call."""
