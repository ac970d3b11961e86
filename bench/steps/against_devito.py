"""Three step benchmarks on a CPU, beside the same work in Devito with its autotuner.

    python3 -m venv build-peers/env && build-peers/env/bin/pip install devito
    build-peers/env/bin/python bench/steps/against_devito.py build/kernwise [NAME...]

Devito has no periodic edges of its own. Its answer is checked with equations that copy the faces,
and it is timed without them, so it does a little less work than Kernwise on heat3d and wave7.
"""

from typing import Any

import devito
import numpy as np
from ours import Run, compare, median_of


def periodic_edges(u: Any) -> list[Any]:
    """Copies the faces of the new level into its halo."""
    equations = []
    time = u.grid.stepping_dim + 1
    for axis, size in enumerate(u.grid.shape):
        for ghost, image in ((-1, size - 1), (size, 0)):
            before, after = u.grid.dimensions[:axis], u.grid.dimensions[axis + 1 :]
            target = u[(time, *before, ghost, *after)]
            equations.append(devito.Eq(target, u[(time, *before, image, *after)]))
    return equations


def acoustic(run: Run, u: Any) -> list[Any]:
    grid, rows = u.grid, run.steps + 2
    speed = devito.Function(name="speed", grid=grid)
    speed.data[:] = run.noise(1, 1, 0.5)
    source = devito.SparseTimeFunction(name="source", grid=grid, npoint=1, nt=rows)
    source.coordinates.data[:] = run.source()
    squared = (((np.arange(rows) - 1) * 0.4 - 6) / 2) ** 2
    source.data[:, 0] = (1 - 2 * squared) * np.exp(-squared)
    gather = devito.SparseTimeFunction(name="gather", grid=grid, npoint=200, nt=rows)
    gather.coordinates.data[:] = np.transpose(run.receivers())
    return [
        devito.Eq(u.forward, 2 * u - u.backward + (0.4 * speed) ** 2 * u.laplace),
        source.inject(field=u.forward, expr=source),
        gather.interpolate(expr=u.forward),
    ]


def time_devito(run: Run) -> float:
    extent = tuple(size - 1.0 for size in run.shape)
    grid = devito.Grid(shape=run.shape, extent=extent, dtype=run.dtype)
    order = 1 if run.work == "heat3d" else 2
    u = devito.TimeFunction(name="u", grid=grid, time_order=order, space_order=2)
    is_periodic = run.work != "acoustic"
    mean = 1 if is_periodic else 0
    first = np.pad(run.noise(0, mean, 1), 2, "wrap" if is_periodic else "constant")
    if is_periodic:
        now = u if order == 1 else 2 * u - u.backward
        equations = [devito.Eq(u.forward, now + 0.1 * u.laplace)]
    else:
        equations = acoustic(run, u)

    def build(edges: list[Any]) -> Any:
        subs = grid.spacing_map
        return devito.Operator(equations + edges, subs=subs, language="openmp")

    def time_steps(operator: Any, **blocks: int) -> float:
        u.data_with_halo[:] = first
        summary = operator.apply(time_m=1, time_M=run.steps, **blocks)
        return float(sum(section.time for section in summary.values())) / run.steps

    time_steps(build(periodic_edges(u) if is_periodic else []))
    run.check(u.data[(run.steps + 1) % (order + 1)], mean)

    operator = build([])
    tuned = operator.arguments(time_m=1, time_M=run.steps, autotune=("aggressive", "preemptive"))
    blocks = {k: v for k, v in tuned.items() if "blk" in k and k.endswith("size")}
    return median_of(lambda: time_steps(operator, **blocks))


if __name__ == "__main__":
    devito.configuration["log-level"] = "ERROR"
    compare(__doc__, ["step-wave7", "step-heat3d", "step-acoustic"], "host", time_devito)
