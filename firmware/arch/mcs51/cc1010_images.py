"""The workloads of `gura` on the CC1010, with and without the extended-carry MULACC. The sources are in cc1010/."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from firmware.arch.mcs51.target import MCS51
from firmware.gen.curve_header import curve_header
from firmware.gen.curves import Curve, CurveError, Curves
from firmware.gen.image import Generated, Image, Unit
from firmware.gen.integers import INT_MUL, MODEXP, RSA_PRIVATE, Operation, montgomery_workloads
from firmware.gen.reduction import Reduction

_SOURCES = Path(__file__).with_name("cc1010")
_CURVES = ("secp160r1", "secp192r1", "secp224r1")
_FIELD_OPERANDS = {"add": 2, "sub": 2, "mul": 2, "sqr": 1, "inv": 1}
_KERNEL = "row-wise"


def _fold(curve: Curve) -> dict[str, int]:
    """The prime's shape, as field.S takes it."""
    reduction = Reduction(curve.p)
    low, *others = reduction.terms
    if len(others) != 1 or -others[0].shift % 8 > 1 or 2 * others[0].shift > reduction.bits:
        raise CurveError(f'{curve.path}: on the CC1010, "p" must be 2^m - 2^s +- 1 with s = 8i or 8i - 1, up to m/2')
    return {
        "FOLD_BYTES": -(-others[0].shift // 8),
        "FOLD_HALVES": -others[0].shift % 8,
        "FOLD_SUBTRACTS": int(low.sign < 0),
        "OVERFLOW_PAIRS": -(-reduction.c.bit_length() // 16),
    }


@dataclass(frozen=True)
class _Core:
    extended: bool

    @property
    def needs(self) -> tuple[str, ...]:
        return ("mpage", "dual-dptr", *(("extended-carry",) if self.extended else ()))

    def unit(self, source: str, size: int, /, *headers: Generated, **defines: object) -> Unit:
        settings = {"BYTES": size, "EXTENDED": int(self.extended), **defines}
        return MCS51.unit(_SOURCES / source, *headers, defines=tuple(f"{k}={v}" for k, v in settings.items()))

    def image(
        self, workload: Mapping[str, str | int], measure: str, *units: Unit, constant_time: bool = False, rank: int = 0
    ) -> Image:
        """The first unit is the app, whose external RAM starts at address 0."""
        return Image(MCS51, workload, (self.unit("main.S", 0), *units), measure, constant_time, self.needs, rank=rank)

    def int_mul(self, bits: int, kernel: str, rank: int = 0) -> Image:
        size = INT_MUL.size(bits)
        units = self.unit("int_mul.S", size), self.unit(f"{kernel.replace('-', '_')}.S", size, SQUARING=0)
        return self.image(INT_MUL.workload(bits, kernel), INT_MUL.measure, *units, constant_time=True, rank=rank)

    def montgomery(self, operation: Operation, bits: int) -> Image:
        sources = [f"{operation.app}.S", "montgomery.S", *(["power.S"] if operation in (MODEXP, RSA_PRIVATE) else [])]
        units = (self.unit(source, operation.size(bits)) for source in sources)
        workload = operation.workload(bits, _KERNEL)
        return self.image(workload, operation.measure, *units, constant_time=operation.constant_time)

    def on_curve(self, curve: Curve) -> Iterator[Image]:
        size = curve.element_bytes
        header = Generated(f"{curve.name}/curve.h", partial(curve_header, curve, 8, False))
        field = (
            self.unit("row_wise.S", size, SQUARING=1),
            self.unit("field.S", size, **_fold(curve)),
            _STOCK.unit("number.S", 0),
            _STOCK.unit("constants.c", size, header),
        )
        division = _STOCK.unit("divide.S", size)
        for name, operands in _FIELD_OPERANDS.items():
            function, inverts = f"fp_{name}", name == "inv"
            app = _STOCK.unit("field_operation.S", size, OPERATION=function, OPERANDS=operands, INVERTS=int(inverts))
            workload = {"operation": f"field-{name}", "curve": curve.name, "kernel": _KERNEL}
            yield self.image(workload, function, app, *field, *([division] if inverts else []))
        method = (_STOCK.unit(source, size, header) for source in ("point_mul.S", "formulas.c"))
        workload = {"operation": "point-mul", "curve": curve.name, "method": "naf", "kernel": _KERNEL}
        yield self.image(workload, "ec_mul", *method, *field, division)


_STOCK, _EXTENDED = _Core(extended=False), _Core(extended=True)


def images(curves: Curves) -> Iterator[Image]:
    yield _STOCK.int_mul(160, "product-scanning", rank=1)  # the extended carry runs along a row, and no column gains
    for core in (_STOCK, _EXTENDED):
        yield core.int_mul(160, _KERNEL)
        yield from (core.montgomery(operation, bits) for operation, bits in montgomery_workloads(1024))
        for name in _CURVES:
            yield from core.on_curve(curves[name])
