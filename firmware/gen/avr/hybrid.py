"""The outer algorithm of hybrid multiplication: product scanning over blocks of d bytes.

With d = 1 it is plain product scanning. Wider blocks are subroutines.
"""

from collections.abc import Callable

from firmware.gen.assembly import product_columns
from firmware.gen.avr.assembly import FRAME_POINTER, X, Z
from firmware.gen.avr.block import Block


class Hybrid:
    """Writes 2 size bytes from Y up, and leaves Y above them. Overwrites every other register."""

    def __init__(self, block: Block, size: int) -> None:
        if size % block.width:
            raise ValueError(f"the column width is {block.width}; it must divide the {size} bytes of an operand")
        self._block = block
        self._asm = block.asm
        self._columns = product_columns(size // block.width)
        self._subroutines: dict[str, Callable[[], None]] = {}

    def emit_product(self) -> None:
        """Of the numbers at X and at Z."""
        self._scan(squaring=False)

    def emit_square(self) -> None:
        """Of the number at both X and Z."""
        self._scan(squaring=True)

    def emit_subroutines(self) -> None:
        """Goes outside the functions that the products are part of."""
        for name, body in self._subroutines.items():
            with self._asm.function(name, exported=False):
                body()
                self._asm("ret")

    def _call(self, name: str, body: Callable[[], None]) -> None:
        if self._block.width == 1:
            body()
        else:
            self._subroutines[name] = body
            self._asm("call", name)

    def _store(self) -> None:
        for register in self._block.accumulator[: self._block.width]:
            self._asm("st", "Y+", register)

    def _scan(self, *, squaring: bool) -> None:
        asm, block = self._asm, self._block
        borrowed = FRAME_POINTER if block.borrows_y else []
        block.enter("r25")
        block.clear()
        if squaring:
            asm("clt")
        x = z = 0  # in blocks
        for k, pairs in enumerate(self._columns):
            asm.comment(f"Column {k}")
            crossed = len(pairs) // 2 if squaring else len(pairs)
            has_diagonal = squaring and len(pairs) % 2 == 1
            low, high = pairs[0]
            asm.add_to_pointer(X, (high + 1 - x) * block.width)
            x = high + 1 - crossed - has_diagonal
            if crossed:
                asm.add_to_pointer(Z, (low - z) * block.width)
                z = low + crossed
            if squaring and k:
                block.halve()
            asm.push(borrowed)
            for _ in range(crossed):
                self._call("mul_block", block.product)
            if has_diagonal:
                self._call("sqr_block", block.diagonal)
            elif squaring:
                block.double()
            asm.pop(borrowed)
            self._store()
            block.advance()
        self._store()
        block.leave("r25")
