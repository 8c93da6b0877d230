"""GF(2^m) on the ECAU, with each transfer placed under the multiplication before it where the data flow allows."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from enum import IntEnum

from firmware.gen.mcs51.assembly import immediate
from firmware.gen.mcs51.binary_field import BinaryField, Step

ECAU_BASE = 0xC0
DMA_BASE = 0xC4

_COMMAND, _BITLENGTH, _DATA = (hex(ECAU_BASE + offset) for offset in (1, 2, 3))
_UNIT_BUSY, _DMA_BUSY = (hex(ECAU_BASE + position) for position in range(2))  # bit addresses in STATUS
_ADDRESS_LOW, _ADDRESS_HIGH, _CONTROL = (hex(DMA_BASE + offset) for offset in range(3))


class Command(IntEnum):
    MUL = 1
    ADD = 2
    LOAD_IOR = 3
    CLEAR_RR = 4
    LOAD_MDR = 5
    LOAD_MR = 6
    LOAD_IPR = 7


class Direction(IntEnum):
    LOAD = 1
    STORE = 2


def _is_read_from_memory(element: str, later: Sequence[Step], scratch: Collection[str]) -> bool:
    """Whether a result must be stored. The step that follows at once takes it from the result register."""
    for i, step in enumerate(later):
        if i > 0 and element in (step.left, step.right):
            return True
        if step.result == element:
            return False
    return element not in scratch


class EcauField(BinaryField):
    """It polls where it has to wait, so it is right for any m and any wait states."""

    left_aligned = True
    _multiplying = False  # every other command is over before the next instruction can follow it
    _multiplicand: str | None = None

    @abstractmethod
    def _transfer(self, direction: Direction, element: str) -> None:
        """Between an element and the I/O register. It may still be running afterwards."""

    def _command(self, command: Command) -> None:
        if self._multiplying:
            self.asm("jb", _UNIT_BUSY, ".")
        if command.name.startswith("LOAD"):
            self.settle()
        self.asm("mov", _COMMAND, immediate(command))
        self._multiplying = command is Command.MUL

    def _load(self, element: str, *commands: Command) -> None:
        self._transfer(Direction.LOAD, element)
        for command in commands:
            self._command(command)

    def set_up(self, polynomial: str) -> None:
        self.asm("mov", _BITLENGTH, immediate(self.degree))
        self._load(polynomial, Command.LOAD_IPR)

    def formula(self, steps: Sequence[Step], scratch: Collection[str]) -> None:
        self._multiplicand = None
        held, must_store = None, False  # what the result register stands for
        for i, step in enumerate(steps):
            self._start(step, held, must_store)
            if held is not None and must_store:
                self._transfer(Direction.STORE, held)
            held, must_store = step.result, _is_read_from_memory(step.result, steps[i + 1 :], scratch)
            if self._multiplicand == held:
                self._multiplicand = None
        self._command(Command.LOAD_IOR)
        self._transfer(Direction.STORE, steps[-1].result)

    def _start(self, step: Step, held: str | None, must_store: bool) -> None:
        """Starts a step. If the previous result is to be stored, it is in the I/O register afterwards."""
        left, right = step.left, step.right
        if right == held or left == self._multiplicand:
            left, right = right, left
        wanted: dict[str, list[Command]] = {}
        if step.operator == "*":
            wanted[left] = [Command.LOAD_MR]
        elif left != held:
            raise ValueError(f"{step}: the ECAU adds to the result of the step before")
        if right != self._multiplicand:
            wanted.setdefault(right, []).append(Command.LOAD_MDR)
        self._multiplicand = right
        for element, commands in wanted.items():
            if element != held:
                self._load(element, *commands)
        if must_store or held in wanted:
            for command in (Command.LOAD_IOR, *wanted.get(held or "", ())):
                self._command(command)
        for command in (Command.CLEAR_RR, Command.MUL) if step.operator == "*" else (Command.ADD,):
            self._command(command)


class DmaField(EcauField):
    """The DMA unit moves the operands. A formula's last transfer runs on into whatever follows."""

    _transferring = True

    def set_up(self, polynomial: str) -> None:
        self.asm("mov", _ADDRESS_HIGH, immediate(self.page))
        super().set_up(polynomial)

    def formula(self, steps: Sequence[Step], scratch: Collection[str]) -> None:
        self._transferring = True
        super().formula(steps, scratch)

    def _transfer(self, direction: Direction, element: str) -> None:
        self.asm("mov", _ADDRESS_LOW, element)
        self.settle()
        self.asm("mov", _CONTROL, immediate(direction))
        self._transferring = True

    def settle(self) -> None:
        if self._transferring:
            self.asm("jb", _DMA_BUSY, ".")
        self._transferring = False

    def subroutines(self) -> None:
        """There are none."""


class CopyingField(EcauField):
    """The processor moves each byte, as fast as it can: by three instructions, unrolled."""

    def _transfer(self, direction: Direction, element: str) -> None:
        self.asm("mov", "r0", element)
        self.asm("lcall", f"ecau_{direction.name.lower()}")

    def settle(self) -> None:
        """No transfer outlasts its routine."""

    def subroutines(self) -> None:
        rounds = {
            "ecau_load": (("movx", "a", "@r0"), ("mov", _DATA, "a")),
            "ecau_store": (("mov", "a", _DATA), ("movx", "@r0", "a")),
        }
        for name, moves in rounds.items():
            with self.asm.function(name):
                for _ in range(self.size):
                    for move in (*moves, ("inc", "r0")):
                        self.asm(*move)
                self.asm("ret")
