"""A binary curve's constants, each as a macro that lays its words down, so that an image holds only those it uses."""

from firmware.gen.curves import Curve
from firmware.gen.neptun.kernels import WORDS

MONTGOMERY_RADIX = 1 << 16 * WORDS
SHA1_BITS = 160


def square_root(value: int, polynomial: int) -> int:
    """In a field of 2^m elements, m - 1 squarings undo one."""
    degree = polynomial.bit_length() - 1
    for _ in range(degree - 1):
        value = int("0".join(f"{value:b}"), 2)
        while value.bit_length() > degree:
            value ^= polynomial << value.bit_length() - 1 - degree
    return value


def source(curve: Curve) -> str:
    n = curve.n
    numbers = {
        "b": curve["b"],
        "root_of_b": square_root(curve["b"], curve["poly"]),
        "gx": curve["gx"],
        "gy": curve["gy"],
        "order": n,
        "radix_squared": MONTGOMERY_RADIX**2 % n,
        "digest_shift": (MONTGOMERY_RADIX << SHA1_BITS) % n,
    }
    lines = [
        f"; {curve.name}",
        f".equ order_low, {n & 0xFFFF:#x}",
        f".equ order_inverse, {pow(-n, -1, 1 << 16):#x}",
    ]
    for name, number in numbers.items():
        words = ", ".join(f"{number >> 16 * i & 0xFFFF:#06x}" for i in range(WORDS))
        lines += [f".macro words_of_{name}", f"  .word {words}", ".endm"]
    return "\n".join([*lines, ""])
