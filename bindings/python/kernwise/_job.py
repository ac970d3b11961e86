"""Jobs and flow cases: whole simulations that a file or a dict describes."""

from __future__ import annotations

import json
import os
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kernwise import _context, _process, _progress
from kernwise._library import (
    DTYPES,
    Error,
    c_text,
    callback,
    check,
    ffi,
    is_interrupted,
    lib,
    make,
    text_of,
)


class Run:
    """A job that has ended. `run["u"]` is a copy of its field, array or result `u`.

    `report` is what `kernwise run --json` prints.
    """

    def __init__(self, handle: Any) -> None:
        self._handle = handle
        text = ffi.new("char **")
        check(lib.kw_job_report(handle, text))
        self.report: dict[str, Any] = json.loads(text_of(text[0]))
        self._process = os.getpid()

    def __getitem__(self, name: str) -> NDArray[Any]:
        if self._process != os.getpid():
            raise Error("a job's fields can be read only by the process that ran it")
        found = ffi.new("kw_field **")
        check(lib.kw_job_field(self._handle, c_text(name), found))
        info = lib.kw_field_describe(found[0])
        shape: tuple[int, ...] = (info.cells,)
        if info.grid:
            layout = lib.kw_grid_layout(info.grid)
            shape = tuple(layout.size)[: layout.axes][::-1]
        values = np.empty(shape + (info.components,) * (info.components > 1), DTYPES[info.type])
        check(lib.kw_field_read(found[0], ffi.from_buffer(values)))
        return values

    def __repr__(self) -> str:
        return f"<kernwise.Run of {self.report.get('steps')} steps>"


def _plain(value: Any, folder: str, key: object = None) -> Any:
    """The job as JSON can hold it. An array that a field starts `from` goes through a file."""
    if isinstance(value, Mapping):
        return {name: _plain(item, folder, name) for name, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [_plain(item, folder, key) for item in value]
    if isinstance(value, np.ndarray) and key == "from":
        path = os.path.join(folder, f"{len(os.listdir(folder))}.npy")
        np.save(path, value)
        return path
    if isinstance(value, (np.ndarray, np.generic)):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if value is not None and not isinstance(value, (str, int, float)):
        raise Error(f"a job cannot hold a {type(value).__name__}, as it does at '{key}'")
    return value


class _Watcher:
    """Shows progress. At Ctrl-C it ends the tuning, or else asks the job to stop cleanly."""

    def __init__(self) -> None:
        self.bar, self.job, self.has_begun = _progress.Bar(), ffi.NULL, False
        self.progress = callback("void(void *, const kw_job_progress *)", self.hear)
        self.should_stop = callback("bool(void *)", self.ends_tuning)

    def ends_tuning(self, _user: Any) -> bool:
        return is_interrupted() and not self.has_begun

    def hear(self, _user: Any, progress: Any) -> None:
        self.has_begun = True
        if is_interrupted():
            lib.kw_job_stop(self.job)
        fraction = 1 if progress.is_done else progress.step / max(progress.last_step, 1)
        self.bar.show("steps", fraction, f"{progress.cells_per_second:.3g} cells a second")


def run(
    job: str | os.PathLike[str] | Mapping[str, Any],
    *,
    out: str | os.PathLike[str] | None = None,
    steps: int | None = None,
    constants: Mapping[str, object] | None = None,
    checkpoint: int = 0,
    fresh: bool = False,
    resume: bool = False,
    comm: Any = None,
    **settings: object,
) -> Run:
    """Runs a job or a flow case, from the path of its YAML file or from a dict with the same keys.

    It writes its files into the folder `out`, as `kernwise run` does, whose flags the other
    arguments are. Its sizes and vectors are x first. It opens a device of its own, with the
    settings of `kw.use` or of a `with kw.Context()` block, then the job's, and then `settings`.
    """
    _context.refuse_recording("kw.run")
    if fresh and resume:
        raise Error("a run is either `fresh`, or it does `resume`")
    watcher, chosen = _Watcher(), _context.chosen_context()
    comm = chosen._comm if chosen and comm is None else comm
    overrides = [c_text(f"{name}={value}") for name, value in (constants or {}).items()]
    with tempfile.TemporaryDirectory() as folder:
        is_dict = isinstance(job, Mapping)
        text = json.dumps(_plain(job, folder), indent=1, ensure_ascii=False) if is_dict else None
        pointers = {
            "path": c_text(None if is_dict else Path(job)),  # type: ignore[arg-type]
            "text": c_text(text),
            "folder": c_text(out),
            "constants": ffi.new("char *[]", [*overrides, ffi.NULL]),
        }
        context = _context.context_params(comm) | {"should_stop": watcher.should_stop}
        if chosen:
            context["settings"] = lib.kw_context_settings(chosen._session.handle)
        params = make(
            "kw_job_params",
            has_steps=steps is not None,
            steps=steps or 0,
            checkpoint_every=checkpoint,
            start=lib.KW_JOB_FRESH if fresh else lib.KW_JOB_RESUME if resume else lib.KW_JOB_USUAL,
            context=context,
            progress=watcher.progress,
            **pointers,
        )
        made = ffi.new("kw_job **")
        check(lib.kw_job_create(made, params))
        watcher.job, process = made[0], os.getpid()

        def destroy(handle: Any, _keep: object = watcher) -> None:
            if process == os.getpid() and not _process.is_mpi_over(comm is not None):
                lib.kw_job_destroy(handle)

        handle = ffi.gc(made[0], destroy)
        try:
            _process.apply_settings(lib.kw_job_settings(handle), settings)
            check(lib.kw_job_open(handle))
            device = lib.kw_context_device(lib.kw_job_context(handle))
            _process.opened_backends.add(text_of(device.backend))
            check(lib.kw_job_run(handle))
            return Run(handle)
        except BaseException:
            # A traceback would keep the job, and so its memory and its folder.
            ffi.release(handle)
            raise
        finally:
            watcher.bar.end()
