"""FIPS on the 32x4-bit MAC unit, by loads into r24 (Algorithm 2 of `asip`).

A word product takes nine cycles, five of which are free for other work: mostly, fetching the next multiplicand. The
columns run in zig-zag, so that each starts on the multiplicand that the one before ended with. The unit changes no
flag, so one carry chain negates the whole quotient.
"""

from collections.abc import Sequence
from itertools import pairwise

from firmware.gen.assembly import product_columns
from firmware.gen.avr.assembly import Avr, registers
from firmware.gen.avr.fips import WORD, Fips, Pairs
from firmware.gen.avr.opf import Opf

_MULTIPLICAND, _NEXT = registers(16, 19), registers(20, 23)
_ZEROS = registers(10, 11)

_Word = tuple[str, int]  # the pointer to its operand, and its index
_Instruction = tuple[str, ...]


def _addresses(word: _Word) -> list[str]:
    return [f"{word[0]}+{WORD * word[1] + i}" for i in range(WORD)]


def _zig_zag(words: int) -> list[list[tuple[_Word, _Word]]]:
    """Each column's products, as the multiplicand and the word to load. Both ends share the former with a neighbour."""
    columns = [
        [(("Y", i), ("Z", j)) for i, j in (pairs if k % 2 else reversed(pairs))]
        for k, pairs in enumerate(product_columns(words))
    ]
    for before, after in pairwise(columns):
        if before[-1][0] != after[0][0]:
            before[-1], after[0] = (before[-1][1], before[-1][0]), (after[0][1], after[0][0])
    return columns


class Mac32Fips(Fips):
    accumulator = registers(0, 8)
    zero = _ZEROS[0]
    saved = (*registers(2, 8), *_ZEROS, *_MULTIPLICAND[:2])
    kept = _NEXT

    def __init__(self, asm: Avr, field: Opf) -> None:
        super().__init__(asm, field)
        self._columns = _zig_zag(field.words)
        self._waiting: list[_Instruction] = []  # for the next free cycles

    def start(self) -> None:
        asm = self.asm
        asm("clr", "r0")
        asm.move([*_ZEROS, *self.accumulator[2:]], ["r0", "r1"] * 5)
        for register, address in zip(_MULTIPLICAND, _addresses(self._columns[0][0][0]), strict=True):
            asm("ldd", register, address)
        asm.unit_on("r25")

    def column(self, k: int, pairs: Pairs, *, reduces: bool) -> None:
        products = self._columns[k]
        for number, (_, loaded) in enumerate(products):
            if number:
                self.asm.move(_MULTIPLICAND, _NEXT)
            if number + 1 < len(products):
                fetches = zip(_NEXT, _addresses(products[number + 1][0]), strict=True)
                chores = [("ldd", register, address) for register, address in fetches]
            else:
                chores = [("movw", pair, _ZEROS[0]) for pair in _NEXT[::2] if k < self.field.words]
            if reduces and number == 0:
                self._multiply("ldd", _addresses(loaded), ())
                self._reduce(chores)
            else:
                self._multiply("ldd", _addresses(loaded), chores)

    def queue_quotient(self, k: int) -> None:
        self.asm.chain("sbc" if k else "sub", "sbc", zip(_NEXT, self.accumulator, strict=False))
        self._waiting = [("push", register) for register in _NEXT]
        self._drop_word()
        if k == self.field.words - 1:
            for register in self.accumulator[: WORD + 1]:
                self.asm("adc", register, self.zero)

    def queue_result(self, *, last: bool) -> None:
        self.asm.move(_NEXT, self.accumulator)
        self._waiting = [] if last else [("push", register) for register in _NEXT]
        self._drop_word()

    def stop(self) -> None:
        self.asm.unit_off(self.zero)

    def _drop_word(self) -> None:
        accumulator = self.accumulator
        self.asm.move(accumulator[: WORD + 1], accumulator[WORD:])
        self.asm.move(accumulator[WORD + 1 :], [self.zero, *_ZEROS, self.zero])

    def _reduce(self, chores: Sequence[_Instruction]) -> None:
        self.asm.move(_MULTIPLICAND[:2], _ZEROS)
        for register, byte in zip(_MULTIPLICAND[2:], self.field.u_bytes, strict=True):
            self.asm("ldi", register, byte)
        self._multiply("ld", ["-X"] * WORD, chores)

    def _multiply(self, load: str, addresses: Sequence[str], chores: Sequence[_Instruction]) -> None:
        """Returns once the unit is idle, and all that was waiting is done."""
        waiting, self._waiting = [*self._waiting, *chores], []
        for address in addresses:
            self.asm(load, "r24", address)
            self.asm(*(waiting.pop(0) if waiting else ("nop",)))
        for instruction in waiting or [("nop",)]:
            self.asm(*instruction)
