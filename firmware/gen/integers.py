"""The images of the workloads that are chosen by `bits`: long multiplication, Montgomery's arithmetic and RSA."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from firmware.gen.image import Generated, Image, Target, Unit
from firmware.gen.prime_field import APPS, LIB


@dataclass(frozen=True)
class IntegerKernel:
    """Implements int_mul(), or the kernel's part of lib/montgomery.h."""

    name: str
    source: Callable[[int], str]  # the assembly for operands of so many bytes
    needs: tuple[str, ...] = ()
    rank: int = 0

    def unit(self, target: Target, prefix: str, size: int) -> Unit:
        name = "-".join((f"{prefix}{8 * size}", self.name, *self.needs))
        return target.unit(Generated(f"{name}.S", partial(self.source, size)))


@dataclass(frozen=True)
class Operation:
    name: str
    measure: str
    constant_time: bool
    moduli: int = 1  # that share its bits

    def size(self, bits: int) -> int:
        """Of an operand, in bytes."""
        return bits // 8 // self.moduli

    @property
    def app(self) -> str:
        return self.name.replace("-", "_")

    def workload(self, bits: int, kernel: str) -> dict[str, str | int]:
        return {"operation": self.name, "bits": bits, "kernel": kernel}

    def image(self, target: Target, bits: int, kernel: IntegerKernel, units: tuple[Unit, ...]) -> Image:
        workload = self.workload(bits, kernel.name)
        return Image(target, workload, units, self.measure, self.constant_time, kernel.needs, rank=kernel.rank)


INT_MUL = Operation("int-mul", "int_mul", constant_time=True)
MOD_MUL = Operation("mod-mul", "mont_mul", constant_time=True)
MODEXP = Operation("modexp", "mont_power", constant_time=False)
RSA_PUBLIC = Operation("rsa-public", "rsa_public", constant_time=True)
RSA_PRIVATE = Operation("rsa-private", "rsa_private", constant_time=False, moduli=2)


def montgomery_workloads(*rsa_bits: int) -> Iterator[tuple[Operation, int]]:
    yield from ((operation, 512) for operation in (MOD_MUL, MODEXP))
    yield from ((operation, bits) for operation in (RSA_PUBLIC, RSA_PRIVATE) for bits in rsa_bits)


def int_mul_image(target: Target, bits: int, kernel: IntegerKernel) -> Image:
    size = INT_MUL.size(bits)
    app = target.unit(APPS / "int_mul.c", defines=(f"INT_BYTES={size}",))
    return INT_MUL.image(target, bits, kernel, (app, kernel.unit(target, "int", size)))


def montgomery_image(target: Target, operation: Operation, bits: int, kernel: IntegerKernel) -> Image:
    size = operation.size(bits)
    lengths = ("MP_LONG",) if bits // target.word_bits > 255 else ()
    sources = (APPS / f"{operation.app}.c", LIB / "montgomery.c")
    portable = (target.unit(source, defines=(f"MONT_BYTES={size}", *lengths)) for source in sources)
    units = (*portable, target.unit(LIB / "mp.c", defines=lengths), kernel.unit(target, "montgomery", size))
    return operation.image(target, bits, kernel, units)
