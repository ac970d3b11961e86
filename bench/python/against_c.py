"""A launch and `step-heat3d` from Python, beside the same in C.

PYTHONPATH=build/python python3 bench/python/against_c.py build/kernwise [--size N]
"""

import argparse
import json
import statistics
import subprocess
import time
from collections.abc import Callable

import kernwise as kw
import numpy as np


@kw.cell
def add(u: kw.InOut, amount: float) -> None:
    u[0, 0] += amount


@kw.cell
def heat(u: kw.Out, u_p: kw.In, a: float) -> None:
    in_plane = u_p[0, 0, -1] + u_p[0, 0, 1] + u_p[0, -1, 0] + u_p[0, 1, 0]
    u[0, 0, 0] = u_p[0, 0, 0] + a * (in_plane + u_p[-1, 0, 0] + u_p[1, 0, 0] - 6 * u_p[0, 0, 0])


def median_seconds(work: Callable[[], object]) -> float:
    """The first turn builds and tunes, and does not count."""
    turns = []
    for _ in range(8):
        start = time.perf_counter()
        work()
        kw.wait()
        turns.append(time.perf_counter() - start)
    return statistics.median(turns[1:])


def time_launch(count: int = 10_000) -> float:
    u = kw.Grid((1, 1)).field(np.zeros((1, 1), np.float32))

    def launch_all() -> None:
        for _ in range(count):
            add(u, 1.0)

    seconds = median_seconds(launch_all) / count
    if u.numpy()[0, 0] != 8 * count:
        raise SystemExit("launches were lost")
    return seconds


def time_step(size: int, count: int = 480) -> float:
    start = np.random.default_rng(1).random((size, size, size), np.float32)
    u = kw.Grid(start.shape, ghost=1, edge="periodic").field(start, levels=2)
    with kw.Step() as step:
        u.cycle()
        heat(u=u, a=0.1)
    step.run(100 * count)  # as long as a simulation that repays tuning
    seconds = median_seconds(lambda: step.run(count)) / count
    if abs(u.numpy().mean(dtype=np.float64) / start.mean(dtype=np.float64) - 1) > 1e-3:
        raise SystemExit("heat was lost")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernwise", help="the command")
    parser.add_argument("--size", type=int, default=512)
    given = parser.parse_args()
    for name, ours in (("launch", time_launch()), ("step-heat3d", time_step(given.size))):
        command = [given.kernwise, "bench", name, "--json", "--size", str(given.size)]
        in_c = json.loads(subprocess.check_output(command))["results"][0]["seconds"]
        print(f"{name}: {1e6 * ours:.2f} us from Python, {1e6 * in_c:.2f} us from C")


if __name__ == "__main__":
    main()
