"""The four curve families of `asip` over optimal prime fields, without and with the 32x4-bit MAC unit."""

from collections.abc import Iterator

from firmware.arch.avr.secg_images import OPERAND_CACHING
from firmware.arch.avr.target import AVR
from firmware.gen.avr.opf_kernels import fips, fips_with_mac32
from firmware.gen.curves import Curves
from firmware.gen.image import Image
from firmware.gen.prime_field import (
    CONVERSIONS,
    DOUBLE_ADD_ALWAYS,
    EDWARDS_NAF,
    FERMAT,
    GLV,
    LADDER,
    MONTGOMERY_INVERSE,
    NAF,
    X_LADDER,
    Field,
    Kernel,
)

FIPS = Kernel("fips", fips, montgomery=True, support=CONVERSIONS)
FIPS_WITH_MAC32 = Kernel("fips", fips_with_mac32, montgomery=True, needs=("mac32",), support=CONVERSIONS)

METHODS = {
    "opf160-weierstrass": (NAF, LADDER),
    "opf160-edwards": (EDWARDS_NAF, DOUBLE_ADD_ALWAYS),
    "opf160-montgomery": (X_LADDER,),
    "opf160-glv": (GLV, LADDER),
}


def images(curves: Curves) -> Iterator[Image]:
    yield Field(AVR, curves["secp160r1"], OPERAND_CACHING).point_mul(LADDER)
    for kernel in (FIPS, FIPS_WITH_MAC32):
        for name in ("opf160-weierstrass", "opf160-glv"):  # the other two curves have the first one's field
            yield from Field(AVR, curves[name], kernel, MONTGOMERY_INVERSE).operations()
        for name, methods in METHODS.items():
            for method in methods:
                inversion = FERMAT if method.constant_time else MONTGOMERY_INVERSE
                yield Field(AVR, curves[name], kernel, inversion).point_mul(method)
