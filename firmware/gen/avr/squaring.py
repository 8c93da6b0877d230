"""Integer squaring by product scanning: each cross product once, and the column's sum doubled."""

from firmware.gen.assembly import product_columns
from firmware.gen.avr.assembly import Avr, registers
from firmware.gen.avr.factor_cache import FactorCache

# Columns take turns, so that one's upper bytes are the next one's carry. Each starts with a pair, for MOVW.
_ACCUMULATORS = (("r2", "r3", "r6"), ("r4", "r5", "r7"))
_ZERO = "r8"
_CACHE = registers(9, 27)


def emit_square(asm: Avr, size: int) -> None:
    """Y[0 : 2 size] = Z[0 : size]^2. Overwrites r0 to r27."""
    columns = [[(i, j) for i, j in pairs if i <= j] for pairs in product_columns(size)]
    cache = FactorCache(asm, _CACHE, [pair for pairs in columns for pair in pairs], square=True)
    asm("clr", _ZERO)
    for k, pairs in enumerate(columns):
        total, before = _ACCUMULATORS[k % 2], _ACCUMULATORS[1 - k % 2]
        asm("clr", total[2])
        for number, (i, j) in enumerate(pairs):
            cache.multiply_next()
            if number == 0:
                asm("movw", total[0], "r0")
            else:
                asm.chain("add", "adc", zip(total, ("r0", "r1", _ZERO), strict=True))
            if j - i in (1, 2):  # the last cross product; only a square can follow
                asm.chain("lsl", "rol", zip(total))
        if k:
            asm.chain("add", "adc", zip(total, (*before[1:], _ZERO), strict=True))
        asm("std", f"Y+{k}", total[0])
    asm("std", f"Y+{len(columns)}", total[1])
