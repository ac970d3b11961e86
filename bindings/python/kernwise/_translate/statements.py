"""Statements: assignments, branches and loops.

A C variable has one type, so the body is translated again until no variable's kind has widened.
"""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from kernwise._translate import operators
from kernwise._translate.expressions import Expressions, Surroundings, variable_text
from kernwise._translate.functions import FUNCTIONS
from kernwise._translate.source import Source, Untranslatable
from kernwise._translate.values import (
    C_TYPES,
    Filled,
    Kind,
    Number,
    Pointer,
    Record,
    Result,
    Scratch,
    cast,
    describe,
    integer,
    is_constant,
    number,
    widest,
)

MOST_UNROLLED = 128  # turns, over all the loops that a statement lies in


def _stores(*nodes: ast.AST) -> Iterator[ast.expr]:
    """The names and items that are assigned to."""
    for node in (inner for outer in nodes for inner in ast.walk(outer)):
        if isinstance(node, (ast.Name, ast.Subscript)) and isinstance(node.ctx, ast.Store):
            yield node


def _names(*nodes: ast.AST) -> list[str]:
    return [node.id for node in _stores(*nodes) if isinstance(node, ast.Name)]


def _jumps(statements: list[ast.stmt]) -> bool:
    """Whether a `break` or a `continue` belongs to the loop with this body."""
    return any(
        isinstance(node, (ast.Break, ast.Continue))
        or (isinstance(node, ast.If) and _jumps(node.body + node.orelse))
        for node in statements
    )


