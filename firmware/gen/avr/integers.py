"""int_mul() of apps/int_mul.c, by each strategy."""

from collections.abc import Iterator
from contextlib import contextmanager

from firmware.gen.avr.assembly import CALL_SAVED, FIRST, FRAME_POINTER, RESULT, SECOND, ZERO, Avr, X, Y, Z, registers
from firmware.gen.avr.block import Block
from firmware.gen.avr.hybrid import Hybrid
from firmware.gen.avr.kernels import caching_product, widest_column


@contextmanager
def _int_mul(asm: Avr) -> Iterator[None]:
    """The body multiplies the numbers at X and Z into Y, and may overwrite every register."""
    saved = [*CALL_SAVED, *FRAME_POINTER]
    with asm.function("int_mul"):
        asm.push(saved)
        asm("movw", Y, RESULT)
        asm("movw", X, FIRST)
        asm("movw", Z, SECOND)
        yield
        asm("clr", ZERO)
        asm.pop(saved)
        asm("ret")


def operand_caching(size: int) -> str:
    asm = Avr(f"{8 * size}-bit products by operand caching")
    product = caching_product(asm, size)
    with _int_mul(asm):
        product.emit()
    product.emit_subroutines()
    return asm.text()


def hybrid(kind: type[Block], size: int, width: int | None = None) -> str:
    width = width or widest_column(kind, size)
    asm = Avr(f"{8 * size}-bit products by hybrid multiplication, d = {width}")
    scan = Hybrid(kind(asm, width), size)
    with _int_mul(asm):
        scan.emit_product()
    scan.emit_subroutines()
    return asm.text()


def row_wise(size: int, *, extended: bool) -> str:
    """A loop over the multiplier's bytes. The accumulator stays in registers, and moves down as a row passes over."""
    spare = registers(2, 21)
    if size > len(spare):
        raise ValueError(f"an operand has {size} bytes; the registers hold a row of {len(spare)}")
    total = spare[:size]
    multiplicand, multiplier, zero, rows_left = registers(22, 25)
    asm = Avr(f"{8 * size}-bit products, row by row")

    def stock_row() -> None:
        asm("ld", multiplier, "X+")
        for j, register in enumerate(total):
            asm("ldd", multiplicand, f"Z+{j}")
            asm("mul", multiplicand, multiplier)
            low = total[j - 1] if j else register  # it holds the carry of the product before
            for addend in ("r0", register) if j else ("r0",):
                asm("add", low, addend)
                asm("adc", "r1", zero)
            if j == 0:
                asm("st", "Y+", low)
            asm("mov", register, "r1")

    def extended_row() -> None:
        asm("ld", "r0", "X+")
        for j, register in enumerate(total):
            asm("ldd", multiplicand, f"Z+{j}")
            asm("mul", register, multiplicand)
        asm("st", "Y+", total[0])
        asm.move(total[:-1], total[1:])
        asm("clr", total[-1])
        asm("mul", total[-1], zero)

    with _int_mul(asm):
        asm.clear([*total, zero])
        if extended:
            asm.unit_on(rows_left)
        with asm.loop(rows_left, size):
            (extended_row if extended else stock_row)()
        if extended:
            asm.unit_off(zero)
        for register in total:
            asm("st", "Y+", register)
    return asm.text()
