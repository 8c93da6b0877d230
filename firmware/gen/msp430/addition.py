"""fp_add and fp_sub, fully reduced, for any prime. They save no register: a push and a pop would cost what it gains."""

from firmware.gen.assembly import split_words
from firmware.gen.msp430.assembly import FIRST, RESULT, SECOND, Msp430, immediate, word_at

_TEMP = "r15"
_MASK = SECOND


def _combine(asm: Msp430, first: str, rest: str, words: int) -> list[str]:
    """Computes a + b or a - b, and says where its words are. The last takes the place of a's pointer."""
    places = ["r11", *(word_at(RESULT, i) for i in range(1, words - 1)), FIRST]
    for i, place in enumerate(places):
        register = _TEMP if place == word_at(RESULT, i) else place
        asm("mov", f"@{FIRST}" if place == FIRST else f"@{FIRST}+", register)
        asm(rest if i else first, f"@{SECOND}+", register)
        if register != place:
            asm("mov", register, place)
    asm("subc", _MASK, _MASK)  # the carry flag, less one
    return places


def emit_add(asm: Msp430, p: int, words: int) -> None:
    with asm.function("fp_add"):
        total = _combine(asm, "add", "addc", words)
        asm.chain("sub", "subc", zip(map(immediate, split_words(p, 16, words)), total, strict=True))
        asm("adc", _MASK)
        asm.finish_with_masked(total, p, _MASK, _TEMP, RESULT)
        asm("ret")


def emit_sub(asm: Msp430, p: int, words: int, name: str = "fp_sub") -> None:
    with asm.function(name):
        asm.finish_with_masked(_combine(asm, "sub", "subc", words), p, _MASK, _TEMP, RESULT)
        asm("ret")
