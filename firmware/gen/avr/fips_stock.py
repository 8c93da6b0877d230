"""FIPS with the stock MUL: a word product takes sixteen, and a column is one call into a run of word products."""

from collections.abc import Sequence
from itertools import product

from firmware.gen.avr.assembly import CALL_SAVED, FIRST, SECOND, Avr, Y, Z, registers
from firmware.gen.avr.fips import FINISH, WORD, Fips, Pairs
from firmware.gen.avr.opf import Opf

_A, _B = registers(16, 19), registers(20, 23)
_SPARE = registers(24, 25)
_CATCHERS = registers(12, 15)  # count the carries into bytes 4 to 7, so that no chain has to run to the top

_Product = tuple[int, str, str]  # its place, and its factors


def _products(a: Sequence[str], b: Sequence[str], place: int = 0) -> list[_Product]:
    return [(place + i + j, x, y) for (i, x), (j, y) in product(enumerate(a), enumerate(b))]


class StockFips(Fips):
    accumulator = registers(2, 10)
    zero = "r11"
    saved = CALL_SAVED

    def __init__(self, asm: Avr, field: Opf) -> None:
        super().__init__(asm, field)
        self._at = {Y: 0, Z: 0}  # how far each pointer has moved from its operand

    def start(self) -> None:
        self._at = {Y: 0, Z: 0}
        self.asm.clear([*self.accumulator, self.zero, *_CATCHERS])

    def column(self, k: int, pairs: Pairs, *, reduces: bool) -> None:
        self._call_run(pairs)
        if reduces:
            self.asm("call", "fips_reduce")

    def queue_quotient(self, k: int) -> None:
        self.asm.clear(_A)
        self.asm.chain("sub", "sbc", zip(_A, self.accumulator, strict=False))
        self.asm.push(_A)
        self._shift("adc")

    def queue_result(self, *, last: bool) -> None:
        self.asm.push(self.accumulator[:WORD])
        self._shift("add")

    def stop(self) -> None:
        self.asm.chain("add", "adc", zip(self.accumulator[WORD:], (*_CATCHERS, self.zero), strict=True))

    def emit_subroutines(self) -> None:
        asm, words = self.asm, self.field.words
        with asm.function("fips_column", exported=False):
            for left in range(words, 0, -1):
                asm.label(f".Lrun_{left}")
                self._load(_A, "Y", left - 1)
                self._load(_B, "Z", words - left)
                self._accumulate(_products(_A, _B))
            asm("ret")
        with asm.function("fips_reduce", exported=False):
            for register in _A:
                asm("ld", register, "-X")
            for register, byte in zip(_B, self.field.u_bytes, strict=False):
                asm("ldi", register, byte)
            self._accumulate(_products(_A, _B[:2], 2))
            asm("ret")

    def _load(self, word: Sequence[str], pointer: str, index: int) -> None:
        for i, register in enumerate(word):
            self.asm("ldd", register, f"{pointer}+{WORD * index + i}")

    def _call_run(self, pairs: Pairs) -> None:
        """The run's last product is of the word at Y and the highest word from Z."""
        lowest, highest = pairs[0]
        for pointer, word in ((Y, lowest), (Z, highest + 1 - self.field.words)):
            self.asm.add_to_pointer(pointer, WORD * (word - self._at[pointer]))
            self._at[pointer] = word
        self.asm("call", f".Lrun_{len(pairs)}")

    def _accumulate(self, products: Sequence[_Product]) -> None:
        """Three instructions for each MUL. The lowest products have no catcher, so each joins one two places up."""
        asm, left = self.asm, sorted(products)
        catchers = (*_CATCHERS, self.accumulator[-1])
        while left:
            place, *factors = left.pop(0)
            addend = ["r0", "r1"]
            asm("mul", *factors)
            if place + 2 < WORD:
                asm.move(_SPARE, addend)
                partner = next(each for each in left if each[0] == place + 2)
                left.remove(partner)
                asm("mul", *partner[1:])
                addend = _SPARE + addend
            asm.chain("add", "adc", zip(self.accumulator[place:], addend, strict=False))
            asm("adc", catchers[place + len(addend) - WORD], self.zero)

    def _shift(self, first: str) -> None:
        asm, accumulator = self.asm, self.accumulator
        asm.move(accumulator[: WORD + 1], accumulator[WORD:])
        asm.chain(first, "adc", zip(accumulator, (*_CATCHERS, self.zero), strict=False))
        asm("clr", accumulator[-1])
        asm("mov", accumulator[WORD + 1], self.zero)
        asm.move([*accumulator[WORD + 2 : -1], *_CATCHERS], [accumulator[-1], self.zero] * 3)


class StockSquare(StockFips):
    """Each cross product once. A column halves its carry, adds them, and doubles the lot."""

    def column(self, k: int, pairs: Pairs, *, reduces: bool) -> None:
        asm, accumulator = self.asm, self.accumulator
        if k:
            asm("bst", accumulator[0], 0)
            asm.chain("lsr", "ror", zip(reversed(accumulator[: WORD + 1])))
        else:
            asm("clt")
        if cross := [(i, j) for i, j in pairs if i < j]:
            self._call_run(cross)
        if k % 2:
            self._double()
        else:
            self._load(_A, "Y", k // 2 - self._at[Y])
            asm("call", "fips_diagonal")
        if reduces:
            asm("call", "fips_reduce")

    def emit(self) -> None:
        asm = self.asm
        with asm.function("fp_sqr"):
            asm("movw", SECOND, FIRST)
            self.enter()
            self.scan()
            asm("jmp", FINISH)
        with asm.function("fips_diagonal", exported=False):
            self._accumulate([(i + j, _A[i], _A[j]) for j in range(WORD) for i in range(j)])
            self._double()
            self._accumulate([(2 * i, byte, byte) for i, byte in enumerate(_A)])
            asm("ret")

    def _double(self) -> None:
        self.asm.chain("lsl", "rol", zip(self.accumulator))
        self.asm("bld", self.accumulator[0], 0)
        for catcher in _CATCHERS:
            self.asm("lsl", catcher)
