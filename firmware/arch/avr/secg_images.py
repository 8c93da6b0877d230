"""The protected ladder and the field operations on the SECG curves."""

from collections.abc import Iterator

from firmware.arch.avr.target import AVR
from firmware.gen.avr.kernels import operand_caching, operand_caching_with_mulacc
from firmware.gen.curves import Curves
from firmware.gen.image import Image
from firmware.gen.prime_field import PORTABLE, Kernel, default_kernel_images, other_kernel_images

OPERAND_CACHING = Kernel("operand-caching", operand_caching)
WITH_MULACC = Kernel("operand-caching", operand_caching_with_mulacc, needs=("mulacc",))


def images(curves: Curves) -> Iterator[Image]:
    yield from default_kernel_images(AVR, curves, OPERAND_CACHING)
    yield from default_kernel_images(AVR, curves, WITH_MULACC)
    yield from other_kernel_images(AVR, curves, PORTABLE)
