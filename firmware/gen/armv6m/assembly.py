"""The Cortex-M0+'s low registers and calling convention, and numbers that lie partly in registers.

Loads, stores, MOVS, MVNS and ANDS keep the carry flag, so they may stand inside a carry chain. Shifts do not.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from firmware.gen.assembly import Assembly, split_words

LOW = [f"r{number}" for number in range(8)]
RESULT, FIRST, SECOND = LOW[:3]  # the first three arguments
CALL_SAVED = LOW[4:]
MASK, TEMP = FIRST, SECOND  # in the passes over a Number
ALL_ONES = 0xFFFF_FFFF


def word_at(pointer: str, index: int) -> str:
    return f"[{pointer}, #{4 * index}]"


def listed(registers: Iterable[str]) -> str:
    return "{" + ", ".join(registers) + "}"


@dataclass(frozen=True)
class Number:
    """A number whose last words are in r3 to r7. If those are too few, its first words are at `base`, and use r3."""

    words: int
    base: str
    first: int = 0  # the index of its first word at `base`

    @property
    def held(self) -> list[str]:
        return LOW[3 : 3 + self.words] if self.words <= 5 else CALL_SAVED

    @property
    def in_memory(self) -> int:
        return self.words - len(self.held)

    def register(self, index: int) -> str:
        """Where a word is worked on."""
        return "r3" if index < self.in_memory else self.held[index - self.in_memory]

    def place(self, index: int) -> str:
        return word_at(self.base, self.first + index)


class Thumb(Assembly):
    def __init__(self, title: str) -> None:
        super().__init__(title)
        self(".syntax", "unified")
        self(".thumb")

    def push(self, saved: Iterable[str]) -> None:
        self("push", listed(saved))

    def pop(self, saved: Sequence[str]) -> None:
        self("pop", listed(saved))

    @contextmanager
    def function(self, name: str, *, exported: bool = True) -> Iterator[None]:
        """Its literals follow it, so only its last kilobyte can load any."""
        with super().function(name, exported=exported):
            yield
            self(".ltorg")

    def literals_here(self) -> None:
        """For the loads so far, in a function too long for them to reach its end."""
        self("b", after := self.new_label())
        self(".ltorg")
        self.label(after)

    def constant(self, register: str, value: int) -> None:
        """Keeps the carry flag."""
        if value < 256:
            self("movs", register, f"#{value}")
        else:
            self("ldr", register, f"={value:#x}")

    def copy_to_stack(self, index: int, pointer: str, words: int) -> None:
        """From a pointer in r1 or r2, which it advances. Overwrites the other low registers but those two."""
        self("add", "r0", "sp", f"#{4 * index}")
        for done in range(0, words, 5):
            chunk = listed(LOW[3 : 3 + min(5, words - done)])
            self("ldm", f"{pointer}!", chunk)
            self("stm", "r0!", chunk)

    def load_held(self, number: Number) -> None:
        """Takes up a number that is wholly in memory. Overwrites TEMP."""
        self("add", TEMP, number.base, f"#{4 * (number.first + number.in_memory)}")
        self("ldm", f"{TEMP}!", listed(number.held))

    def constant_words(self, value: int, words: int, mask: str | None = None) -> Iterator[str]:
        """Addends for `add_to`: the words of `value & mask`, made in TEMP."""
        in_temp = None
        for word in split_words(value, 32, words):
            if mask and word == ALL_ONES:
                yield mask
                continue
            if word != in_temp:
                self.constant(TEMP, in_temp := word)
                if mask and word:
                    self("ands", TEMP, mask)
            yield TEMP

    def add_to(self, number: Number, addends: Iterable[str], result: Number | None = None) -> None:
        """One carry chain. The words that are in memory go to `result`, or back where they were."""
        for i, addend in enumerate(addends):
            register = number.register(i)
            if i < number.in_memory:
                self("ldr", register, number.place(i))
            self("adcs" if i else "adds", register, addend)
            if i < number.in_memory:
                self("str", register, (result or number).place(i))

    def subtract_modulus(self, number: Number, p: int) -> None:
        """MASK is the number's carry, less one. Leaves it set if the difference is negative, and clear if not."""
        self.add_to(number, self.constant_words(-p, number.words))
        self("movs", TEMP, "#0")
        self("adcs", MASK, TEMP)

    def finish_with_masked(self, number: Number, p: int) -> None:
        """Adds `p & MASK`, and stores the whole number at RESULT."""
        self.add_to(number, self.constant_words(p, number.words, MASK), Number(number.words, RESULT))
        if number.in_memory:
            self("adds", RESULT, f"#{4 * number.in_memory}")
        self("stm", f"{RESULT}!", listed(number.held))
