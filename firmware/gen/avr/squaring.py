"""Integer squaring by product scanning: each cross product once, and the column's sum doubled."""

from collections.abc import Sequence

from firmware.gen.assembly import product_columns
from firmware.gen.avr.assembly import Avr, registers

# Columns take turns, so that one's upper bytes are the next one's carry. Each starts with a pair, for MOVW.
_ACCUMULATORS = (("r2", "r3", "r6"), ("r4", "r5", "r7"))
_ZERO = "r8"
_CACHE = registers(9, 27)


class _Cache:
    """The operand's bytes in registers. It knows every use in advance, and evicts the byte needed last."""

    def __init__(self, asm: Avr, uses: Sequence[tuple[int, int]]) -> None:
        self._asm = asm
        self._uses = list(uses)
        self._registers: dict[int, str] = {}

    def _next_use(self, index: int) -> int:
        return next((when for when, pair in enumerate(self._uses) if index in pair), len(self._uses))

    def multiply_next(self) -> None:
        for index in self._uses[0]:
            if index not in self._registers:
                if len(self._registers) < len(_CACHE):
                    register = _CACHE[len(self._registers)]
                else:
                    register = self._registers.pop(max(self._registers, key=self._next_use))
                self._registers[index] = register
                self._asm("ldd", register, f"Z+{index}")
        self._asm("mul", *(self._registers[index] for index in self._uses.pop(0)))


def emit_square(asm: Avr, size: int) -> None:
    """Y[0 : 2 size] = Z[0 : size]^2. Overwrites r0 to r27."""
    columns = [[(i, j) for i, j in pairs if i <= j] for pairs in product_columns(size)]
    cache = _Cache(asm, [pair for pairs in columns for pair in pairs])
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
