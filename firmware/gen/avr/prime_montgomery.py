"""The field of any prime: a product, and the reduction of gen/montgomery.py.

Unrolled, 384 bits would take 55 KiB. So one subroutine holds the longest column, and a shorter one enters it later.
"""

from firmware.gen.assembly import product_columns, split_words
from firmware.gen.avr.addition import emit_add, emit_sub
from firmware.gen.avr.assembly import FIRST, RESULT, SECOND, Avr, X, Y, Z
from firmware.gen.curves import Curve
from firmware.gen.montgomery import DIFFERENCE, PRODUCT, Pairs, emit_scan

_LEFT, _RIGHT, _ZERO = "r16", "r17", "r18"
_SAVED = ("r4", "r5", "r6")


class _Scanner:
    """X walks up one operand and Z down the other. Y is where the next byte is stored."""

    def __init__(self, asm: Avr, size: int, inverse: int, *, mulacc: bool) -> None:
        self._asm = asm
        self._size = size
        self._inverse = inverse
        self._mulacc = mulacc
        self._sum = ("r0", "r1", "r2") if mulacc else _SAVED
        self._at: dict[str, int] = {}

    def start(self) -> None:
        """With each pointer at its number's first byte."""
        self._at = dict.fromkeys((X, Y, Z), 0)
        self._asm.clear([*self._sum, _ZERO])

    def point(self, pointer: str, index: int) -> None:
        self._asm.add_to_pointer(pointer, index - self._at[pointer])
        self._at[pointer] = index

    def add(self, pairs: Pairs) -> None:
        (i, j), count = pairs[0], len(pairs)
        self.point(X, i)
        self.point(Z, j + 1)
        if count == 1:
            self._product()
        else:
            self._asm("call", f"fp_column + {(self._size - count) * (6 if self._mulacc else 12)}")
        self._at |= {X: i + count, Z: j + 1 - count}

    def find_quotient(self, k: int) -> None:
        asm = self._asm
        asm("ld", _LEFT, "X")
        asm("sub", _LEFT, self._sum[0])
        asm("ldi", _RIGHT, self._inverse)
        if self._mulacc:
            asm.move(_SAVED, self._sum)
            asm("clr", "r0")
        asm("mul", _LEFT, _RIGHT)
        assert self._at[X] == k
        asm("st", "X", "r0")
        if self._mulacc:
            asm.move(self._sum, _SAVED)

    def shift(self, store: int | None) -> None:
        low, middle, high = self._sum
        if store is not None:
            self.point(Y, store)
            self._asm("st", "Y+", low)
            self._at[Y] += 1
        self._asm("mov", low, middle)
        self._asm("mov", middle, high)
        self._asm("clr", high)

    def emit_column(self) -> None:
        with self._asm.function("fp_column", exported=False):
            for _ in range(self._size):
                self._product()
            self._asm("ret")

    def _product(self) -> None:
        self._asm("ld", _LEFT, "X+")
        self._asm("ld", _RIGHT, "-Z")
        self._asm("mul", _LEFT, _RIGHT)
        if not self._mulacc:
            self._asm.chain("add", "adc", zip(self._sum, ("r0", "r1", _ZERO), strict=True))


def _emit_product(asm: Avr, scanner: _Scanner, size: int) -> None:
    asm("movw", X, FIRST)
    asm("movw", Z, SECOND)
    scanner.start()
    for k, pairs in enumerate(product_columns(size)):
        scanner.add(pairs)
        scanner.shift(k)
    scanner.shift(2 * size - 1)


def _emit_reduction(asm: Avr, scanner: _Scanner, size: int, p: int) -> None:
    """From Y just above the product, where p is put, to Y at the product."""
    asm("movw", Z, Y)
    for i, byte in enumerate(split_words(p, 8, size)):
        asm("ldi", _LEFT, byte)
        asm("std", f"Z+{i}", _LEFT)
    scanner.point(Y, 0)
    asm("movw", X, Y)
    scanner.start()
    emit_scan(scanner, size)
    scanner.point(Y, 0)


def montgomery(curve: Curve, *, mulacc: bool = False) -> str:
    """All of lib/fp.h and lib/fp_montgomery.h."""
    p, size = curve.p, curve.element_bytes
    asm = Avr(f"{curve.name} by Montgomery multiplication")
    scanner = _Scanner(asm, size, pow(p, -1, 256), mulacc=mulacc)
    emit_add(asm, p, size)
    emit_sub(asm, p, size)
    emit_sub(asm, p, size, DIFFERENCE)
    with asm.function("fp_sqr"):
        asm("movw", SECOND, FIRST)
        asm("jmp", PRODUCT)
    with asm.function("fp_mul"):
        asm("jmp", PRODUCT)
    with asm.function(PRODUCT):
        asm.open_frame(3 * size)
        if mulacc:
            asm.unit_on(_LEFT)
        _emit_product(asm, scanner, size)
        _emit_reduction(asm, scanner, size, p)
        if mulacc:
            asm.unit_off(_ZERO)
        asm.load_result_pointer(3 * size)
        asm("clr", "r1")
        asm("movw", RESULT, Z)
        asm("movw", SECOND, Y)
        asm("movw", Z, Y)
        asm.add_to_pointer(Z, size)
        asm("movw", FIRST, Z)
        asm("call", DIFFERENCE)
        asm.close_frame(3 * size)
    scanner.emit_column()
    return asm.text()
