"""The protected ladder and the field operations on the SECG curves."""

from collections.abc import Iterator

from firmware.arch.avr.target import AVR
from firmware.gen.curves import Curves
from firmware.gen.image import Image
from firmware.gen.prime_field import PORTABLE, default_kernel_images


def images(curves: Curves) -> Iterator[Image]:
    yield from default_kernel_images(AVR, curves, PORTABLE)
