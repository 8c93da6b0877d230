"""Whole implementations of lib/fp.h for the AVR."""

from firmware.gen.avr.addition import emit_add, emit_sub
from firmware.gen.avr.assembly import FIRST, SECOND, Avr, X, Z
from firmware.gen.avr.operand_caching import WIDEST_WINDOW, OperandCaching
from firmware.gen.avr.reduction import emit_reduction
from firmware.gen.avr.squaring import emit_square
from firmware.gen.curves import Curve

_REPEATING_WINDOW = 9


def operand_caching(curve: Curve) -> str:
    """Operand caching and a dedicated squaring, which both end in one fast reduction."""
    size = curve.element_bytes
    asm = Avr(f"{curve.name} by operand caching")
    emit_add(asm, curve.p, size)
    emit_sub(asm, curve.p, size)

    if size <= 2 * WIDEST_WINDOW:  # two rows have few full columns, but their long first ones are worth sharing
        product = OperandCaching(asm, size, WIDEST_WINDOW, share_from=6)
    else:
        product = OperandCaching(asm, size, _REPEATING_WINDOW, share_from=_REPEATING_WINDOW)
    with asm.function("fp_mul"):
        asm.open_frame(2 * size)
        asm("movw", X, FIRST)
        asm("movw", Z, SECOND)
        product.emit()
        asm("jmp", "fp_reduce")
    product.emit_subroutines()

    with asm.function("fp_sqr"):
        asm.open_frame(2 * size)
        asm("movw", Z, FIRST)
        emit_square(asm, size)
        asm("jmp", "fp_reduce")

    with asm.function("fp_reduce", exported=False):
        asm.load_result_pointer(2 * size)
        emit_reduction(asm, curve.p)
        asm.close_frame(2 * size)
    return asm.text()
