"""Expressions: names, operators, indexing and calls."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import reduce
from typing import Any, Protocol

from kernwise import _marks
from kernwise._translate import operators
from kernwise._translate.functions import FUNCTIONS, LENGTH, NEVER_FOLDED
from kernwise._translate.source import Source, Untranslatable, frozen
from kernwise._translate.values import (
    Kind,
    Number,
    Pointer,
    Scratch,
    cast,
    describe,
    integer,
    is_constant,
    number,
)

CELL = "py0"


class Surroundings(Protocol):
    """What all functions of one kernel share."""

    axes: int
    is_column: bool

    def watch(self, read: Callable[[], Any]) -> Any: ...

    def table(self, values: tuple[Any, ...]) -> tuple[str, Kind]: ...

    def call(self, function: Any, ordered: list[Any], named: dict[str, Any]) -> Any: ...


def variable_text(name: str) -> str:
    return f"py_{name}"


class Expressions:
    def __init__(self, source: Source, unit: Surroundings) -> None:
        self.source, self.unit = source, unit
        self.known: dict[str, Any] = {}  # the names that stand for a value, and for no C variable
        self.kinds: dict[str, Kind] = {}  # of the C variables
        self.assigned: set[str] = set()  # those of them that have been given a value so far
        self.locals = set(source.function.__code__.co_varnames)
        self.locals |= set(source.function.__code__.co_cellvars)

    @contextmanager
    def at(self, node: ast.AST) -> Iterator[None]:
        try:
            yield
        except Untranslatable as error:
            raise self.source.error(node, str(error)) from None

    def visit(self, node: ast.AST) -> Any:
        with self.at(node):
            method = getattr(self, f"on_{type(node).__name__}", None)
            if method is None:
                raise Untranslatable(f"Python's `{type(node).__name__}` cannot be translated")
            return method(node)

    def on_Constant(self, node: ast.Constant) -> Any:
        return node.value

    def on_Name(self, node: ast.Name) -> Any:
        if node.id in self.known:
            return self.known[node.id]
        if node.id in self.assigned:
            return Number(variable_text(node.id), self.kinds[node.id])
        if node.id in self.locals:
            raise Untranslatable(f"'{node.id}' has no value here: give it one before this line")
        return self.unit.watch(self.source.reader(node.id))

    def on_Attribute(self, node: ast.Attribute) -> Any:
        owner = self.visit(node.value)
        if not is_constant(owner) or not hasattr(owner, node.attr):
            raise Untranslatable(f"there is no attribute '{node.attr}' here")
        if getattr(owner, "__name__", None) in ("math", "numpy", "kernwise"):
            return frozen(getattr(owner, node.attr))
        return self.unit.watch(lambda: getattr(owner, node.attr))

    def on_Tuple(self, node: ast.Tuple | ast.List) -> Any:
        return tuple(self.items(node.elts))

    on_List = on_Tuple

    def items(self, nodes: list[ast.expr]) -> list[Any]:
        found: list[Any] = []
        for node in nodes:
            if isinstance(node, ast.Starred):
                found += FUNCTIONS[tuple](self.visit(node.value))
            else:
                found.append(self.visit(node))
        return found

    def on_Slice(self, node: ast.Slice) -> Any:
        parts = tuple(part and self.visit(part) for part in (node.lower, node.upper, node.step))
        if not is_constant(parts):
            raise Untranslatable("a slice needs constants")
        return slice(*parts)

    # ---- Operators ----

    def on_BinOp(self, node: ast.BinOp) -> Any:
        a, b = self.visit(node.left), self.visit(node.right)
        if isinstance(node.op, ast.Mult) and isinstance(node.left, ast.List) and type(b) is int:
            return a * b
        # In Python, 2 ** -n is a float.
        is_negated = isinstance(node.right, ast.UnaryOp) and isinstance(node.right.op, ast.USub)
        if isinstance(node.op, ast.Pow) and is_negated and not is_constant(b):
            b = Number(cast(b, Kind.REAL), Kind.REAL)
        return operators.binary(type(node.op), a, b)

    def on_UnaryOp(self, node: ast.UnaryOp) -> Any:
        return operators.unary(type(node.op), self.visit(node.operand))

    def on_BoolOp(self, node: ast.BoolOp) -> Any:
        is_and, value = isinstance(node.op, ast.And), self.visit(node.values[0])
        for operand in node.values[1:]:
            if is_constant(value) and bool(value) != is_and:
                break
            value = (operators.both if is_and else operators.either)(value, self.visit(operand))
        return value

    def on_Compare(self, node: ast.Compare) -> Any:
        values = [self.visit(operand) for operand in (node.left, *node.comparators)]
        steps = zip(map(type, node.ops), values, values[1:])
        return reduce(operators.both, (operators.compare(*step) for step in steps))

    def on_IfExp(self, node: ast.IfExp) -> Any:
        condition = self.visit(node.test)
        if is_constant(condition):
            return self.visit(node.body if condition else node.orelse)
        return operators.select(condition, self.visit(node.body), self.visit(node.orelse))

    # ---- Comprehensions, which are unrolled ----

    def bind(self, target: ast.expr, value: Any) -> None:
        """Lets the variables of a loop stand for one of its items."""
        if isinstance(target, ast.Name):
            self.known[target.id] = value
            return
        parts = getattr(target, "elts", ())
        if not isinstance(value, tuple) or len(value) != len(parts):
            raise Untranslatable(f"{len(parts)} names cannot take {describe(value)}")
        for part, item in zip(parts, value):
            self.bind(part, item)

    def comprehend(self, element: ast.expr, loops: list[ast.comprehension]) -> Iterator[Any]:
        if not loops:
            yield self.visit(element)
            return
        for item in FUNCTIONS[tuple](self.visit(loops[0].iter)):
            self.bind(loops[0].target, item)
            conditions = tuple(self.visit(condition) for condition in loops[0].ifs)
            if not is_constant(conditions):
                raise Untranslatable("a comprehension's `if` needs constants: write a loop")
            if all(conditions):
                yield from self.comprehend(element, loops[1:])

    def on_GeneratorExp(self, node: ast.GeneratorExp | ast.ListComp) -> Any:
        outside = dict(self.known)
        values = tuple(self.comprehend(node.elt, node.generators))
        self.known = outside
        return values

    on_ListComp = on_GeneratorExp

    # ---- Indexing ----

    def on_Subscript(self, node: ast.Subscript) -> Any:
        owner, key = self.visit(node.value), self.visit(node.slice)
        if isinstance(owner, Pointer):
            if owner.role == "add":
                raise Untranslatable(f"'{owner.name}' is kw.Add, so it takes only += and -=")
            places = self.places(owner, key)
            loads = tuple(Number(f"(({self.wide(owner)}){at})", owner.kind) for at in places)
            return loads if self.is_vector(owner, key) else loads[0]
        if isinstance(owner, Scratch):
            return Number(self.scratch_place(owner, key), self.kinds[owner.name])
        if isinstance(owner, dict) and is_constant(key):
            operators.fold(owner.__getitem__, key)
            return self.unit.watch(lambda: owner.get(key))
        return reduce(self.item, key if isinstance(key, tuple) else (key,), owner)

    @staticmethod
    def wide(pointer: Pointer) -> str:
        return "real" if pointer.kind == Kind.REAL else "int64_t"

    @staticmethod
    def is_vector(pointer: Pointer, key: Any) -> bool:
        """Whether the key names all components of a cell."""
        count = len(key) if isinstance(key, tuple) else 1
        return count == pointer.axes and bool(pointer.shape)

    def places(self, pointer: Pointer, key: Any) -> list[str]:
        """The C for the value at `key`, or for each of its components."""
        keys = key if isinstance(key, tuple) else (key,)
        if not pointer.axes:
            return [self.flat_place(pointer, keys)]
        if len(keys) not in (pointer.axes, pointer.axes + len(pointer.shape)):
            raise Untranslatable(
                f"'{pointer.name}' has {pointer.axes} axes{' and components' * len(pointer.shape)}, "
                f"but {len(keys)} offsets are given"
            )
        offsets = [integer(part, "an offset") for part in keys[: pointer.axes]][::-1]
        if not pointer.shape:
            return [f"{pointer.text}({', '.join(offsets)})"]
        components = keys[pointer.axes :] or range(pointer.shape[0])
        first = ", ".join(offsets + ["0"] * (3 - pointer.axes))
        return [
            f"{pointer.text}({first}, {self.position(q, pointer.shape[0])})" for q in components
        ]

    @staticmethod
    def position(key: Any, length: int) -> str:
        if is_constant(key):
            return str(operators.fold(range(length).__getitem__, key))
        return integer(key, "an index")

    def flat_place(self, pointer: Pointer, keys: tuple[Any, ...]) -> str:
        if len(keys) == 1:
            is_from_end = isinstance(keys[0], int) and keys[0] < 0
            start = f"kw_length({pointer.text}) + " if is_from_end else ""
            if not pointer.shape:
                return f"{pointer.text}[{start}{integer(keys[0], 'an index')}]"
        if len(keys) != len(pointer.shape):
            raise Untranslatable(f"'{pointer.name}' takes {len(pointer.shape) or 1} indices")
        # An index that leaves its own axis becomes -1, which the library reports.
        texts = [self.position(key, size) for key, size in zip(keys, pointer.shape)]
        tests = " && ".join(f"{t} >= 0 && {t} < {n}" for t, n in zip(texts, pointer.shape))
        flat = "(int64_t)0"
        for text, size in zip(texts, pointer.shape):
            flat = f"({flat} * {size} + {text})"
        return f"{pointer.text}[{tests} ? {flat} : -1]"

    def scratch_place(self, scratch: Scratch, key: Any) -> str:
        if isinstance(scratch.length, int) and is_constant(key):
            index = self.position(key, scratch.length)
        else:
            index = f"py0_from_end({integer(key, 'an index')}, {number(scratch.length).text})"
        return f"{variable_text(scratch.name)}[{index}]"

    def item(self, owner: Any, key: Any) -> Any:
        if not isinstance(owner, (tuple, range)):
            raise Untranslatable(f"this cannot be indexed: it is {describe(owner)}")
        if is_constant(key):
            return operators.fold(owner.__getitem__, key)
        return self.look_up(tuple(owner), key)

    def look_up(self, owner: tuple[Any, ...], key: Number) -> Any:
        """The item at an index that only a cell knows."""
        if not owner:
            raise Untranslatable("IndexError: the tuple is empty")
        if all(isinstance(row, tuple) for row in owner):
            if len(set(map(len, owner))) > 1:
                raise Untranslatable("rows of different lengths need a constant index")
            return tuple(self.item(column, key) for column in zip(*owner))
        index = f"py0_from_end({integer(key, 'an index')}, {len(owner)})"
        if is_constant(owner):
            name, kind = self.unit.table(tuple(owner))
            return Number(f"{name}[{index}]", kind)
        value = owner[0]
        for at, other in enumerate(owner[1:], 1):
            value = operators.select(Number(f"({index} == {at})", Kind.BOOL), other, value)
        return value

    # ---- Calls ----

    def on_Call(self, node: ast.Call) -> Any:
        function, ordered = self.visit(node.func), self.items(node.args)
        named = {str(word.arg): self.visit(word.value) for word in node.keywords}
        name = ast.unparse(node.func)
        if function is range:
            if not is_constant(tuple(ordered)):
                raise Untranslatable("a range that only a cell knows can stand only in a `for`")
            return operators.fold(range, *ordered)
        own = self.own_functions()
        translate = isinstance(function, Hashable) and (
            own.get(function) or FUNCTIONS.get(function)
        )
        if not translate:
            package = (getattr(function, "__module__", None) or "").partition(".")[0]
            if inspect.isfunction(function) and package not in ("numpy", "scipy", "kernwise"):
                return self.unit.call(function, ordered, named)
            raise Untranslatable(f"{name}() cannot be called in a kernel")
        folds = function not in own and function not in NEVER_FOLDED and not named
        if folds and is_constant(tuple(ordered)):
            return operators.fold(function, *ordered)
        try:
            return translate(*ordered, **named)
        except TypeError:
            raise Untranslatable(f"{name}() cannot take these arguments in a kernel") from None

    def own_functions(self) -> dict[Any, Callable[..., Any]]:
        def by_axis(*texts: str) -> tuple[Number, ...]:
            return tuple(Number(text, Kind.INT) for text in texts[: self.unit.axes])[::-1]

        def random(name: str) -> Callable[..., Number]:
            return lambda seed, step, draw=0: Number(
                f"{name}({CELL}, {', '.join(integer(x, 'a seed') for x in (seed, step, draw))})",
                Kind.REAL,
            )

        def length() -> Number:
            if not self.unit.is_column:
                raise Untranslatable("kw.length() needs @kw.cell(column=axis)")
            return LENGTH

        return {
            _marks.index: lambda: by_axis(f"{CELL}.i", f"{CELL}.j", f"{CELL}.k"),
            _marks.shape: lambda: by_axis("KW_NX", "KW_NY", "KW_NZ"),
            _marks.place: lambda: Number(f"{CELL}.n", Kind.INT),
            _marks.length: length,
            _marks.uniform: random("kw_uniform"),
            _marks.normal: random("kw_normal"),
        }
