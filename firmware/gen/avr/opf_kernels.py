"""Whole implementations of lib/fp.h for an optimal prime field. Elements are in Montgomery's form, below 2^(8 size)."""

from firmware.gen.avr.assembly import FIRST, SECOND, Avr
from firmware.gen.avr.fips_mac32 import Mac32Fips
from firmware.gen.avr.fips_stock import StockFips, StockSquare
from firmware.gen.avr.opf import Opf
from firmware.gen.avr.opf_addition import emit_add_and_sub
from firmware.gen.curves import Curve


def fips(curve: Curve) -> str:
    field, asm = Opf.of(curve), Avr(f"{curve.name} by FIPS")
    emit_add_and_sub(asm, field)
    product = StockFips(asm, field)
    product.emit_product()
    product.emit_subroutines()
    StockSquare(asm, field).emit()
    return asm.text()


def fips_with_mac32(curve: Curve) -> str:
    """A squaring is a multiplication: doubling the columns would cost as much as the spared products."""
    field, asm = Opf.of(curve), Avr(f"{curve.name} by FIPS on the 32x4-bit MAC unit")
    emit_add_and_sub(asm, field)
    Mac32Fips(asm, field).emit_product()
    with asm.function("fp_sqr"):
        asm("movw", SECOND, FIRST)
        asm("jmp", "fp_mul")
    return asm.text()
