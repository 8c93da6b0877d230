"""ECDH and ECDSA on the ATmega128."""

from collections.abc import Iterator

from firmware.arch.avr.secg_images import OPERAND_CACHING, WITH_MULACC
from firmware.arch.avr.target import AVR
from firmware.gen.curves import Curves
from firmware.gen.image import Image
from firmware.gen.prime_field import PORTABLE
from firmware.gen.protocols import Processor, protocol_images

PROCESSORS = (
    Processor("atmega128", AVR, OPERAND_CACHING, PORTABLE),
    Processor("atmega128-ise", AVR, WITH_MULACC, PORTABLE),
)


def images(curves: Curves) -> Iterator[Image]:
    return protocol_images(PROCESSORS, curves)
