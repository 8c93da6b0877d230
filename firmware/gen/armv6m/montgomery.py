"""The reduction of gen/montgomery.py, on the product in a Frame. p takes the place of b."""

from firmware.gen.armv6m.accumulators import Accumulator, Product
from firmware.gen.armv6m.assembly import FIRST, RESULT, SECOND, Thumb, word_at
from firmware.gen.armv6m.product_scanning import Frame
from firmware.gen.assembly import product_columns, split_words
from firmware.gen.montgomery import DIFFERENCE, Pairs, emit_scan

_INVERSE = "r12"


class _Scanner:
    def __init__(self, accumulator: Accumulator, frame: Frame) -> None:
        self._accumulator = accumulator
        self._frame = frame

    def products(self, pairs: Pairs) -> list[Product]:
        return [Product(i, self._frame.b + j) for i, j in pairs]

    def add(self, pairs: Pairs) -> None:
        for product in self.products(pairs):
            self._accumulator.add(product)

    def find_quotient(self, k: int) -> None:
        self._accumulator.scale_difference(k, _INVERSE)

    def shift(self, store: int | None) -> None:
        if store is not None:
            self._accumulator.store(store)
        self._accumulator.shift()


def emit_montgomery_reduction(asm: Thumb, accumulator: Accumulator, frame: Frame, p: int) -> None:
    """Overwrites the low registers and r12, and returns by way of the subtraction."""
    for j, word in enumerate(split_words(p, 32, frame.words)):
        asm.constant("r0", word)
        asm("str", "r0", word_at("sp", frame.b + j))
    asm.constant("r0", pow(p, -1, 1 << 32))
    asm("mov", _INVERSE, "r0")
    asm.literals_here()
    scanner = _Scanner(accumulator, frame)
    with accumulator.scanning(scanner.products([pair for pairs in product_columns(frame.words) for pair in pairs])):
        emit_scan(scanner, frame.words)
    asm("ldr", RESULT, word_at("sp", frame.result))
    asm("add", FIRST, "sp", f"#{4 * frame.high}")
    asm("mov", SECOND, "sp")
    asm("b", DIFFERENCE)
