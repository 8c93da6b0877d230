"""The point multiplications of `gura`, and the hybrid kernel with and without the extended-carry MULACC."""

from collections.abc import Iterator
from functools import partial

from firmware.arch.avr.secg_images import OPERAND_CACHING
from firmware.arch.avr.target import AVR
from firmware.gen.avr.block import ExtendedBlock, StockBlock
from firmware.gen.avr.kernels import hybrid
from firmware.gen.curves import SECG_PRIME_CURVES, Curves
from firmware.gen.image import Image
from firmware.gen.prime_field import BINARY, DIVISION, NAF, Field, Kernel, default_kernel_images, other_kernel_images

HYBRID = Kernel("hybrid", partial(hybrid, StockBlock), rank=2)
HYBRID_EXTENDED = Kernel("hybrid", partial(hybrid, ExtendedBlock), needs=("extended-carry",))
PRODUCT_SCANNING = Kernel("product-scanning", partial(hybrid, StockBlock, width=1), rank=3)


def images(curves: Curves) -> Iterator[Image]:
    yield from default_kernel_images(AVR, curves, HYBRID_EXTENDED)
    yield from other_kernel_images(AVR, curves, HYBRID)
    for kernel in (OPERAND_CACHING, HYBRID, HYBRID_EXTENDED):
        for name in SECG_PRIME_CURVES:
            yield Field(AVR, curves[name], kernel, DIVISION).point_mul(NAF)
        yield Field(AVR, curves["secp160r1"], kernel, DIVISION).point_mul(BINARY)
    column_wise = Field(AVR, curves["secp160r1"], PRODUCT_SCANNING, DIVISION)
    yield column_wise.operation("mul")
    yield column_wise.point_mul(NAF)
