"""The reduction of gen/montgomery.py on the product at SP, with the memory-mapped multiplier and with MULACC."""

from firmware.gen.assembly import split_words
from firmware.gen.montgomery import Pairs, emit_scan
from firmware.gen.msp430.assembly import Msp430, immediate, word_at
from firmware.gen.msp430.product_scanning import MAC, MPY, OP2, RESHI, RESLO, SUMEXT, absolute


class _Multiplier:
    """p's words are immediate operands, and those that are zero cost nothing."""

    _CARRIES, _LOW, _HIGH, _WORD = "r12", "r13", "r14", "r15"

    def __init__(self, asm: Msp430, p: int, words: int) -> None:
        self._asm = asm
        self._p = split_words(p, 16, words)
        for place in (absolute(RESLO), absolute(RESHI), self._CARRIES):
            asm("clr", place)

    def add(self, pairs: Pairs) -> None:
        for i, j in pairs:
            if self._p[j]:
                self._asm("mov", word_at("sp", i), absolute(MAC))
                self._asm("mov", immediate(self._p[j]), absolute(OP2))
                self._asm("add", absolute(SUMEXT), self._CARRIES)

    def find_quotient(self, k: int) -> None:
        asm = self._asm
        asm("mov", absolute(RESLO), self._LOW)
        asm("mov", absolute(RESHI), self._HIGH)
        asm("mov", word_at("sp", k), self._WORD)
        asm("sub", self._LOW, self._WORD)
        asm("mov", self._WORD, absolute(MPY))
        asm("mov", immediate(pow(self._p[0], -1, 1 << 16)), absolute(OP2))
        asm("mov", absolute(RESLO), word_at("sp", k))
        asm("mov", self._LOW, absolute(RESLO))
        asm("mov", self._HIGH, absolute(RESHI))

    def shift(self, store: int | None) -> None:
        if store is not None:
            self._asm("mov", absolute(RESLO), word_at("sp", store))
        self._asm("mov", absolute(RESHI), absolute(RESLO))
        self._asm("mov", self._CARRIES, absolute(RESHI))
        self._asm("clr", self._CARRIES)


def emit_with_multiplier(asm: Msp430, p: int, words: int) -> None:
    emit_scan(_Multiplier(asm, p, words), words)


class _Mulacc:
    """p is a table, and after its words comes the inverse of the first."""

    _ACCUMULATOR = ("ACC_LOW", "ACC_MIDDLE", "ACC_HIGH")
    _SAVED = ("r7", "r8", "r9")
    _Q, _P, _INVERSE = "r13", "r14", "r15"

    def __init__(self, asm: Msp430, table: str, words: int) -> None:
        self._asm = asm
        self._at = {self._Q: 0, self._P: 0}
        asm("mov", "sp", self._Q)
        asm("mov", f"#{table}", self._P)
        asm("mov", f"#{table} + {2 * words}", self._INVERSE)
        for register in self._ACCUMULATOR:
            asm("clr", register)

    def _point(self, pointer: str, index: int) -> None:
        if index != self._at[pointer]:
            self._asm.add_to(pointer, 2 * (index - self._at[pointer]))

    def add(self, pairs: Pairs) -> None:
        for i, j in pairs:
            self._point(self._Q, i)
            self._point(self._P, j)
            self._asm("mulacc", self._Q, 1, self._P, -1)
            self._at = {self._Q: i + 1, self._P: j - 1}

    def find_quotient(self, k: int) -> None:
        asm = self._asm
        assert self._at[self._Q] == k
        asm.chain("mov", "mov", zip(self._ACCUMULATOR, self._SAVED, strict=True))
        asm("sub", "ACC_LOW", word_at("sp", k))
        asm("clr", "ACC_LOW")
        asm("mulacc", self._Q, 0, self._INVERSE, 0)
        asm("mov", "ACC_LOW", word_at("sp", k))
        asm.chain("mov", "mov", zip(self._SAVED, self._ACCUMULATOR, strict=True))

    def shift(self, store: int | None) -> None:
        self._asm("mulacc_shift", self._SAVED[0] if store is None else word_at("sp", store))


def emit_with_mulacc(asm: Msp430, p: int, words: int) -> None:
    table = asm.new_label()
    asm(".pushsection", ".rodata.fp_modulus", '"a"')
    asm(".balign", 2)
    asm.label(table)
    asm(".word", *map(hex, split_words(p, 16, words)), hex(pow(p, -1, 1 << 16)))
    asm(".popsection")
    asm("mulacc_on")
    emit_scan(_Mulacc(asm, table, words), words)
    asm("mulacc_off")
