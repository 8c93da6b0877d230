"""Fast reduction of the product at SP, in the three passes of gen/reduction.py. The result's address follows it."""

from collections.abc import Sequence
from itertools import repeat

from firmware.gen.msp430.assembly import Msp430, registers, word_at
from firmware.gen.reduction import Reduction

_WORK = registers(4, 15)
_LIMB_BITS = 32


def _on_stack(first: int, count: int) -> list[str]:
    return [word_at("sp", first + i) for i in range(count)]


def _add_words(asm: Msp430, total: Sequence[str], addend: Sequence[str], *, negate: bool = False) -> None:
    padded = (*addend, *repeat("#0", len(total) - len(addend)))
    first, rest = ("sub", "subc") if negate else ("add", "addc")
    asm.chain(first, rest, zip(padded, total, strict=True))


def _shift_right(asm: Msp430, value: Sequence[str], bits: int) -> None:
    for _ in range(bits):
        asm("clrc")
        asm.chain("rrc", "rrc", zip(reversed(value)))


def _reduce_short(asm: Msp430, reduction: Reduction) -> None:
    """For c = 2^s + 1, wholly in registers. A shift left by s is one by two words, then a little to the right."""
    words, back = reduction.bits // 16, 32 - reduction.short_shift()
    assert back <= 16 and words + 2 <= len(_WORK)
    value = _WORK[: words + 2]
    low, overflow = value[:words], value[words:]
    high = _on_stack(words, words)

    asm.comment("V = L + H + (H << s)")
    for source, register in zip(["#0", "#0", *high], value, strict=True):
        asm("mov", source, register)
    _shift_right(asm, value[1:], back)
    _add_words(asm, value, _on_stack(0, words))
    _add_words(asm, value, high)

    asm.comment("Subtract q p. No register is left, but the product's memory is free")
    top, temp = _on_stack(0, 2)
    asm("mov", "#-1", top)
    _add_words(asm, overflow, ["#1"])
    _add_words(asm, [*low, top], overflow)
    asm("clr", temp)
    _shift_right(asm, [temp, *overflow], back)
    _add_words(asm, [*low[1:], top], [temp, *overflow])

    asm.comment("Add p if that is negative")
    mask, pointer = overflow
    asm("mov", top, mask)
    asm("mov", word_at("sp", 2 * words), pointer)
    asm.finish_with_masked(low, reduction.p, mask, temp, pointer)


def _sum_columns(asm: Msp430, reduction: Reduction, result: Sequence[str], top: str, free: Sequence[str]) -> None:
    """result = V's low words, and top = its signed overflow."""
    words = len(result)
    sign, *rest = free
    total, *spare = zip(rest[::2], rest[1::2], strict=False)
    high: dict[int, Sequence[str]] = {j: _on_stack(words + 2 * j, 2) for j in range(words // 2)}
    for j, limb in zip(reduction.busiest_limbs(_LIMB_BITS), spare, strict=False):
        asm.chain("mov", "mov", zip(high[j], limb, strict=True))
        high[j] = limb
    asm("clr", top)
    for i, column in enumerate(reduction.columns(_LIMB_BITS)):
        asm.comment(f"Limb {i} of V")
        asm.chain("mov", "mov", zip(_on_stack(2 * i, 2), total, strict=True))
        if i:
            asm.sign_of(sign, top)
            _add_words(asm, total, [top, sign])
            asm("mov", sign, top)
            asm("adc", top)
        for j, factor in column.items():
            for _ in range(abs(factor)):
                _add_words(asm, [*total, top], high[j], negate=factor < 0)
        asm.chain("mov", "mov", zip(total, result[2 * i :], strict=False))


def _reduce_aligned(asm: Msp430, reduction: Reduction) -> None:
    """For a c whose terms fall on 32-bit limbs."""
    least, greatest = reduction.overflow_range(_LIMB_BITS)
    assert least > -127 and greatest < 126, "q and -q fit a signed byte"
    words = reduction.bits // 16
    pointer, top, q, *free = _WORK
    result = [word_at(pointer, i) for i in range(words)]
    asm("mov", word_at("sp", 2 * words), pointer)
    _sum_columns(asm, reduction, result, top, [q, *free])

    asm.comment("Subtract q p: first q c in two's complement, where each limb is a word and its sign")
    asm("mov", top, q)
    asm.sign_of(top, q)
    asm("inv", top)
    asm("sub", top, q)
    addend: list[str] = []
    sign = "#0"
    for digit in reduction.limbs_of_c(_LIMB_BITS):
        word = sign
        if digit:
            word = free.pop()
            asm("mov", sign, word)
            asm("add" if digit > 0 else "sub", q, word)
            asm.sign_of(sign := free.pop(), word)
        addend += [word, sign]
    _add_words(asm, [*result, top], [*addend, sign])

    asm.comment("Add p if that is negative")
    asm.finish_with_masked(result, reduction.p, top, q, pointer)


def emit_reduction(asm: Msp430, p: int) -> None:
    """Overwrites r4 to r15, and the product."""
    reduction = Reduction(p)
    (_reduce_aligned if reduction.is_aligned(_LIMB_BITS) else _reduce_short)(asm, reduction)
