"""The words of `@kw.cell` functions: the marks of their arguments, and what a cell can ask."""

from __future__ import annotations

from typing import Any, ClassVar

from kernwise._library import Error


class Mark:
    """To a type checker, a marked argument takes any index and holds any number."""

    role: ClassVar[str]

    def __getitem__(self, offsets: Any) -> Any: ...

    def __setitem__(self, offsets: Any, value: Any) -> None: ...

    def __len__(self) -> int:
        raise _outside("len()")


class In(Mark):
    """A field that is read, by offsets from the cell: `u[0, -1]`, or `u[0, -1, q]` for a component.
    Given a `kw.array`, it is indexed from 0."""

    role = "in"


class Out(Mark):
    """A field that is written, at the cell itself. What is not written keeps its value."""

    role = "out"


class InOut(Mark):
    """A field that is read and written."""

    role = "inout"


class Add(Mark):
    """A field or array that many cells add to at once: `u[0, 1] += w`."""

    role = "add"


class Table(Mark):
    """A flat array that is read, and indexed from 0. It takes a bare NumPy array as flat, too."""

    role = "table"


class Sum(float):
    """A sum over all cells, which the call returns: `total += x`."""

    role = "sum"


class Count(int):
    """The same as `Sum`, in integers."""

    role = "sum"


class Min(float):
    """The least value of all cells, which the call returns: `low = min(low, x)`."""

    role = "min"


class Max(float):
    """The greatest value of all cells, which the call returns: `top = max(top, x)`."""

    role = "max"


def _outside(name: str) -> Error:
    return Error(f"{name} has a meaning only within a @kw.cell function")


def index() -> tuple[int, ...]:
    """The cell's index along each axis, 0 at the first interior cell: `j, i = kw.index()`."""
    raise _outside("kw.index()")


def shape() -> tuple[int, ...]:
    """The shape of the launch's grid."""
    raise _outside("kw.shape()")


def place() -> int:
    """The cell's place in its list, or in its box as `ravel` would count."""
    raise _outside("kw.place()")


def length() -> int:
    """In a function with `column`, the length of its line. `np.zeros` takes it, for scratch."""
    raise _outside("kw.length()")


def uniform(seed: int, step: int, draw: int = 0) -> float:
    """A random number in (0, 1), which depends only on the cell and on these three integers."""
    raise _outside("kw.uniform()")


def normal(seed: int, step: int, draw: int = 0) -> float:
    """The same, from the standard normal distribution."""
    raise _outside("kw.normal()")
