"""A Python function's tree, the names that it can see, and errors that point into it."""

from __future__ import annotations

import ast
import builtins
import inspect
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

import numpy as np

from kernwise._library import Error


class Untranslatable(Exception):
    """Is raised with no place. The walk through the tree adds that."""


class Source:
    def __init__(self, function: Callable[..., Any]) -> None:
        self.function, self.name = function, function.__name__
        self.file = function.__code__.co_filename
        try:
            self.lines, self.first_line = inspect.getsourcelines(function.__code__)
            # The block makes any indentation legal.
            is_indented = self.lines[0][0].isspace()
            module = ast.parse("if 1:\n" * is_indented + "".join(self.lines))
        except (OSError, SyntaxError):
            raise Error(
                f"Python has not kept the source of '{self.name}', so it cannot be translated: "
                "define it with `def` in a file or a notebook, or give kw.Kernel its text"
            ) from None
        tree = module.body[0].body[0] if isinstance(module.body[0], ast.If) else module.body[0]
        if not isinstance(tree, ast.FunctionDef) or tree.name != function.__code__.co_name:
            raise Error(
                f"{self.file}:{self.first_line}: '{self.name}' must be defined with `def`, in a "
                "file that has not changed since"
            )
        self.tree: ast.FunctionDef = ast.increment_lineno(tree, self.first_line - 1 - is_indented)

    def place(self, node: ast.AST) -> str:
        return f"{self.file}:{getattr(node, 'lineno', self.first_line)}"

    def error(self, node: ast.AST, message: str) -> Error:
        line = self.lines[getattr(node, "lineno", self.first_line) - self.first_line]
        return Error(f"{self.place(node)}: in '{self.name}': {message}\n    {line.strip()}")

    def annotation(self, parameter: inspect.Parameter) -> Any:
        """Under `from __future__ import annotations` it is text, whose last word names it."""
        if not isinstance(parameter.annotation, str):
            return parameter.annotation
        word = parameter.annotation.rpartition(".")[2]
        modules = (sys.modules["kernwise._marks"], builtins, np)
        return next((getattr(m, word) for m in modules if hasattr(m, word)), None)

    def reader(self, name: str) -> Callable[[], Any]:
        """What gives the present value of a name from outside the function."""
        function = self.function
        if name in function.__code__.co_freevars and function.__closure__:
            cell = function.__closure__[function.__code__.co_freevars.index(name)]
            return lambda: cell.cell_contents
        names = function.__globals__
        if name in names:
            return lambda: names.get(name)
        if hasattr(builtins, name):
            return lambda: getattr(builtins, name)
        raise Untranslatable(f"the name '{name}' is not defined")


def frozen(value: Any) -> Any:
    """A constant as the translator holds it: Python's own numbers, and tuples for sequences."""
    if isinstance(value, (np.ndarray, np.generic)):
        if value.size > 4096:
            raise Untranslatable(
                f"an array of {value.size} values is too large to be a constant: make it an "
                "argument"
            )
        return frozen(value.tolist())
    if isinstance(value, list) or type(value) is tuple:
        return tuple(map(frozen, value))
    return value


def watch(read: Callable[[], Any]) -> tuple[Any, Callable[[], bool] | None]:
    """A value from outside, and what tells whether it is still the same at a later call."""
    given = read()
    value = frozen(given)
    if isinstance(given, ModuleType) or getattr(given, "__module__", None) == "builtins":
        return value, None
    if isinstance(given, (np.ndarray, list, tuple)):
        return value, lambda: repr(frozen(read())) == repr(value)
    return (
        value,
        lambda: (
            (now := read()) is given
            or (
                type(now) is type(given)
                and isinstance(value, (int, float))
                and repr(now) == repr(given)
            )
        ),
    )
