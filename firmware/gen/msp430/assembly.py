"""The MSP430's registers and calling convention, and the gaps in LLVM's assembler."""

from collections.abc import Sequence

from firmware.gen.assembly import Assembly, split_words


def registers(first: int, last: int) -> list[str]:
    return [f"r{number}" for number in range(first, last + 1)]


RESULT, FIRST, SECOND = "r12", "r13", "r14"  # the first three arguments
CALL_SAVED = registers(4, 10)


def word_at(pointer: str, index: int) -> str:
    return f"{2 * index}({pointer})"


def immediate(word: int) -> str:
    """All ones is written -1, so that the assembler takes it from the constant generator."""
    return "#-1" if word == 0xFFFF else f"#{word:#x}"


class Msp430(Assembly):
    def move_next_to(self, pointer: str, address: int) -> None:
        """`mov @pointer+, &address`, which the assembler rejects."""
        self(".word", hex(0x40B2 | int(pointer[1:]) << 8), hex(address))

    def add_to(self, register: str, amount: int) -> None:
        self("add" if amount > 0 else "sub", f"#{abs(amount)}", register)

    def open_frame(self, words: int) -> None:
        """Saves every register that the caller keeps, then the first argument; below it, reserves so many words."""
        self.push([*CALL_SAVED, RESULT])
        self.add_to("sp", -2 * words)

    def close_frame(self, words: int) -> None:
        """Undoes `open_frame`, and returns."""
        self.add_to("sp", 2 * words + 2)
        self.pop(CALL_SAVED)
        self("ret")

    def sign_of(self, sign: str, value: str) -> None:
        """sign = -1 if the value, which fits a byte, is negative; else 0."""
        self("mov", value, sign)
        self("swpb", sign)
        self("sxt", sign)

    def finish_with_masked(self, number: Sequence[str], constant: int, mask: str, temp: str, pointer: str) -> None:
        """Adds `constant & mask` to a number, and stores those of its words that are not at the pointer already."""
        for i, (place, word) in enumerate(zip(number, split_words(constant, 16, len(number)), strict=True)):
            if word not in (0, 0xFFFF):
                self("mov", mask, temp)
                self("bic", immediate(word ^ 0xFFFF), temp)  # AND would overwrite the carry
            self("addc" if i else "add", {0: "#0", 0xFFFF: mask}.get(word, temp), place)
            if place != word_at(pointer, i):
                self("mov", place, word_at(pointer, i))
