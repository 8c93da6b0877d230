"""Montgomery multiplication in an optimal prime field, by finely integrated product scanning (FIPS) on 32-bit words.

The lowest word of p is 1, so a word of the quotient m is minus its column's sum, and the only other product that it
takes part in is with the highest word, u 2^16. The words of m, and then those of the result, wait in a queue on the
stack: PUSH adds a byte, and `LD -X` takes the oldest. A column's top bit says whether to subtract p in the end.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from firmware.gen.assembly import product_columns
from firmware.gen.avr.assembly import FIRST, FRAME_POINTER, RESULT, SECOND, Avr, X, Y, Z
from firmware.gen.avr.opf import Opf

Pairs = Sequence[tuple[int, int]]  # a[i] b[j], by rising i
WORD = 4  # bytes
FINISH = ".Lfinish"  # where a squaring of its own joins fp_mul

_MASK, _TEMP = "r24", "r25"


class Fips(ABC):
    """The frame and the order of work. A subclass multiplies words of a, at Y, and of b, at Z."""

    accumulator: Sequence[str]  # nine registers, none of them r24 or above
    zero: str
    saved: Sequence[str]
    kept: Sequence[str] = ()

    def __init__(self, asm: Avr, field: Opf) -> None:
        self.asm = asm
        self.field = field

    @abstractmethod
    def start(self) -> None:
        """Clears the accumulator and `zero`."""

    @abstractmethod
    def column(self, k: int, pairs: Pairs, *, reduces: bool) -> None:
        """Adds the products; and if the column reduces, the oldest word of the queue times u 2^16."""

    @abstractmethod
    def queue_quotient(self, k: int) -> None:
        """Queues the word that makes the lowest one zero, and drops that."""

    @abstractmethod
    def queue_result(self, *, last: bool) -> None:
        """Queues the lowest word, and drops it. The last such word may go to `kept` instead."""

    @abstractmethod
    def stop(self) -> None:
        """Leaves the last two words, and the bit above them, in the accumulator."""

    def enter(self) -> None:
        self.asm.push([*self.saved, *FRAME_POINTER, "r25"])
        self.asm.read_stack_pointer(X)
        self.asm("push", RESULT)

    def scan(self) -> None:
        """Goes between `enter` and `finish`."""
        asm, words = self.asm, self.field.words
        asm("movw", Y, FIRST)
        asm("movw", Z, SECOND)
        self.start()
        columns = product_columns(words)
        for k, pairs in enumerate(columns):
            asm.comment(f"Column {k}")
            self.column(k, pairs, reduces=k >= words - 1)
            if k < words:
                self.queue_quotient(k)
            elif k < len(columns) - 1:
                self.queue_result(last=k == len(columns) - 2)
        self.stop()

    def finish(self) -> None:
        """Stores the result, less p if it has a bit too many, and returns."""
        asm, size = self.asm, self.field.size
        *held, top = *self.kept, *self.accumulator
        asm("movw", Y, X)
        asm.load_result_pointer(size)
        asm("mov", _MASK, top)
        asm("neg", _MASK)
        for i in range(size):
            queued = i < size - len(held)
            register = _TEMP if queued else held[i - size]
            if queued:
                asm("ld", register, "-X")
            if i >= size - 2:
                asm("ldi", _TEMP, self.field.u_bytes[i - size])
                asm("and", _TEMP, _MASK)
            asm("sbc" if i else "sub", register, _TEMP if i >= size - 2 else self.zero if i else top)
            asm("st", "Z+", register)
        asm("clr", "r1")
        asm.close_frame(size, self.saved)

    def emit_product(self) -> None:
        """fp_mul, and fp_montgomery as a second way in."""
        asm, body = self.asm, self.asm.new_label()
        with asm.function("fp_mul"):
            self.enter()
            asm.label(body)
            self.scan()
            asm.label(FINISH)
            self.finish()
        with asm.function("fp_montgomery"):
            self.enter()
            asm("jmp", body)