class Body(Expressions):
    """`lines` are pairs of C and the place in Python that it came from."""

    def __init__(self, source: Source, unit: Surroundings, return_type: str | None) -> None:
        super().__init__(source, unit)
        self.return_type = return_type  # the name of the struct for a tuple; None in the kernel
        self.returns: Kind | tuple[Kind, ...] | None = None
        self.writes = False
        self.store_counts = Counter(_names(source.tree))
        stores = [node.value for node in _stores(source.tree) if isinstance(node, ast.Subscript)]
        self.indexed = {node.id for node in stores if isinstance(node, ast.Name)}

    def translate(self, parameters: dict[str, Any]) -> list[tuple[str, str]]:
        while True:
            before = dict(self.kinds), self.returns
            self.lines: list[tuple[str, str]] = []
            self.scratch: dict[str, Scratch] = {}
            self.known, self.assigned = dict(parameters), set()
            self.node: ast.AST = self.source.tree
            self.branches = self.temporaries = 0  # the first counts C's blocks around a statement
            self.turns = 1
            for name, value in parameters.items():
                if self.store_counts[name] and isinstance(value, (Number, int, float)):
                    self.set_variable(name, value)
            self.block(self.source.tree.body)
            if before == (self.kinds, self.returns):
                return self.declarations() + self.lines

    def declarations(self) -> list[tuple[str, str]]:
        lines = []
        for name, kind in self.kinds.items():
            # A path on which Python would raise for want of a value gives NaN.
            end = " = NAN" if kind == Kind.REAL else " = 0"
            if name in self.scratch:
                end = f"[{number(self.scratch[name].length).text}]"
            text = f"    {C_TYPES[kind]} {variable_text(name)}{end};"
            lines.append((text, self.source.place(self.source.tree)))
        return lines

    def emit(self, text: str) -> None:
        self.lines.append(("    " * (self.branches + 1) + text, self.source.place(self.node)))

    def block(self, statements: list[ast.stmt]) -> bool:
        """True if it is sure to have returned."""
        for self.node in statements:
            if self.visit(self.node):
                return True
        return False

    @contextmanager
    def nested(self, head: str) -> Iterator[None]:
        self.emit(head + " {")
        self.branches += 1
        yield
        self.branches -= 1
        self.emit("}")

    # ---- Assignments ----

    def set_variable(self, name: str, value: Any) -> Number:
        if name in self.scratch or not isinstance(self.known.get(name, 0), (Number, int, float)):
            raise Untranslatable(f"'{name}' is no number, and cannot become one")
        kind = self.kinds[name] = max(widest(value), self.kinds.get(name, Kind.BOOL))
        self.emit(f"{variable_text(name)} = {number(value).text};")
        self.known.pop(name, None)
        self.assigned.add(name)
        return Number(variable_text(name), kind)

    def settle(self, value: Any) -> Any:
        """The value as it is now, which later assignments cannot change."""
        if isinstance(value, tuple):
            return tuple(map(self.settle, value))
        self.temporaries += 1
        name = f"{self.temporaries}"
        if isinstance(value, Record):
            self.emit(f"const {value.c_type} py{name}_all = {value.text};")
            parts = (Number(f"py{name}_all.m{n}", kind) for n, kind in enumerate(value.kinds))
            return self.settle(tuple(parts))
        return self.set_variable(name, value) if isinstance(value, Number) else value

    def make_scratch(self, name: str, value: tuple[Any, ...] | Filled) -> None:
        items = value if isinstance(value, tuple) else (value.value,)
        scratch = Scratch(name, len(value) if isinstance(value, tuple) else value.length)
        if name in self.assigned or self.scratch.setdefault(name, scratch) != scratch or not items:
            raise Untranslatable(f"'{name}' must be a list of one length, and not empty")
        self.known[name] = scratch
        self.kinds[name] = max(widest(*items), self.kinds.get(name, Kind.BOOL))
        if isinstance(value, Filled):
            self.emit(f"for (int py0_at = 0; py0_at < {number(value.length).text}; py0_at++)")
            self.emit(f"    {variable_text(name)}[py0_at] = {number(value.value).text};")
            return
        for at, item in enumerate(items):
            self.emit(f"{variable_text(name)}[{at}] = {number(item).text};")

    def assign_name(self, name: str, value: Any) -> None:
        # Such a name has the same value wherever it has one.
        is_fixed = self.store_counts[name] == 1 and (not self.branches or self.turns == 1)
        if isinstance(self.known.get(name), Pointer) and self.known[name] != value:
            raise Untranslatable(f"'{name}' is a field: write to it as {name}[0, 0] = ...")
        if isinstance(value, Filled) or (isinstance(value, tuple) and name in self.indexed):
            self.make_scratch(name, value)
        elif is_fixed and name not in self.assigned and not isinstance(value, (Number, Result)):
            self.known[name] = value
        elif isinstance(value, tuple):
            raise Untranslatable(f"'{name}' holds a tuple, so it can be assigned only once")
        else:
            self.set_variable(name, value)

    def store(self, target: ast.Subscript, value: Any, sign: str = "=") -> None:
        owner, key = self.visit(target.value), self.visit(target.slice)
        if isinstance(owner, Scratch):
            self.kinds[owner.name] = max(self.kinds[owner.name], widest(value))
            self.emit(f"{self.scratch_place(owner, key)} = {number(value).text};")
            return
        if not isinstance(owner, Pointer):
            raise Untranslatable(
                "only a field, an array, or a list of the cell's own can be written"
            )
        if owner.role in ("in", "table"):
            raise Untranslatable(f"'{owner.name}' is an input: mark it kw.Out or kw.InOut")
        if owner.role == "add" and sign == "=":
            raise Untranslatable(f"'{owner.name}' is kw.Add, so it takes only += and -=")
        places = self.places(owner, key)
        is_tuple = isinstance(value, tuple) and self.is_vector(owner, key)
        values = (
            value if is_tuple else (self.settle(value) if len(places) > 1 else value,) * len(places)
        )
        if len(values) != len(places):
            raise Untranslatable(f"'{owner.name}' has {len(places)} components, not {len(values)}")
        self.writes = True
        for at, item in zip(places, values):
            self.emit(f"{at} {sign} {cast(item, owner.kind)};")

    def assign(self, target: ast.expr, value: Any) -> None:
        if isinstance(target, ast.Name):
            self.assign_name(target.id, value)
        elif isinstance(target, ast.Subscript):
            self.store(target, value)
        elif not isinstance(target, (ast.Tuple, ast.List)):
            raise Untranslatable("that cannot be assigned to in a kernel")
        elif not isinstance(value, tuple) or len(value) != len(target.elts):
            found = f"{len(value)} values" if isinstance(value, tuple) else describe(value)
            raise Untranslatable(f"{len(target.elts)} names cannot take {found}")
        else:
            for part, item in zip(target.elts, value):
                self.assign(part, item)

    def result_of(self, node: ast.expr) -> Result | None:
        value = self.known.get(node.id) if isinstance(node, ast.Name) else None
        return value if isinstance(value, Result) else None

    def on_Assign(self, node: ast.Assign) -> None:
        if result := self.result_of(node.targets[0]):
            self.update_extreme(result, node.value)
            return
        value = self.visit(node.value)
        if len(node.targets) > 1 or isinstance(value, (tuple, Record)):
            value = self.settle(value)
        for target in node.targets:
            self.assign(target, value)

    def on_AnnAssign(self, node: ast.AnnAssign) -> None:
        if node.value:
            self.on_Assign(ast.Assign([node.target], node.value))

    def update_extreme(self, result: Result, node: ast.expr) -> None:
        function = self.visit(node.func) if isinstance(node, ast.Call) else None
        values = self.items(node.args) if isinstance(node, ast.Call) else []
        if function is not {"min": min, "max": max}.get(result.role, ...) or result not in values:
            raise Untranslatable(f"this is {describe(result)}")
        for value in (value for value in values if value != result):
            self.emit(f"{result.text} = f{result.role}({result.text}, {cast(value, Kind.REAL)});")

    def on_AugAssign(self, node: ast.AugAssign) -> None:
        target, value = node.target, self.visit(node.value)
        sign = {ast.Add: "+=", ast.Sub: "-="}.get(type(node.op))
        owner = self.visit(target.value) if isinstance(target, ast.Subscript) else None
        if result := self.result_of(target):
            if not sign or result.role != "sum":
                raise Untranslatable(f"this is {describe(result)}")
            if widest(value) > result.kind:
                raise Untranslatable("a kw.Count takes integers: make it a kw.Sum")
            self.emit(f"{result.text} {sign} {cast(value, result.kind)};")
        elif isinstance(target, ast.Subscript) and sign and getattr(owner, "role", "") == "add":
            self.store(target, value, sign)
        else:
            self.assign(target, operators.binary(type(node.op), self.visit(target), value))

    # ---- Control ----

    def on_Pass(self, node: ast.Pass) -> None:
        pass

    def on_Expr(self, node: ast.Expr) -> None:
        value = self.visit(node.value)
        if isinstance(value, (Number, Record)):
            self.emit(f"(void){value.text};")

    def on_Break(self, node: ast.Break) -> None:
        self.emit("break;")

    def on_Continue(self, node: ast.Continue) -> None:
        self.emit("continue;")

    def on_Return(self, node: ast.Return) -> bool:
        value = self.visit(node.value) if node.value else None
        if value is None:
            self.emit("return;")
            return True
        if self.return_type is None:
            raise Untranslatable("a kernel returns nothing: write to a kw.Out, or add to a kw.Sum")
        value = self.settle(value) if isinstance(value, Record) else value
        before = self.returns
        if not isinstance(value, tuple) and not isinstance(before, tuple):
            self.returns = max(widest(value), before or Kind.BOOL)
            self.emit(f"return {number(value).text};")
            return True
        before = (Kind.BOOL,) * len(value) if before is None else before
        if not (isinstance(value, tuple) and isinstance(before, tuple)) or len(before) != len(
            value
        ):
            raise Untranslatable("each `return` must give as many values")
        self.returns = tuple(max(widest(item), kind) for item, kind in zip(value, before))
        texts = ", ".join(cast(item, kind) for item, kind in zip(value, self.returns))
        self.emit(f"{{ const {self.return_type} py0_all = {{{texts}}}; return py0_all; }}")
        return True

    def on_If(self, node: ast.If) -> bool:
        condition = self.visit(node.test)
        if is_constant(condition):
            return self.block(node.body if condition else node.orelse)
        with self.nested(f"if ({cast(condition, Kind.BOOL)})"):
            has_returned = self.block(node.body)
        if not node.orelse:
            return False
        with self.nested("else"):
            return self.block(node.orelse) and has_returned

    def on_While(self, node: ast.While) -> None:
        if node.orelse:
            raise Untranslatable("a loop cannot have an `else`")
        with self.nested(f"while ({cast(self.visit(node.test), Kind.BOOL)})"):
            self.block(node.body)

    def on_For(self, node: ast.For) -> bool:
        if node.orelse:
            raise Untranslatable("a loop cannot have an `else`")
        call, names = node.iter, _names(node.target)
        can_unroll = not _jumps(node.body) and not set(names) & set(_names(*node.body))
        if isinstance(call, ast.Call) and self.visit(call.func) is range:
            limits = tuple(self.items(call.args))
            is_short = is_constant(limits) and (len(self.visit(call)) * self.turns <= MOST_UNROLLED)
            if not (is_short and can_unroll):
                self.count(node, limits)
                return False
        if not can_unroll:
            raise Untranslatable(
                "a loop over a tuple cannot `break`, `continue` or change its variable: loop over "
                "range(len(...))"
            )
        return self.unroll(node, names)

    def unroll(self, node: ast.For, names: list[str]) -> bool:
        items, turns = self.settle(FUNCTIONS[tuple](self.visit(node.iter))), self.turns
        self.turns *= max(len(items), 2)
        has_returned = False
        for item in items:
            self.bind(node.target, item)
            if has_returned := self.block(node.body):
                break
        self.turns = turns
        # After the loop its variables keep their last values.
        for name in names if items else ():
            last = self.known.pop(name, None)
            if isinstance(last, (Number, int, float)):
                self.set_variable(name, last)
        return has_returned

    def count(self, node: ast.For, limits: tuple[Any, ...]) -> None:
        if not 1 <= len(limits) <= 3 or not isinstance(node.target, ast.Name):
            raise Untranslatable("a loop over a range takes one name, and one to three limits")
        start, stop, step = (*((0,) * (len(limits) == 1)), *self.settle(limits), 1)[:3]
        first, end, stride = (integer(limit, "a range's limit") for limit in (start, stop, step))
        self.temporaries += 1
        counter = f"py{self.temporaries}_turn"
        test = f"({stride} > 0 ? {counter} < {end} : {stride} < 0 && {counter} > {end})"
        if is_constant(step):
            operators.fold(range, 0, 0, step)
            test = f"{counter} {'<' if step > 0 else '>'} {end}"
        with self.nested(f"for (int64_t {counter} = {first}; {test}; {counter} += {stride})"):
            self.set_variable(node.target.id, Number(counter, Kind.INT))
            self.block(node.body)
