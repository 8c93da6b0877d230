"""Whole implementations of lib/fp.h for the MSP430."""

from collections.abc import Callable

from firmware.gen.curves import Curve
from firmware.gen.montgomery import DIFFERENCE, PRODUCT
from firmware.gen.msp430.addition import emit_add, emit_sub
from firmware.gen.msp430.assembly import FIRST, RESULT, SECOND, Msp430, word_at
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


def montgomery(product: Callable[[Msp430, int], None], scan: Callable[[Msp430, int, int], None], curve: Curve) -> str:
    """With lib/fp_montgomery.h. `scan` is one of msp430/montgomery.py."""
    p, words = curve.p, curve.element_bytes // 2
    asm = Msp430(f"{curve.name} by Montgomery multiplication")
    emit_add(asm, p, words)
    emit_sub(asm, p, words)
    emit_sub(asm, p, words, DIFFERENCE)
    with asm.function(PRODUCT):
        asm.open_frame(2 * words)
        product(asm, words)
        scan(asm, p, words)
        asm("mov", word_at("sp", 2 * words), RESULT)
        asm("mov", "sp", SECOND)
        asm("mov", "sp", FIRST)
        asm.add_to(FIRST, 2 * words)
        asm("call", f"#{DIFFERENCE}")
        asm.close_frame(2 * words)
    with asm.function("fp_mul"):
        asm("br", f"#{PRODUCT}")
    with asm.function("fp_sqr"):
        asm("mov", FIRST, SECOND)
        asm("br", f"#{PRODUCT}")
    return asm.text()
