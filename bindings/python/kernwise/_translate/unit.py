"""The whole text of a kernel: its signature, its helpers and its tables."""

from __future__ import annotations

import hashlib
import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from kernwise._library import ORIGINS
from kernwise._translate import source as outside
from kernwise._translate.expressions import CELL
from kernwise._translate.functions import SAME
from kernwise._translate.source import Source, Untranslatable
from kernwise._translate.statements import Body
from kernwise._translate.values import (
    C_TYPES,
    Kind,
    Number,
    Pointer,
    Record,
    Result,
    cast,
    describe,
    is_constant,
    widest,
)

SUPPORT = Path(__file__).with_name("support.kw").read_text(encoding="utf-8")
TAKEN = re.compile(
    r"(py[\d_].*|kw_.*|KW_.*|M_.*|(FLT|DBL|U?INT)_.*|_[A-Z_].*|u?int\d+_t|size_t|ptrdiff_t|NAN|INFINITY"
    r"|auto|bool|case|char|const|default|do|double|enum|extern|false|float|goto|inline|int|long"
    r"|real|register|restrict|short|signed|sizeof|static|struct|switch|true|typedef|union|unsigned"
    r"|void|volatile|abs|min|max|fmin|fmax|pow|rint|round|floor|ceil|trunc|tgamma|isnan|isinf"
    rf"|isfinite|{'|'.join(SAME.split())})(_p)*"
)


def spell(name: str) -> str:
    """A Python name as the text has it. Messages show that, so it changes only if it must."""
    return f"py0_own_{name}" if TAKEN.fullmatch(name) else name


@dataclass(frozen=True)
class Argument:
    """All that the text depends on. For a scalar or a result, no dtype is `real`."""

    name: str
    role: str
    dtype: np.dtype[Any] | None
    axes: int = 0
    shape: tuple[int, ...] = ()


class Unit:
    def __init__(self, axes: int, is_column: bool) -> None:
        self.axes, self.is_column = axes, is_column
        self.lines: list[tuple[str, str]] = []
        self.checks: list[Callable[[], bool]] = []
        self.watched: set[object] = set()
        self.tables: dict[str, str] = {}
        self.helpers: dict[object, tuple[str, Body]] = {}
        self.callers: list[object] = []

    def watch(self, read: Callable[[], Any]) -> Any:
        try:
            value, is_current = outside.watch(read)
        except ValueError:
            raise Untranslatable("that name has no value yet") from None
        # An unrolled loop reads one name many times.
        key = read.__code__, *(id(cell.cell_contents) for cell in read.__closure__ or ())
        if is_current and key not in self.watched:
            self.checks.append(is_current)
            self.watched.add(key)
        return value

    def table(self, values: tuple[Any, ...]) -> tuple[str, Kind]:
        kind = max(widest(*values), Kind.INT)
        items = ", ".join(cast(value, kind) for value in values)
        if items not in self.tables:
            name = self.tables[items] = f"py{len(self.tables)}_table"
            self.lines.append(
                (f"KW_TABLE {C_TYPES[kind]} {name}[{len(values)}] = {{{items}}};", "")
            )
        return self.tables[items], kind

    def define(self, head: str, body: Body, lines: list[tuple[str, str]]) -> None:
        place = body.source.place(body.source.tree)
        self.lines += [(head, place), ("{", place), *lines, ("}", place), ("", place)]

    def pass_value(self, value: Any, texts: list[str], declarations: list[str]) -> Any:
        """What the helper sees of a value. Constants are compiled in, but for floats."""
        name = f"py{len(texts)}_given"
        if isinstance(value, tuple) and not is_constant(value):
            return tuple(self.pass_value(item, texts, declarations) for item in value)
        if isinstance(value, Pointer):
            texts.append(value.text)
            declarations.append(replace(value, text=name).declaration())
            return replace(value, text=name)
        if isinstance(value, (Number, float)):
            kind = widest(value)
            texts.append(cast(value, kind))
            declarations.append(f"{C_TYPES[kind]} {name}")
            return Number(name, kind)
        if not is_constant(value):
            raise Untranslatable(f"a helper cannot take {describe(value)}")
        return value

    def call(self, function: Any, ordered: list[Any], named: dict[str, Any]) -> Any:
        try:
            bound = inspect.signature(function, follow_wrapped=False).bind(*ordered, **named)
        except TypeError as error:
            raise Untranslatable(f"{function.__name__}(): {error}") from None
        bound.apply_defaults()
        texts, declarations = [CELL], [f"kw_cell {CELL}"]
        parameters = {
            name: self.pass_value(outside.frozen(value), texts, declarations)
            for name, value in bound.arguments.items()
        }
        key = function, repr(parameters)
        if key not in self.helpers:
            self.helpers[key] = self.add_helper(function, parameters, declarations)
        name, body = self.helpers[key]
        text = f"{name}({', '.join(texts)})"
        if body.writes and body.returns is not None:
            raise Untranslatable("a helper may write to fields, or return values, but not both")
        if body.returns is None:
            return Record(text, "void", ())
        if isinstance(body.returns, tuple):
            return Record(text, f"{name}_result", body.returns)
        return Number(text, body.returns)

    def add_helper(
        self, function: Any, parameters: dict[str, Any], declarations: list[str]
    ) -> tuple[str, Body]:
        if function in self.callers:
            raise Untranslatable(f"{function.__name__}() calls itself, which a kernel cannot")
        source = Source(function)
        self.callers.append(function)
        name = f"py{len(self.helpers)}_{len(self.callers)}_{source.tree.name}"
        body = Body(source, self, f"{name}_result")
        lines = body.translate(parameters)
        self.callers.pop()
        result = C_TYPES[body.returns] if isinstance(body.returns, Kind) else "void"
        if isinstance(body.returns, tuple):
            result = f"{name}_result"
            members = " ".join(f"{C_TYPES[kind]} m{n};" for n, kind in enumerate(body.returns))
            self.lines.append((f"typedef struct {{ {members} }} {result};", ""))
        self.define(f"KW_FUNC {result} {name}({', '.join(declarations)})", body, lines)
        return name, body


