"""fp_add and fp_sub in an optimal prime field, incompletely reduced.

The result is a + b - q p, or a - b + q p. The top 16 bits of the operands suffice to choose a q of 0, 1 or 2 for which
it fits, whatever carries come from below. So one pass does it all, and unlike a correction of only the lowest and the
highest word, it carries q all the way without a branch.
"""

from dataclasses import dataclass

from firmware.gen.avr.assembly import FIRST, FRAME_POINTER, RESULT, SECOND, ZERO, Avr, X, Y, Z, registers
from firmware.gen.avr.opf import Opf

_TOP = registers(24, 25)
_TEMP, _CARRIES = "r23", "r22"
_BLOCK = [*registers(18, 21), "r0"]

_Chain = tuple[str, str]
_ADD, _SUBTRACT = ("add", "adc"), ("sub", "sbc")


@dataclass(frozen=True)
class _Operation:
    name: str
    combine: _Chain
    correct: _Chain


def _choose_multiple(asm: Avr, field: Opf, operation: _Operation, q: str) -> None:
    """Leaves q, and in _TOP the corrected top of the result, off by one in the direction of the operation."""
    masks = (q, _CARRIES)
    asm("sec")
    for i, register in enumerate(_TOP):
        asm("ldd", register, f"Y+{field.size - 2 + i}")
        asm("ldd", _TEMP, f"Z+{field.size - 2 + i}")
        asm(operation.combine[1], register, _TEMP)
    for mask in masks:
        if mask == q:
            asm("sbc", mask, mask)
        else:  # still out of range, unless the first correction carried
            asm("mov", mask, q)
            asm("adc", mask, ZERO)
        for register, byte, mnemonic in zip(_TOP, field.u_bytes, operation.correct, strict=True):
            asm("ldi", _TEMP, byte)
            asm("and", _TEMP, mask)
            asm(mnemonic, register, _TEMP)
    asm("add", q, masks[1])
    asm("neg", q)


def _emit(asm: Avr, field: Opf, operation: _Operation) -> None:
    low_bytes, q = field.size - 2, _BLOCK[-1]
    widths = [len(_BLOCK) - 1]
    while sum(widths) < low_bytes:
        widths.append(min(len(_BLOCK), low_bytes - sum(widths)))

    with asm.function(operation.name):
        asm.push(FRAME_POINTER)
        for pointer, argument in ((X, RESULT), (Y, FIRST), (Z, SECOND)):
            asm("movw", pointer, argument)
        _choose_multiple(asm, field, operation, q)
        asm.comment("Two carry chains take turns. A rotation parks one's carry, and brings back the other's")
        for number, width in enumerate(widths):
            block, first = _BLOCK[:width], number == 0
            for i, register in enumerate(block):
                asm("ld", register, "Y+")
                asm("ld", _TEMP, "Z+")
                asm(operation.combine[not first or i > 0], register, _TEMP)
            asm("ror", _CARRIES)
            for i, register in enumerate(block):
                lowest = first and i == 0
                asm(operation.correct[not lowest], register, q if lowest else ZERO)
                asm("st", "X+", register)
            if number < len(widths) - 1:
                asm("rol", _CARRIES)
        asm("ldi", _TEMP, 1)
        asm.chain(operation.correct[1], operation.correct[1], zip(_TOP, (_TEMP, ZERO), strict=True))
        asm("rol", _CARRIES)
        for register in _TOP:
            asm(operation.combine[1], register, ZERO)
            asm("st", "X+", register)
        asm.pop(FRAME_POINTER)
        asm("ret")


def emit_add_and_sub(asm: Avr, field: Opf) -> None:
    _emit(asm, field, _Operation("fp_add", _ADD, _SUBTRACT))
    _emit(asm, field, _Operation("fp_sub", _SUBTRACT, _ADD))
