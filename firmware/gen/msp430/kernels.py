"""Whole implementations of lib/fp.h for the MSP430."""

from collections.abc import Callable

from firmware.gen.curves import Curve
from firmware.gen.msp430.addition import emit_add, emit_sub
from firmware.gen.msp430.assembly import FIRST, SECOND, Msp430
from firmware.gen.msp430.product_scanning import emit_product
from firmware.gen.msp430.reduction import emit_reduction


def product_scanning(curve: Curve, product: Callable[[Msp430, int], None] = emit_product) -> str:
    """Product scanning and a fast reduction. The ROM that a squaring of its own would take is saved."""
    words = curve.element_bytes // 2
    asm = Msp430(f"{curve.name} by product scanning")
    emit_add(asm, curve.p, words)
    emit_sub(asm, curve.p, words)
    with asm.function("fp_mul"):
        asm.open_frame(2 * words)
        product(asm, words)
        asm.close_frame(emit_reduction(asm, curve.p))
    with asm.function("fp_sqr"):
        asm("mov", FIRST, SECOND)
        asm("br", "#fp_mul")
    return asm.text()
