"""Edges as Python spells them, and boxes as slices."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from kernwise._library import Error, choose, enum_names, make

# A name; {"value": V} or {"gradient": G}; one for each axis, where a pair is the low and the high
# face; or a dict by face as in jobs, such as {"x-": "zero", "y": "periodic"}.
Edge: TypeAlias = "str | Mapping[str, Any] | Sequence[Any] | None"

KINDS = enum_names("kw_edge", "KW_EDGE_")
del KINDS["default"]


def by_axis(what: str, given: Any, axes: int, unused: Any = 0) -> list[Any]:
    """From one value for all axes, or one for each in NumPy's order, to three with x first."""
    values = list(given) if np.ndim(given) else [given] * axes
    if len(values) != axes:
        raise Error(f"{what} has {len(values)} values, but there are {axes} axes")
    return values[::-1] + [unused] * (3 - axes)


def by_face(edge: Edge, axes: int) -> list[Any]:
    """What was given for x-, x+, y- and so on, or None."""
    faces: list[Any] = [None] * 6
    if isinstance(edge, Mapping) and not edge.keys() & {"value", "gradient"}:
        names = [axis + side for axis in "xyz"[:axes] for side in "-+"]
        for name, given in sorted(edge.items(), key=lambda item: len(str(item[0]))):
            if name not in (*names, *"xyz"[:axes]):
                raise Error(f"there is no face {name!r}: take one of {', '.join(names)}")
            for face in (face for face in names if face.startswith(name)):
                faces[names.index(face)] = given
    elif isinstance(edge, (list, tuple)):
        if len(edge) != axes:
            raise Error(f"`edge` has {len(edge)} entries, but there are {axes} axes")
        for axis, given in enumerate(reversed(edge)):
            pair = given if isinstance(given, (list, tuple)) else (given, given)
            if len(pair) != 2:
                raise Error(f"an axis has two faces, so its edge cannot be {given!r}")
            faces[2 * axis : 2 * axis + 2] = pair
    else:
        faces[: 2 * axes] = [edge] * (2 * axes)
    return faces


def kinds_of(faces: list[Any]) -> list[int]:
    names = [
        next(iter(face)) if isinstance(face, Mapping) and len(face) == 1 else face for face in faces
    ]
    return [0 if name is None else choose("edge", name, KINDS) for name in names]


def values_of(faces: list[Any], components: int) -> NDArray[np.float64]:
    values = np.zeros((6, components))
    for row, face in zip(values, faces):
        if isinstance(face, Mapping):
            try:
                row[:] = next(iter(face.values()))
            except (TypeError, ValueError):
                raise Error(
                    f"the edge {face} needs a number, or one for each of {components} components"
                ) from None
    return values


def box_of(slices: Any, shape: tuple[int, ...]) -> Any:
    """The kw_box of the cells that `array[slices]` would take."""
    parts = list(slices) if isinstance(slices, tuple) else [slices]
    if Ellipsis in parts:
        at = parts.index(Ellipsis)
        parts[at : at + 1] = [slice(None)] * (len(shape) + 1 - len(parts))
    parts += [slice(None)] * (len(shape) - len(parts))
    try:
        ranges = [range(size)[part] for size, part in zip(shape, parts, strict=True)]
    except (IndexError, TypeError, ValueError):
        raise Error(f"{slices!r} is no box within a grid of the shape {shape}") from None
    ranges = [range(run, run + 1) if isinstance(run, int) else run for run in ranges]
    if any(run.step != 1 for run in ranges):
        raise Error("a box takes each cell, so its slices cannot have a step")
    return make(
        "kw_box",
        first=by_axis("a box", [run.start for run in ranges], len(shape)),
        count=by_axis("a box", [len(run) for run in ranges], len(shape), 1),
    )
