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


def _in_pairs(words: Sequence[str]) -> list[Sequence[str]]:
    return [words[i : i + 2] for i in range(0, len(words) - 1, 2)]


def _never_subtracts(reduction: Reduction) -> bool:
    return min(reduction.limbs_of_c(_LIMB_BITS)) >= 0


def _sum_columns(asm: Msp430, reduction: Reduction, value: Sequence[str], top: str, free: Sequence[str]) -> None:
    """value = V's low words, and top = its signed overflow. Pops L, which is cheaper than indexing it.

    A limb whose place is in registers is summed there. The others come first, and borrow the last limb's registers.
    """
    words = len(value)
    sign, *rest = free
    spare = _in_pairs(rest)
    last = value[-2:] if value[-1] in _WORK else spare.pop(0)
    cached = dict(zip(reduction.busiest_limbs(_LIMB_BITS), spare, strict=False))
    for j, limb in cached.items():
        asm.chain("mov", "mov", zip(_on_stack(words + 2 * j, 2), limb, strict=True))
    asm("clr", top)
    for i, (column, place) in enumerate(zip(reduction.columns(_LIMB_BITS), _in_pairs(value), strict=True)):
        asm.comment(f"Limb {i} of V")
        total = place if place[0] in _WORK else last
        asm.pop(total[::-1])
        if i:
            extension = "#0" if _never_subtracts(reduction) else sign
            if extension == sign:
                asm.sign_of(sign, top)
            _add_words(asm, total, [top, extension])
            asm("mov", extension, top)
            asm("adc", top)
        for j, factor in column.items():
            for _ in range(abs(factor)):
                _add_words(asm, [*total, top], cached.get(j, _on_stack(words + 2 * (j - i - 1), 2)), negate=factor < 0)
        if total != place:
            asm.chain("mov", "mov", zip(total, place, strict=True))


def _multiple_of_c(asm: Msp430, reduction: Reduction, top: str, q: str, free: list[str]) -> list[str]:
    """Turns top from t into t - q, and returns q c in two's complement, where each limb is a word and its sign."""
    digits = reduction.limbs_of_c(_LIMB_BITS)
    asm("mov", top, q)
    if _never_subtracts(reduction):
        asm("mov", "#-1", top)
        asm("inc", q)
        return [word for digit in digits for word in (q if digit else "#0", "#0")]
    asm.sign_of(top, q)
    asm("inv", top)
    asm("sub", top, q)
    addend: list[str] = []
    sign = "#0"
    for digit in digits:
        word = sign
        if digit:
            word = free.pop()
            asm("mov", sign, word)
            asm("add" if digit > 0 else "sub", q, word)
            asm.sign_of(sign := free.pop(), word)
        addend += [word, sign]
    return [*addend, sign]


def _reduce_aligned(asm: Msp430, reduction: Reduction) -> None:
    """For a c whose terms fall on 32-bit limbs. The registers that q c does not need hold V's highest limbs."""
    least, greatest = reduction.overflow_range(_LIMB_BITS)
    assert least > -127 and greatest < 126, "q and -q fit a signed byte"
    words = reduction.bits // 16
    pointer, top, q, *rest = _WORK
    reserved = 0 if _never_subtracts(reduction) else 2 * len(reduction.terms)
    held = [register for limb in _in_pairs(rest[reserved:]) for register in limb][:words]
    free = [register for register in rest if register not in held]
    value = [*(word_at(pointer, i) for i in range(words - len(held))), *held]
    asm("mov", word_at("sp", 2 * words), pointer)
    _sum_columns(asm, reduction, value, top, [q, *free])

    asm.comment("Subtract q p")
    _add_words(asm, [*value, top], _multiple_of_c(asm, reduction, top, q, free))

    asm.comment("Add p if that is negative")
    asm.finish_with_masked(value, reduction.p, top, q, pointer)


def emit_reduction(asm: Msp430, p: int) -> int:
    """Overwrites r4 to r15, and the product. Returns how many of the product's words are still on the stack."""
    reduction = Reduction(p)
    words = reduction.bits // 16
    if reduction.is_aligned(_LIMB_BITS):
        _reduce_aligned(asm, reduction)
        return words
    _reduce_short(asm, reduction)
    return 2 * words
