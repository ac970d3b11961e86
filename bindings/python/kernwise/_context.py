"""An open device. Each call to the library goes through its context, one thread at a time."""

from __future__ import annotations

import atexit
import os
import threading
import weakref
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar, Token
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from kernwise import _process, _progress
from kernwise._library import (
    Error,
    c_text,
    callback,
    check,
    ffi,
    is_interrupted,
    lib,
    make,
    members_of,
    raised,
    text_of,
)

if TYPE_CHECKING:
    from typing_extensions import Self

_should_stop = callback("bool(void *)", lambda _user: is_interrupted())


def context_params(comm: Any) -> dict[str, Any]:
    return {
        "log": _progress.show_message,
        "progress": _progress.show_tuning,
        "should_stop": _should_stop,
        "team": _process.team_of(comm),
    }


@dataclass(frozen=True)
class Device:
    """`id`, such as "cuda:0", is a value for the setting `device`. `memory` is in bytes."""

    id: str
    backend: str
    name: str
    memory: int


def _device_of(info: Any) -> Device:
    return Device(text_of(info.id), text_of(info.backend), text_of(info.name), info.memory)


def devices() -> list[Device]:
    """All devices of this machine."""
    made = ffi.new("kw_device_list **")
    _process.opened_backends.add("host")
    check(lib.kw_device_list_create(made))
    found: list[Device] = []
    while info := lib.kw_device_list_get(made[0], len(found)):
        found.append(_device_of(info))
    lib.kw_device_list_destroy(made[0])
    return found


class Session:
    """A kw_context, and the rules for calling into it."""

    def __init__(self, handle: Any, is_on_ranks: bool) -> None:
        self.handle = handle
        self.device = _device_of(lib.kw_context_device(handle))
        self.is_on_ranks = is_on_ranks
        self.lock = threading.RLock()
        self.is_in_call = False
        self.refusal = ""  # why it can no longer be used
        self.garbage: deque[tuple[Callable[[Any], None], Any, object]] = deque()
        _sessions.add(self)
        _process.opened_backends.add(self.device.backend)

    def call(self, function: Callable[..., int | None], *arguments: Any) -> None:
        """Calls a function that returns a status or nothing. cffi releases the GIL meanwhile."""
        with self.lock:
            if self.refusal or self.is_in_call:
                raise Error(self.refusal or "a callback cannot call Kernwise")
            try:
                self.is_in_call = True
                status = function(*arguments)
            finally:
                self.is_in_call = False
            if status or raised:
                check(status)
            if self.garbage:
                self.collect()

    def output(self, kind: str, function: Callable[..., int], *arguments: Any) -> Any:
        """Calls a function that gives a value of the C type `kind` last."""
        given = ffi.new(f"{kind} *")
        self.call(function, *arguments, given)
        return given[0]

    def discard(self, destroy: Callable[[Any], None], handle: Any, keep: object) -> None:
        """Python may collect an object on any thread, and in the middle of any call."""
        self.garbage.append((destroy, handle, keep))
        if self.lock.acquire(blocking=False):
            try:
                self.collect()
            finally:
                self.lock.release()

    def collect(self) -> None:
        while self.garbage and not self.is_in_call and not self.refusal:
            destroy, handle, _keep = self.garbage.popleft()
            destroy(handle)

    def close(self) -> None:
        if self.refusal or _process.is_mpi_over(self.is_on_ranks):
            return
        if self.lock.acquire(blocking=False):
            self.collect()
            self.refusal = "the context has been closed"
            lib.kw_context_destroy(self.handle)
            self.lock.release()

    def notice_fork(self) -> None:
        if self.device.backend != "host" or self.is_on_ranks or self.is_in_call:
            self.refusal = _process.AFTER_FORK
        self.lock = threading.RLock()


_sessions: weakref.WeakSet[Session] = weakref.WeakSet()


def _for_each_session(method: Callable[[Session], None]) -> None:
    for session in list(_sessions):
        method(session)


atexit.register(_for_each_session, Session.close)
os.register_at_fork(after_in_child=lambda: _for_each_session(Session.notice_fork))


