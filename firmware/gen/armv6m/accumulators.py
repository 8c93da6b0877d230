"""The 96-bit accumulator of product scanning, on the stock core and with MULACC.

Operands are words on the stack, named by their index there: that leaves all eight low registers for arithmetic.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from firmware.gen.armv6m.assembly import Thumb, word_at

_SCRATCH = ("r0", "r1", "r2", "r6", "r7")
_WITHIN_REACH = 64  # products with MULACC that leave the literal pool less than a kilobyte away


class Product(NamedTuple):
    x: int
    y: int
    times: int = 1


class Accumulator(ABC):
    def __init__(self, asm: Thumb) -> None:
        self._asm = asm
        self._sum = ["r3", "r4", "r5"]

    @contextmanager
    def scanning(self, products: Sequence[Product]) -> Iterator[None]:
        """Starts from zero. Inside, `add` is called for these products, in this order."""
        del products
        for register in self._sum:
            self._asm("movs", register, "#0")
        yield

    @abstractmethod
    def add(self, product: Product) -> None: ...

    @abstractmethod
    def shift(self) -> None:
        """Drops the lowest word."""

    def scale_difference(self, index: int, factor: str) -> None:
        """Replaces a word by its difference from the lowest one, times a high register. Keeps the sum."""
        word, other = _SCRATCH[:2]
        self._asm("ldr", word, word_at("sp", index))
        self._asm("subs", word, self._sum[0])
        self._asm("mov", other, factor)
        self._store_low_product(index, word, other)

    @abstractmethod
    def _store_low_product(self, index: int, x: str, y: str) -> None: ...

    def store(self, index: int, word: int = 0) -> None:
        self._asm("str", self._sum[word], word_at("sp", index))


class HalfWords(Accumulator):
    """MULS gives only the low half of a product, so a word product is made of four 16x16 products: 25 cycles."""

    def add(self, product: Product) -> None:
        low, high, free = self._square(product.x) if product.x == product.y else self._multiply(product.x, product.y)
        self._asm("movs", free, "#0")
        for _ in range(product.times):
            self._asm.chain("adds", "adcs", zip(self._sum, (low, high, free), strict=True))

    def shift(self) -> None:
        self._sum = [*self._sum[1:], self._sum[0]]
        self._asm("movs", self._sum[2], "#0")

    def _store_low_product(self, index: int, x: str, y: str) -> None:
        self._asm("muls", x, y)
        self._asm("str", x, word_at("sp", index))

    def _split(self, low: str, high: str, index: int) -> None:
        self._asm("ldr", high, word_at("sp", index))
        self._asm("uxth", low, high)
        self._asm("lsrs", high, high, "#16")

    def _add_shifted(self, low: str, high: str, middle: str, bits: int, temp: str) -> None:
        self._asm("lsls", temp, middle, f"#{bits}")
        self._asm("lsrs", middle, middle, f"#{32 - bits}")
        self._asm.chain("adds", "adcs", ((low, temp), (high, middle)))

    def _multiply(self, x: int, y: int) -> tuple[str, str, str]:
        """The product's two registers, and a free one."""
        x_low, x_high, y_low, y_high, low = _SCRATCH
        self._split(x_low, x_high, x)
        self._split(y_low, y_high, y)
        self._asm("movs", low, x_low)
        for target, factor in ((low, y_low), (x_low, y_high), (y_low, x_high), (x_high, y_high)):
            self._asm("muls", target, factor)
        for middle in (x_low, y_low):
            self._add_shifted(low, x_high, middle, 16, y_high)
        return low, x_high, y_high

    def _square(self, x: int) -> tuple[str, str, str]:
        low, high, middle, temp = _SCRATCH[:4]
        self._split(low, high, x)
        self._asm("movs", middle, low)
        for target, factor in ((middle, high), (low, low), (high, high)):
            self._asm("muls", target, factor)
        self._add_shifted(low, high, middle, 17, temp)
        return low, high, temp


class Mulacc(Accumulator):
    """One instruction a product. It keeps its operands, so the five other registers are a cache of them."""

    def __init__(self, asm: Thumb) -> None:
        super().__init__(asm)
        asm.include("mulacc.h")
        self._cached: dict[int, str] = {}
        self._coming: list[int] = []

    @contextmanager
    def scanning(self, products: Sequence[Product]) -> Iterator[None]:
        self._cached = {}
        self._coming = [index for product in products for index in (product.x, product.y)]
        self._asm("mulacc_mode", 1, "r0", "r1")
        if len(products) > _WITHIN_REACH:
            self._asm.literals_here()
        with super().scanning(products):
            yield
        self._asm("mulacc_mode", 0, "r0", "r1")

    def add(self, product: Product) -> None:
        x = self._fetch(product.x)
        y = self._fetch(product.y)
        del self._coming[:2]
        for _ in range(product.times):
            self._asm("mulacc", x, y)

    def shift(self) -> None:
        for target, source in zip(self._sum, [*self._sum[1:], "#0"], strict=True):
            self._asm("movs", target, source)

    def _store_low_product(self, index: int, x: str, y: str) -> None:
        saved = _SCRATCH[2:]
        self._cached = {}
        self._asm.chain("movs", "movs", zip((*saved, self._sum[0]), (*self._sum, "#0"), strict=True))
        self._asm("mulacc", x, y)
        self.store(index)
        self._asm.chain("movs", "movs", zip(self._sum, saved, strict=True))

    def _fetch(self, index: int) -> str:
        """A full cache gives up the word that is needed last."""
        if index not in self._cached:
            if len(self._cached) == len(_SCRATCH):
                del self._cached[max(self._cached, key=[*self._coming, *self._cached].index)]
            self._cached[index] = next(each for each in _SCRATCH if each not in self._cached.values())
            self._asm("ldr", self._cached[index], word_at("sp", index))
        return self._cached[index]
