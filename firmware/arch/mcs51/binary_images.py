"""The ladder on the binary curves: with the ECAU and its DMA unit, with the ECAU alone, and in software."""

from collections.abc import Iterator
from functools import partial

from firmware.arch.mcs51.target import MCS51, PAGE_REGISTERS
from firmware.gen.curves import Curves
from firmware.gen.image import Device, Generated, Image
from firmware.gen.mcs51.binary_field import BinaryField
from firmware.gen.mcs51.binary_ladder import binary_ladder
from firmware.gen.mcs51.comb_field import CombField
from firmware.gen.mcs51.ecau_field import DMA_BASE, ECAU_BASE, CopyingField, DmaField

_ECAU = Device("ecau", ECAU_BASE)
_VARIANTS: tuple[tuple[type[BinaryField], str, tuple[Device, ...]], ...] = (
    (DmaField, "p2-page", (_ECAU, Device("dma", DMA_BASE))),
    (CopyingField, "p2-page", (_ECAU,)),
    (CombField, "p2-page", ()),
    (CombField, "mpage", ()),
)


def images(curves: Curves) -> Iterator[Image]:
    for curve in ("c2tnb191v1", "sect163r2", "sect163k1"):
        workload = {"operation": "point-mul", "curve": curve, "method": "ladder"}
        for field, feature, devices in _VARIANTS:
            render = partial(binary_ladder, curves[curve], field, PAGE_REGISTERS[feature])
            unit = MCS51.unit(Generated(f"{curve}/ladder_{field.__name__}_{feature}.S", render))
            yield Image(MCS51, workload, (unit,), "ec_mul", constant_time=True, needs=(feature,), devices=devices)
