"""The lattice Boltzmann solver, a step at a time. `kw.run` runs whole cases."""

from __future__ import annotations

import math
import os
import time
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kernwise import _context, _edges, _progress
from kernwise._context import Context, refuse_recording
from kernwise._library import DTYPES, Error, c_text, ffi, lib, members_of
from kernwise._params import fill


def _check_shape(name: str, values: Any, shape: tuple[int, ...]) -> None:
    if values is not None and np.shape(values) != shape:
        raise Error(f"`{name}` has the shape {np.shape(values)}, but needs {shape}")


def _surface(given: Mapping[str, Any]) -> dict[str, Any]:
    return {"has_temperature": "temperature" in given, **given}


def _obstacle(given: Any, shape: tuple[int, ...]) -> dict[str, Any]:
    options = _surface(given if isinstance(given, Mapping) else {"mask": given})
    if "mask" in options:
        _check_shape("mask", options["mask"], shape)
        return options | {"shape": "mask", "mask": np.asarray(options["mask"]) != 0}
    if "triangles" in options:
        count = np.size(options["triangles"]) // 9
        _check_shape("triangles", options["triangles"], (count, 3, 3))
        return options | {"shape": "mesh", "triangle_count": count}
    return options


class Flow:
    """A flow in lattice units, on a grid whose `shape` is in NumPy's order. Vectors and places are
    (x, y, z), as in case files, so `velocity[..., 0]` runs along the last axis.

    `faces` maps "x-", "y" and so on to a kind, such as "wall", or to a dict such as
    {"kind": "inlet", "velocity": (0.05, 0)}. The rest are periodic. An obstacle is an array that is
    true in the solid, or a dict such as {"shape": "sphere", "centre": (40, 30), "radius": 8}.
    Further options are the members of kw_lbm_params, such as `viscosity` and `force`.
    """

    def __init__(
        self,
        shape: Sequence[int],
        lattice: str | None = None,
        *,
        faces: Mapping[str, Any] | None = None,
        obstacles: Sequence[Any] = (),
        context: Context | None = None,
        **options: Any,
    ) -> None:
        self.shape, self.context = tuple(shape), context or _context.context()
        axes = len(self.shape)
        if axes not in (2, 3):
            raise Error(f"a flow has two or three axes, so not the shape {self.shape}")
        _check_shape("densities", options.get("densities"), self.shape)
        _check_shape("velocities", options.get("velocities"), (*self.shape, axes))
        _check_shape("temperatures", (options.get("heat") or {}).get("temperatures"), self.shape)
        by_face = _edges.by_face(faces, axes)
        case = {
            "lattice": lattice or ("D2Q9" if axes == 2 else "D3Q19"),
            "size": _edges.by_axis("the shape", self.shape, axes),
            "collision": "auto",
            "faces": [_surface(f if isinstance(f, Mapping) else {"kind": f}) for f in by_face],
            "ramp": lib.KW_LBM_SMOOTH_START,
            "obstacles": [_obstacle(obstacle, self.shape) for obstacle in obstacles] or None,
            "obstacle_count": len(obstacles),
        }
        keep: list[object] = []
        params, session = fill("kw_lbm_params", case | options, keep), self.context._session
        self._handle = session.output("kw_lbm *", lib.kw_lbm_create, session.handle, params)
        self.context._own(self, lib.kw_lbm_destroy, self._handle)

    def _call(self, function: Any, *arguments: Any) -> None:
        refuse_recording("a flow")
        self.context._session.call(function, self._handle, *arguments)

    @property
    def step(self) -> int:
        """How many steps are done."""
        return int(lib.kw_lbm_describe(self._handle).step)

    def run(self, steps: int) -> None:
        """Runs more steps, and raises kw.Error if the flow has blown up."""
        if steps < 0:
            raise Error(f"{steps} is no number of steps")
        # A part takes a fraction of a second, after which Ctrl-C is heard.
        cells, bar, done = math.prod(self.shape), _progress.Bar(), 0
        work = 2e7 if self.context.device.backend == "host" else 2e9
        part = 2 * max(int(work / max(cells, 1e5)) // 2, 1)
        try:
            while done < steps:
                now, start = min(part, steps - done), time.monotonic()
                self._call(lib.kw_lbm_step, now)
                self.context.wait()
                done += now
                rate = now * cells / max(time.monotonic() - start, 1e-9)
                if self.context.rank == 0:
                    bar.show("steps", done / steps, f"{rate:.3g} cells a second")
        finally:
            bar.end()
        self.totals()

    def _read(self, handle: Any) -> NDArray[Any]:
        info, session = lib.kw_field_describe(handle), self.context._session
        values = np.empty(
            self.shape + (info.components,) * (info.components > 1), DTYPES[info.type]
        )
        try:
            session.call(lib.kw_field_read, handle, ffi.from_buffer(values))
        finally:
            session.discard(lib.kw_field_destroy, handle, None)
        return values

    def __getitem__(self, name: str) -> NDArray[Any]:
        """A copy of "density", "velocity", "pressure", "vorticity", "solid" or "temperature"."""
        made = ffi.new("kw_field **")
        self._call(lib.kw_lbm_field, c_text(name), False, made)
        return self._read(made[0])

    def totals(self) -> dict[str, Any]:
        """The mass, the energy, the mean velocity and the greatest speed."""
        totals = ffi.new("kw_lbm_totals *")
        self._call(lib.kw_lbm_measure, ffi.NULL, totals)
        return members_of(totals)

    def force(self, obstacle: int = 0) -> NDArray[np.float64]:
        """The force on an obstacle in the latest step."""
        force = ffi.new("double[3]")
        self._call(lib.kw_lbm_force, obstacle, force)
        return np.array(list(force)[: len(self.shape)])

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a checkpoint, whole or not at all."""
        self._call(lib.kw_lbm_save, c_text(os.fspath(path)))

    def load(self, path: str | os.PathLike[str]) -> None:
        """Goes on from a checkpoint of the same case."""
        self._call(lib.kw_lbm_load, c_text(os.fspath(path)), False)
