"""The C library, its errors, and the Python code that it calls back."""

from __future__ import annotations

import re
import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import DTypeLike

from kernwise._declarations import ffi as declared

FOLDER = Path(__file__).parent / "lib"
ffi: Any = declared
lib: Any = ffi.dlopen(str(FOLDER / "libkernwise.so.0"))

Chosen = TypeVar("Chosen")


class Error(Exception):
    """Any failure of Kernwise. The message names the cause and the cure.

    `status` is its kind: "input", "build", "unsupported", "memory", "device", "file" or "check".
    """

    __module__ = "kernwise"

    def __init__(self, message: str, status: str = "input") -> None:
        super().__init__(message)
        self.status = status


def text_of(pointer: Any) -> str:
    return str(ffi.string(pointer).decode(errors="replace")) if pointer else ""


def c_text(text: object) -> Any:
    """A C string, which lives as long as the result."""
    if text is None:
        return ffi.NULL
    encoded = str(text).encode(errors="surrogateescape")
    if b"\0" in encoded:
        raise Error("a text or a name holds a NUL character")
    return ffi.new("char[]", encoded)


def make(struct: str, **members: Any) -> Any:
    """A parameter struct. The caller keeps alive what its members point to."""
    try:
        return ffi.new(f"{struct} *", members)
    except (TypeError, OverflowError, IndexError) as error:
        raise Error(f"a value has the wrong type or size: {error}") from None


def enum_names(enum: str, prefix: str) -> dict[str, int]:
    """KW_EDGE_MIRROR_ODD becomes mirror-odd."""
    return {
        name.removeprefix(prefix).lower().replace("_", "-"): value
        for name, value in sorted(ffi.typeof(enum).relements.items(), key=lambda item: item[1])
    }


def choose(what: str, name: object, choices: Mapping[str, Chosen]) -> Chosen:
    key = str(name).lower().replace("_", "-")
    if key not in choices:
        raise Error(f"there is no {what} {name!r}: take one of {', '.join(choices)}")
    return choices[key]


def members_of(pointer: Any) -> dict[str, Any]:
    """The numbers, and the short arrays of numbers, in a struct."""
    found = {}
    for name, member in ffi.typeof(pointer).item.fields:
        if member.type.kind == "primitive":
            found[name] = getattr(pointer, name)
        elif member.type.kind == "array" and name != "reserved":
            found[name] = tuple(getattr(pointer, name))
    return found


# ---- Types ----

TYPES: dict[np.dtype[Any], int] = {
    np.dtype(f"{name[0]}{int(name[1:]) // 8}"): value
    for name, value in enum_names("kw_type", "KW_").items()
}
FLOATS = ("f16", "f32", "f64")
DTYPES = {value: dtype for dtype, value in TYPES.items()}


def type_of(dtype: DTypeLike) -> int:
    """Takes the names that jobs have for floats, too."""
    spelled = f"float{dtype[1:]}" if isinstance(dtype, str) and dtype in FLOATS else dtype
    try:
        return TYPES[np.dtype(spelled)]
    except (KeyError, TypeError):
        raise Error(
            f"values of the type {dtype} cannot be held: take float16, float32, float64, or an "
            "integer type, in this machine's byte order"
        ) from None


# ---- Errors ----

# For each text that was translated from Python, by its name: where each of its lines came from.
ORIGINS: dict[str, list[str]] = {}
# What a callback has raised, by thread. It waits until the C call has returned.
raised: dict[int, BaseException] = {}


def in_python_terms(message: str) -> str:
    """Makes places in translated text point at the Python that it came from."""

    def origin(place: re.Match[str]) -> str:
        lines = ORIGINS.get(place[1], [])
        return lines[int(place[2]) - 1] if 0 < int(place[2]) <= len(lines) else place[0]

    told = re.sub(r"(python-\w+\.kw):(\d+)", origin, message)
    if re.search(r"\(-?\d+, -?\d+|along [xyz]\b", told):
        told += " [x is NumPy's last axis, and comes first in this message]"
    return told


def check(status: int | None) -> None:
    """Raises what a callback has raised, or else the library's failure."""
    if raised and (error := raised.pop(threading.get_ident(), None)):
        raise error
    if status:
        kind = ffi.typeof("kw_status").elements[status].removeprefix("KW_ERROR_")
        raise Error(in_python_terms(text_of(lib.kw_last_error())), kind.lower())


def is_interrupted() -> bool:
    return threading.get_ident() in raised


def callback(signature: str, function: Callable[..., Any]) -> Any:
    """Python handles signals only while it runs, so Ctrl-C too is raised within a callback."""

    def keep(_kind: object, error: BaseException, _traceback: object) -> None:
        raised.setdefault(threading.get_ident(), error)

    return ffi.callback(signature, function, onerror=keep)
