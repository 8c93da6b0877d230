"""The bytes of a multiplication's operands, in as many registers as can be spared."""

from collections.abc import Sequence

from firmware.gen.avr.assembly import Avr, X

_Byte = tuple[str, int]  # the pointer to its operand, and its index


class FactorCache:
    """Multiplies X[i] by Z[j] for each (i, j) of `uses`; for a square, Z[i] by Z[j].

    It knows every use in advance, and evicts the byte needed last.
    """

    def __init__(self, asm: Avr, room: Sequence[str], uses: Sequence[tuple[int, int]], *, square: bool) -> None:
        self._asm = asm
        self._free = list(room)
        self._uses = [(("Z" if square else "X", i), ("Z", j)) for i, j in uses]
        self._registers: dict[_Byte, str] = {}
        self._x = 0  # the byte that X points at

    def multiply_next(self) -> None:
        for byte in self._uses[0]:
            if byte not in self._registers:
                self._load(byte)
        self._asm("mul", *(self._registers[byte] for byte in self._uses.pop(0)))

    def _next_use(self, byte: _Byte) -> int:
        return next((when for when, pair in enumerate(self._uses) if byte in pair), len(self._uses))

    def _load(self, byte: _Byte) -> None:
        register = self._free.pop(0) if self._free else self._registers.pop(max(self._registers, key=self._next_use))
        self._registers[byte] = register
        pointer, index = byte
        if pointer == "Z":
            self._asm("ldd", register, f"Z+{index}")
        elif index == self._x - 1:
            self._asm("ld", register, "-X")
            self._x = index
        else:
            self._asm.add_to_pointer(X, index - self._x)
            self._asm("ld", register, "X+")
            self._x = index + 1
