"""mont_mul() and mont_sqr() of lib/montgomery.h: hybrid multiplication with the reduction woven into its columns.

Column k sums the blocks of a b and of q n that fall on it. In the lower half it also finds the next block of the
quotient q, a byte before each row, so that its low bytes cancel. In the upper half those bytes are the result, and take
the place of a block of q that is no longer needed. It is all loops, so the code's size does not grow with the operands.
"""

from firmware.gen.avr.assembly import CALL_SAVED, FIRST, FRAME_POINTER, RESULT, SECOND, ZERO, Avr, X, Z
from firmware.gen.avr.block import Block

_COUNT, _TEMP = FRAME_POINTER
_MODULUS, _FACTOR = "mont_current", "mont_current+2"

# The accumulator leaves no registers for these. `low` and `high` are the offsets of a column's first and last block.
_A, _B, _LOW, _HIGH, _BLOCKS, _SQUARING, _QUOTIENT = (f"mont_state+{offset}" for offset in (0, 2, 4, 5, 6, 7, 8))
_STATE_BYTES = 8


class _Montgomery:
    def __init__(self, block: Block, size: int) -> None:
        if size % block.width or size > 256 or block.borrows_y:
            raise ValueError(f"no Montgomery kernel for {size} bytes with a column width of {block.width}")
        self._asm, self._block, self._size = block.asm, block, size

    def emit(self) -> None:
        asm = self._asm
        asm(".section", ".noinit", '"aw"', "%nobits")
        asm.label("mont_state")
        asm(".skip", _STATE_BYTES + self._size)
        for name, squaring in (("mont_mul", 0), ("mont_sqr", 1)):
            with asm.function(name):
                if squaring:
                    asm("movw", SECOND, FIRST)
                asm("ldi", "r18", squaring)
                asm("jmp", "mont_scan")
        with asm.function("mont_scan", exported=False):
            self._scan()
        with asm.function("mont_aim", exported=False):
            self._aim()
        with asm.function("mont_blocks", exported=False):
            self._blocks()

    def _load(self, pointer: str, address: str) -> None:
        self._asm("lds", pointer, address)
        self._asm("lds", f"r{int(pointer[1:]) + 1}", f"{address}+1")

    def _point_at_quotient(self) -> None:
        self._asm("ldi", "r30", f"lo8({_QUOTIENT})")
        self._asm("ldi", "r31", f"hi8({_QUOTIENT})")

    def _increase(self, address: str, amount: int) -> None:
        self._asm("lds", _TEMP, address)
        self._asm("subi", _TEMP, -amount & 0xFF)
        self._asm("sts", address, _TEMP)

    def _aim(self) -> None:
        """From two numbers at X and Z, to the column's first block, with the number of its blocks in _COUNT."""
        asm = self._asm
        asm("clr", _TEMP)
        for low, high, offset in ((X, "r27", _HIGH), (Z, "r31", _LOW)):
            asm("lds", _COUNT, offset)
            asm.chain("add", "adc", ((low, _COUNT), (high, _TEMP)))
        asm.add_to_pointer(X, self._block.width)
        asm("lds", _COUNT, _BLOCKS)
        asm("ret")

    def _blocks(self) -> None:
        """Adds _COUNT blocks, which may be none."""
        asm, some = self._asm, self._asm.new_label()
        asm("dec", _COUNT)
        asm("brpl", some)
        asm("ret")
        asm.label(some)
        self._block.product()
        asm("rjmp", "mont_blocks")

    def _operands(self) -> None:
        """The column's share of a b, or of a^2."""
        asm, block = self._asm, self._block
        square, diagonal, done = (asm.new_label() for _ in range(3))
        self._load(X, _A)
        self._load(Z, _B)
        asm("call", "mont_aim")
        asm("lds", _TEMP, _SQUARING)
        asm("sbrc", _TEMP, 0)
        asm("rjmp", square)
        asm("call", "mont_blocks")
        asm("rjmp", done)
        asm.label(square)
        block.halve()
        asm("mov", _TEMP, _COUNT)
        asm("lsr", _COUNT)
        asm("call", "mont_blocks")
        asm("sbrc", _TEMP, 0)
        asm("rjmp", diagonal)
        block.double()
        asm("rjmp", done)
        asm.label(diagonal)
        block.diagonal()
        asm.label(done)

    def _next_quotient_byte(self, row: int) -> None:
        self._block.low_product(self._block.accumulator[row], _FACTOR, _TEMP)
        self._asm("st", "Z+", self._block.multiplier)

    def _scan(self) -> None:
        asm, block = self._asm, self._block
        saved = [*CALL_SAVED, *FRAME_POINTER]
        column, lower, advance, shrink, end = (asm.new_label() for _ in range(5))
        asm.push([*saved, RESULT, "r25"])
        for address, register in ((_A, FIRST), (f"{_A}+1", "r23"), (_B, SECOND), (f"{_B}+1", "r21")):
            asm("sts", address, register)
        asm("sts", _SQUARING, "r18")
        asm("sts", _LOW, ZERO)
        asm("sts", _HIGH, ZERO)
        asm("ldi", _TEMP, 1)
        asm("sts", _BLOCKS, _TEMP)
        block.enter(_TEMP)
        block.clear()

        asm.label(column)
        self._operands()
        self._load(X, _MODULUS)
        self._point_at_quotient()
        asm("call", "mont_aim")
        asm("lds", _TEMP, _LOW)
        asm("tst", _TEMP)
        asm("breq", lower)
        asm("call", "mont_blocks")
        self._point_at_quotient()
        asm("call", "mont_aim")
        for register in reversed(block.accumulator[: block.width]):
            asm("st", "-Z", register)
        asm("rjmp", advance)
        asm.label(lower)
        asm("dec", _COUNT)
        asm("call", "mont_blocks")
        block.product(self._next_quotient_byte)

        asm.label(advance)
        block.advance()
        asm("lds", _TEMP, _HIGH)
        asm("cpi", _TEMP, self._size - block.width)
        asm("breq", shrink)
        self._increase(_HIGH, block.width)
        self._increase(_BLOCKS, 1)
        asm("rjmp", column)
        asm.label(shrink)
        self._increase(_LOW, block.width)
        self._increase(_BLOCKS, -1)
        asm("breq", end)
        asm("rjmp", column)

        asm.label(end)
        for i, register in enumerate(block.accumulator[: block.width]):
            asm("sts", f"{_QUOTIENT}+{self._size - block.width + i}", register)
        block.leave(_TEMP)
        asm.pop(FRAME_POINTER)
        self._reduce_once(top=block.accumulator[block.width])
        asm("clr", ZERO)
        asm.pop(saved)
        asm("ret")

    def _reduce_once(self, top: str) -> None:
        """Y = the sum, less n unless that would be negative. `top` is the bit above the sum."""
        asm = self._asm
        left, total, subtrahend, mask = "r22", "r23", "r24", "r25"
        for subtracting in (False, True):
            self._point_at_quotient()
            self._load(X, _MODULUS)
            asm("clc")
            with asm.loop(left, self._size):
                asm("ld", total, "Z+")
                asm("ld", subtrahend, "X+")
                if subtracting:
                    asm("and", subtrahend, mask)
                asm("sbc", total, subtrahend)
                if subtracting:
                    asm("st", "Y+", total)
            if not subtracting:
                asm("mov", mask, top)
                asm("sbci", mask, 0)  # a sum that has the top bit borrows too, so this is 0, or -1 to keep the sum
                asm("com", mask)


def hybrid(kind: type[Block], width: int, size: int) -> str:
    asm = Avr(f"{8 * size}-bit Montgomery multiplication, hybrid with d = {width}")
    _Montgomery(kind(asm, width), size).emit()
    return asm.text()
