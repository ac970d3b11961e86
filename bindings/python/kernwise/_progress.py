"""Messages and progress bars, on a terminal or in a notebook."""

from __future__ import annotations

import sys
import time
import warnings
from typing import Any

from kernwise._library import callback, in_python_terms, lib, text_of

QUIET_SECONDS = 0.5  # work that is done by then shows no bar


class KernwiseWarning(UserWarning):
    """Something that the library has noticed, and that did not stop the work."""


class Bar:
    """One line that is redrawn."""

    def __init__(self) -> None:
        self.next = time.monotonic() + QUIET_SECONDS
        self.is_shown = False

    def show(self, label: str, fraction: float, detail: str) -> None:
        is_watched = "ipykernel" in sys.modules or (sys.stderr and sys.stderr.isatty())
        is_last = self.is_shown and fraction >= 1
        if is_watched and (is_last or time.monotonic() >= self.next):
            filled = "#" * int(20 * fraction)
            line = f"{label} [{filled:20}] {fraction:4.0%}  {detail}"
            print(f"\r{line:79}", end="", file=sys.stderr, flush=True)
            self.next = time.monotonic() + 0.2
            self.is_shown = True

    def end(self) -> None:
        if self.is_shown:
            print(file=sys.stderr, flush=True)
        self.is_shown = False


def _show_message(_user: Any, level: int, message: Any) -> None:
    text = in_python_terms(text_of(message))
    if level != lib.KW_LOG_WARNING:
        print(f"kernwise: {text}", file=sys.stderr)
        return
    frame, depth = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, depth = frame.f_back, depth + 1
    warnings.warn(text, KernwiseWarning, stacklevel=depth)


_tuning: dict[str, Bar] = {}


def _show_tuning(_user: Any, progress: Any) -> None:
    name = text_of(progress.kernel)
    bar = _tuning.setdefault(name, Bar())
    detail = f"{progress.candidates} tried, best {1e3 * progress.best_seconds:.3g} ms"
    bar.show(f"tuning {name}", progress.fraction, detail)
    if progress.is_done:
        _tuning.pop(name, bar).end()


show_message = callback("void(void *, kw_log_level, const char *)", _show_message)
show_tuning = callback("void(void *, const kw_progress *)", _show_tuning)
