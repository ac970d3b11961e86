"""Python's operators, with Python's meaning."""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable
from typing import Any

from kernwise._translate.source import Untranslatable, frozen
from kernwise._translate.values import Kind, Number, cast, is_constant, number, widest

# For each: Python's function, and the C for integers and for floats.
BINARY: dict[type, tuple[Callable[[Any, Any], Any], str | None, str | None]] = {
    ast.Add: (operator.add, "({} + {})", "({} + {})"),
    ast.Sub: (operator.sub, "({} - {})", "({} - {})"),
    ast.Mult: (operator.mul, "({} * {})", "({} * {})"),
    ast.Div: (operator.truediv, None, "({} / {})"),
    ast.FloorDiv: (operator.floordiv, "py0_floor_divide({}, {})", "py0_real_floor_divide({}, {})"),
    ast.Mod: (operator.mod, "py0_remainder({}, {})", "py0_real_remainder({}, {})"),
    ast.Pow: (operator.pow, "py0_power({}, {})", "pow({}, {})"),
    ast.LShift: (operator.lshift, "py0_shift_left({}, {})", None),
    ast.RShift: (operator.rshift, "py0_shift_right({}, {})", None),
    ast.BitAnd: (operator.and_, "({} & {})", None),
    ast.BitOr: (operator.or_, "({} | {})", None),
    ast.BitXor: (operator.xor, "({} ^ {})", None),
}

COMPARISONS: dict[type, tuple[Callable[[Any, Any], Any], str | None]] = {
    ast.Eq: (operator.eq, "=="),
    ast.NotEq: (operator.ne, "!="),
    ast.Lt: (operator.lt, "<"),
    ast.LtE: (operator.le, "<="),
    ast.Gt: (operator.gt, ">"),
    ast.GtE: (operator.ge, ">="),
    ast.Is: (operator.is_, None),
    ast.IsNot: (operator.is_not, None),
}


def fold(function: Callable[..., Any], *constants: Any) -> Any:
    """Python works out what it can before the launch."""
    try:
        return frozen(function(*constants))
    except (ArithmeticError, LookupError, TypeError, ValueError) as error:
        raise Untranslatable(f"{type(error).__name__}: {error}") from None


def binary(kind: type, a: Any, b: Any) -> Any:
    if kind not in BINARY:
        raise Untranslatable("that operator cannot be translated")
    function, for_integers, for_floats = BINARY[kind]
    if not isinstance(a, tuple) and not isinstance(b, tuple) and is_constant((a, b)):
        return fold(function, a, b)
    common = widest(a, b)
    if common == Kind.BOOL and kind in (ast.BitAnd, ast.BitOr, ast.BitXor):
        return Number(str(for_integers).format(number(a).text, number(b).text), Kind.BOOL)
    is_negative_power = kind is ast.Pow and is_constant(b) and b < 0
    if common != Kind.REAL and for_integers and not is_negative_power:
        return Number(for_integers.format(cast(a, Kind.INT), number(b).text), Kind.INT)
    if not for_floats:
        raise Untranslatable("that operator needs integers, and this may be a float")
    if kind is ast.Pow and is_constant(b) and b in (2, 3, 4):
        return Number(f"py0_small_power({cast(a, Kind.REAL)}, {int(b)})", Kind.REAL)
    return Number(for_floats.format(cast(a, Kind.REAL), cast(b, Kind.REAL)), Kind.REAL)


def unary(kind: Any, value: Any) -> Any:
    if is_constant(value):
        functions: dict[type, Any] = {
            ast.Not: operator.not_,
            ast.USub: operator.neg,
            ast.UAdd: operator.pos,
        }
        return fold(functions.get(kind, operator.invert), value)
    given = number(value)
    # NumPy's truth values are inverted, where Python's would become -1 and -2.
    if kind is ast.Not or (kind is ast.Invert and given.kind == Kind.BOOL):
        return Number(f"(!{cast(given, Kind.BOOL)})", Kind.BOOL)
    if kind is ast.Invert and given.kind == Kind.REAL:
        raise Untranslatable("~ needs an integer, and this may be a float")
    sign, result = {ast.USub: "-", ast.UAdd: "+"}.get(kind, "~"), max(given.kind, Kind.INT)
    return Number(f"({sign}{cast(given, result)})", result)


def compare(kind: type, a: Any, b: Any) -> Any:
    if kind in (ast.In, ast.NotIn):
        if not isinstance(b, tuple):
            raise Untranslatable("`in` needs a tuple")
        found: Any = False
        for item in b:
            found = either(found, compare(ast.Eq, a, item))
        return found if kind is ast.In else unary(ast.Not, found)
    function, sign = COMPARISONS[kind]
    if is_constant((a, b)) or (sign is None and None in (a, b)):
        return fold(function, a, b)
    if sign is None:
        raise Untranslatable("`is` cannot compare numbers: use ==")
    texts = [cast(x, Kind.REAL) if widest(a, b) == Kind.REAL else number(x).text for x in (a, b)]
    return Number(f"({texts[0]} {sign} {texts[1]})", Kind.BOOL)


def select(condition: Any, a: Any, b: Any) -> Any:
    if is_constant(condition):
        return a if condition else b
    if isinstance(a, tuple) and isinstance(b, tuple) and len(a) == len(b):
        return tuple(select(condition, x, y) for x, y in zip(a, b))
    kind = widest(a, b)
    return Number(f"({cast(condition, Kind.BOOL)} ? {cast(a, kind)} : {cast(b, kind)})", kind)


def _logical(a: Any, sign: str, b: Any) -> Number | None:
    if is_constant(a) or widest(a, b) != Kind.BOOL:
        return None
    return Number(f"({number(a).text} {sign} {number(b).text})", Kind.BOOL)


def both(a: Any, b: Any) -> Any:
    """`a and b` is one of its operands, not only a truth value."""
    return _logical(a, "&&", b) or select(a, b, a)


def either(a: Any, b: Any) -> Any:
    return _logical(a, "||", b) or select(a, a, b)
