"""Multiplication and squaring modulo B-163's polynomial, unrolled, with the reduction interleaved.

Both fold the product's word 11 + i into the accumulator while that holds column i, and end alike. The memory's one
port sets their pace, so the work is to load as little as possible and to put an access into every word.
"""

from dataclasses import dataclass

WORDS = 11
TOP = WORDS - 1
TOP_MASK = 0x7  # 163 bits end three bits into the top word

Product = tuple[str, str]  # the addresses of its two factors


@dataclass
class _Word:
    operation: str = ""
    access: str = ""
    shift: str = ""


class _Routine:
    """Takes operations and accesses in the order of their effects, and packs them into words."""

    def __init__(self) -> None:
        self._words = [_Word()]
        self.held: dict[str, str] = {}  # the address whose value each register has, m among them

    def do(self, operation: str) -> None:
        self._words.append(_Word(operation))

    def load(self, address: str) -> None:
        if self.held.get("m") != address:
            if self._words[-1].access:
                self._words.append(_Word())
            self._words[-1].access = f"ld [{address}]"
            self.held["m"] = address

    def store(self, address: str) -> None:
        """Stores the last operation's result."""
        assert not self._words[-1].access
        self._words[-1].access = f"st [{address}]"

    def shift(self) -> None:
        self._words[-1].shift = "shift"

    def keep(self, register: str, address: str) -> None:
        self.load(address)
        self.do(f"mov {register}, m")
        self.held[register] = address

    def holder(self, address: str) -> str | None:
        """A working register if there is one, else m."""
        return max((register for register, held in self.held.items() if held == address), default=None)

    def source(self, address: str) -> str:
        if self.holder(address) is None:
            self.load(address)
        return self.holder(address) or ""

    def end_column(self, index: int) -> None:
        self.store(f"pd + {index}")
        self.shift()

    def finish(self, name: str) -> str:
        """After the top column, whose last operation has r0 as its destination: folds what lies above bit 162."""
        self.shift()
        self.do("mova r1")
        self.shift()
        self.do(f"and r2, r0, {TOP_MASK}")
        self.store(f"pd + {TOP}")
        self.do("xor r0, r0, r2")
        self.do("bred _, r0")  # one word below the result, where it leaves only zeros
        self.shift()
        self.do("bred _, r1")
        for index in range(3):
            self.load(f"pd + {index}")
            self.do("bmac _, m, 1")
            self.end_column(index)
        self.do("ret")
        parts = (filter(None, (word.operation, word.access, word.shift)) for word in self._words)
        return "\n".join([".code", f"{name}:", *(f"  {' | '.join(each)}" for each in parts), ""])


class _Multiplication(_Routine):
    """Product scanning. r0 to r2 keep the three words that most columns of a half use; r3 and m take the others."""

    def __init__(self) -> None:
        super().__init__()
        self._kept: dict[str, str] = {}

    def _loads(self, product: Product) -> int:
        return sum(self.holder(factor) is None for factor in product)

    def _multiply(self, product: Product, destination: str) -> None:
        # A factor that m holds comes first, before another load replaces it.
        first, second = sorted(product, key=lambda factor: (self.holder(factor) is None, factor not in self._kept))
        for factor in (first, second):
            if factor in self._kept and self.holder(factor) != self._kept[factor]:
                if factor == second and self.holder(first) == "m":
                    self.keep("r3", first)
                self.keep(self._kept[factor], factor)
        if all(self.holder(factor) in (None, "m") for factor in product):
            self.keep("r3", first)
        self.do(f"bmac {destination}, {self.source(first)}, {self.source(second)}")

    def _column(self, index: int) -> None:
        rows = range(max(0, index - TOP), min(index, TOP) + 1)
        products = [(f"pa + {i}", f"pb + {index - i}") for i in rows]
        # This one leaves in m a word of b that the next column multiplies by a kept word of a.
        last = products.pop(0 if index <= TOP else max(len(products) - 2, 0))
        folds = index < TOP
        while products:
            product = min(products, key=lambda each: (self._loads(each), self.held.get("m") not in each))
            products.remove(product)
            self._multiply(product, "_")
        if folds:
            self.load(f"pd + {index}")
            self.do("bred _, m")
        self._multiply(last, "r0" if index == TOP else "_")

    def source_text(self) -> str:
        # The upper half comes first, and waits in the result's own words.
        self._kept = {f"pa + {TOP}": "r0", f"pa + {TOP - 1}": "r1", f"pb + {TOP}": "r2"}
        for index in range(WORDS, 2 * TOP + 1):
            self._column(index)
            self.end_column(index - WORDS)
        self._kept = {"pa + 0": "r0", "pa + 1": "r1", "pb + 0": "r2"}
        for index in range(TOP):
            self._column(index)
            self.end_column(index)
        self._column(TOP)
        return self.finish("f2m_mul")


def multiplication() -> str:
    """f2m_mul: [pd] = [pa] [pb]. The result must not be an operand."""
    return _Multiplication().source_text()


def squaring() -> str:
    """f2m_sqr: [pd] = [pa]^2. The result may be the operand, so a word that is needed again is kept until then."""
    routine = _Routine()
    middle = TOP // 2
    for index in range(TOP):
        if 0 < index <= middle:
            routine.keep(f"r{index % 4}", f"pa + {index}")
        if index % 2 == 0:
            routine.do(f"bsqr _, {routine.source(f'pa + {index // 2}')}")
        if index > 0:  # the square's word 11 comes with word 10
            word, half = divmod(WORDS + index, 2)
            routine.do(f"bred{'lh'[half]} _, {routine.source(f'pa + {word}')}")
        routine.end_column(index)
    routine.do(f"bsqr r0, {routine.source(f'pa + {middle}')}")
    return routine.finish("f2m_sqr")
