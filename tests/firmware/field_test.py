"""The field operations of every image, on operands built to reach the carries that random ones never do."""

import random
from math import isqrt

from firmware.gen.reduction import Reduction
from tests.firmware.images import ImageTest, Job, square_root

RANDOM: list[dict[str, int]] = [{}, {}]  # inputs left out are drawn from the seed


def extreme_products(p: int) -> list[int]:
    """Products whose fold overflows the furthest up and down: each high limb is all ones or zero, by its weight."""
    reduction = Reduction(p)
    if not reduction.is_aligned(32):
        return [(p - 1) ** 2]
    weights = reduction.weights(32)
    highs = (sum(0xFFFFFFFF << (32 * j) for j, weight in enumerate(weights) if weight * sign > 0) for sign in (1, -1))
    return [min(((high + 1) << reduction.bits) - 1, (p - 1) ** 2) for high in highs]


def sums(p: int) -> list[tuple[int, int]]:
    """Either side of p and of the carry out of the top word, and carries that run the whole length."""
    top = 1 << p.bit_length()
    totals = (p - 1, p, p + 1, top - 1, top, 2 * p - 2)
    return [(0, 0), (top // 2 - 1, 1), *((p - 1, total - (p - 1)) for total in totals)]


def differences(p: int) -> list[tuple[int, int]]:
    half = 1 << (p.bit_length() - 1)
    return [(0, 0), (0, 1), (0, p - 1), (p - 1, 0), (p - 1, p - 1), (p - 2, p - 1), (half, 1), (half - 1, half)]


def products(p: int) -> list[tuple[int, int]]:
    """The last correction goes its rare way only if the result is within a few c of 0 or p, for either sign of t."""
    rng = random.Random(p)
    c = Reduction(p).c
    factors = [(rng.randrange(1, p), result) for result in (1, c - 1, c, p - c, p - 1) for _ in range(3)]
    return [
        (0, p - 1),
        (1, p - 1),
        (p - 1, p - 1),
        *((p - 1, product // (p - 1)) for product in extreme_products(p)),
        *((a, result * pow(a, -1, p) % p) for a, result in factors),
    ]


def squares(p: int) -> list[tuple[int, ...]]:
    near_the_ends = (square_root(result, p) for result in (2, 3, 5, p - 1, p - 2, p - 3, p - 5))
    all_ones = (1 << (p.bit_length() - 1)) - 1
    return [(a,) for a in (0, 1, p - 1, all_ones, *map(isqrt, extreme_products(p)), *filter(None, near_the_ends))]


class FieldTest(ImageTest):
    def check(self, operation, operands_for):
        def check_job(job: Job):
            if job.curve.form == "binary":
                self.assert_right(job, RANDOM)
                return
            p = job.curve.p
            cases = [dict(zip("ab", operands, strict=False)) for operands in operands_for(p)]
            self.assert_right(job, RANDOM + cases)
            self.assert_rejected(job, [{name: p} for name in cases[0]])

        self.for_each(operation, check_job)

    def test_add(self):
        self.check("field-add", sums)

    def test_sub(self):
        self.check("field-sub", differences)

    def test_mul(self):
        self.check("field-mul", products)

    def test_sqr(self):
        self.check("field-sqr", squares)

    def test_inv(self):
        self.check("field-inv", lambda p: [(1,), (p - 1,), (1 << (p.bit_length() - 1),)])
