"""Curve files."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

SECG_PRIME_CURVES = ("secp160r1", "secp192r1", "secp224r1", "secp256r1")


class CurveError(Exception):
    """A curve file that cannot be used. The message names the file and the key."""


@dataclass(frozen=True)
class Curve:
    """Domain parameters. `curve["b"]` is any number of the file; a nested one is `curve["basis.a1"]`."""

    name: str
    form: str
    path: Path
    numbers: Mapping[str, int] = field(compare=False)

    def __getitem__(self, key: str) -> int:
        if key not in self.numbers:
            raise CurveError(f'{self.path}: "{key}" is missing; a {self.form} curve needs it, as a string like "0x1f"')
        return self.numbers[key]

    @property
    def p(self) -> int:
        return self["p"]

    @property
    def n(self) -> int:
        return self["n"]

    @property
    def element_bytes(self) -> int:
        """The size of an element of a prime field: a multiple of 32 bits on every processor."""
        return 4 * -(-self.p.bit_length() // 32)


Curves = Mapping[str, Curve]


def _numbers(path: Path, entries: Mapping[str, object], prefix: str = "") -> dict[str, int]:
    numbers: dict[str, int] = {}
    for key, value in entries.items():
        if isinstance(value, dict):
            numbers |= _numbers(path, value, f"{prefix}{key}.")
        elif key not in ("name", "source") and isinstance(value, str) and value.startswith(("0x", "-0x")):
            try:
                numbers[prefix + key] = int(value, 16)
            except ValueError:
                raise CurveError(f'{path}: "{prefix}{key}" is "{value}"; expected 0x and hex digits') from None
    return numbers


def load_curve(path: Path) -> Curve:
    try:
        entries = json.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise CurveError(f"{path}: {error}") from None
    if not isinstance(entries, dict):
        raise CurveError(f"{path}: expected a JSON object")
    for key in ("name", "form"):
        # Both end up in file names and build rules.
        value = entries.get(key)
        if not (isinstance(value, str) and value.isascii() and value.replace("-", "").replace("_", "").isalnum()):
            raise CurveError(f'{path}: "{key}" is {json.dumps(value)}; expected letters, digits, "-" and "_"')
    return Curve(entries["name"], entries["form"], path, _numbers(path, entries))


def load_curves(paths: Iterable[Path]) -> Curves:
    curves: dict[str, Curve] = {}
    for curve in map(load_curve, paths):
        if curves.setdefault(curve.name, curve) is not curve:
            raise CurveError(f'{curve.path}: the name "{curve.name}" is taken by {curves[curve.name].path}')
    return curves
