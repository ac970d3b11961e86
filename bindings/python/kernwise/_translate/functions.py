"""The functions of Python, `math` and NumPy that a cell may call."""

from __future__ import annotations

import ast
import math
from collections.abc import Callable
from functools import partial, reduce
from typing import Any

import numpy as np

from kernwise._translate.operators import binary, select
from kernwise._translate.source import Untranslatable
from kernwise._translate.values import (
    Filled,
    Kind,
    Number,
    Pointer,
    Scratch,
    cast,
    describe,
    number,
    widest,
)

LENGTH = Number("KW_LENGTH", Kind.INT)

# The name in `math` or in NumPy, where it is not C's.
RENAMED = {
    **{f"arc{name}": f"a{name}" for name in ("sin", "cos", "tan", "tan2", "sinh", "cosh", "tanh")},
    "gamma": "tgamma",
}
SAME = (
    "acos acosh asin asinh atan atanh atan2 cbrt copysign cos cosh erf erfc exp exp2 expm1 fabs "
    "fma fmod hypot lgamma log log10 log1p log2 sin sinh sqrt tan tanh"
)


def _maths(name: str, *values: Any, kind: Kind = Kind.REAL) -> Number:
    count = (
        3 if name == "fma" else 2 if name in ("atan2", "copysign", "fmod", "hypot", "pow") else 1
    )
    if name == "log" and len(values) == 2:
        return number(binary(ast.Div, *(_maths("log", value) for value in values)))
    if len(values) != count:
        raise Untranslatable(f"{name} takes {count} argument{'s' * (count > 1)} here")
    return Number(f"{name}({', '.join(cast(value, Kind.REAL) for value in values)})", kind)


def _to_whole(name: str, kind: Kind, value: Any) -> Number:
    """Python's roundings give an integer, and NumPy's a float."""
    if widest(value) != Kind.REAL:
        return Number(cast(value, Kind.INT), Kind.INT)
    return Number(cast(_maths(name, value), kind), kind)


def _items(values: Any) -> tuple[Any, ...]:
    if not isinstance(values, (tuple, range)):
        raise Untranslatable(f"a tuple is needed here, not {describe(values)}")
    return tuple(values)


def _pair(name: str, for_floats: str, a: Any, b: Any) -> Number:
    kind = max(widest(a, b), Kind.INT)
    chosen = for_floats if kind == Kind.REAL else name
    return Number(f"{chosen}({cast(a, kind)}, {cast(b, kind)})", kind)


def _extreme(name: str, *values: Any) -> Any:
    return reduce(partial(_pair, name, name), _items(values[0]) if len(values) == 1 else values)


def _absolute(value: Any) -> Number:
    if widest(value) == Kind.REAL:
        return _maths("fabs", value)
    return Number(f"abs({cast(value, Kind.INT)})", Kind.INT)


def _sign(value: Any) -> Number:
    kind = max(widest(value), Kind.INT)
    return Number(cast(_maths("py0_sign", value), kind), kind)


def _convert(kind: Kind, value: Any) -> Number:
    return Number(cast(value, kind), kind)


def _narrow(c_type: str, kind: Kind, value: Any) -> Number:
    return Number(cast(Number(f"(({c_type}){cast(value, kind)})", Kind.BOOL), kind), kind)


def _length(value: Any) -> Any:
    if isinstance(value, Pointer) and not value.axes:
        return value.shape[0] if value.shape else Number(f"kw_length({value.text})", Kind.INT)
    return value.length if isinstance(value, Scratch) else len(_items(value))


def _filled(value: float, length: Any, dtype: Any = float) -> Filled:
    if length != LENGTH and not (isinstance(length, int) and length > 0):
        raise Untranslatable("an array of a cell's own needs a constant length, or kw.length()")
    return Filled(length, value if np.dtype(dtype).kind == "f" else int(value))


_minimum = partial(_pair, "min", "py0_minimum")
_maximum = partial(_pair, "max", "py0_maximum")

FUNCTIONS: dict[Any, Callable[..., Any]] = {
    **{
        getattr(module, name): partial(_maths, RENAMED.get(name, name))
        for module in (math, np)
        for name in (*SAME.split(), *RENAMED)
        if hasattr(module, name)
    },
    **{
        getattr(module, name): partial(_maths, name, kind=Kind.BOOL)
        for module in (math, np)
        for name in ("isnan", "isinf", "isfinite")
    },
    **{
        getattr(module, name): partial(_to_whole, name, kind)
        for module, kind in ((math, Kind.INT), (np, Kind.REAL))
        for name in ("floor", "ceil", "trunc")
    },
    **{
        getattr(np, name): partial(_narrow, f"{name}_t", Kind.INT)
        for name in ("int8", "int16", "int32", "int64", "uint8", "uint16", "uint32")
    },
    **dict.fromkeys((pow, np.power), lambda a, b: binary(ast.Pow, a, b)),
    **dict.fromkeys((abs, np.abs), _absolute),
    **dict.fromkeys((np.rint, np.round), partial(_to_whole, "rint", Kind.REAL)),
    round: partial(_to_whole, "rint", Kind.INT),
    math.pow: partial(_maths, "pow"),
    np.float32: partial(_narrow, "float", Kind.REAL),
    float: partial(_convert, Kind.REAL),
    int: partial(_convert, Kind.INT),
    bool: partial(_convert, Kind.BOOL),
    min: partial(_extreme, "min"),
    max: partial(_extreme, "max"),
    np.minimum: _minimum,
    np.maximum: _maximum,
    np.clip: lambda value, low, high: _minimum(_maximum(value, low), high),
    np.sign: _sign,
    np.square: lambda value: binary(ast.Pow, value, 2),
    np.where: select,
    divmod: lambda a, b: (binary(ast.FloorDiv, a, b), binary(ast.Mod, a, b)),
    sum: lambda values, start=0: reduce(partial(binary, ast.Add), _items(values), start),
    len: _length,
    tuple: _items,
    list: _items,
    reversed: lambda values: _items(values)[::-1],
    zip: lambda *values: tuple(zip(*map(_items, values))),
    enumerate: lambda values, start=0: tuple(enumerate(_items(values), start)),
    np.zeros: partial(_filled, 0.0),
    np.empty: partial(_filled, 0.0),
    np.ones: partial(_filled, 1.0),
}

# These are not left to Python, even where their arguments are constants.
NEVER_FOLDED = (np.zeros, np.empty, np.ones, np.where, reversed, zip, enumerate, list)
