"""Write what happens to one cell of a grid, and run it on a CPU or GPU at the speed of memory.

    @kw.cell
    def heat(u: kw.Out, u_p: kw.In, a: float):
        u[0, 0] = u_p[0, 0] + a * (u_p[-1, 0] + u_p[1, 0] + u_p[0, -1] + u_p[0, 1] - 4 * u_p[0, 0])

    u = kw.Grid(start.shape, ghost=1, edge="periodic").field(start, levels=2)
    with kw.Step() as step:
        u.cycle()
        heat(u=u, a=0.2)
    step.run(1000)
    np.asarray(u)

Shapes and offsets are in NumPy's order. Every failure is a `kw.Error`.
"""

from kernwise._cell import cell
from kernwise._context import Context, Device, context, devices, use, wait
from kernwise._field import Array, Field, Level, Values
from kernwise._flow import Flow
from kernwise._grid import Grid, array, contiguous, copy, wrap_array, zeros
from kernwise._job import Run, run
from kernwise._kernel import Kernel
from kernwise._library import Error, lib, text_of
from kernwise._marks import (
    Add,
    Count,
    In,
    InOut,
    Max,
    Min,
    Out,
    Sum,
    Table,
    index,
    length,
    normal,
    place,
    shape,
    uniform,
)
from kernwise._multigrid import Multigrid
from kernwise._native import Native
from kernwise._points import Points
from kernwise._progress import KernwiseWarning
from kernwise._skeleton import Skeleton
from kernwise._sparse import Outcome, Solver, solve
from kernwise._step import Step

__version__ = text_of(lib.kw_version())
del lib, text_of

__all__ = [
    "Add",
    "Array",
    "Context",
    "Count",
    "Device",
    "Error",
    "Field",
    "Flow",
    "Grid",
    "In",
    "InOut",
    "Kernel",
    "KernwiseWarning",
    "Level",
    "Max",
    "Min",
    "Multigrid",
    "Native",
    "Out",
    "Outcome",
    "Points",
    "Run",
    "Skeleton",
    "Solver",
    "Step",
    "Sum",
    "Table",
    "Values",
    "array",
    "cell",
    "context",
    "contiguous",
    "copy",
    "devices",
    "index",
    "length",
    "normal",
    "place",
    "run",
    "shape",
    "solve",
    "uniform",
    "use",
    "wait",
    "wrap_array",
    "zeros",
]
