"""fp_add and fp_sub, fully reduced, for any prime."""

from collections.abc import Iterator
from contextlib import contextmanager

from firmware.gen.armv6m.assembly import CALL_SAVED, FIRST, MASK, RESULT, SECOND, Number, Thumb, listed


@contextmanager
def _operation(asm: Thumb, name: str, first: str, rest: str, number: Number, p: int) -> Iterator[None]:
    """A function that starts with number = a + b or a - b and MASK = the carry flag less one, and ends by adding p."""
    with asm.function(name):
        asm.push(CALL_SAVED)
        for i in range(number.in_memory):
            asm("ldm", f"{FIRST}!", "{r3}")
            asm("ldm", f"{SECOND}!", "{r4}")
            asm(rest if i else first, "r3", "r4")
            asm("str", "r3", number.place(i))
        asm("ldm", f"{FIRST}!", listed(number.held))
        for i in range(number.in_memory, number.words):
            asm("ldm", f"{SECOND}!", listed([FIRST]))
            asm(rest if i else first, number.register(i), FIRST)
        asm("sbcs", MASK, MASK)
        yield
        asm.finish_with_masked(number, p)
        asm.pop(CALL_SAVED)
        asm("bx", "lr")


def emit_add(asm: Thumb, p: int, words: int) -> None:
    total = Number(words, RESULT)
    with _operation(asm, "fp_add", "adds", "adcs", total, p):
        asm.subtract_modulus(total, p)


def emit_sub(asm: Thumb, p: int, words: int, name: str = "fp_sub") -> None:
    with _operation(asm, name, "subs", "sbcs", Number(words, RESULT), p):
        pass
