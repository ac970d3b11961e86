"""Existing OpenCL and CUDA kernels: running and tuning them."""

from __future__ import annotations

import math
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from kernwise import _context, _grid
from kernwise._context import Context, announce, refuse_recording
from kernwise._field import Values
from kernwise._kernel import read_source
from kernwise._launch import is_number, set_number
from kernwise._library import Error, c_text, ffi, lib, text_of
from kernwise._params import fill

Formulas = Sequence[str | int] | str | int | None


def _formulas(given: Formulas) -> list[str] | None:
    if given is None:
        return None
    return [str(given)] if isinstance(given, (str, int)) else [str(one) for one in given]


class Native:
    """A whole kernel with its own thread ids, from text or a path. Call it with its arguments by
    name. Its sizes are x first, as in the kernel's own language.

    `language` is "opencl", "cuda", "c" or "portable", and by default follows the path. `tunables`
    are macros, each with its values, and `require` are C expressions that they must meet. `group`
    is the work items of a group, and `groups` or `items` the size of a launch. Each is a number or
    a formula for each axis, which may use tunables and scalar arguments, as in `items="n"`.
    Further options are the members of kw_native_params.
    """

    def __init__(
        self,
        source: str | os.PathLike[str],
        name: str,
        *,
        language: str | None = None,
        tunables: Mapping[str, Iterable[object]] | None = None,
        require: Iterable[str] = (),
        defines: Mapping[str, object] | None = None,
        group: Formulas = None,
        groups: Formulas = None,
        items: Formulas = None,
        local_bytes: str | int | None = None,
        context: Context | None = None,
        **options: Any,
    ) -> None:
        self.name, self.context = name, context or _context.context()
        keep: list[object] = []
        session = self.context._session
        self._handle = session.output(
            "kw_native *",
            lib.kw_native_create,
            session.handle,
            fill("kw_source", dict(zip(("path", "text"), read_source(source))), keep),
            c_text(name),
            fill("kw_native_params", {"language": language, **options}, keep),
        )
        self._bound: dict[str, Values | None] = {}
        self.context._own(self, lib.kw_native_destroy, self._handle, self._bound)
        for macro, values in (tunables or {}).items():
            listed = " ".join(map(str, values))
            self._call(lib.kw_native_add_tunable, c_text(macro), c_text(listed))
        for expression in [require] if isinstance(require, str) else require:
            self._call(lib.kw_native_require, c_text(expression))
        for macro, value in (defines or {}).items():
            self._call(lib.kw_native_define, c_text(macro), c_text(value))
        sizes = {"group": group, "groups": groups, "items": items}
        geometry = {key: _formulas(given) for key, given in sizes.items()}
        if any(geometry.values()) or local_bytes:
            filled = fill("kw_native_geometry", {**geometry, "local_bytes": local_bytes}, keep)
            self._call(lib.kw_native_set_geometry, filled)

    def _call(self, function: Any, *arguments: Any) -> None:
        self.context._session.call(function, self._handle, *arguments)

    def _take(self, value: Any) -> Values:
        return value if isinstance(value, Values) else _grid.wrap_array(value, context=self.context)

    def _bind(self, size: Sequence[int], named: dict[str, Any]) -> None:
        if missing := self._bound.keys() - named.keys():
            raise Error(f"'{self.name}' also needs {', '.join(sorted(missing))}")
        for name, value in named.items():
            if is_number(value):
                self.context._session.call(set_number, "native", self._handle, c_text(name), value)
                self._bound[name] = None
                continue
            given = self._take(value)
            # Nothing tells what such a kernel writes, so none of its arrays may be read-only.
            if given._is_read_only:
                raise Error(f"the array for '{name}' is read-only: give it kw.array(values)")
            self._call(lib.kw_native_bind_level, c_text(name), given._handle, given._level)
            self._bound[name] = given
        largest = max(
            (math.prod(v.shape) for v in self._bound.values() if v is not None), default=1
        )
        self._call(lib.kw_native_set_size, *[*(size or [largest]), 1, 1][:3])

    def __call__(self, /, *size: int, **arguments: Any) -> None:
        """Launches it. `size` is that of the problem, by default the longest array's length. It is
        `size_x` and so on in formulas, and the number of work items if no formula gives that."""
        with self.context._session.lock:
            announce(self.context, self)
            self._bind(size, arguments)
            announce(self.context, *self._bound.values())
            self._call(lib.kw_native_run)

    def tune(
        self,
        arguments: Mapping[str, Any],
        *size: int,
        expect: Mapping[str, Any] | None = None,
        **options: Any,
    ) -> dict[str, str]:
        """Finds the fastest values of the tunables, remembers them, and returns them. No argument
        changes. `expect` has what outputs must hold, and by default that is what the first values
        give. Options are `seconds`, `evaluations`, `strategy` and the rest of
        kw_native_tune_params."""
        refuse_recording("tuning")
        keep: list[object] = []
        with self.context._session.lock:
            self._bind(size, dict(arguments))
            expected = {}
            for name, values in (expect or {}).items():
                if (bound := self._bound.get(name)) is None:
                    raise Error(f"`expect` names '{name}', which is no array among the arguments")
                expected[name] = _grid.array(values, dtype=bound.dtype, context=self.context)
            try:
                for name, array in expected.items():
                    self._call(lib.kw_native_expect, c_text(name), array._handle)
                self._call(lib.kw_native_tune, fill("kw_native_tune_params", options, keep))
            finally:
                for name in expected:
                    self._call(lib.kw_native_expect, c_text(name), ffi.NULL)
            session = self.context._session
            info = session.output("kw_native_info *", lib.kw_native_describe, self._handle)
            return {text_of(c.name): text_of(c.value) for c in info.choices[0 : info.choice_count]}
