"""Grids, and the making of fields and arrays."""

from __future__ import annotations

import math
import operator
import weakref
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from kernwise import _context, _edges, _memory
from kernwise._context import Context, announce, unrecorded
from kernwise._field import Array, Field, Values
from kernwise._library import Error, c_text, ffi, lib, make, text_of, type_of


def _shape_of(given: Any) -> tuple[int, ...]:
    try:
        return tuple(map(operator.index, given if np.ndim(given) else [given]))
    except TypeError:
        raise Error("a shape is a tuple of integers, such as an array's .shape") from None


def _default_dtype(values: Any) -> np.dtype[Any]:
    """NumPy's choice. A bare Python number says nothing of the type."""
    if values is None or type(values) in (int, float):
        return np.dtype(np.float64)
    dtype = np.asarray(values).dtype
    return np.dtype(np.uint8) if dtype == bool else dtype.newbyteorder("=")


class Grid:
    """A box of cells with one to three axes, in NumPy's order: the last axis is x.

    `ghost` is the width of the rim of cells around it, which stencils may reach into. `edge` says
    what the rim holds: "periodic", "zero", "clamp", "mirror", {"value": 1.0} and so on; or one of
    those for each axis, where a pair is the low and the high face. By default nothing fills it.
    Cell (j, i) lies at `origin + (j, i) * spacing`. `split` is the number of ranks along each axis.
    """

    def __init__(
        self,
        shape: int | Sequence[int],
        ghost: int | Sequence[int] = 0,
        edge: _edges.Edge = None,
        *,
        spacing: float | Sequence[float] = 1.0,
        origin: float | Sequence[float] = 0.0,
        split: int | Sequence[int] = 0,
        context: Context | None = None,
    ) -> None:
        self.shape = _shape_of(shape)
        axes = len(self.shape)
        if not 1 <= axes <= 3 or min(self.shape) < 1:
            raise Error(f"a grid has one to three axes with cells, so not the shape {self.shape}")
        self.context = context or _context.context()
        self._faces = _edges.by_face(edge, axes)
        self._params: dict[str, Any] = {
            "size": _edges.by_axis("the shape", self.shape, axes),
            "ghosts": _edges.by_axis("`ghost`", ghost, axes),
            "edges": _edges.kinds_of(self._faces),
            "spacing": _edges.by_axis("`spacing`", spacing, axes),
            "origin": _edges.by_axis("`origin`", origin, axes),
            "split": _edges.by_axis("`split`", split, axes),
        }
        self.ghost: tuple[int, ...] = tuple(self._params["ghosts"][:axes][::-1])
        self._open()

    def _open(self) -> None:
        session = self.context._session
        params = make("kw_grid_params", **self._params)
        self._handle = session.output("kw_grid *", lib.kw_grid_create, session.handle, params)
        self.context._own(self, lib.kw_grid_destroy, self._handle)
        own = lib.kw_grid_layout(self._handle).own
        self.own = tuple(
            slice(own.first[axis], own.first[axis] + own.count[axis])
            for axis in reversed(range(len(self.shape)))
        )
        """The cells that this rank holds."""
        self._is_split = any(s.stop - s.start < n for s, n in zip(self.own, self.shape))
        self._packed: dict[int, Grid] = {}

    @property
    def padded_shape(self) -> tuple[int, ...]:
        """The shape of an array that `wrap` takes: the cells, and the ghosts around them. On several
        ranks it is that of the largest part, and a smaller part leaves its end unused."""
        cells = list(lib.kw_grid_largest_part(self._handle)[0 : len(self.shape)])[::-1]
        return tuple(count + 2 * ghost for count, ghost in zip(cells, self.ghost))

    def _as_packed(self, order: int) -> Grid:
        """The same grid with no padding, as other libraries lay their arrays out."""
        pitch = _edges.by_axis("the shape", self.padded_shape, len(self.shape))
        if (self._params.get("pitch"), self._params.get("order")) == (pitch, order):
            return self
        if order not in self._packed:
            twin = self._packed[order] = object.__new__(Grid)
            twin.__dict__.update(self.__dict__)
            twin._params = {**self._params, "pitch": pitch, "order": order}
            twin._open()
        return self._packed[order]

    def _create(
        self,
        dtype: DTypeLike,
        levels: int,
        components: tuple[int, ...],
        edge: _edges.Edge,
        name: str | None,
        wrapped: list[_memory.Memory] | None = None,
    ) -> Field:
        if levels < 1 or 0 in components:
            raise Error("a field needs at least one level and one component")
        own_faces, label = _edges.by_face(edge, len(self.shape)), c_text(name)
        params = make(
            "kw_field_params",
            type=type_of(dtype),
            levels=levels,
            components=math.prod(components),
            name=label,
            edges=_edges.kinds_of(own_faces),
        )
        session = self.context._session
        if wrapped:
            memory = _memory.c_memory(wrapped)
            with unrecorded(self.context):
                handle = session.output(
                    "kw_field *", lib.kw_field_wrap, self._handle, params, memory
                )
        else:
            handle = session.output("kw_field *", lib.kw_field_create, self._handle, params)
        made = Field(self, handle, components, wrapped)
        faces = [own or given for own, given in zip(own_faces, self._faces)]
        faces = [face if self._params["ghosts"][n // 2] else None for n, face in enumerate(faces)]
        values = _edges.values_of(faces, math.prod(components))
        if values.any():
            pointer = ffi.from_buffer("double[]", values)
            self.context._session.call(lib.kw_field_set_edge_values, handle, pointer)
        return made

    def field(
        self,
        values: Any = None,
        *,
        dtype: DTypeLike | None = None,
        levels: int = 1,
        components: int | None = None,
        edge: _edges.Edge = None,
        name: str | None = None,
    ) -> Field:
        """A new field, with a copy of `values` in each of its `levels`, or with zeros.

        `values` is a number, or an array of the grid's shape on the host or on the GPU. One more
        axis at its end holds components. The type is that of the array, and else float64.
        `edge` overrides the grid's.
        """
        source = None
        if isinstance(values, Values) and values._axes and values.context is self.context:
            source = values
        elif _memory.is_on_gpu(values) and not isinstance(values, Values):
            source = wrap(values, axes=len(self.shape), context=self.context)
        shape = source.shape if source is not None else np.shape(values)
        tail = (components,) if components is not None else shape[len(self.shape) :][:1]
        if shape not in ((), self.shape + tail) and not (components and shape == tail):
            raise Error(f"the values have the shape {shape}, but the field {self.shape + tail}")
        if dtype is None:
            dtype = source.dtype if source is not None else _default_dtype(values)
        made = self._create(dtype, levels, tail, edge, name)
        if values is None:
            return made
        _context.refuse_recording("giving a new field its values")
        if source is not None and source.dtype == made.dtype:
            copy(made, source)
        else:
            made[...] = values if source is None else source.numpy()
        for level in range(1, levels):
            copy(made.level(level), made)
        return made

    def wrap(
        self,
        arrays: Any,
        *,
        levels: int | None = None,
        edge: _edges.Edge = None,
        name: str | None = None,
    ) -> Field:
        """A field over your own array, which has the `padded_shape`, and then any components.

        Between calls the array is level 0, and you may read and write it. A list of arrays gives
        the first few levels. Kernels work in the array itself if it lies on their device.
        """
        listed = isinstance(arrays, (list, tuple)) and all(hasattr(a, "shape") for a in arrays)
        given = list(arrays) if listed and arrays else [arrays]
        wrapped = [_memory.memory_of(array, self.context._session) for array in given]
        first, axes = wrapped[0].layout, len(self.shape)
        if first.shape[:axes] != self.padded_shape or first.ndim > axes + 1:
            raise Error(
                f"the array has the shape {first.shape}, but the grid's cells and ghosts have "
                f"{self.padded_shape}: pad it, or let grid.field() copy it"
            )
        levels = len(wrapped) if levels is None else levels
        if not len(wrapped) <= levels <= lib.KW_MAX_LEVELS:
            raise Error(f"`levels` must be from {len(wrapped)} to {lib.KW_MAX_LEVELS}")
        if len({(m.layout.shape, m.layout.dtype, m.gpu) for m in wrapped}) > 1:
            raise Error("the arrays of a field's levels must agree in shape, type and device")
        starts = sorted(memory.address for memory in wrapped)
        if any(b - a < first.nbytes for a, b in pairwise(starts)):
            raise Error("the arrays of a field's levels overlap: give each its own memory")
        tail = first.shape[axes:]
        grid = self._as_packed(lib.KW_AOS if tail else lib.KW_SOA)
        made = grid._create(first.dtype, levels, tail, edge, name, wrapped)
        edges = lib.kw_field_describe(made._handle).edges[0 : 2 * axes]
        fills = self._is_split or any(kind != lib.KW_EDGE_KEEP for kind in edges)
        if made._is_read_only and (levels > 1 or (fills and any(self.ghost))):
            raise Error(
                "the array is read-only, but cycles and filled edges would write to it: let "
                "grid.field() copy it"
            )
        return made

    def __repr__(self) -> str:
        return f"<kernwise.Grid {self.shape} with ghosts {self.ghost} on {self.context.device.id}>"


_bare_grids: weakref.WeakValueDictionary[object, Grid] = weakref.WeakValueDictionary()


def wrap(given: Any, *, axes: int | None = None, context: Context | None = None) -> Field:
    """A field with no ghosts over an array. Arrays of one shape share a grid."""
    owner, shape = context or _context.context(), tuple(np.shape(given))
    order = lib.KW_AOS if shape[:axes] != shape else lib.KW_SOA
    key = (id(owner), shape[:axes], order)
    grid = _bare_grids.get(key) or Grid(shape[:axes], split=1, context=owner)._as_packed(order)
    _bare_grids[key] = grid
    return grid.wrap(given)


def array(
    values: Any,
    *,
    dtype: DTypeLike | None = None,
    name: str | None = None,
    context: Context | None = None,
) -> Array:
    """A flat array on the device, with a copy of `values`."""
    dtype = _default_dtype(values) if dtype is None else dtype
    made = zeros(np.shape(values) or 1, dtype, name=name, context=context)
    with unrecorded(made.context):
        made[...] = values
    return made


def zeros(
    shape: int | Sequence[int],
    dtype: DTypeLike = np.float64,
    *,
    name: str | None = None,
    context: Context | None = None,
) -> Array:
    """A flat array of zeros on the device."""
    owner, sizes, label = context or _context.context(), _shape_of(shape), c_text(name)
    if min(sizes, default=0) < 0:
        raise Error(f"an array cannot have the shape {sizes}")
    params = make("kw_array_params", type=type_of(dtype), length=math.prod(sizes), name=label)
    session = owner._session
    handle = session.output("kw_field *", lib.kw_array_create, session.handle, params)
    return Array(owner, handle, sizes)


def wrap_array(given: Any, *, name: str | None = None, context: Context | None = None) -> Array:
    """A flat array over your own, on the terms of `Grid.wrap`."""
    owner, label = context or _context.context(), c_text(name)
    memory = _memory.memory_of(given, owner._session)
    layout = memory.layout
    params = make("kw_array_params", type=type_of(layout.dtype), length=layout.size, name=label)
    arguments = owner._session.handle, params, _memory.c_memory([memory])
    with unrecorded(owner):
        handle = owner._session.output("kw_field *", lib.kw_array_wrap, *arguments)
    return Array(owner, handle, layout.shape, [memory])


def copy(target: Values, source: Values) -> None:
    """Copies values on the device, between two that agree in shape and type. A step records it."""
    if not (isinstance(target, Values) and isinstance(source, Values)):
        raise Error("kw.copy takes fields and arrays of Kernwise: write `target[...] = values`")
    if (target.shape, target.dtype, target._axes) != (source.shape, source.dtype, source._axes):
        raise Error(f"cannot copy {source!r} to {target!r}: they differ")
    target._check_writable()
    announce(target.context, target, source)
    session, info = target.context._session, lib.kw_field_describe(target._handle)
    if info.grid == lib.kw_field_describe(source._handle).grid:
        levels = target._handle, target._level, source._handle, source._level
        session.call(lib.kw_field_copy, *levels)
        return
    spelling = "kw_stored" if info.type == lib.KW_F16 else text_of(lib.kw_type_spelling(info.type))
    text = c_text(Path(__file__).with_name("copy.kw").read_text().replace("TYPE", spelling))
    kernel = session.output(
        "kw_kernel *", lib.kw_kernel_create, session.handle, make("kw_source", text=text), b"copy"
    )
    try:
        session.call(lib.kw_kernel_set_tuning, kernel, False)
        session.call(lib.kw_kernel_define, kernel, b"COMPONENTS", c_text(info.components))
        for name, given in ((b"target", target), (b"source", source)):
            session.call(lib.kw_kernel_bind_level, kernel, name, given._handle, given._level)
        session.call(lib.kw_kernel_run, kernel)
    finally:
        session.discard(lib.kw_kernel_destroy, kernel, None)


def contiguous(source: Values) -> Field:
    """A copy of a field, on its device, with no ghosts or padding. JAX takes only such memory."""
    tail = source.shape[source._axes :]
    grid = Grid(source.shape[: source._axes], context=source.context)
    made = grid._as_packed(lib.KW_AOS)._create(source.dtype, 1, tail, None, source.name)
    copy(made, source)
    return made
