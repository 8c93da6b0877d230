"""ECDH and ECDSA on the MSP430."""

from collections.abc import Iterator

from firmware.arch.msp430.secg_images import PRODUCT_SCANNING, ZIG_ZAG
from firmware.arch.msp430.target import MSP430, MSP430_MULACC
from firmware.gen.curves import Curves
from firmware.gen.image import Image
from firmware.gen.prime_field import PORTABLE
from firmware.gen.protocols import Processor, protocol_images

PROCESSORS = (
    Processor("msp430", MSP430, PRODUCT_SCANNING, PORTABLE),
    Processor("msp430-ise", MSP430_MULACC, ZIG_ZAG, PORTABLE),
)


def images(curves: Curves) -> Iterator[Image]:
    return protocol_images(PROCESSORS, curves)
