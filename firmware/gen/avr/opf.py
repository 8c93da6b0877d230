"""What the kernels for an optimal prime field share: p = u 2^(8 size - 16) + 1, and elements of any `size` bytes."""

from dataclasses import dataclass

from firmware.gen.curves import Curve, CurveError


@dataclass(frozen=True)
class Opf:
    size: int  # in bytes, a multiple of four
    u: int

    @staticmethod
    def of(curve: Curve) -> "Opf":
        size = curve.element_bytes
        u, rest = divmod(curve.p, 1 << (8 * size - 16))
        if rest != 1 or not 0x8000 <= u < 0xFFFF:
            raise CurveError(f'{curve.path}: "p" is {curve.p:#x}; expected u 2^{8 * size - 16} + 1, with a 16-bit u')
        return Opf(size, u)

    @property
    def words(self) -> int:
        return self.size // 4

    @property
    def u_bytes(self) -> bytes:
        return self.u.to_bytes(2, "little")
