"""The inner algorithm of hybrid multiplication (Gura and others): d bytes times d bytes, row by row, in registers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from firmware.gen.avr.assembly import Avr, Y, registers

Row = Sequence[tuple[int, str]]  # each multiplicand byte with the place of its product, lowest first


class Block(ABC):
    """Sums products in an accumulator of 2d + 1 registers. The multiplicand is read down from X, the multiplier up
    from Z, so that one block leaves both pointers at the next of its column. Nothing branches."""

    widest: int
    multiplier: str
    borrows_y = False

    def __init__(self, asm: Avr, width: int) -> None:
        if not 1 <= width <= self.widest:
            raise ValueError(f"the column width is {width}; the registers allow 1 to {self.widest}")
        self.asm = asm
        self.width = width
        pool = [*registers(2, 25), "r1"]
        self.accumulator = pool[: 2 * width + 1]
        self._multiplicand = pool[2 * width + 1 : 3 * width + 1]

    @abstractmethod
    def enter(self, scratch: str) -> None:
        """Precedes the first block. `scratch` is r16 or above."""

    @abstractmethod
    def leave(self, scratch: str) -> None:
        """Follows the last block."""

    @abstractmethod
    def low_product(self, register: str, address: str, scratch: str) -> None:
        """Between rows: multiplier = the low byte of the register times the byte at that address."""

    @abstractmethod
    def _row(self, multiplier: str, row: Row, *, first: bool, last: bool) -> None:
        """Each row ends one place above the row before, and takes over its carry."""

    @abstractmethod
    def _squares(self) -> None:
        """Adds each multiplicand byte's square."""

    def _load_multiplicand(self) -> None:
        for register in reversed(self._multiplicand):
            self.asm("ld", register, "-X")

    def product(self, find_multiplier: Callable[[int], None] | None = None) -> None:
        """Adds one block. Each row's multiplier comes from memory, unless `find_multiplier(row)` provides it."""
        self._load_multiplicand()
        for i in range(self.width):
            if find_multiplier:
                find_multiplier(i)
            else:
                self.asm("ld", self.multiplier, "Z+")
            row = list(enumerate(self._multiplicand, start=i))
            self._row(self.multiplier, row, first=i == 0, last=i == self.width - 1)

    def halve(self) -> None:
        """A squaring's column starts by halving its carry, which is to be doubled with the cross products."""
        self.asm("bst", self.accumulator[0], 0)
        self.asm.chain("lsr", "ror", zip(reversed(self.accumulator[: self.width + 1])))

    def double(self) -> None:
        self.asm.chain("lsl", "rol", zip(self.accumulator))
        self.asm("bld", self.accumulator[0], 0)

    def diagonal(self) -> None:
        """In place of `double`, for a column that ends in a block times itself."""
        self._load_multiplicand()
        for i, multiplier in enumerate(self._multiplicand[:-1]):
            row = list(enumerate(self._multiplicand, start=i))[i + 1 :]
            self._row(multiplier, row, first=i == 0, last=len(row) == 1)
        self.double()
        self._squares()

    def clear(self, start: int = 0) -> None:
        """Clears the accumulator from that byte up."""
        self.asm.clear(self.accumulator[start:])

    def advance(self) -> None:
        """Drops the low d bytes, for the next column."""
        self.asm.move(self.accumulator[: self.width + 1], self.accumulator[self.width :])
        self.clear(self.width + 1)


