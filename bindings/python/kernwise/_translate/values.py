"""What an expression can be, besides a Python constant or a tuple."""

from __future__ import annotations

import math
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from kernwise._translate.source import Untranslatable


class Kind(IntEnum):
    """A mix of two is of the later one."""

    BOOL = 0
    INT = 1
    REAL = 2


C_TYPES = {Kind.BOOL: "bool", Kind.INT: "int64_t", Kind.REAL: "real"}


@dataclass(frozen=True)
class Number:
    """A value that only a cell knows. Its text needs no more parentheses."""

    text: str
    kind: Kind


@dataclass(frozen=True)
class Pointer:
    """A field, or with no axes a flat array."""

    name: str  # in Python
    text: str
    role: str
    c_type: str
    kind: Kind
    axes: int
    shape: tuple[int, ...]  # of a field's components, or of a flat array with several axes

    def declaration(self) -> str:
        mark = "IN" if self.role == "table" else self.role.upper()
        return f"KW_{mark} {self.c_type} *{self.text}"


@dataclass(frozen=True)
class Scratch:
    """A list or an array of the cell's own. Its kind is that of the variable `name`."""

    name: str
    length: int | Number


@dataclass(frozen=True)
class Filled:
    """What np.zeros gives, until it has a name."""

    length: int | Number
    value: float


@dataclass(frozen=True)
class Result:
    """A reduced result."""

    text: str
    role: str
    kind: Kind


@dataclass(frozen=True)
class Record:
    """The call of a helper that returns a tuple, as a C struct."""

    text: str
    c_type: str
    kinds: tuple[Kind, ...]


def is_constant(value: Any) -> bool:
    if isinstance(value, tuple):
        return all(map(is_constant, value))
    return not isinstance(value, (Number, Pointer, Scratch, Filled, Result, Record))


def describe(value: Any) -> str:
    if isinstance(value, Pointer):
        return f"the field '{value.name}' as a whole: index it, as in {value.name}[0, 0]"
    if isinstance(value, Result):
        return "a reduced result, which takes only `total += x` or `top = max(top, x)`"
    if isinstance(value, Record):
        return "the tuple that a helper returns: unpack it first, as in `a, b = helper()`"
    if isinstance(value, (tuple, Scratch, Filled)):
        return "a sequence: work on its items one by one"
    return "a number" if isinstance(value, Number) else f"a value of type {type(value).__name__}"


def number(value: Any) -> Number:
    if isinstance(value, Number):
        return value
    if isinstance(value, bool):
        return Number("true" if value else "false", Kind.BOOL)
    if isinstance(value, int):
        if abs(value) >= 2**63:
            raise Untranslatable(f"{value} does not fit in an integer of 64 bits")
        return Number(f"({value})" if value < 0 else str(int(value)), Kind.INT)
    if not isinstance(value, float):
        raise Untranslatable(f"a number is needed here, not {describe(value)}")
    size = repr(abs(value)) if math.isfinite(value) else "NAN" if math.isnan(value) else "INFINITY"
    return Number(f"(-{size})" if math.copysign(1, value) < 0 else size, Kind.REAL)


def cast(value: Any, kind: Kind) -> str:
    """Its text in the C type of that kind. An integer's own text may have fewer than 64 bits."""
    if kind == Kind.REAL and isinstance(value, int):
        value = float(value)
    given = number(value)
    if kind == given.kind != Kind.INT:
        return given.text
    return f"({given.text} != 0)" if kind == Kind.BOOL else f"(({C_TYPES[kind]}){given.text})"


def widest(*values: Any) -> Kind:
    return max(number(value).kind for value in values)


def integer(value: Any, what: str) -> str:
    if number(value).kind == Kind.REAL:
        raise Untranslatable(f"{what} must be an integer, and this may be a float: use int()")
    return number(value).text
