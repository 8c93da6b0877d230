"""Whole implementations of lib/fp.h for the AVR."""

from collections.abc import Callable
from functools import partial

from firmware.gen.avr import mulacc
from firmware.gen.avr.addition import emit_add, emit_sub
from firmware.gen.avr.assembly import FIRST, SECOND, Avr, X, Y, Z
from firmware.gen.avr.block import Block
from firmware.gen.avr.hybrid import Hybrid
from firmware.gen.avr.operand_caching import WIDEST_WINDOW, OperandCaching
from firmware.gen.avr.reduction import emit_reduction
from firmware.gen.avr.squaring import emit_square
from firmware.gen.curves import Curve

_REPEATING_WINDOW = 9


def emit_field(asm: Avr, curve: Curve, product: Callable[[], None], square: Callable[[], None]) -> None:
    """All of lib/fp.h, with one fast reduction after `product` (of X and Z) and `square` (of Z), which write to Y."""
    size = curve.element_bytes
    emit_add(asm, curve.p, size)
    emit_sub(asm, curve.p, size)
    with asm.function("fp_sqr"):
        asm.open_frame(2 * size)
        asm("movw", Z, FIRST)
        square()
        asm("jmp", "fp_reduce")
    with asm.function("fp_reduce", exported=False):
        asm.load_result_pointer(2 * size)
        emit_reduction(asm, curve.p)
        asm.close_frame(2 * size)
    # Last, so that subroutines which follow it are within reach of RCALL.
    with asm.function("fp_mul"):
        asm.open_frame(2 * size)
        asm("movw", X, FIRST)
        asm("movw", Z, SECOND)
        product()
        asm("jmp", "fp_reduce")


def caching_product(asm: Avr, size: int) -> OperandCaching:
    if size <= 2 * WIDEST_WINDOW:  # two rows have few full columns, but their long first ones are worth sharing
        return OperandCaching(asm, size, WIDEST_WINDOW, share_from=6)
    return OperandCaching(asm, size, _REPEATING_WINDOW, share_from=_REPEATING_WINDOW)


def operand_caching(curve: Curve) -> str:
    """Operand caching and a dedicated squaring."""
    size = curve.element_bytes
    asm = Avr(f"{curve.name} by operand caching")
    product = caching_product(asm, size)
    emit_field(asm, curve, product.emit, partial(emit_square, asm, size))
    product.emit_subroutines()
    return asm.text()


def operand_caching_with_mulacc(curve: Curve) -> str:
    """The same for `atmega128-ise`. The unit is on only while the integer product is summed."""
    size = curve.element_bytes
    asm = Avr(f"{curve.name} by operand caching with MULACC")
    emit_field(asm, curve, partial(mulacc.emit_product, asm, size), partial(mulacc.emit_square, asm, size))
    return asm.text()


def widest_column(kind: type[Block], size: int) -> int:
    return max(width for width in range(1, kind.widest + 1) if size % width == 0)


def hybrid(kind: type[Block], curve: Curve, width: int | None = None) -> str:
    """Hybrid multiplication and squaring with a column width of d bytes, by default the widest that fits."""
    size = curve.element_bytes
    width = width or widest_column(kind, size)
    asm = Avr(f"{curve.name} by hybrid multiplication, d = {width}")
    scan = Hybrid(kind(asm, width), size)

    def product() -> None:
        scan.emit_product()
        asm.add_to_pointer(Y, -2 * size)

    def square() -> None:
        asm("movw", X, Z)
        scan.emit_square()
        asm.add_to_pointer(Y, -2 * size)

    emit_field(asm, curve, product, square)
    scan.emit_subroutines()
    return asm.text()
