"""The waves and the triad on a CPU: Kernwise beside Devito and a plain OpenMP loop.

    python3 -m venv build-peers/env && build-peers/env/bin/pip install devito
    build-peers/env/bin/python bench/waves/kernels_against_devito.py build [NAME...]

All take turns, since a shared machine drifts, and each figure is the median of the turns. Devito
and the loop fill no ghosts, so Kernwise's figure is that of its kernel.
"""

import argparse
import json
import statistics
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path

import devito
import numpy as np

NAMES = ["wave7-f32", "wave7-f64", "wave25-f32", "wave25-f64", "triad"]
SIDE = 256
STEPS = 20
WEIGHTS = {2: [-2.0, 1.0], 8: [-205 / 72, 8 / 5, -1 / 5, 8 / 315, -1 / 560]}


def time_kernwise(build: Path, name: str, device: str, tune: str) -> float:
    flags = ["--json", "--device", device, "--set", f"tune={tune}"]
    report = subprocess.check_output([build / "kernwise", "bench", name, *flags])
    return float(json.loads(report)["results"][0]["seconds"])


def time_loop(build: Path, name: str) -> float:
    return float(subprocess.check_output([build / "bench" / "plain_loops", name]))


def prepare_devito(name: str) -> Callable[[], float]:
    """Checks one step, autotunes, and returns what times further steps."""
    order = 2 if name.startswith("wave7") else 8
    dtype = np.float32 if name.endswith("f32") else np.float64
    grid = devito.Grid(shape=(SIDE,) * 3, extent=(SIDE - 1.0,) * 3, dtype=dtype)
    u = devito.TimeFunction(name="u", grid=grid, time_order=2, space_order=order)
    u.data[:] = 0.5 + np.random.default_rng(1).random((SIDE,) * 3)
    update = devito.Eq(u.forward, 2 * u - u.backward + 0.1 * u.laplace)
    operator = devito.Operator(update, subs=grid.spacing_map, language="openmp")

    start = np.array(u.data[1, 5:16, 5:16, 5:16])
    operator.apply(time_m=1, time_M=1)
    laplacian = sum(
        WEIGHTS[order][abs(offset)] * np.roll(start, offset, axis)[5, 5, 5]
        for axis in range(3)
        for offset in range(-order // 2, order // 2 + 1)
    )
    np.testing.assert_allclose(u.data[2, 10, 10, 10], start[5, 5, 5] + 0.1 * laplacian, 1e-5)

    tuned = operator.arguments(time_m=1, time_M=STEPS, autotune=("aggressive", "preemptive"))
    blocks = {key: value for key, value in tuned.items() if "blk" in key and key.endswith("size")}

    def time_steps() -> float:
        summary = operator.apply(time_m=1, time_M=STEPS, **blocks)
        return float(sum(section.time for section in summary.values())) / STEPS

    return time_steps


def compare(build: Path, name: str, tune: str, turns: int) -> None:
    timers: dict[str, Callable[[], float]] = {
        "host": partial(time_kernwise, build, name, "host", tune),
        "opencl": partial(time_kernwise, build, name, "opencl", tune),
        "loop": partial(time_loop, build, name),
    }
    if name != "triad":
        timers["devito"] = prepare_devito(name)
    rounds = [{who: timer() for who, timer in timers.items()} for _ in range(turns)]
    seconds = {who: statistics.median(turn[who] for turn in rounds) for who in timers}
    host = seconds.pop("host")
    ratios = (
        f"{who} {1e3 * time:.1f} ms (host {time / host:.2f}x)" for who, time in seconds.items()
    )
    print(f"{name}: host {1e3 * host:.1f} ms;", "; ".join(ratios), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("names", nargs="*", default=NAMES)
    parser.add_argument("--tune", default="thorough")
    parser.add_argument("--turns", type=int, default=5)
    arguments = parser.parse_args()
    devito.configuration["log-level"] = "WARNING"
    for name in arguments.names:
        compare(arguments.build, name, arguments.tune, arguments.turns)


if __name__ == "__main__":
    main()
