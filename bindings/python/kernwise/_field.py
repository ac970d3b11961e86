"""Values on the device: fields, their time levels, and flat arrays."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from kernwise import _edges, _memory, _picture
from kernwise._context import Context, announce, refuse_recording
from kernwise._library import DTYPES, Error, ffi, lib, text_of

if TYPE_CHECKING:
    from kernwise._grid import Grid


class Token:
    """Stands for a field in caches, and does not keep it alive. They forget it when it goes."""

    def __init__(self) -> None:
        self.forgetters: dict[object, Callable[[], object]] = {}

    def destroy(self, handle: Any) -> None:
        while self.forgetters:
            self.forgetters.popitem()[1]()
        lib.kw_field_destroy(handle)


def convert(values: ArrayLike, dtype: np.dtype[Any], label: str) -> NDArray[Any]:
    """Floats are rounded. An integer type refuses what it cannot hold."""
    if np.ma.is_masked(values):
        raise Error(f"{label} cannot take masked values: use .filled()")
    given = np.asarray(values)
    if given.dtype.kind not in "biuf":
        raise Error(f"{label} holds {dtype}, and cannot take values of {given.dtype}")
    with np.errstate(invalid="ignore"):
        converted = given.astype(dtype, copy=False)
    if dtype.kind != "f" and converted is not given and (converted != given).any():
        raise Error(f"{label} holds {dtype}, which cannot hold those values exactly")
    return converted


class Values:
    """What fields, their levels and arrays have in common.

    On `host`, `np.asarray(values)` is a view, which always shows the present values and may be
    written to. Elsewhere it is a copy that cannot be written to, so that no write is lost. On CUDA,
    `torch.from_dlpack(values)` is such a view. `values.numpy()` is a copy on every device.
    """

    context: Context
    shape: tuple[int, ...]
    dtype: np.dtype[Any]
    name: str
    _handle: Any
    _token: object
    _level = 0
    _axes = 0  # of its grid
    _is_read_only = False
    _is_viewable = False
    _gpu: int | None = None

    @property
    def _base(self) -> Buffer:
        raise NotImplementedError

    @property
    def _label(self) -> str:
        kind = "field" if self._axes else "array"
        return f"the {kind} '{self.name}'" if self.name else f"the {kind}"

    def _check_writable(self) -> None:
        if self._is_read_only:
            raise Error(f"{self._label} lies over a read-only array, so it cannot be written")

    def _view(self) -> _memory.Memory:
        refuse_recording("sharing values")
        view = self.context._session.output(
            "kw_view *", lib.kw_view_create, self._handle, self._level
        )
        places = [*range(self._axes)][::-1] + [3] * (len(self.shape) - self._axes)
        strides = tuple(view.stride[axis] for axis in places) if self._axes else None
        data = int(ffi.cast("uintptr_t", view.data))
        base = _memory.Address(data, self.dtype, self.shape, strides, self._is_read_only, self)
        self.context._own(base, lib.kw_view_destroy, view)
        return _memory.Memory(np.asarray(base), self._gpu)

    def _move(self, function: Any, box: Any, values: NDArray[Any]) -> None:
        refuse_recording("reading or writing values")
        pointer = ffi.cast("void *", values.__array_interface__["data"][0])
        self.context._session.call(function, self._handle, self._level, box, pointer)

    def numpy(self) -> NDArray[Any]:
        """A new array with the present values. On several ranks each gets all of them."""
        values = np.empty(self.shape, self.dtype)
        self._move(lib.kw_field_read_box, ffi.NULL, values)
        return values

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        is_shared = self._is_viewable and self._gpu is None
        converts = dtype is not None and np.dtype(dtype) != self.dtype
        if copy is False and (converts or not is_shared):
            raise ValueError(f"NumPy cannot have {self._label} without a copy")
        if copy or converts:
            return np.asarray(self.numpy(), dtype)
        if is_shared:
            return self._view().layout
        values = self.numpy()
        values.flags.writeable = False
        return values

    def __dlpack_device__(self) -> tuple[int, int]:
        return (_memory.CPU, 0) if self._gpu is None else (_memory.CUDA, self._gpu)

    def __dlpack__(
        self,
        *,
        stream: Any = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> Any:
        """Making a view waits for our work, so the values are ready on any `stream`."""
        device = tuple(dl_device or self.__dlpack_device__())
        if device == (_memory.CPU, 0) and copy:
            return _memory.Memory(self.numpy()).capsule(max_version)
        if copy or not self._is_viewable or device != self.__dlpack_device__():
            raise BufferError(
                f"{self._label} on {self.context.device.id} cannot be given out in that way: "
                "take a copy with .numpy() or kw.contiguous()"
            )
        return self._view().capsule(max_version)

    def _locate(self, key: Any) -> tuple[Any, tuple[int, ...], Any]:
        """The least box that holds `self[key]`, as far as plain slices tell; its shape; and the key
        within it."""
        parts = list(key) if isinstance(key, tuple) else [key]
        if not self._axes or not all(type(part) in (int, slice) for part in parts):
            return ffi.NULL, self.shape, key
        box = []
        for axis, (size, part) in enumerate(zip(self.shape[: self._axes], parts)):
            is_run = isinstance(part, int) or part.step in (None, 1)
            box.append(part if is_run else slice(None))
            if isinstance(part, int) and not -size <= part < size:
                raise IndexError(f"index {part} is out of bounds for axis {axis} with size {size}")
            parts[axis] = 0 if isinstance(part, int) else slice(None) if is_run else part
        made = _edges.box_of(tuple(box), self.shape[: self._axes])
        counts = tuple(made.count)[: self._axes][::-1]
        return made, counts + self.shape[self._axes :], tuple(parts)

    def __getitem__(self, key: Any) -> Any:
        """As `np.asarray(self)[key]`, but a device sends only the box that is asked for."""
        if self._is_viewable and self._gpu is None:
            return self._view().layout[key]
        box, shape, within = self._locate(key)
        values = np.empty(shape, self.dtype)
        self._move(lib.kw_field_read_box, box, values)
        values.flags.writeable = False
        return values[within]

    def __setitem__(self, key: Any, values: ArrayLike) -> None:
        """Writes values from the host, on any device."""
        self._check_writable()
        box, shape, within = self._locate(key)
        given = convert(values, self.dtype, self._label)
        if key is Ellipsis and given.shape == shape:
            self._move(lib.kw_field_write_box, box, np.ascontiguousarray(given))
            return
        whole = np.empty(shape, self.dtype)
        if key is not Ellipsis:
            self._move(lib.kw_field_read_box, box, whole)
        try:
            whole[within] = given
        except ValueError as error:
            raise Error(f"{self._label} has the shape {self.shape}: {error}") from None
        self._move(lib.kw_field_write_box, box, whole)

    def __len__(self) -> int:
        return self.shape[0]

    def __iter__(self) -> Iterator[Any]:
        return iter(np.asarray(self))

    def __reduce__(self) -> Any:
        raise TypeError(f"{self._label} cannot be pickled or copied so: take its .numpy()")

    def __repr__(self) -> str:
        name = f" '{self.name}'" if self.name else ""
        return (
            f"<kernwise.{type(self).__name__}{name} {self.shape} {self.dtype} "
            f"on {self.context.device.id}>"
        )

    def _repr_png_(self) -> bytes | None:
        """In a notebook: the middle plane, and of components their length."""
        if (self._axes or len(self.shape)) not in (2, 3) or 0 in self.shape:
            return None
        is_solid = (self._axes or len(self.shape)) == 3
        plane = np.asarray(self[len(self) // 2] if is_solid else self.numpy(), np.float64)
        return _picture.png(np.linalg.norm(plane, axis=2) if plane.ndim == 3 else plane)


class Buffer(Values):
    """A kw_field, which it owns."""

    def __init__(
        self,
        context: Context,
        handle: Any,
        shape: tuple[int, ...],
        wrapped: list[_memory.Memory] | None = None,
    ) -> None:
        info, device = lib.kw_field_describe(handle), context.device
        self.context, self._handle, self.shape = context, handle, shape
        self.dtype, self.name = DTYPES[info.type], text_of(info.name)
        self.levels: int = info.levels
        self._token = self._caches = Token()
        self._wrapped = wrapped or []
        self._is_read_only = any(not level.layout.flags.writeable for level in self._wrapped)
        self._is_viewable = bool(wrapped) or device.backend != "opencl"
        if wrapped:
            self._gpu = wrapped[0].gpu
        elif device.backend == "cuda":
            self._gpu = int(device.id.partition(":")[2])
        context._own(self, self._caches.destroy, handle, wrapped)

    @property
    def _base(self) -> Buffer:
        return self

    @contextmanager
    def held(self) -> Iterator[None]:
        """Within this block, keep off the views and the wrapped arrays. Calls then skip the copies
        and waits that keep those current, which are done once at its end."""
        session = self.context._session
        session.call(lib.kw_field_hold, self._handle)
        try:
            yield
        finally:
            session.call(lib.kw_field_return, self._handle)


class Array(Buffer):
    """A flat run of values, from `kw.array` or `kw.wrap_array`. Kernels index it from 0, whatever
    its shape. One of length 1 can stand for a scalar, or receive a reduced result."""

    def __float__(self) -> float:
        return float(self.numpy().item())

    def __int__(self) -> int:
        return int(self.numpy().item())

    def __bool__(self) -> bool:
        refuse_recording("testing a value")
        return bool(self.numpy().item())


class Field(Buffer):
    """A value, or a last axis of components, for each cell of a grid, at one or more time levels.

    It comes from `Grid.field` or `Grid.wrap`. As an array, it is the interior of level 0.
    """

    def __init__(
        self,
        grid: Grid,
        handle: Any,
        components: tuple[int, ...],
        wrapped: list[_memory.Memory] | None = None,
    ) -> None:
        super().__init__(grid.context, handle, grid.shape + components, wrapped)
        self.grid = grid
        self._axes = len(grid.shape)
        self._is_viewable &= not grid._is_split

    def cycle(self) -> None:
        """Makes each level one step older. Level 0 keeps its values where nothing writes it."""
        if self.levels == 1:
            raise Error(f"{self._label} has one time level, so it cannot cycle: give it levels=2")
        announce(self.context, self)
        self.context._session.call(lib.kw_field_cycle, self._handle)

    def level(self, number: int) -> Level:
        """One time level, to read, write or give to a kernel. `u.level(1)` is a kernel's `u_p`."""
        if not 0 <= number < self.levels:
            raise Error(f"{self._label} has {self.levels} time levels, counted from 0")
        return Level(self, number)

    def set_edge_values(self, edge: _edges.Edge) -> None:
        """Gives new numbers to all edges that hold a value or a gradient, also between runs of a
        step. They are spelled as when the field was made."""
        values = _edges.values_of(
            _edges.by_face(edge, self._axes), lib.kw_field_describe(self._handle).components
        )
        pointer = ffi.from_buffer("double[]", values)
        self.context._session.call(lib.kw_field_set_edge_values, self._handle, pointer)


class Level(Values):
    """One time level of a field."""

    def __init__(self, field: Field, number: int) -> None:
        self.field, self._level, self._token = field, number, (field._token, number)
        self.context, self._handle, self.name = field.context, field._handle, field.name
        self.shape, self.dtype, self._axes = field.shape, field.dtype, field._axes
        self._gpu, self._is_read_only = field._gpu, field._is_read_only
        is_ours = number >= len(field._wrapped) > 0
        is_apart = field._gpu is None and field.context.device.backend != "host"
        self._is_viewable = field._is_viewable and not (is_ours and is_apart)

    @property
    def _base(self) -> Buffer:
        return self.field
