"""Field operations, ladders and protocols on sect163r2, the curve that the reduction logic is wired for."""

from collections.abc import Iterator
from functools import partial

from firmware.arch.neptun.target import HERE, NEPTUN
from firmware.gen.curves import Curves
from firmware.gen.image import Generated, Image, Unit
from firmware.gen.neptun import constants, kernels

INTEGER_MULTIPLIER = ("integer_multiplier",)


def images(curves: Curves) -> Iterator[Image]:
    curve = curves["sect163r2"]
    generated = (
        Generated("constants.s", partial(constants.source, curve)),
        Generated("f2m_mul.s", kernels.multiplication),
        Generated("f2m_sqr.s", kernels.squaring),
    )

    def unit(app: str, *defines: str) -> tuple[Unit]:
        return (Unit(HERE / "apps" / f"{app}.s", generated, defines),)

    def workload(operation: str, **more: str) -> dict[str, str]:
        return {"operation": operation, "curve": curve.name, **more}

    for operation in ("field-add", "field-sub"):
        yield Image(NEPTUN, workload(operation), unit("field_binary", "MULTIPLY=0"), "f2m_add", True)
    yield Image(NEPTUN, workload("field-mul"), unit("field_binary", "MULTIPLY=1"), "f2m_mul", True)
    yield Image(NEPTUN, workload("field-sqr"), unit("field_sqr"), "f2m_sqr", True)
    yield Image(NEPTUN, workload("field-inv"), unit("field_inv"), "f2m_inv", True)
    protected = unit("point_mul")
    yield Image(NEPTUN, workload("point-mul", method="protected-ladder"), protected, "ec_mul", True)
    yield Image(NEPTUN, workload("point-mul", method="x-ladder"), unit("x_ladder"), "ec_mul", True, rank=1)
    yield Image(NEPTUN, workload("ecdh"), protected, "ec_mul", True)
    for operation, routine, derives in (("ecdsa-sign", "ecdsa_sign", ("k",)), ("ecdsa-verify", "ecdsa_verify", ())):
        keys = workload(operation, hash="sha1")
        yield Image(NEPTUN, keys, unit(routine), routine, False, INTEGER_MULTIPLIER, derives=derives)
