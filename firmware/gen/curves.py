"""Curve files."""

import json
import re
from collections import Counter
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
    aliases: tuple[str, ...] = ()

    def __getitem__(self, key: str) -> int:
        if key not in self.numbers:
            raise CurveError(f'{self.path}: "{key}" is missing or no number; expected a string such as "0x1f"')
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
    """JSON integers, and strings of 0x and hexadecimal digits, which spaces, colons or underscores may group."""
    numbers: dict[str, int] = {}
    for key, value in entries.items():
        if isinstance(value, dict):
            numbers |= _numbers(path, value, f"{prefix}{key}.")
        elif type(value) is int:
            numbers[prefix + key] = value
        elif key not in ("name", "source") and isinstance(value, str) and re.match(r"\s*-?0[xX]", value):
            try:
                numbers[prefix + key] = int(re.sub(r"[\s:_]", "", value), 16)
            except ValueError:
                raise CurveError(f'{path}: "{prefix}{key}" is "{value}"; expected 0x and hex digits') from None
    return numbers


def _without_repeats(members: list[tuple[str, object]]) -> dict[str, object]:
    for key, count in Counter(key for key, _ in members).items():
        if count > 1:
            raise ValueError(f'"{key}" is given {count} times')
    return dict(members)


def load_curve(path: Path) -> Curve:
    try:
        entries = json.loads(path.read_bytes(), object_pairs_hook=_without_repeats)
    except OSError as error:
        raise CurveError(f"{path}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise CurveError(f"{path}: {error}") from None
    if not isinstance(entries, dict):
        raise CurveError(f"{path}: expected a JSON object")
    for key in ("name", "form"):
        # Both end up in file names and build rules.
        value = entries.get(key)
        if key == "form" and isinstance(value, str):
            value = entries[key] = value.strip().lower()
        if not (isinstance(value, str) and value.isascii() and value.replace("-", "").replace("_", "").isalnum()):
            found = json.dumps(value, ensure_ascii=False) if key in entries else "missing"
            raise CurveError(f'{path}: "{key}" is {found}; expected ASCII letters, digits, "-" and "_"')
    if entries.get("version", 1) not in (1, "1"):
        raise CurveError(f'{path}: "version" is {json.dumps(entries["version"])}; expected 1')
    aliases = entries.get("aliases", [])
    if not (isinstance(aliases, list) and all(isinstance(alias, str) for alias in aliases)):
        raise CurveError(f'{path}: "aliases" is {json.dumps(aliases)}; expected a list of names')
    return Curve(entries["name"], entries["form"], path, _numbers(path, entries), tuple(aliases))


def load_curves(paths: Iterable[Path]) -> Curves:
    curves: dict[str, Curve] = {}
    for curve in map(load_curve, paths):
        if curves.setdefault(curve.name, curve) is not curve:
            raise CurveError(f'{curve.path}: the name "{curve.name}" is taken by {curves[curve.name].path}')
    return curves
