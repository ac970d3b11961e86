"""What is true of the whole process: drivers that a fork has broken, and MPI."""

from __future__ import annotations

import os
import sys
from functools import cache
from typing import Any

from kernwise._library import FOLDER, Error, c_text, check, ffi, lib, text_of

AFTER_FORK = (
    "a process that was forked after its parent had opened a device can use only `host`, since "
    "drivers do not survive a fork: start it with multiprocessing.get_context('spawn')"
)

opened_backends: set[str] = set()
_inherited_backends: set[str] = set()


def _before_fork() -> None:
    """A child would wait for ever for OpenMP's threads, which it does not get. They end here, and
    each side starts new ones when it needs them."""
    if opened_backends:
        lib.omp_pause_resource_all(1)


os.register_at_fork(
    before=_before_fork,
    after_in_child=lambda: _inherited_backends.update(opened_backends),
)


def spell(value: object) -> str:
    """A setting's value, as a user would type it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def apply_settings(handle: Any, settings: dict[str, object]) -> None:
    """Changes a kw_settings that a device is about to be opened with."""
    for name, value in settings.items():
        check(lib.kw_settings_set(handle, c_text(name), c_text(spell(value))))
    if not _inherited_backends:
        return
    device = ffi.new("const char **")
    check(lib.kw_settings_get(handle, b"device", device))
    allowed = ("host", "auto") if _inherited_backends == {"host"} else ("host",)
    if text_of(device[0]) not in allowed:
        raise Error(AFTER_FORK, "unsupported")
    check(lib.kw_settings_set(handle, b"device", b"host"))


@cache
def _mpi_library() -> Any:
    try:
        return ffi.dlopen(str(FOLDER / "libkernwise_mpi.so.0"))
    except OSError as error:
        raise Error(
            "several ranks need a Kernwise that was built with this machine's MPI: install "
            f"libopenmpi-dev, and install Kernwise again from source ({error})",
            "unsupported",
        ) from None


def team_of(comm: Any) -> Any:
    """The kw_team of an mpi4py communicator, or of None."""
    if comm is None:
        return {}
    if not hasattr(comm, "py2f") or not comm:
        raise Error(f"`comm` takes a communicator of mpi4py, not {comm!r}")
    return _mpi_library().kw_mpi_team_of_fortran(comm.py2f())


def is_mpi_over(is_on_ranks: bool) -> bool:
    """Whether it is too late to close a context, since MPI has been finalized."""
    return is_on_ranks and bool(sys.modules["mpi4py.MPI"].Is_finalized())
