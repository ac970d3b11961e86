"""Recording the body of a time loop, and running it many times."""

from __future__ import annotations

import operator
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

from kernwise import _context, _grid, _progress
from kernwise._context import Context, announce, recorders, refuse_recording
from kernwise._field import Array, Values
from kernwise._library import Error, ffi, lib, text_of

if TYPE_CHECKING:
    from typing_extensions import Self

# A long run goes in parts of about this many seconds, between which Ctrl-C is heard.
PART_SECONDS = 0.15


class Step:
    """The calls within `with Step() as step:` are recorded, not run. `step.run(n)` then does what
    a loop over them would, only faster.

    Numbers keep the values that they had when recorded. To change one between runs, give the
    kernel `kw.array(value)` in its place, and write to that. An integer argument named `step`
    that is left out gets the number of the step.
    """

    def __init__(self) -> None:
        self._context: Context | None = None
        self._handle: Any = None
        self._used: dict[int, Any] = {}
        self._period = 1
        self._part = 0  # steps
        self._expected = 0  # steps in all, as the tuner has been told

    # ---- Recording ----

    def __enter__(self) -> Self:
        if threading.get_ident() in recorders or self._context:
            raise Error("a step is recorded once, and not within another: make a new kw.Step()")
        recorders[threading.get_ident()] = self._notice
        return self

    def _notice(self, context: Context, used: tuple[Any, ...]) -> None:
        """The first call shows which context the step belongs to. Other threads then wait."""
        if self._context is None:
            session = context._session
            session.lock.acquire()
            self._context = context
            session.call(lib.kw_step_begin, session.handle)
            session.call(lib.kw_step_every, session.handle, self._period)
        if context is not self._context:
            raise Error("all that a step uses must belong to one context")
        for one in used:
            kept = one._base if isinstance(one, Values) else one
            self._used[id(kept)] = kept

    def __exit__(self, failure: object, *_: object) -> None:
        del recorders[threading.get_ident()]
        if self._context is None and failure:
            return
        self._notice(self._context or _context.context(), ())
        assert self._context
        session = self._context._session
        try:
            if not failure:
                self._handle = session.output("kw_step *", lib.kw_step_end, session.handle)
                self._context._own(self, lib.kw_step_destroy, self._handle, self._used)
            elif not session.refusal:
                session.call(lib.kw_step_end, session.handle, ffi.NULL)
        finally:
            session.lock.release()

    def _set_period(self, period: int) -> None:
        if recorders.get(threading.get_ident()) != self._notice:
            raise Error("step.every and step.log belong within the step's `with` block")
        self._period = period
        if self._context:
            session = self._context._session
            session.call(lib.kw_step_every, session.handle, period)

    @contextmanager
    def every(self, period: int) -> Iterator[None]:
        """What is recorded within runs only in the steps whose number `period` divides."""
        if self._period != 1 or period < 1:
            raise Error("step.every takes a period of 1 or more, and does not nest")
        self._set_period(period)
        try:
            yield
        finally:
            self._set_period(1)

    def log(self, result: Array, length: int) -> Array:
        """Keeps a reduced result of each step in a new array, with no wait. Step n goes to the
        place `n // period % length`."""
        self._set_period(self._period)
        if not isinstance(result, Array):
            raise Error("step.log takes a result that a kernel has returned within the step")
        history = _grid.zeros(length, result.dtype, context=result.context)
        announce(result.context, history, result)
        result.context._session.call(lib.kw_step_log, history._handle, result._handle)
        return history

    # ---- Running ----

    def _ready(self) -> Context:
        refuse_recording("running a step")
        if not self._handle or not self._context:
            raise Error("the step has not been recorded: do so in `with kw.Step() as step:`")
        return self._context

    def prepare(self, count: int = 0) -> None:
        """Builds and tunes ahead of the first run. `count`, the steps in all, bounds the tuning."""
        self._ready()._session.call(lib.kw_step_prepare, self._handle, count)
        self._expected = count or self._expected

    def run(self, count: int = 1) -> None:
        """Runs `count` steps. On a GPU it may return a moment before they are done. After Ctrl-C
        the fields are those of a whole step, and `number` says of which."""
        context = self._ready()
        try:
            count = operator.index(count)
        except TypeError:
            raise Error(f"the number of steps is an integer, not {count!r}") from None
        with context._session.lock:
            if count <= max(self._part, 1):
                context._session.call(lib.kw_step_run, self._handle, count)
                return
            if count > self._expected:
                self.prepare(count)
            with ExitStack() as stack:
                for one in self._used.values():
                    if isinstance(one, Values):
                        stack.enter_context(one._base.held())
                self._run_in_parts(context, count)

    def _run_in_parts(self, context: Context, count: int) -> None:
        info, bar, done = self._describe(), _progress.Bar(), 0
        depth, cells = info.steps_per_pass, info.cells
        part = self._part or -(-2_000_000 // max(cells, 2_000) // depth) * depth
        try:
            while done < count:
                now, start = min(part, count - done), time.monotonic()
                context._session.call(lib.kw_step_run, self._handle, now)
                done += now
                if now < part:
                    break
                context.wait()
                seconds = max(time.monotonic() - start, 1e-6)
                # Ranks must make the same calls, so all go by the clock of the first.
                agreed = ffi.new("int64_t *", int(now * min(PART_SECONDS / seconds, 16)))
                session = context._session
                session.call(lib.kw_context_broadcast, session.handle, agreed, 8)
                # Whole passes, and whole blocks of graphs where there is time for them.
                unit = 24 * depth if agreed[0] > 48 * depth else depth
                part = self._part = max(agreed[0] // unit, 1) * unit
                if context.rank == 0:
                    bar.show("steps", done / count, f"{now * cells / seconds:.3g} cells a second")
            if bar.is_shown:
                bar.show("steps", 1, f"{count} steps")
        finally:
            bar.end()

    # ---- Looking at it ----

    def _describe(self) -> Any:
        session = self._ready()._session
        return session.output("kw_step_info *", lib.kw_step_describe, self._handle)

    @property
    def number(self) -> int:
        """The number of the next step. They count from 0, and on across runs."""
        return int(self._describe().number)

    @number.setter
    def number(self, number: int) -> None:
        self._ready()._session.call(lib.kw_step_set_number, self._handle, number)

    @property
    def steps_per_pass(self) -> int:
        """How many steps share one pass over memory."""
        return int(self._describe().steps_per_pass)

    @property
    def plan(self) -> str:
        """In words: what runs, what it touches, and what was fused."""
        return text_of(self._describe().plan)
