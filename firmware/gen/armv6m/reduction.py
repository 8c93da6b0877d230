"""Fast reduction of the product in a Frame, in the three passes of gen/reduction.py.

The fold adds a multiple of p that keeps its overflow t from being negative. Then q = t + 1 is positive, and which words
of q c borrow is known beforehand.
"""

from collections.abc import Iterator

from firmware.gen.armv6m.assembly import LOW, MASK, RESULT, TEMP, Number, Thumb, word_at
from firmware.gen.armv6m.product_scanning import Frame
from firmware.gen.reduction import Reduction

_LIMB_BITS = 32
_T, _Q = LOW[:2]
_ZERO, _WORD, *_CACHE = LOW[2:]


def _carry_registers(words: int) -> Iterator[tuple[int, str, str]]:
    """For each limb of the fold, its sum's low and high word. The high one is the next low one, and at last _T."""
    for i in range(words):
        yield (i, _Q, _T) if (words - i) % 2 else (i, _T, _Q)


def _accumulate(asm: Thumb, low: str, high: str, operand: str, factor: int = 1) -> None:
    first, rest = ("adds", "adcs") if factor > 0 else ("subs", "sbcs")
    for _ in range(abs(factor)):
        asm.chain(first, rest, ((low, operand), (high, _ZERO)))


def _start_limb(asm: Thumb, i: int, low: str, high: str) -> None:
    """Adds limb i of L to the carry."""
    asm("ldr", _WORD if i else low, word_at("sp", i))
    if i:
        _accumulate(asm, low, high, _WORD)


def _fold_short(asm: Thumb, frame: Frame, shift: int) -> None:
    """V = L + H + (H << shift)"""
    limb, shifted = _CACHE[:2]
    for i, low, high in _carry_registers(frame.words):
        asm("ldr", limb, word_at("sp", frame.high + i))
        asm("lsls", shifted, limb, f"#{shift}")
        asm("lsrs", high, limb, f"#{32 - shift}")
        _start_limb(asm, i, low, high)
        _accumulate(asm, low, high, limb)
        _accumulate(asm, low, high, shifted)
        asm("str", low, word_at("sp", i))


def _short_multiple(asm: Thumb, words: int, shift: int) -> Iterator[str]:
    """The words of q + (q << shift)."""
    asm("lsls", _T, _Q, f"#{shift}")
    asm("lsrs", TEMP, _Q, f"#{32 - shift}")
    asm("adds", _T, _Q)
    asm("movs", _Q, "#0")
    asm("adcs", TEMP, _Q)
    yield from (_T, TEMP, *[_Q] * (words - 2))


def _fold_aligned(asm: Thumb, frame: Frame, reduction: Reduction) -> None:
    bias = -reduction.overflow_range(_LIMB_BITS)[0]
    bias += bias > 0  # p is a little less than 2^m
    cached = dict(zip(reduction.busiest_limbs(_LIMB_BITS), _CACHE, strict=False))
    for j, register in cached.items():
        asm("ldr", register, word_at("sp", frame.high + j))
    limbs = zip(reduction.columns(_LIMB_BITS), reduction.limbs_of_c(_LIMB_BITS), strict=True)
    for (i, low, high), (column, digit) in zip(_carry_registers(frame.words), limbs, strict=True):
        asm.comment(f"Limb {i} of V")
        if i:
            asm("asrs", high, low, "#31")
        else:
            asm("movs", high, "#0")
        _start_limb(asm, i, low, high)
        for j, factor in column.items():
            if j not in cached:
                asm("ldr", _WORD, word_at("sp", frame.high + j))
            _accumulate(asm, low, high, cached.get(j, _WORD), factor)
        if bias:
            _accumulate(asm, low, high, f"#{bias}", -digit)
        asm("str", low, word_at("sp", i))
    if bias:
        asm("adds", _T, f"#{bias}")


def _aligned_multiple(asm: Thumb, reduction: Reduction) -> Iterator[str]:
    """The words of q c. Each is digit * q - borrow, where q - 1 = t and -q = ~t."""
    borrow = False
    for digit in reduction.limbs_of_c(_LIMB_BITS):
        if digit > 0:
            yield _T if borrow else _Q
        elif digit < 0:
            asm("mvns", TEMP, _Q if borrow else _T)
            yield TEMP
        else:
            asm("movs", TEMP, "#0")
            if borrow:
                asm("mvns", TEMP, TEMP)
            yield TEMP
        borrow = digit < 0 or (borrow and not digit)


def emit_reduction(asm: Thumb, frame: Frame, p: int) -> None:
    """Overwrites the low registers, and the product."""
    reduction = Reduction(p)
    asm("movs", _ZERO, "#0")
    if reduction.is_aligned(_LIMB_BITS):
        _fold_aligned(asm, frame, reduction)
        multiple = _aligned_multiple(asm, reduction)
    else:
        _fold_short(asm, frame, reduction.short_shift())
        multiple = _short_multiple(asm, frame.words, reduction.short_shift())

    asm.comment("Subtract q p")
    value = Number(frame.words, "sp")
    asm.load_held(value)
    asm("adds", _Q, _T, "#1")
    asm.add_to(value, multiple)

    asm.comment("Add p if that is negative")
    asm("sbcs", MASK, MASK)
    asm("ldr", RESULT, word_at("sp", frame.result))
    asm.finish_with_masked(value, p)
