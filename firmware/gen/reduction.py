"""Fast reduction, derived from the prime alone.

For p = 2^m - c with a sparse c, a kernel reduces a product L + 2^m H in three passes, none with a branch:

1. Fold: V = L + (H with 2^m replaced by c). Where c's terms fall on limb boundaries, `columns` gives each limb of V as
   a small combination of H's limbs. Where c is short, V = L + H c will do, by the shifts in `terms`.
2. With the overflow t = V >> m, subtract q p, where q = t + 1 if t >= 0, and q = t if not. That is: add q c to V's low
   m bits, and t - q above them. The result lies in [-p, p).
3. Add p if that is negative.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Term:
    """sign * 2^shift"""

    sign: int
    shift: int


def signed_terms(value: int) -> list[Term]:
    """The non-adjacent form: the fewest signed powers of two that add up to the value, lowest first."""
    terms = []
    shift = 0
    while value:
        if value & 1:
            terms.append(Term(2 - (value & 3), shift))
            value -= terms[-1].sign
        value >>= 1
        shift += 1
    return terms


@dataclass(frozen=True)
class Reduction:
    p: int

    @property
    def bits(self) -> int:
        return self.p.bit_length()

    @property
    def c(self) -> int:
        return (1 << self.bits) - self.p

    @property
    def terms(self) -> list[Term]:
        return signed_terms(self.c)

    def applies(self) -> bool:
        """Whether every generator's registers suffice: for four terms and an overflow of a byte, or for 160 bits."""
        if not self.is_aligned(32):
            return self.bits in (128, 160) and any(self.c == (1 << shift) + 1 for shift in range(24, 32))
        least, greatest = self.overflow_range(32)
        return len(self.terms) <= 4 and least > -64 and greatest < 64

    def is_aligned(self, limb_bits: int) -> bool:
        return all(shift % limb_bits == 0 for shift in (self.bits, *(term.shift for term in self.terms)))

    def limbs_of_c(self, limb_bits: int) -> list[int]:
        """c as one signed digit for each limb: 0, 1 or -1 if the prime is aligned."""
        digits = [0] * (self.bits // limb_bits)
        for term in self.terms:
            digits[term.shift // limb_bits] += term.sign << (term.shift % limb_bits)
        return digits

    def columns(self, limb_bits: int) -> list[dict[int, int]]:
        """Solinas's matrix: limb i of V is L[i] plus the sum of factor * H[j] over `columns[i] = {j: factor}`."""
        c = self.limbs_of_c(limb_bits)
        columns: list[dict[int, int]] = [{} for _ in c]
        weight = c  # of H[j], which is 2^(m + j limb_bits) mod p
        for j in range(len(c)):
            for column, factor in zip(columns, weight, strict=True):
                if factor:
                    column[j] = factor
            weight = [below + weight[-1] * digit for below, digit in zip([0, *weight[:-1]], c, strict=True)]
        return columns

    def busiest_limbs(self, limb_bits: int) -> list[int]:
        """H's limbs, those that `columns` adds most often first: the ones to keep in registers."""
        columns = self.columns(limb_bits)
        return sorted(range(len(columns)), key=lambda j: -sum(abs(column.get(j, 0)) for column in columns))

    def short_shift(self) -> int:
        """s, for a prime with c = 2^s + 1 and s below 32."""
        shift = self.c.bit_length() - 1
        if self.c != (1 << shift) + 1 or shift >= 32:
            raise ValueError(f"{self.p:#x} is not 2^m - 2^s - 1 with s below 32")
        return shift

    def weights(self, limb_bits: int) -> list[int]:
        """What `columns` multiplies each limb of H by, in all."""
        columns = self.columns(limb_bits)
        return [
            sum(column.get(j, 0) << (limb_bits * i) for i, column in enumerate(columns)) for j in range(len(columns))
        ]

    def overflow_range(self, limb_bits: int) -> tuple[int, int]:
        """The least and the greatest t that `columns` can give, for any L and H."""
        weights = self.weights(limb_bits)
        full = (1 << limb_bits) - 1
        least = full * sum(weight for weight in weights if weight < 0)
        greatest = full * sum(weight for weight in weights if weight > 0) + (1 << self.bits) - 1
        return least >> self.bits, greatest >> self.bits
