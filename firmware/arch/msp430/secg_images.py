"""The protected ladder and the field operations on the SECG curves, with the memory-mapped multiplier."""

from collections.abc import Iterator
from dataclasses import replace

from firmware.arch.msp430.target import MSP430, MULTIPLIER
from firmware.gen.curves import Curves
from firmware.gen.image import Image
from firmware.gen.msp430.kernels import product_scanning
from firmware.gen.prime_field import PORTABLE, Kernel, default_kernel_images, other_kernel_images

PRODUCT_SCANNING = Kernel("product-scanning", product_scanning, devices=(MULTIPLIER,))


def images(curves: Curves) -> Iterator[Image]:
    yield from default_kernel_images(MSP430, curves, PRODUCT_SCANNING)
    yield from other_kernel_images(MSP430, curves, replace(PORTABLE, devices=(MULTIPLIER,)))
