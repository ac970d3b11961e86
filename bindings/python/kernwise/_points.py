"""Sources and receivers between cells."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kernwise import _grid
from kernwise._context import announce, unrecorded
from kernwise._field import Array, Field, convert
from kernwise._library import Error, lib
from kernwise._params import fill


class Points:
    """Places in a field, with a row of coordinates for each, in NumPy's order of axes and in the
    units of the grid's spacing.

    `interpolation` is "linear" or "sinc". `factor` is a field that scales each cell's weight.
    Within a step, step n takes the row `n // every` of the values.
    """

    def __init__(
        self,
        field: Field,
        coordinates: ArrayLike,
        *,
        interpolation: str = "linear",
        factor: Field | None = None,
        every: int = 1,
    ) -> None:
        rows = convert(coordinates, np.dtype(np.float64), "the coordinates")
        rows = (
            rows.reshape(-1, field._axes)
            if rows.ndim == 1 and not rows.size % field._axes
            else rows
        )
        if rows.shape[1:] != (field._axes,):
            raise Error(f"points need a row of {field._axes} coordinates for each")
        self.field, self._factor = field, factor
        self._row_shape = (len(rows), *field.shape[field._axes :])
        self._dtype = np.promote_types(field.dtype, np.float32)
        options = {
            "coordinates": rows[:, ::-1],
            "count": len(rows),
            "interpolation": interpolation,
            "factor": None if factor is None else factor._handle,
            "every": every,
        }
        keep: list[object] = []
        params = fill("kw_points_params", options, keep)
        session = field.context._session
        with unrecorded(field.context):
            self._handle = session.output(
                "kw_points *", lib.kw_points_create, field._handle, params
            )
        field.context._own(self, lib.kw_points_destroy, self._handle, (field, factor))

    def __len__(self) -> int:
        return self._row_shape[0]

    def _enqueue(self, function: Any, values: Array, row: int | None) -> None:
        is_recorded = announce(self.field.context, self, self.field, values)
        row = (lib.KW_ROW_OF_STEP if is_recorded else 0) if row is None else row
        self.field.context._session.call(function, self._handle, values._handle, row)

    def inject(self, values: Array | ArrayLike, row: int | None = None) -> None:
        """Adds a row of `values` to the field. They have a row for each step and a column for each
        point. Unless they are an array of Kernwise, they are copied now."""
        if not isinstance(values, Array):
            values = _grid.array(values, dtype=self._dtype, context=self.field.context)
        one_row = values.shape == self._row_shape or math.prod(self._row_shape) == 1
        if not one_row and values.shape[1:] != self._row_shape:
            raise Error(f"the values have the shape {values.shape}, not rows of {self._row_shape}")
        self._enqueue(lib.kw_points_inject, values, row)

    def sample(self, into: Array | int = 1, row: int | None = None) -> Array:
        """Interpolates the field at each point, into a row of an array, which it returns. A number
        makes a new array with so many rows."""
        if not isinstance(into, Array):
            into = _grid.zeros((into, *self._row_shape), self._dtype, context=self.field.context)
        into._check_writable()
        self._enqueue(lib.kw_points_sample, into, row)
        return into
