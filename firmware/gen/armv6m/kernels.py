"""Whole implementations of lib/fp.h for the Cortex-M0+. Multiplication and squaring call one reduction."""

from firmware.gen.armv6m.accumulators import Accumulator
from firmware.gen.armv6m.addition import emit_add, emit_sub
from firmware.gen.armv6m.assembly import Thumb
from firmware.gen.armv6m.montgomery import emit_montgomery_reduction
from firmware.gen.armv6m.product_scanning import Frame, emit_product, emit_square, framed
from firmware.gen.armv6m.reduction import emit_reduction
from firmware.gen.curves import Curve
from firmware.gen.montgomery import DIFFERENCE, PRODUCT


def _emit_operations(asm: Thumb, accumulator: Accumulator, frame: Frame, p: int, product_name: str) -> None:
    for name, emit in ((product_name, emit_product), ("fp_sqr", emit_square)):
        with framed(asm, name, frame):
            emit(asm, accumulator, frame)
            asm("bl", "fp_reduce")
    emit_add(asm, p, frame.words)
    emit_sub(asm, p, frame.words)


def product_scanning(accumulator_type: type[Accumulator], curve: Curve) -> str:
    """With a fast reduction."""
    frame = Frame(curve.element_bytes // 4)
    asm = Thumb(f"{curve.name} by product scanning")
    _emit_operations(asm, accumulator_type(asm), frame, curve.p, "fp_mul")
    with asm.function("fp_reduce", exported=False):
        emit_reduction(asm, frame, curve.p)
        asm("bx", "lr")
    return asm.text()


def montgomery(accumulator_type: type[Accumulator], curve: Curve) -> str:
    """With lib/fp_montgomery.h. A branch reaches 2 KiB, so each function that is branched to comes next."""
    frame = Frame(curve.element_bytes // 4)
    asm = Thumb(f"{curve.name} by Montgomery multiplication")
    accumulator = accumulator_type(asm)
    with asm.function("fp_mul"):
        asm("b", PRODUCT)
    _emit_operations(asm, accumulator, frame, curve.p, PRODUCT)
    with asm.function("fp_reduce", exported=False):
        emit_montgomery_reduction(asm, accumulator, frame, curve.p)
    emit_sub(asm, curve.p, frame.words, DIFFERENCE)
    return asm.text()
