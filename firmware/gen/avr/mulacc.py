"""Integer products with the MULACC of `atmega128-ise`: MUL adds to r2:r1:r0, and leaves the flags alone."""

from collections.abc import Iterator, Sequence

from firmware.gen.assembly import product_columns
from firmware.gen.avr.assembly import Avr, registers
from firmware.gen.avr.factor_cache import FactorCache
from firmware.gen.avr.operand_caching import Column, rows

_TEMP = "r25"
_CACHE = registers(3, 25)
_WINDOW = (len(_CACHE) + 1) // 2  # a column's new byte replaces the one that the column has just used up
_FULL_PRODUCT = 0xFF * 0xFF


class _Accumulator:
    """r2:r1:r0. It knows the most that it can hold, and so which of its bytes are zero and need not move."""

    def __init__(self, asm: Avr, stale: Sequence[str] = ("r0", "r2")) -> None:
        """Clears the bytes that are not zero yet. By the calling convention, r1 is."""
        self._asm = asm
        self._most = 0
        for register in stale:
            asm("clr", register)

    def count(self, products: int) -> None:
        self._most += products * _FULL_PRODUCT

    def shift(self, addend: str | None = None) -> None:
        """Drops the low byte, and adds the byte at the address `addend`. Without that, the carry flag is kept."""
        asm = self._asm
        if addend:
            asm("ldd", "r0", addend)
        asm("add" if addend else "mov", "r0", "r1")
        if self._most >> 16:
            asm("mov", "r1", "r2")
            asm("clr", "r2")
        else:
            asm("clr", "r1")
        if addend:
            asm("adc", "r1", "r2")
        self._most = (self._most >> 8) + (0xFF if addend else 0)


def _new_bytes_last(row: Sequence[Column]) -> Iterator[tuple[int, int]]:
    """The row's products. Within a column, those of the highest bytes so far come last."""
    newest = (-1, -1)
    for column in row:
        old = [(i, j) for i, j in column.pairs if i <= newest[0] and j <= newest[1]]
        yield from old
        yield from (pair for pair in column.pairs if pair not in old)
        newest = (column.pairs[-1][0], column.pairs[0][1])


def emit_product(asm: Avr, size: int) -> None:
    """Y[0 : 2 size] = X[0 : size] * Z[0 : size], by operand caching. Overwrites r0 to r27."""
    all_rows = list(rows(size, _WINDOW))
    cache = FactorCache(asm, _CACHE, [pair for row in all_rows for pair in _new_bytes_last(row)], square=False)
    stored: set[int] = set()
    asm.unit_on(_TEMP)
    for row in all_rows:
        asm.comment(f"Row from column {row[0].index} to {row[-1].index}")
        accumulator = _Accumulator(asm, ("r0", "r1")) if stored else _Accumulator(asm)
        for column in row:
            if column.place:
                accumulator.shift(f"Y+{column.index}" if column.index in stored else None)
            for _ in column.pairs:
                cache.multiply_next()
            accumulator.count(len(column.pairs))
            asm("std", f"Y+{column.index}", "r0")
        asm("std", f"Y+{row[-1].index + 1}", "r1")
        stored.update(range(row[0].index, row[-1].index + 2))
    asm.unit_off("r2")


def emit_square(asm: Avr, size: int) -> None:
    """Y[0 : 2 size] = Z[0 : size]^2. Overwrites r0 to r27."""
    zero_pair, zero = ("r26", "r27"), "r26"
    columns = [[(i, j) for i, j in pairs if i < j] for pairs in product_columns(size)][1:-1]
    uses = [pair for pairs in columns for pair in pairs] + [(i, i) for i in range(size)]
    cache = FactorCache(asm, _CACHE[:-1], uses, square=True)
    asm.unit_on(_TEMP)

    asm.comment("The cross products, doubled on their way out through the carry flag")
    accumulator = _Accumulator(asm)
    for k, pairs in enumerate(columns, 1):
        for _ in pairs:
            cache.multiply_next()
        accumulator.count(len(pairs))
        asm("rol" if k > 1 else "lsl", "r0")
        asm("std", f"Y+{k}", "r0")
        accumulator.shift()
    for k, register in ((2 * size - 2, "r0"), (2 * size - 1, "r1")):
        asm("rol", register)
        asm("std", f"Y+{k}", register)

    asm.comment("Add the squares, in one carry chain")
    for register in zero_pair:
        asm("clr", register)
    for k in range(2 * size):
        if k % 2 == 0:
            asm("movw", "r0", zero)
            cache.multiply_next()
        if k:
            asm("ldd", _TEMP, f"Y+{k}")
            asm("adc" if k > 1 else "add", f"r{k % 2}", _TEMP)
        asm("std", f"Y+{k}", f"r{k % 2}")
    asm.unit_off(zero)
