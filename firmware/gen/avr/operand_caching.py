"""Integer multiplication by operand caching (Hutter and Wenger).

The product is cut into rows. A row scans its columns with a window of each operand in registers, so that a column
loads one new byte however many products it has, and adds to what the rows before it left in memory.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from firmware.gen.assembly import product_columns
from firmware.gen.avr.assembly import Avr, X, registers

_A, _B = registers(2, 11), registers(12, 21)
_ACCUMULATOR = registers(22, 24)
_ZERO = "r25"

WIDEST_WINDOW = len(_A)


@dataclass(frozen=True)
class Column:
    index: int
    place: int  # within its row
    pairs: tuple[tuple[int, int], ...]  # a[i] b[j]


def rows(size: int, window: int) -> Iterator[list[Column]]:
    """From the short row in the corner to the one that spans the whole product."""
    for base in reversed(range(0, size, window)):
        top = size - base  # the row has a[base:] and b[:top], less what the rows before it had
        columns = [
            tuple((i, j) for i, j in pairs if i >= base and j < top and (i < base + window or j >= top - window))
            for pairs in product_columns(size)
        ]
        yield [Column(k, k - base, pairs) for k, pairs in enumerate(columns) if pairs]


@dataclass(frozen=True)
class _Sum:
    """A column's products in terms of registers. Columns with equal sums can share their code."""

    accumulator: tuple[str, ...]
    factors: tuple[tuple[str, str], ...]

    @staticmethod
    def of(column: Column, window: int) -> "_Sum":
        accumulator = tuple(_ACCUMULATOR[(column.place + byte) % 3] for byte in range(3))
        return _Sum(accumulator, tuple(sorted((_A[i % window], _B[j % window]) for i, j in column.pairs)))

    def emit(self, asm: Avr) -> None:
        asm("clr", self.accumulator[2])
        for factors in self.factors:
            asm("mul", *factors)
            asm.chain("add", "adc", zip(self.accumulator, ("r0", "r1", _ZERO), strict=True))


class OperandCaching:
    """Y[0 : 2 size] = X[0 : size] * Z[0 : size]. Overwrites r0 to r27.

    Every row starts with the same columns, register for register. If the window is a multiple of three bytes, the
    accumulator comes round in step with it, and the full columns repeat as well. Repeated columns of `share_from`
    products or more become subroutines: a call costs seven cycles, and saves eight bytes for each product.
    """

    def __init__(self, asm: Avr, size: int, window: int, *, share_from: int) -> None:
        self._asm = asm
        self._window = window
        self._rows = list(rows(size, window))
        uses = Counter(
            _Sum.of(column, window) for row in self._rows for column in row if len(column.pairs) >= share_from
        )
        repeated = (body for body, count in uses.items() if count > 1)
        self._shared = {body: f"mul_column_{number}" for number, body in enumerate(repeated)}
        self._cached: dict[str, int] = {}
        self._x = 0  # the byte of a that X points at
        self._stored: set[int] = set()

    def emit(self) -> None:
        self._asm("clr", _ZERO)
        for row in self._rows:
            self._asm.comment(f"Row from column {row[0].index} to {row[-1].index}")
            for register in _Sum.of(row[0], self._window).accumulator[:2]:
                self._asm("clr", register)
            for column in row:
                self._column(column)
            self._store(row[-1].index + 1, _Sum.of(row[-1], self._window).accumulator[1])

    def emit_subroutines(self) -> None:
        """Goes outside the function that `emit` is part of."""
        for body, name in self._shared.items():
            with self._asm.function(name, exported=False):
                body.emit(self._asm)
                self._asm("ret")

    def _column(self, column: Column) -> None:
        asm, body = self._asm, _Sum.of(column, self._window)
        for i, j in column.pairs:
            if self._claim(_A[i % self._window], i):
                asm.add_to_pointer(X, i - self._x)
                asm("ld", _A[i % self._window], "X+")
                self._x = i + 1
            if self._claim(_B[j % self._window], j):
                asm("ldd", _B[j % self._window], f"Z+{j}")
        if column.index in self._stored:
            asm("ldd", "r0", f"Y+{column.index}")
            asm("add", body.accumulator[0], "r0")
            asm("adc", body.accumulator[1], _ZERO)
        if body in self._shared:
            asm("call", self._shared[body])
        else:
            body.emit(asm)
        self._store(column.index, body.accumulator[0])

    def _claim(self, register: str, index: int) -> bool:
        """Whether the register has yet to be loaded with that byte."""
        stale = self._cached.get(register) != index
        self._cached[register] = index
        return stale

    def _store(self, index: int, register: str) -> None:
        self._asm("std", f"Y+{index}", register)
        self._stored.add(index)
