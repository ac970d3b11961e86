"""One kw_kernel, bound for good to the fields of a call. Only its scalars change."""

from __future__ import annotations

import numbers
from collections import namedtuple
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from kernwise import _grid
from kernwise._context import Context
from kernwise._field import Level, Values
from kernwise._library import DTYPES, Error, c_text, enum_names, ffi, lib, make, text_of, type_of

ROLES = {value: name for name, value in enum_names("kw_role", "KW_ROLE_").items()}
POINTERS = ("in", "out", "inout", "scatter", "add")
RESULTS = ("sum", "min", "max")


@dataclass(frozen=True)
class Parameter:
    name: str
    role: str  # a kw_role, or "table" for what is surely a flat input
    dtype: np.dtype[Any] | None = None  # None is `real`, or unknown


@dataclass(frozen=True)
class Program:
    """Kernel text, as it suits the arguments of one call."""

    name: str
    path: str
    text: str | None
    precision: np.dtype[Any] | None = None
    macros: dict[str, object] = field(default_factory=dict)
    spelling: Callable[[str], str] = str  # of an argument's name in the text
    is_current: Sequence[Callable[[], bool]] = ()  # whether what it took from Python still holds


def is_number(value: object) -> bool:
    return isinstance(value, (numbers.Real, np.bool_))


def source_of(name: str, arguments: dict[str, Any]) -> Any:
    """What an argument was given. That is the field `u` for `u_p`, unless it has its own."""
    while name not in arguments and name.endswith("_p"):
        name = name[:-2]
    return arguments.get(name)


def create_kernel(context: Context, program: Program) -> Any:
    session, path, text = context._session, c_text(program.path), c_text(program.text)
    arguments = session.handle, make("kw_source", path=path, text=text), c_text(program.name)
    return session.output("kw_kernel *", lib.kw_kernel_create, *arguments)


def parameters_of(handle: Any) -> list[Parameter]:
    found: list[Parameter] = []
    while info := lib.kw_kernel_argument(handle, len(found)):
        dtype = None if info.is_real or info.is_stored else DTYPES[info.type]
        found.append(Parameter(text_of(info.name), ROLES[info.role], dtype))
    return found


def set_number(family: str, handle: Any, name: bytes, value: Any) -> int:
    """Calls kw_FAMILY_set, or the one for integers, which keeps all their bits."""
    if isinstance(value, (numbers.Integral, np.bool_)) and -(2**63) <= int(value) < 2**63:
        return int(getattr(lib, f"kw_{family}_set_integer")(handle, name, int(value)))
    return int(getattr(lib, f"kw_{family}_set")(handle, name, float(value)))


class Launch:
    def __init__(
        self,
        context: Context,
        program: Program,
        parameters: list[Parameter],
        arguments: dict[str, Any],
    ) -> None:
        self.context, self.session, self.program = context, context._session, program
        self.handle = create_kernel(context, program)
        context._own(self, lib.kw_kernel_destroy, self.handle)
        if program.precision is not None:
            self.call(lib.kw_kernel_set_precision, type_of(program.precision))
        for name, value in program.macros.items():
            self.call(lib.kw_kernel_define, c_text(name), c_text(value))
        # For each: its name, its name in C, and its latest value.
        self.scalars: list[list[Any]] = []
        for name, value in arguments.items():
            spelled = program.spelling(name).encode()
            if isinstance(value, Values):
                self.bind(name, value)
            else:
                self.scalars.append([name, spelled, None])
        self.results = [p for p in parameters if p.role in RESULTS and p.name not in arguments]
        self.tuple: Any = None
        if len(self.results) > 1:
            self.tuple = namedtuple("Results", [p.name for p in self.results], rename=True)  # type: ignore[misc]

    def call(self, function: Any, *arguments: Any) -> None:
        self.session.call(function, self.handle, *arguments)

    def bind(self, name: str, value: Values) -> None:
        spelled = c_text(self.program.spelling(name))
        if isinstance(value, Level):
            self.call(lib.kw_kernel_bind_level, spelled, value._handle, value._level)
        else:
            self.call(lib.kw_kernel_bind, spelled, value._handle)

    def set_scalars(self, arguments: dict[str, Any]) -> None:
        for scalar in self.scalars:
            value = arguments[scalar[0]]
            if value is scalar[2]:
                continue
            if type(value) is float:
                self.session.call(lib.kw_kernel_set, self.handle, scalar[1], value)
            else:
                self.session.call(set_number, "kernel", self.handle, scalar[1], value)
            scalar[2] = value

    def run(self, arguments: dict[str, Any]) -> Any:
        with self.session.lock:
            self.set_scalars(arguments)
            self.session.call(lib.kw_kernel_run, self.handle)
            return self.pack([self.read(p) for p in self.results]) if self.results else None

    def read(self, result: Parameter) -> float:
        value = ffi.new("double *")
        self.call(lib.kw_kernel_get, c_text(self.program.spelling(result.name)), value)
        is_integer = result.dtype is not None and result.dtype.kind != "f"
        if is_integer and abs(value[0]) > 2**53:
            raise Error(
                f"the result '{result.name}' is too large to come back exactly: give it an array "
                f"to go into, as in {result.name}=kw.zeros(1, np.{result.dtype})"
            )
        return int(value[0]) if is_integer else float(value[0])

    def pack(self, values: list[Any]) -> Any:
        return self.tuple(*values) if self.tuple else values[0] if values else None

    def record(self, arguments: dict[str, Any], real: np.dtype[Any]) -> list[Values]:
        """Returns the arrays that its results will be in."""
        arrays: list[Values] = []
        for result in self.results:
            dtype = real if result.dtype is None else result.dtype
            arrays.append(_grid.zeros(1, dtype, name=result.name, context=self.context))
            self.bind(result.name, arrays[-1])
        self.set_scalars(arguments)
        self.call(lib.kw_kernel_run)
        return arrays