class StockBlock(Block):
    """MUL overwrites the carry flag, but every other product of a row can be laid end to end. So a row is two carry
    chains, each of which starts once its products are in registers."""

    widest = 6
    multiplier = "r22"
    _CARRY = "r23"  # between rows 0 or 1, and between blocks 0

    def __init__(self, asm: Avr, width: int) -> None:
        super().__init__(asm, width)
        self._pairs = [pair for pair in ("r24", "r20", Y) if pair not in self._multiplicand][: (width - 1) // 2]
        self.borrows_y = Y in self._pairs

    def enter(self, scratch: str) -> None:
        self.asm("clr", self._CARRY)

    def leave(self, scratch: str) -> None:
        pass

    def low_product(self, register: str, address: str, scratch: str) -> None:
        self.asm("lds", "r0", address)
        self.asm("mul", "r0", register)
        self.asm("mov", self.multiplier, "r0")

    def _multiply(self, multiplier: str, terms: Row) -> list[tuple[str, str]]:
        """Returns the operands of the chain that adds these products."""
        products: list[str] = []
        for (_, multiplicand), pair in zip(terms, (*self._pairs[: len(terms) - 1], "r0"), strict=True):
            self.asm("mul", multiplicand, multiplier)
            if pair != "r0":
                self.asm("movw", pair, "r0")
            products += registers(int(pair[1:]), int(pair[1:]) + 1)
        return list(zip(self.accumulator[terms[0][0] :], products, strict=False))

    def _carry_out(self, top: int) -> None:
        for register in self.accumulator[top + 1 :]:
            self.asm("adc", register, self._CARRY)

    def _row(self, multiplier: str, row: Row, *, first: bool, last: bool) -> None:
        asm, carry, top = self.asm, self._CARRY, row[-1][0] + 1
        lower, upper = row[len(row) % 2 :: 2], row[1 - len(row) % 2 :: 2]
        if lower:
            asm.chain("add", "adc", [*self._multiply(multiplier, lower), (self.accumulator[top], carry)])
            if last:
                asm("clr", carry)
                self._carry_out(top)
            else:
                asm("sbc", carry, carry)
        chain = self._multiply(multiplier, upper)
        if not lower and not first:
            asm("add", "r1", carry)  # a product's high byte is below 0xFF
            asm("clr", carry)
        asm.chain("add", "adc", chain)
        if last:
            self._carry_out(top)
        else:
            asm("sbci", carry, 0)  # at most one of the two chains carries
            asm("neg", carry)

    def _squares(self) -> None:
        for i, register in enumerate(self._multiplicand):
            self.asm("mul", register, register)
            if i:
                self.asm("sub", "r0", self._CARRY)  # no square ends in 0xFF
            self.asm.chain("add", "adc", zip(self.accumulator[2 * i :], ("r0", "r1"), strict=False))
            self.asm("sbc", self._CARRY, self._CARRY)
        self.asm("sub", self.accumulator[-1], self._CARRY)
        self.asm("clr", self._CARRY)


class ExtendedBlock(Block):
    """One MULACC for each product: `mul d, s` does EXC:d = s r0 + d + EXC, and EXC is zero between rows. It leaves
    the flags alone, so the carry flag links the rows."""

    widest = 8
    multiplier = "r0"

    def enter(self, scratch: str) -> None:
        self.asm.unit_on(scratch)

    def leave(self, scratch: str) -> None:
        self.asm("clr", scratch)
        self.asm.unit_off(scratch)

    def _take_extended_carry(self) -> None:
        self.asm("clr", "r0")
        self.asm("mul", "r0", "r0")

    def low_product(self, register: str, address: str, scratch: str) -> None:
        self.asm("lds", "r0", address)
        self.asm("clr", scratch)
        self.asm("mul", scratch, register)
        self._take_extended_carry()
        self.asm("mov", "r0", scratch)

    def _row(self, multiplier: str, row: Row, *, first: bool, last: bool) -> None:
        asm, top = self.asm, row[-1][0] + 1
        if multiplier != "r0":
            asm("mov", "r0", multiplier)
        for place, multiplicand in row:
            asm("mul", self.accumulator[place], multiplicand)
        self._take_extended_carry()
        asm("add" if first else "adc", self.accumulator[top], "r0")
        if last:
            asm("clr", "r0")
            for register in self.accumulator[top + 1 :]:
                asm("adc", register, "r0")

    def _squares(self) -> None:
        for i, register in enumerate(self._multiplicand):
            self.asm("mov", "r0", register)
            self.asm("mul", self.accumulator[2 * i], register)
            self.asm("clr", "r0")
            self.asm("mul", self.accumulator[2 * i + 1], "r0")
        self.asm("mul", self.accumulator[-1], "r0")
