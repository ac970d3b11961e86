"""Map, reduce, scan and overlap, from C expressions."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from kernwise import _context, _edges, _grid
from kernwise._context import announce
from kernwise._field import Buffer, Field
from kernwise._kernel import read_source
from kernwise._launch import is_number, set_number
from kernwise._library import Error, c_text, lib, text_of, type_of
from kernwise._params import fill


class Skeleton:
    """C expressions over arrays and fields, as in
    `Skeleton("float x, float y", map="x * y", combine="a + b").reduce(x=x, y=y)`.

    Each operation takes the arguments by name, and an optional `out`. Results have the type
    `dtype`, which by default is the widest of the element-wise arguments'. With a `radius` for each
    axis, `map` reads its neighbours as `u(dx, dy)`, x first. `source` holds helpers and macros.
    Arguments marked `KW_VERTICAL` and `KW_HORIZONTAL` give all their pairs, as a matrix.
    """

    def __init__(
        self,
        arguments: str,
        *,
        map: str | None = None,
        combine: str | None = None,
        start: str | None = None,
        dtype: DTypeLike | None = None,
        source: str | os.PathLike[str] | None = None,
        radius: Sequence[int] = (),
        edge: str | None = None,
        padding: str | None = None,
        separable: bool = False,
        red_black: bool = False,
    ) -> None:
        self._dtype = None if dtype is None else np.dtype(dtype)
        self._whole = set(re.findall(r"\*\s*(\w+)", arguments))
        self._marked = {
            mark: re.findall(rf"KW_{mark}\b[^,]*?(\w+)\s*(?:,|$)", arguments)
            for mark in ("VERTICAL", "HORIZONTAL", "OUT")
        }
        self._options = {
            "arguments": arguments,
            "map": map,
            "combine": combine,
            "start": start,
            "source": source and dict(zip(("path", "text"), read_source(source))),
            "radius": list(radius)[::-1],
            "edge": edge,
            "padding": padding,
            "is_separable": separable,
            "is_red_black": int(red_black),
        }
        self._handles: dict[object, Any] = {}

    def _handle(self, context: _context.Context, dtype: np.dtype[Any], key: object) -> Any:
        if (context, dtype, key) not in self._handles:
            keep: list[object] = []
            spelling = text_of(lib.kw_type_spelling(type_of(dtype)))
            params = fill("kw_skeleton_params", {**self._options, "type": spelling}, keep)
            session = context._session
            handle = session.output("kw_skeleton *", lib.kw_skeleton_create, session.handle, params)
            context._own(self, lib.kw_skeleton_destroy, handle)
            self._handles[context, dtype, key] = handle
        return self._handles[context, dtype, key]

    def _run(self, operation: int, out: Any, named: dict[str, Any]) -> Buffer:
        ours = [value for value in (out, *named.values()) if isinstance(value, Buffer)]
        context = ours[0].context if ours else _context.context()

        def take(value: Any) -> Buffer:
            return value if isinstance(value, Buffer) else _grid.wrap_array(value, context=context)

        arrays = {name: take(value) for name, value in named.items() if not is_number(value)}
        rows, columns, outputs = (
            [arrays[name] for name in names if name in arrays] for names in self._marked.values()
        )
        others = self._whole.union(*self._marked.values())
        each = [array for name, array in arrays.items() if name not in others]
        has_pairs = bool(rows and columns and not each)
        if not each and not has_pairs and out is None:
            raise Error("with no element-wise argument, a skeleton needs `out` to know its shape")
        model = each[0] if each else rows[0] if has_pairs else take(out)
        elements = rows[0].shape + columns[0].shape if has_pairs else model.shape
        if len({array.shape for array in each}) > 1 or len(elements) > 3:
            raise Error("the element-wise arguments must have one shape, of at most three axes")
        if out is None:
            dtype = self._dtype or np.result_type(*(array.dtype for array in each + rows + columns))
            shape = {
                lib.KW_REDUCE: (1,),
                lib.KW_REDUCE_ROWS: elements[:-1],
                lib.KW_REDUCE_COLUMNS: elements[-1:],
            }.get(operation)
            if isinstance(model, Field) and shape is None:
                out = model.grid.field(dtype=dtype)
            else:
                out = _grid.zeros(elements if shape is None else shape, dtype, context=context)
        output, session = take(out), context._session
        for written in (output, *outputs):
            written._check_writable()
        announce(context, self, output, *arrays.values())
        with session.lock:
            # No argument of an earlier call can linger in one that has other names.
            handle = self._handle(context, output.dtype, (frozenset(named), type(model)))
            for name, value in named.items():
                if name in arrays:
                    session.call(lib.kw_skeleton_bind, handle, c_text(name), arrays[name]._handle)
                else:
                    session.call(set_number, "skeleton", handle, c_text(name), value)
            if not isinstance(model, Field):
                sizes = _edges.by_axis("the shape", elements, len(elements), 1)
                session.call(lib.kw_skeleton_set_shape, handle, *sizes)
            session.call(lib.kw_skeleton_run, handle, operation, output._handle)
        return output

    def map(self, *, out: Any = None, **arguments: Any) -> Buffer:
        """A result for each element."""
        return self._run(lib.KW_MAP, out, arguments)

    def reduce(self, *, axis: int | None = None, out: Any = None, **arguments: Any) -> Any:
        """All mapped elements combined in order, as a number; within a step, or with `out`, as an
        array of length 1. `axis` is -1 for a result for each row, or 0 for each column."""
        operations = {None: lib.KW_REDUCE, -1: lib.KW_REDUCE_ROWS, 0: lib.KW_REDUCE_COLUMNS}
        if axis not in operations:
            raise Error("a skeleton reduces all elements, or along the axis 0 or -1 of a matrix")
        result = self._run(operations[axis], out, arguments)
        stays = axis is not None or out is not None or announce(result.context)
        return result if stays else result.numpy().item()

    def scan(self, *, exclusive: bool = False, out: Any = None, **arguments: Any) -> Buffer:
        """For each element, all up to it combined."""
        return self._run(lib.KW_SCAN_EXCLUSIVE if exclusive else lib.KW_SCAN, out, arguments)