def _take(argument: Argument, real: np.dtype[Any]) -> tuple[Any, str]:
    """What the function sees of an argument, and its declaration."""
    text, dtype = spell(argument.name), argument.dtype
    kind = Kind.REAL if dtype is None or dtype.kind == "f" else Kind.INT
    if argument.role == "scalar":
        return Number(text, kind), f"{C_TYPES[kind]} {text}"
    if argument.role in ("sum", "min", "max"):
        mark = f"KW_{argument.role.upper()} {C_TYPES[kind]} *{text}"
        return Result(f"*{text}", argument.role, kind), mark
    assert dtype is not None
    if dtype == np.uint64:
        raise Untranslatable(
            f"'{argument.name}' is uint64, but integers here are signed: use int64"
        )
    floats = {2: "kw_stored", 4: "float", 8: "double"}
    c_type = (
        f"{dtype}_t" if kind == Kind.INT else "real" if dtype == real else floats[dtype.itemsize]
    )
    is_line = not argument.axes and len(argument.shape) < 2
    shape = () if is_line else argument.shape[argument.axes :]
    pointer = Pointer(argument.name, text, argument.role, c_type, kind, argument.axes, shape)
    return pointer, pointer.declaration()


def translate(
    source: Source,
    arguments: tuple[Argument, ...],
    axes: int,
    column: int | None,
    precision: np.dtype[Any] | None,
) -> tuple[str, str, np.dtype[Any], list[Callable[[], bool]]]:
    """Returns the text's name, the text, the type of `real`, and the checks of its constants."""
    floats = [a for a in arguments if a.dtype is not None and a.dtype.kind == "f"]
    # A table of float64, as NumPy makes by default, does not slow down fields of float32.
    sizes = [a.dtype.itemsize for a in [a for a in floats if a.axes] or floats if a.dtype]
    real = precision or np.dtype(f"f{max(4, *sizes) if sizes else 8}")
    unit = Unit(axes, column is not None)
    body = Body(source, unit, None)
    with body.at(source.tree):
        if column is not None and not -axes <= column < axes:
            raise Untranslatable(f"there is no axis {column} in a grid of {axes}")
        taken = [_take(argument, real) for argument in arguments]
    lines = body.translate({a.name: value for a, (value, _) in zip(arguments, taken)})
    mark = "" if column is None else f" KW_COLUMN_{'XYZ'[axes - 1 - column % axes]}"
    declarations = ", ".join([f"kw_cell {CELL}", *(declaration for _, declaration in taken)])
    unit.define(f"KW_CELL{mark} void {spell(source.name)}({declarations})", body, lines)
    if any(re.search(r"\bpy0_\w+\(", text) for text, _ in unit.lines):
        unit.lines[:0] = [(line, "") for line in SUPPORT.splitlines()]
    text = "\n".join(text for text, _ in unit.lines)
    name = f"python-{hashlib.sha256(text.encode()).hexdigest()[:12]}.kw"
    ORIGINS[name] = [place or source.place(source.tree) for _, place in unit.lines]
    return name, text, real, unit.checks
