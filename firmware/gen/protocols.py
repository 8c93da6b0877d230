"""The library of lib/ecc.h, and the images of ECDH and ECDSA over it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from firmware.gen.curve_header import sizes_header
from firmware.gen.curves import SECG_PRIME_CURVES, Curve, Curves
from firmware.gen.image import Generated, Image, Target, Unit
from firmware.gen.prime_field import APPS, CONVERSIONS, LIB, PROTECTED_LADDER, Field, Kernel
from firmware.gen.reduction import Reduction

HASHES = ("sha256", "sha1")  # the default first
PUBLIC_HEADERS = (LIB / "ecc.h", LIB / "hash.h", LIB / "status.h")


@dataclass(frozen=True)
class Processor:
    """One that the library is built for. Each arch/<isa>/protocol_images.py lists its own as PROCESSORS."""

    name: str  # of the built-in platform
    target: Target
    fast: Kernel  # for primes with a fast reduction
    montgomery: Callable[[Curve], str]  # the generator for any other; it needs what `fast` needs
    fast_bits: int = 384

    def field(self, curve: Curve) -> Field:
        if curve.p.bit_length() <= self.fast_bits and Reduction(curve.p).applies():
            return Field(self.target, curve, self.fast)
        generic = replace(self.fast, name="montgomery", source=self.montgomery, montgomery=True, support=CONVERSIONS)
        return Field(self.target, curve, generic)


def sizes(field: Field) -> Generated:
    return Generated(f"{field.curve.name}-public/ecc_curve.h", partial(sizes_header, field.curve))


def _unit(field: Field, source: Path, *defines: str) -> Unit:
    """A unit that can include ecc.h."""
    unit = field.unit(source, *defines)
    return replace(unit, headers=(*unit.headers, sizes(field)))


def library_units(field: Field) -> tuple[Unit, ...]:
    return (
        _unit(field, LIB / "ecc.c", f"EC_REGISTERS={PROTECTED_LADDER.registers}"),
        *map(field.unit, (LIB / "scalar.c", LIB / "ec_public.c", LIB / "jacobian.c", *PROTECTED_LADDER.sources)),
        field.target.unit(LIB / "hash.c"),
        *field.units(),
    )


def _image(field: Field, operation: str, measure: str, hash_name: str | None = None) -> Image:
    kernel, linked_hash = field.kernel, hash_name or HASHES[0]
    hashed = {"hash": hash_name} if hash_name else {}
    app = _unit(field, APPS / f"{operation.replace('-', '_')}.c")
    common = field.target.unit(APPS / "protocol.c", defines=(f"HASH_START={linked_hash}_start",))
    return Image(
        field.target,
        {"operation": operation, "curve": field.curve.name, **hashed, "kernel": kernel.name},
        (app, common, *library_units(field)),
        measure=measure,
        constant_time=operation != "ecdsa-verify",
        needs=kernel.needs,
        devices=kernel.devices,
        rank=len(HASHES) * kernel.rank + HASHES.index(linked_hash),
    )


def protocols(field: Field) -> Iterator[Image]:
    yield _image(field, "ecdh", "ecdh")
    for hash_name in HASHES:
        yield _image(field, "ecdsa-sign", "sign_message", hash_name)
        yield _image(field, "ecdsa-verify", "verify_message", hash_name)


def protocol_images(processors: Iterable[Processor], curves: Curves) -> Iterator[Image]:
    """ECDH, and ECDSA with each hash, on the four SECG curves."""
    for processor in processors:
        for name in SECG_PRIME_CURVES:
            yield from protocols(processor.field(curves[name]))
