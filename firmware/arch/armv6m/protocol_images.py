"""ECDH and ECDSA on the Cortex-M0+."""

from collections.abc import Iterator

from firmware.arch.armv6m.secg_images import PRODUCT_SCANNING, WITH_MULACC
from firmware.arch.armv6m.target import ARMV6M
from firmware.gen.curves import Curves
from firmware.gen.image import Image
from firmware.gen.prime_field import PORTABLE
from firmware.gen.protocols import Processor, protocol_images

PROCESSORS = (
    Processor("cortex-m0plus", ARMV6M, PRODUCT_SCANNING, PORTABLE),
    Processor("cortex-m0plus-ise", ARMV6M, WITH_MULACC, PORTABLE),
)


def images(curves: Curves) -> Iterator[Image]:
    return protocol_images(PROCESSORS, curves)
