"""fp_add and fp_sub, fully reduced, for any prime."""

from collections.abc import Iterator
from contextlib import contextmanager

from firmware.gen.assembly import split_words
from firmware.gen.avr.assembly import (
    CALL_SAVED,
    FIRST,
    FRAME_POINTER,
    RESULT,
    SECOND,
    ZERO,
    Avr,
    Number,
    X,
    Y,
    Z,
    registers,
)

_MASK, _TEMP = "r24", "r25"
_FREE = registers(18, 23)


@contextmanager
def _operation(asm: Avr, name: str, first: str, rest: str, number: Number) -> Iterator[None]:
    """A function that starts with number = a + b or a - b. Its body finds the carry in the flag."""
    saved = [*FRAME_POINTER, *(register for register in number.held if register in CALL_SAVED)]
    with asm.function(name):
        asm.push(saved)
        asm("movw", Z, RESULT)
        asm("movw", X, FIRST)
        asm("movw", Y, SECOND)
        for i in range(number.size):
            asm("ld", number.register(i), "X+")
            asm("ld", _TEMP, "Y+")
            asm(rest if i else first, number.register(i), _TEMP)
            if i >= len(number.held):
                asm("std", f"Z+{i}", "r0")
        yield
        asm.pop(saved)
        asm("ret")


def emit_add(asm: Avr, p: int, size: int) -> None:
    # A byte is visited three times, so that holding it is worth a push and a pop.
    total = Number(size, (_FREE + CALL_SAVED)[:size])
    with _operation(asm, "fp_add", "add", "adc", total):
        asm("ldi", _MASK, 0)
        asm("rol", _MASK)
        in_temp = None
        for i, byte in enumerate(split_words(p, 8, size)):
            if byte not in (0, in_temp):
                asm("ldi", _TEMP, in_temp := byte)
            asm("cpc" if i else "cp", asm.fetch(total, i), _TEMP if byte else ZERO)
        asm("sbc", _MASK, ZERO)
        asm("com", _MASK)
        asm.comment("The mask is set if the sum is p or more")
        asm.finish_with_masked("sub", "sbc", total, p, _MASK, _TEMP)


def emit_sub(asm: Avr, p: int, size: int, name: str = "fp_sub") -> None:
    difference = Number(size, _FREE)
    with _operation(asm, name, "sub", "sbc", difference):
        asm("sbc", _MASK, _MASK)
        asm.finish_with_masked("add", "adc", difference, p, _MASK, _TEMP)
