"""The checks on a user's curve. They show that it is a group of the stated order, not that it is a safe one."""

import random
from math import isqrt

from firmware.gen.curves import Curve, CurveError

FEWEST_BITS, MOST_BITS = 128, 384
PARAMETERS = ("p", "a", "b", "gx", "gy", "n", "h")

_Point = tuple[int, int] | None


def _is_prime(number: int) -> bool:
    """By Miller and Rabin, with bases that the number's author cannot know."""
    if number < 5 or number % 2 == 0:
        return number in (2, 3)
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    for _ in range(40):
        power = pow(random.randrange(2, number - 1), (number - 1) >> twos, number)
        if power != 1 and all(pow(power, 1 << i, number) != number - 1 for i in range(twos)):
            return False
    return True


def _add(curve: Curve, first: _Point, second: _Point) -> _Point:
    if first is None or second is None:
        return first or second
    (x1, y1), (x2, y2), p = first, second, curve.p
    if x1 == x2 and (y1 + y2) % p == 0:
        return None
    rise, run = (3 * x1 * x1 + curve["a"], 2 * y1) if x1 == x2 else (y2 - y1, x2 - x1)
    slope = rise * pow(run, -1, p)
    x3 = (slope * slope - x1 - x2) % p
    return x3, (slope * (x1 - x3) - y1) % p


def multiply(curve: Curve, k: int, point: _Point) -> _Point:
    total = None
    for bit in f"{k:b}":
        total = _add(curve, total, total)
        if bit == "1":
            total = _add(curve, total, point)
    return total


def check_domain(curve: Curve) -> None:
    def require(condition: bool, complaint: str) -> None:
        if not condition:
            raise CurveError(f"{curve.path}: {complaint}")

    require(curve.form == "weierstrass", f'"form" is "{curve.form}"; expected "weierstrass", for y^2 = x^3 + ax + b')
    p, a, b, x, y, n, h = (curve[key] for key in PARAMETERS)
    bits = p.bit_length()
    require(FEWEST_BITS <= bits <= MOST_BITS, f'"p" has {bits} bits; expected {FEWEST_BITS} to {MOST_BITS}')
    require(_is_prime(p), f'"p" is {p:#x}, which is not prime')
    for key in ("a", "b", "gx", "gy"):
        require(0 <= curve[key] < p, f'"{key}" is {curve[key]:#x}; expected its residue, {curve[key] % p:#x}')
    require((4 * a**3 + 27 * b**2) % p != 0, '"a" and "b" make the curve singular: 4a^3 + 27b^2 is 0')
    require((x**3 + a * x + b - y * y) % p == 0, 'the generator ("gx", "gy") is not on the curve')
    require(4 * isqrt(p) + 4 < n < 2 * p, f'"n" is {n:#x}; expected an order above 4 sqrt(p) and below 2p')
    require(_is_prime(n), f'"n" is {n:#x}, which is not prime')
    require(multiply(curve, n, (x, y)) is None, '"n" is not the order of the generator')
    cofactor = (p + 1 + isqrt(4 * p)) // n  # the only multiple of n within Hasse's bound
    require(h == cofactor, f'"h" is {h:#x}; the cofactor of this curve is {cofactor:#x}')
