"""Integer multiplication by zig-zag product scanning (Wenger and Werner), on the MULACC of arch/msp430/mulacc.h."""

from firmware.gen.assembly import product_columns
from firmware.gen.msp430.assembly import FIRST, SECOND, Msp430, word_at


def emit_product(asm: Msp430, words: int) -> None:
    """Multiplies the second argument by the third, into 2 `words` words at SP. Overwrites r4 to r6, and the pointers.

    Every other column is walked backwards. Each product then lies next to the one before, so the steps that MULACC
    itself takes are all that the pointers need.
    """
    columns = [pairs[:: -1 if k % 2 else 1] for k, pairs in enumerate(product_columns(words))]
    path = [pair for pairs in columns for pair in pairs]
    asm.include("mulacc.h")
    asm("mulacc_on")
    for register in ("ACC_LOW", "ACC_MIDDLE", "ACC_HIGH"):
        asm("clr", register)
    for (i, j), (next_i, next_j) in zip(path, [*path[1:], path[-1]], strict=True):
        asm("mulacc", FIRST, next_i - i, SECOND, next_j - j)
        if next_i + next_j > i + j:
            asm("mulacc_shift", word_at("sp", i + j))
    asm("mulacc_off")
    asm("mov", "ACC_LOW", word_at("sp", 2 * words - 2))
    asm("mov", "ACC_MIDDLE", word_at("sp", 2 * words - 1))
