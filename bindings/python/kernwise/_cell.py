"""The decorator that makes a kernel of a Python function."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from typing import Any, overload

import numpy as np
from numpy.typing import DTypeLike

from kernwise._field import Values
from kernwise._kernel import Kernel
from kernwise._launch import POINTERS, Parameter, Program, source_of
from kernwise._library import DTYPES, Error, type_of
from kernwise._translate.source import Source
from kernwise._translate.unit import Argument, spell, translate

INTEGER = np.dtype(np.int64)


def _parameter_of(source: Source, parameter: inspect.Parameter) -> Parameter:
    mark = source.annotation(parameter)
    if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
        raise source.error(source.tree, "a kernel cannot have *args or **kwargs")
    if isinstance(mark, type) and issubclass(mark, (int, float, np.integer, np.floating)):
        dtype = INTEGER if issubclass(mark, (int, np.integer)) else None
        return Parameter(parameter.name, getattr(mark, "role", "scalar"), dtype)
    if isinstance(mark, type) and hasattr(mark, "role"):
        return Parameter(parameter.name, mark.role)
    raise source.error(
        source.tree,
        f"mark the argument '{parameter.name}' as kw.In, kw.Out, kw.InOut, kw.Add, kw.Table, "
        "kw.Sum, kw.Count, kw.Min, kw.Max, float, int or bool",
    )


class Cell(Kernel):
    """A kernel whose text is translated from Python, for the types and axes of each call."""

    def __init__(
        self, function: Callable[..., Any], column: int | None, precision: DTypeLike | None
    ) -> None:
        self._source, self._column = Source(function), column
        self._precision = None if precision is None else DTYPES[type_of(precision)]
        self._programs: dict[object, Program] = {}
        signature = inspect.signature(function).parameters.values()
        self._start(
            function.__name__,
            [_parameter_of(self._source, parameter) for parameter in signature],
            {p.name: p.default for p in signature if p.default is not p.empty},
        )
        functools.update_wrapper(self, function)

    def _takes_flat(self, parameter: Parameter, value: Any, arguments: dict[str, Any]) -> bool:
        """A bare array is a field, unless the launch has more axes than its one."""
        shapes = [
            other.shape[: other._axes] if isinstance(other, Values) else np.shape(other)
            for other in arguments.values()
        ]
        return np.ndim(value) == 1 and any(len(shape) > 1 for shape in shapes)

    def _describe_argument(self, parameter: Parameter, arguments: dict[str, Any]) -> Argument:
        is_pointer = parameter.role in (*POINTERS, "table")
        value = source_of(parameter.name, arguments) if is_pointer else None
        if not is_pointer:
            return Argument(parameter.name, parameter.role, parameter.dtype)
        if not isinstance(value, Values) or (parameter.role == "table" and value._axes):
            wanted = "a flat array" if parameter.role == "table" else "a field or an array"
            found = "nothing" if value is None else repr(value)
            raise self._source.error(
                self._source.tree,
                f"the argument '{parameter.name}' needs {wanted}, but has {found}",
            )
        return Argument(parameter.name, parameter.role, value.dtype, value._axes, value.shape)

    def _program(self, arguments: dict[str, Any]) -> Program:
        described = tuple(self._describe_argument(p, arguments) for p in self._parameters)
        key = described, len(self._shape(arguments))
        program = self._programs.get(key)
        if program is None or not all(is_current() for is_current in program.is_current):
            path, text, real, checks = translate(self._source, *key, self._column, self._precision)
            program = Program(spell(self.name), path, text, real, {}, spell, checks)
            self._programs[key] = program
        return program

    def __reduce__(self) -> str:
        """Pickles by name, as a function does."""
        if self._box is not None or self._grid:
            raise TypeError("a kernel with a box or a grid cannot be pickled")
        return self._source.function.__qualname__


@overload
def cell(function: Callable[..., Any], /) -> Kernel: ...


@overload
def cell(
    *, column: int | None = None, precision: DTypeLike | None = None
) -> Callable[[Callable[..., Any]], Kernel]: ...


def cell(
    function: Callable[..., Any] | None = None,
    /,
    *,
    column: int | None = None,
    precision: DTypeLike | None = None,
) -> Any:
    """Makes a `Kernel` of a Python function that says what happens to one cell.

    Floats have the type `precision`, which by default is the widest among the fields. Integers have
    64 bits. With `column`, an axis, the function runs once for each whole line along that axis.
    """
    if function is None:
        return lambda given: Cell(given, column, precision)
    if not inspect.isfunction(function):
        raise Error(f"@kw.cell takes a Python function, not {function!r}")
    return Cell(function, column, precision)
