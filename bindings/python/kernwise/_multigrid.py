"""Implicit solves on a grid, with a cell function as the operator."""

from __future__ import annotations

from contextlib import ExitStack
from typing import Any

from kernwise._context import refuse_recording
from kernwise._field import Field, Values
from kernwise._kernel import Kernel
from kernwise._launch import is_number
from kernwise._library import Error, c_text, lib
from kernwise._params import fill
from kernwise._sparse import Outcome


class Multigrid:
    """Finds the field `x` for which a linear cell function gives a right-hand side.

    `operator` has one kw.Out argument. `arguments` are all its others but the unknown, which is
    the one input that they leave out. `tolerance` is 1e-8 by default, or 1e-4 in float32.
    `coarsening` is "auto", "geometric" or "algebraic".
    """

    def __init__(
        self,
        operator: Kernel,
        x: Field,
        /,
        *,
        tolerance: float | None = None,
        max_iterations: int | None = None,
        coarsening: str = "auto",
        **arguments: Any,
    ) -> None:
        refuse_recording("making a solver")
        if not isinstance(x, Field):
            raise Error(f"the unknown must be a field of Kernwise, not a {type(x).__name__}")
        x._check_writable()
        left = [p for p in operator._parameters if p.name not in arguments]
        unknown, output = ([p.name for p in left if p.role == role] for role in ("in", "out"))
        if len(unknown) != 1 or len(output) != 1:
            raise Error(
                f"give '{operator.name}' all its arguments but one input, which is the unknown, and "
                f"its one output: these are left out: {', '.join(p.name for p in left) or 'none'}"
            )
        self.x, self._operator = x, operator
        context, self._arguments = operator._take_arguments(
            arguments | {unknown[0]: x, output[0]: x}
        )
        self._launch = operator._make_launch(context, self._arguments)
        self._launch.set_scalars(self._arguments)
        options = {
            "tolerance": tolerance,
            "max_iterations": max_iterations,
            "coarsening": coarsening,
        }
        self._handle = context._session.output(
            "kw_multigrid *",
            lib.kw_multigrid_create,
            self._launch.handle,
            c_text(self._launch.program.spelling(unknown[0])),
            x._handle,
            fill("kw_multigrid_params", options, []),
        )
        context._own(self, lib.kw_multigrid_destroy, self._handle, (self._launch, self._arguments))

    def solve(self, rhs: Field, /, **scalars: float) -> Outcome:
        """Improves `x` from its present values, under its edges. `scalars` are new numbers for the
        operator. Raises kw.Error if it does not converge."""
        refuse_recording("a solve")
        if not isinstance(rhs, Field):
            raise Error("the right-hand side must be a field: make one with grid.field(values)")
        if not all(is_current() for is_current in self._launch.program.is_current):
            raise Error(
                f"a constant that '{self._operator.name}' uses has changed since this solver was "
                "made: make a new one, or pass that number as an argument"
            )
        for name, value in scalars.items():
            if not (is_number(value) and is_number(self._arguments.get(name))):
                raise Error(f"'{name}' is no scalar of this solver's operator")
        self._arguments.update(scalars)
        session = self.x.context._session
        with session.lock, ExitStack() as stack:
            self._launch.set_scalars(self._arguments)
            for used in (rhs, *self._arguments.values()):
                if isinstance(used, Values):
                    stack.enter_context(used._base.held())
            result = session.output(
                "kw_multigrid_result *", lib.kw_multigrid_solve, self._handle, rhs._handle
            )
            return Outcome(result.iterations, result.residual)
