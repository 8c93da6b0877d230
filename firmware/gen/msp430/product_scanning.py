"""Integer multiplication by product scanning, in the accumulator of the memory-mapped multiplier (Gouvêa and López)."""

from firmware.gen.assembly import product_columns
from firmware.gen.msp430.assembly import FIRST, SECOND, Msp430, registers, word_at

MULTIPLIER_BASE = 0x130

MPY, MAC, OP2, RESLO, RESHI, SUMEXT = (MULTIPLIER_BASE + offset for offset in (0, 4, 8, 10, 12, 14))
_CACHE = registers(4, 11)  # the first words of b
_CARRIES = "r12"  # out of the multiplier's 32 bits
_SUMEXT_POINTER = "r15"


def absolute(address: int) -> str:
    return f"&{address:#x}"


def emit_product(asm: Msp430, words: int) -> None:
    """Multiplies the second argument by the third, into 2 `words` words at SP. Overwrites r4 to r15.

    Reading SUMEXT through a pointer saves a cycle, but must not directly follow the write to OP2. So a product's
    carry is collected one instruction later, after the next operand or the pointer's step back.
    """
    b = [*_CACHE, *(word_at(SECOND, j) for j in range(len(_CACHE), words))][:words]
    for register in b[: len(_CACHE)]:
        asm("mov", f"@{SECOND}+", register)
    asm.add_to(SECOND, -2 * min(words, len(_CACHE)))
    asm("mov", f"#{SUMEXT:#x}", _SUMEXT_POINTER)
    asm("clr", absolute(RESLO))
    asm("clr", absolute(RESHI))

    *columns, last = product_columns(words)
    for k, (pairs, following) in enumerate(zip(columns, [*columns[1:], last], strict=True)):
        asm.move_next_to(FIRST, MAC)
        for number, (i, j) in enumerate(pairs):
            asm("mov", b[j], absolute(OP2))
            if number + 1 < len(pairs):
                asm.move_next_to(FIRST, MAC)
            else:
                asm.add_to(FIRST, 2 * (following[0][0] - i - 1))
            asm("add" if number else "mov", f"@{_SUMEXT_POINTER}", _CARRIES)
        asm("mov", absolute(RESLO), word_at("sp", k))
        asm("mov", absolute(RESHI), absolute(RESLO))
        asm("mov", _CARRIES, absolute(RESHI))
    asm.move_next_to(FIRST, MAC)
    asm("mov", b[-1], absolute(OP2))
    asm("mov", absolute(RESLO), word_at("sp", 2 * words - 2))
    asm("mov", absolute(RESHI), word_at("sp", 2 * words - 1))
