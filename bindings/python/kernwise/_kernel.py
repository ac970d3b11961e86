"""Cell functions as Python callables."""

from __future__ import annotations

import os
import re
import weakref
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from kernwise import _context, _edges, _grid
from kernwise._context import Context, announce, recorders
from kernwise._field import Buffer, Field, Values, convert
from kernwise._grid import Grid
from kernwise._launch import (
    POINTERS,
    RESULTS,
    Launch,
    Parameter,
    Program,
    create_kernel,
    is_number,
    parameters_of,
    source_of,
)
from kernwise._library import DTYPES, Error, ffi, lib, text_of, type_of


def read_source(source: str | os.PathLike[str]) -> tuple[str, str | None]:
    """A path, and the text unless that is in the file. Code has a brace, and a path has none."""
    if isinstance(source, str) and "{" in source:
        return "<text>", source
    return str(Path(source).absolute()), None


def _forget(kernel: weakref.ref[Kernel], key: object) -> None:
    if alive := kernel():
        alive._launches.pop(key, None)


class Kernel:
    """A cell function in the kernel language, from text or from the path of a file.

    Call it with its arguments by name: fields, arrays and numbers. `u_p` comes with the field `u`.
    It returns its reduced results: None, one number, or a named tuple. Within a `Step` they are
    arrays of length 1, which later calls can take as scalars.

    `name` may be left out of a text with one function. `defines` are macros. `precision` is the
    type of `real`, which otherwise follows the fields.
    """

    def __init__(
        self,
        source: str | os.PathLike[str],
        name: str | None = None,
        *,
        defines: dict[str, object] | None = None,
        precision: DTypeLike | None = None,
    ) -> None:
        path, text = read_source(source)
        if name is None:
            names = re.findall(r"\bKW_CELL\b[\w\s]*?(\w+)\s*\(", text or "")
            if len(names) != 1:
                raise Error("name the function, as in kw.Kernel(source, 'heat')")
            name = names[0]
        real = None if precision is None else DTYPES[type_of(precision)]
        self._given = Program(name, path, text, real, dict(defines or {}))
        context = _context.context()
        handle = create_kernel(context, self._given)
        self._start(name, parameters_of(handle), {})
        context._session.discard(lib.kw_kernel_destroy, handle, None)

    def _start(self, name: str, parameters: list[Parameter], defaults: dict[str, Any]) -> None:
        self.name, self._parameters, self._defaults = name, parameters, defaults
        # Arguments by position skip the past levels, and the results.
        known = {parameter.name for parameter in parameters}
        self._positions = [
            p.name
            for p in parameters
            if p.role not in (*RESULTS, "grid")
            and not (p.name.endswith("_p") and p.name[:-2] in known)
        ]
        self._launches: dict[object, Launch] = {}
        self._parts: dict[str, Kernel] = {}
        self._box: Any = None
        self._grid: Grid | None = None
        self._cells: Any = None

    def _program(self, arguments: dict[str, Any]) -> Program:
        return self._given

    def _takes_flat(self, parameter: Parameter, value: Any, arguments: dict[str, Any]) -> bool:
        """Text does not tell fields from flat arrays. A bare array with one axis is flat if
        something else gives the launch its grid."""
        return np.ndim(value) == 1 and (
            self._grid is not None
            or any(
                other._axes if isinstance(other, Values) else np.ndim(other) > 1
                for other in arguments.values()
            )
        )

    # ---- Calling ----

    def __call__(self, /, *ordered: Any, **named: Any) -> Any:
        if ordered:
            named = self._name_arguments(ordered, named)
        key = (*named, *[getattr(v, "_token", None) or type(v) for v in named.values()])
        launch = self._launches.get(key)
        if launch is not None and not recorders:
            for is_current in launch.program.is_current:
                if not is_current():
                    break
            else:
                return launch.run(self._defaults | named if self._defaults else named)
        return self._call_anew(key, named)

    def _call_anew(self, key: object, named: dict[str, Any]) -> Any:
        context, arguments = self._take_arguments(named)
        is_recorded = announce(context, *arguments.values(), self._cells)
        launch = self._make_launch(context, arguments)
        if is_recorded:
            results = launch.record(arguments, self._real(launch.program, arguments))
            announce(context, *results)
            return launch.pack(results)
        if all(arguments[name] is value for name, value in named.items()):
            self._launches[key] = launch
            for value in arguments.values():
                if isinstance(value, Values):
                    forget = partial(_forget, weakref.ref(self), key)
                    value._base._caches.forgetters[id(self), key] = forget
        return launch.run(arguments)

    def _name_arguments(self, ordered: tuple[Any, ...], named: dict[str, Any]) -> dict[str, Any]:
        names = self._positions
        if len(ordered) > len(names) or (named and named.keys() & names[: len(ordered)]):
            raise Error(f"'{self.name}' takes each of these once: {', '.join(names)}")
        return dict(zip(names, ordered), **named)

    def _take_arguments(self, named: dict[str, Any]) -> tuple[Context, dict[str, Any]]:
        """Checks them, and wraps other libraries' arrays for this one call."""
        given = self._defaults | named
        owners = [value.context for value in given.values() if isinstance(value, Values)]
        context = self._grid.context if self._grid else (owners or [_context.context()])[0]
        arguments = dict(given)
        for name, value in given.items():
            parameter = self._parameter(name)
            if isinstance(value, np.ndarray) and value.ndim == 0 and value.dtype.kind in "biuf":
                arguments[name] = value.item()
            elif hasattr(value, "__dlpack__") and not isinstance(value, Values):
                if parameter.role not in POINTERS or self._takes_flat(parameter, value, given):
                    arguments[name] = _grid.wrap_array(value, name=name, context=context)
                else:
                    arguments[name] = _grid.wrap(value, context=context)
            elif not (isinstance(value, Values) or is_number(value)):
                raise Error(
                    f"the argument '{name}' of '{self.name}' takes a field, an array or a real "
                    f"number, not a {type(value).__name__}"
                )
        self._check_outputs(arguments)
        return context, arguments

    def _parameter(self, name: str) -> Parameter:
        for parameter in self._parameters:
            if re.fullmatch(re.escape(name) + "(_p)*", parameter.name):
                return parameter
        names = ", ".join(parameter.name for parameter in self._parameters)
        raise Error(f"'{self.name}' has no argument '{name}': it has {names}")

    def _check_outputs(self, arguments: dict[str, Any]) -> None:
        buffers = {n: v._base for n, v in arguments.items() if isinstance(v, Values)}
        for parameter in self._parameters:
            written: Buffer | None = source_of(parameter.name, buffers)
            if written is None or parameter.role not in (*POINTERS[1:], *RESULTS):
                continue
            place = f"the argument '{parameter.name}' of '{self.name}' is written, but"
            if written._is_read_only:
                raise Error(f"{place} its array is read-only: give it a copy")
            for name, other in buffers.items():
                if other is not written and any(
                    np.may_share_memory(ours.layout, theirs.layout)
                    for ours in written._wrapped
                    for theirs in other._wrapped
                ):
                    raise Error(f"{place} shares its memory with '{name}': give it its own")

    def _real(self, program: Program, arguments: dict[str, Any]) -> np.dtype[Any]:
        if program.precision is not None:
            return program.precision
        for parameter in self._parameters:
            value = source_of(parameter.name, arguments)
            is_real = parameter.dtype is None and parameter.role in POINTERS
            if is_real and isinstance(value, Values) and value.dtype.itemsize > 2:
                return value.dtype
        return np.dtype(np.float32)

    def _make_launch(self, context: Context, arguments: dict[str, Any]) -> Launch:
        launch = Launch(context, self._program(arguments), self._parameters, arguments)
        if self._grid:
            launch.call(lib.kw_kernel_set_grid, self._grid._handle)
        if self._cells:
            launch.call(lib.kw_kernel_set_cells, self._cells.handle)
        if self._box is not None:
            launch.call(lib.kw_kernel_set_box, _edges.box_of(self._box, self._shape(arguments)))
        return launch

    def _shape(self, arguments: dict[str, Any]) -> tuple[int, ...]:
        """Of the launch's grid: that of the first field which is written, or else of the first."""
        if self._grid:
            return self._grid.shape
        for parameter in sorted(self._parameters, key=lambda p: p.role not in ("out", "inout")):
            value = source_of(parameter.name, arguments)
            if isinstance(value, Values) and isinstance(value._base, Field):
                return value._base.grid.shape
        raise Error(
            f"'{self.name}' was given no field, so it has no cells to run on: give it one, or "
            f"call {self.name}.over(grid)(...)"
        )

    # ---- Where it runs ----

    def _variant(self) -> Kernel:
        made = object.__new__(type(self))
        made.__dict__.update(self.__dict__)
        made._launches, made._parts = {}, {}
        return made

    def __getitem__(self, box: Any) -> Kernel:
        """The same kernel on a box of cells, as in `heat[1:-1, 1:-1](u=u, a=0.2)`."""
        if self._cells or self._box is not None:
            raise Error(f"'{self.name}' has a box or a list of cells already")
        if repr(box) not in self._parts:
            if len(self._parts) >= 64:
                self._parts.clear()
            self._parts[repr(box)] = self._variant()
            self._parts[repr(box)]._box = box
        return self._parts[repr(box)]

    def over(self, grid: Grid, cells: ArrayLike | None = None) -> Kernel:
        """The same kernel on that grid, or on a list of its cells with a row for each. Cells of
        the list may be ghosts, which lie below 0 and from the size up."""
        made = self._variant()
        made._grid, made._cells = grid, None if cells is None else _Cells(grid, cells)
        return made

    # ---- Looking at it ----

    def describe(self, /, **named: Any) -> dict[str, Any]:
        """Builds and tunes it for these arguments, and says how it would run. No field changes."""
        context, arguments = self._take_arguments(named)
        launch = self._make_launch(context, arguments)
        launch.set_scalars(arguments)
        info = context._session.output("kw_kernel_info *", lib.kw_kernel_describe, launch.handle)
        choices = info.choices[0 : info.choice_count]
        return {
            "cells": info.cells,
            "bytes": info.bytes,
            "chosen_by": text_of(info.chosen_by),
            "choices": {text_of(choice.name): text_of(choice.value) for choice in choices},
        }

    def text(self, /, **named: Any) -> str:
        """Its text in the kernel language, for these arguments."""
        program = self._program(self._take_arguments(named)[1])
        return program.text or Path(program.path).read_text(encoding="utf-8")

    def __repr__(self) -> str:
        names = ", ".join(parameter.name for parameter in self._parameters)
        return f"<kernwise.Kernel {self.name}({names})>"


class _Cells:
    def __init__(self, grid: Grid, cells: ArrayLike) -> None:
        rows = convert(cells, np.dtype(np.int64), "a list of cells")
        rows = rows[:, None] if rows.ndim == 1 and len(grid.shape) == 1 else rows
        if rows.shape[1:] != (len(grid.shape),):
            raise Error(f"a list of cells needs a row of {len(grid.shape)} indices for each")
        pointer = ffi.from_buffer("int64_t[]", np.ascontiguousarray(rows[:, ::-1]))
        self.handle = grid.context._session.output(
            "kw_cells *", lib.kw_cells_create, grid._handle, pointer, len(rows)
        )
        grid.context._own(self, lib.kw_cells_destroy, self.handle)
