"""Fast reduction of the product at Y into the element at Z, in the three passes of gen/reduction.py."""

from collections.abc import Sequence
from itertools import repeat

from firmware.gen.avr.assembly import ZERO, Avr, Number, registers
from firmware.gen.reduction import Reduction

_TOP, _TEMP = "r26", "r27"  # _TOP is the byte above the element: in the end, the sign
_WORK = registers(2, 25)
_LIMB = 4  # bytes


def _add_bytes(asm: Avr, total: Sequence[str], addend: Sequence[str]) -> None:
    padded = (*addend, *repeat(ZERO, len(total) - len(addend)))
    asm.chain("add", "adc", zip(total, padded, strict=True))


def _shift_right(asm: Avr, value: Sequence[str], bits: int) -> None:
    for _ in range(bits):
        asm.chain("lsr", "ror", zip(reversed(value)))


def _fold_short(asm: Avr, reduction: Reduction) -> Number:
    """For c = 2^s + 1, wholly in registers. A shift left by s is one by whole bytes, then a little to the right."""
    size, shift = reduction.bits // 8, reduction.short_shift()
    whole = shift // 8 + 1
    value = _WORK[: size + whole]
    low, overflow = value[:size], value[size:]

    asm.comment("V = L + H + (H << s)")
    for i, register in enumerate(value):
        if i < whole - 1:  # H << s does not reach these bytes
            asm("ldd", register, f"Y+{i}")
        elif i < whole:
            asm("clr", register)
        else:
            asm("ldd", register, f"Y+{size + i - whole}")
    _shift_right(asm, value[whole - 1 :], 8 * whole - shift)
    for targets, offset in ((low[whole - 1 :], whole - 1), (low, size)):
        asm.chain("add", "adc", asm.loaded(targets, _TEMP, offset))
        for register in overflow:
            asm("adc", register, ZERO)

    asm.comment("Subtract q p")
    asm("ldi", _TOP, 0xFF)
    asm.chain("sub", "sbc", zip(overflow, repeat(_TOP)))
    _add_bytes(asm, low[:whole], overflow)
    asm("sbc", "r0", "r0")  # this carry joins q << s, so that only one chain runs the whole length
    asm("clr", _TEMP)
    _shift_right(asm, [_TEMP, *overflow], 8 * whole - shift)
    asm.chain("sub", "sbc", zip(overflow, repeat("r0")))
    _add_bytes(asm, [*low[whole - 1 :], _TOP], [_TEMP, *overflow])
    return Number(size, low)


def _only_adds(reduction: Reduction) -> bool:
    """Whether c has no negative term, so that no carry has a sign."""
    return min(reduction.limbs_of_c(8 * _LIMB)) >= 0


def _sum_columns(asm: Avr, reduction: Reduction) -> None:
    """Z = V's low bytes, and _TOP = its signed overflow."""
    size = reduction.bits // 8
    total, *spare = (_WORK[i : i + _LIMB] for i in range(0, len(_WORK), _LIMB))
    cached = dict(zip(reduction.busiest_limbs(8 * _LIMB), spare, strict=False))

    def load(limb: Sequence[str], offset: int) -> None:
        for i, register in enumerate(limb):
            asm("ldd", register, f"Y+{offset + i}")

    for j, limb in cached.items():
        load(limb, size + _LIMB * j)
    asm("clr", _TOP)
    for i, column in enumerate(reduction.columns(8 * _LIMB)):
        asm.comment(f"Limb {i} of V")
        load(total, _LIMB * i)
        if i and _only_adds(reduction):
            _add_bytes(asm, total, [_TOP])
            asm("clr", _TOP)
            asm("adc", _TOP, ZERO)
        elif i:
            asm.sign_of(_TEMP, _TOP)
            _add_bytes(asm, total, [_TOP, _TEMP, _TEMP, _TEMP])
            asm("mov", _TOP, _TEMP)
            asm("adc", _TOP, ZERO)
        for j, factor in column.items():
            first, rest = ("add", "adc") if factor > 0 else ("sub", "sbc")
            for _ in range(abs(factor)):
                operands = (
                    zip(total, cached[j], strict=True) if j in cached else asm.loaded(total, _TEMP, size + _LIMB * j)
                )
                asm.chain(first, rest, operands)
                asm(rest, _TOP, ZERO)
        for byte, register in enumerate(total):
            asm("std", f"Z+{_LIMB * i + byte}", register)


def _fold_aligned(asm: Avr, reduction: Reduction) -> Number:
    """For a c whose terms fall on 32-bit limbs."""
    least, greatest = reduction.overflow_range(8 * _LIMB)
    assert least > -127 and greatest < 126, "q and -q fit a signed byte"
    _sum_columns(asm, reduction)

    asm.comment("Subtract q p: first q c in two's complement, where each limb is a byte and three of its sign")
    asm("mov", _TEMP, _TOP)
    asm("cpi", _TEMP, 0x80)
    asm("sbc", _TOP, _TOP)
    asm("adc", _TEMP, ZERO)
    free = list(_WORK)
    addend: list[str] = []
    sign = ZERO
    for digit in reduction.limbs_of_c(8 * _LIMB):
        byte = sign
        if digit and _only_adds(reduction):
            byte = _TEMP
        elif digit:
            byte = free.pop()
            asm("mov", byte, sign)
            asm("add" if digit > 0 else "sub", byte, _TEMP)
            asm.sign_of(sign := free.pop(), byte)
        addend += [byte, sign, sign, sign]

    number = Number(len(addend), free)
    for i, byte in enumerate(addend):
        asm("ldd", number.register(i), f"Z+{i}")
        asm("adc" if i else "add", number.register(i), byte)
        if i >= len(number.held):
            asm("std", f"Z+{i}", "r0")
    asm("adc", _TOP, sign)
    return number


def emit_reduction(asm: Avr, p: int) -> None:
    """Overwrites r0 and r2 to r27, and clears r1."""
    reduction = Reduction(p)
    asm("clr", ZERO)
    number = (_fold_aligned if reduction.is_aligned(8 * _LIMB) else _fold_short)(asm, reduction)
    asm.comment("Add p if that is negative")
    asm.finish_with_masked("add", "adc", number, p, _TOP, _TEMP)
