"""Long multiplication, Montgomery's arithmetic and RSA in every image: the longest carries, and what must be refused.

Exponents are short, but for one full-length case of each operation.
"""

import random

from tests.firmware.images import ImageTest, Job

SHORT_KEY = {"dp": 0x2B, "dq": 0x35}


def ones(bits: int) -> int:
    return (1 << bits) - 1


def odd(bits: int) -> int:
    return random.Random(bits).getrandbits(bits) | 1 << (bits - 1) | 1


def moduli(bits: int) -> tuple[int, ...]:
    """With the first, a sum often has a bit above the top byte. With the second, it can be n or more without one."""
    return ones(bits), ones(bits - 1) + 2, odd(bits - 13), 3


class IntegerTest(ImageTest):
    def test_int_mul(self):
        def check(job: Job):
            full = ones(job.workload["bits"])
            pairs = ((0, full), (1, full), (full, full), (full - 1, full), (full // 0x101, full))
            self.assert_right(job, [{}, {}, *({"a": a, "b": b} for a, b in pairs)])

        self.for_each("int-mul", check)

    def test_mod_mul(self):
        def check(job: Job):
            bits = job.workload["bits"]
            n = odd(bits)
            highest = [{"modulus": m, "a": m - 1, "b": m - 1} for m in moduli(bits)]
            drawn = [{"modulus": m} for m in (n, *moduli(bits))]
            multiple_of_n = {"modulus": ones(bits), "a": 3, "b": ones(bits) // 3}
            self.assert_right(job, [*highest, *drawn, multiple_of_n, {"a": 0}])
            self.assert_rejected(job, [{"modulus": n - 1}, {"modulus": n, "a": n}, {"modulus": n, "b": n}])

        self.for_each("mod-mul", check)

    def test_modexp(self):
        def check(job: Job):
            bits = job.workload["bits"]
            n = odd(bits)
            exponents = [{"exponent": exponent} for exponent in (0, 1, 2, 0x80, 0x100, 0x1FF)]
            extremes = [{"modulus": m, "base": m - 2, "exponent": 0x15} for m in moduli(bits)]
            self.assert_right(job, [*exponents, *extremes, {"modulus": 1, "exponent": 0}, {"base": 0, "exponent": 0}])
            self.assert_rejected(job, [{"modulus": n - 1}, {"modulus": n, "base": n}])

        self.for_each("modexp", check, probe={"exponent": 3})

    def test_rsa_public(self):
        def check(job: Job):
            n = ones(job.workload["bits"])
            self.assert_right(job, [{}, {"n": n, "m": n - 2}])
            self.assert_rejected(job, [{"n": n - 1}, {"n": n, "m": n}])

        self.for_each("rsa-public", check, probe={"n": 2, "m": 1})

    def test_rsa_private(self):
        def check(job: Job):
            large, small = ones(job.workload["bits"] // 2), odd(job.workload["bits"] // 2 - 20)
            keys = [{**SHORT_KEY, "p": p, "q": q, "qinv": p - 2} for p, q in ((large, small), (small, large))]
            self.assert_right(job, [*keys, {**keys[0], "c": large * small - 1}])
            self.assert_rejected(job, [{**keys[0], "c": large * small}, {"p": large - 1}, {**keys[0], "q": small - 1}])

        self.for_each("rsa-private", check, probe={"p": 2, "q": 3})

    def test_full_length_exponents(self):
        self.assert_right(Job("atmega128", {"operation": "rsa-private", "bits": 1024}, False), [{}])
        self.assert_right(Job("cc1010-exc", {"operation": "modexp", "bits": 512}, False), [{}])