class Context:
    """An open device with its settings, such as `Context(device="cuda:1", tune="thorough")`.

    `comm` is an mpi4py communicator, over whose ranks grids are then split. `stream` is a CUDA
    stream of PyTorch or CuPy, or its number, on which all work is then enqueued. Within
    `with Context(...):` it is the default context. It closes when nothing uses it any more.
    """

    def __init__(self, *, comm: Any = None, stream: Any = None, **settings: object) -> None:
        made, chosen = ffi.new("kw_context **"), ffi.new("kw_settings **")
        check(lib.kw_settings_create(chosen))
        owned = ffi.gc(chosen[0], lib.kw_settings_destroy)
        if stream is not None:
            settings = {"device": "cuda", **settings}
        _process.apply_settings(owned, settings)
        params = make("kw_context_params", settings=owned, **context_params(comm))
        if stream is None:
            check(lib.kw_context_create(made, params))
        else:
            number = getattr(stream, "cuda_stream", getattr(stream, "ptr", stream))
            check(lib.kw_cuda_adopt(made, params, ffi.cast("void *", number)))
        self._session = Session(made[0], comm is not None)
        self._comm, self._stream = comm, stream
        self._tokens: list[Token[Context | None]] = []
        weakref.finalize(self, self._session.close).atexit = False

    def _own(
        self, owner: object, destroy: Callable[[Any], None], handle: Any, keep: object = None
    ) -> None:
        """Destroys the handle once its owner is gone, and until then keeps `keep` alive."""
        discard = self._session.discard
        weakref.finalize(owner, discard, destroy, handle, (keep, self)).atexit = False

    @property
    def device(self) -> Device:
        """The device that was opened."""
        return self._session.device

    @property
    def rank(self) -> int:
        """This process's number among those of `comm`."""
        return int(lib.kw_context_rank(self._session.handle))

    @property
    def counters(self) -> dict[str, int]:
        """The builds, launches, ghost fills and transfers so far."""
        return members_of(lib.kw_context_counters(self._session.handle))

    def set(self, **settings: object) -> None:
        """Changes settings, from the next launch on."""
        session = self._session
        for name, value in settings.items():
            text = c_text(_process.spell(value))
            session.call(lib.kw_context_set, session.handle, c_text(name), text)

    def wait(self) -> None:
        """Waits until all work is done, and raises what a kernel's checks have caught."""
        self._session.call(lib.kw_context_wait, self._session.handle)

    def report(self) -> str:
        """A table of the times that were taken under `profile=True`."""
        session = self._session
        return text_of(session.output("char *", lib.kw_context_report, session.handle))

    def __enter__(self) -> Self:
        self._tokens.append(_entered.set(self))
        return self

    def __exit__(self, *_: object) -> None:
        _entered.reset(self._tokens.pop())

    def __repr__(self) -> str:
        return f"<kernwise.Context on {self.device.id}: {self.device.name}>"


_entered: ContextVar[Context | None] = ContextVar("context", default=None)
_default: dict[None, Context] = {}


def chosen_context() -> Context | None:
    """The default context, if it is open."""
    return _entered.get() or _default.get(None)


def context() -> Context:
    """The default context. It opens on first use, on the fastest device, unless the environment
    says otherwise, as with KERNWISE_DEVICE=host."""
    return chosen_context() or _default.setdefault(None, Context())


def use(*, comm: Any = None, stream: Any = None, **settings: object) -> Context:
    """Opens a context as `Context` does, and makes it the default for all that is made later."""
    _default[None] = Context(comm=comm, stream=stream, **settings)
    return _default[None]


def wait() -> None:
    """Waits until the default context has done all its work."""
    context().wait()


# ---- Recording ----

# By thread: what the Step that it is recording must be told of each call, before the call.
recorders: dict[int, Callable[[Context, tuple[Any, ...]], None]] = {}


def announce(owner: Context, *used: Any) -> bool:
    """Precedes each call that a step can record. True if it will be recorded."""
    recorder = recorders.get(threading.get_ident())
    if recorder:
        recorder(owner, used)
    return recorder is not None


@contextmanager
def unrecorded(owner: Context) -> Iterator[None]:
    """For making what a recorded call needs, there and then."""
    session, thread = owner._session, threading.get_ident()
    with session.lock:
        recorder = recorders.pop(thread, None)
        try:
            lib.kw_context_pause_recording(session.handle, True)
            yield
        finally:
            lib.kw_context_pause_recording(session.handle, False)
            if recorder:
                recorders[thread] = recorder


def refuse_recording(what: str) -> None:
    if threading.get_ident() in recorders:
        raise Error(
            f"{what} cannot be part of a step, since the host must wait for it: do it after the "
            "`with kw.Step()` block, between runs"
        )
