"""Whole implementations of lib/fp.h for the Cortex-M0+."""

from firmware.gen.armv6m.accumulators import Accumulator
from firmware.gen.armv6m.addition import emit_add_and_sub
from firmware.gen.armv6m.assembly import Thumb
from firmware.gen.armv6m.product_scanning import Frame, emit_product, emit_square, framed
from firmware.gen.armv6m.reduction import emit_reduction
from firmware.gen.curves import Curve


def product_scanning(accumulator_type: type[Accumulator], curve: Curve) -> str:
    """Product scanning and a dedicated squaring, which both call one fast reduction."""
    frame = Frame(curve.element_bytes // 4)
    asm = Thumb(f"{curve.name} by product scanning")
    accumulator = accumulator_type(asm)
    emit_add_and_sub(asm, curve.p, frame.words)
    for name, emit in (("fp_mul", emit_product), ("fp_sqr", emit_square)):
        with framed(asm, name, frame):
            emit(asm, accumulator, frame)
            asm("bl", "fp_reduce")
    with asm.function("fp_reduce", exported=False):
        emit_reduction(asm, frame, curve.p)
        asm("bx", "lr")
    return asm.text()
