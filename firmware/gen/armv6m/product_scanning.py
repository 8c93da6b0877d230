"""Integer multiplication and squaring by product scanning, in a frame on the stack."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from firmware.gen.armv6m.accumulators import Accumulator, Product
from firmware.gen.armv6m.assembly import CALL_SAVED, FIRST, RESULT, SECOND, Thumb
from firmware.gen.assembly import product_columns


@dataclass(frozen=True)
class Frame:
    """Word indices from SP: the product at 0, then b, then the result's address.

    a lies in the product's high half, where each of its words is dead before the product's takes its place.
    """

    words: int

    @property
    def high(self) -> int:
        return self.words

    @property
    def b(self) -> int:
        return 2 * self.words

    @property
    def result(self) -> int:
        return 3 * self.words


@contextmanager
def framed(asm: Thumb, name: str, frame: Frame) -> Iterator[None]:
    """A function whose body may overwrite every low register, and call."""
    with asm.function(name):
        asm.push([RESULT, *CALL_SAVED, "lr"])
        asm("sub", "sp", f"#{4 * frame.result}")
        yield
        asm("add", "sp", f"#{4 * (frame.result + 1)}")
        asm.pop([*CALL_SAVED, "pc"])


def _scan(accumulator: Accumulator, columns: Sequence[Sequence[Product]]) -> None:
    """Every other column runs backwards, so that it starts with the operands that the last one ended with."""
    columns = [column[::-1] if k % 2 else column for k, column in enumerate(columns)]
    with accumulator.scanning([product for column in columns for product in column]):
        for k, column in enumerate(columns):
            if k:
                accumulator.shift()
            for product in column:
                accumulator.add(product)
            accumulator.store(k)
        accumulator.store(len(columns), word=1)


def emit_product(asm: Thumb, accumulator: Accumulator, frame: Frame) -> None:
    """Of the second argument and the third."""
    asm.copy_to_stack(frame.high, FIRST, frame.words)
    asm.copy_to_stack(frame.b, SECOND, frame.words)
    columns = product_columns(frame.words)
    _scan(accumulator, [[Product(frame.high + i, frame.b + j) for i, j in pairs] for pairs in columns])


def emit_square(asm: Thumb, accumulator: Accumulator, frame: Frame) -> None:
    """Of the second argument. A product of two different words is made once, and added twice."""
    asm.copy_to_stack(a := frame.high, FIRST, frame.words)
    columns = product_columns(frame.words)
    _scan(accumulator, [[Product(a + i, a + j, 1 + (i < j)) for i, j in pairs if i <= j] for pairs in columns])
