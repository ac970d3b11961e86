"""Search quality on recorded spaces, beside Kernel Tuner's strategies.

Needs kernel_tuner from PyPI. Usage: quality.py build/kernwise SPACE.csv...

Quality is the best time of the space over the best time found, averaged over spaces and seeds. Each
distinct configuration that is looked up is an evaluation, whether it failed or not.
"""

import argparse
import csv
import importlib
import json
import math
import random
import statistics
import subprocess
import tempfile
import warnings
from pathlib import Path
from typing import Any

import numpy as np

BUDGETS = (50, 100, 200)
STRATEGIES = ("genetic_algorithm", "adaptive_tabu_greywolf")


class Recording:
    """A CSV file with a column for each parameter, then time_ms."""

    def __init__(self, path: Path) -> None:
        header, *rows = csv.reader(path.read_text().splitlines())
        count = header.index("time_ms")
        self.path = path
        self.names = header[:count]
        self.points = [tuple(int(cell) for cell in row[:count]) for row in rows]
        self.times = [float(row[count] or math.inf) for row in rows]
        self.values = {
            name: sorted({point[i] for point in self.points}) for i, name in enumerate(self.names)
        }

    def quality(self, visited: list[float], budget: int) -> float:
        return min(self.times) / min(visited[:budget])


def run_kernwise(command: str, recording: Recording, seed: int) -> list[float]:
    """Its search does not depend on the budget, so one run serves all three."""
    words = [command, "replay", str(recording.path), "--json", "--seed", str(seed)]
    output = subprocess.check_output([*words, "--evaluations", str(max(BUDGETS))])
    times = [recording.times[row] for row in json.loads(output)["visited"]]
    return [recording.quality(times, budget) for budget in BUDGETS]


def write_cache(recording: Recording, path: Path) -> None:
    costs = dict.fromkeys(
        (
            "compile_time",
            "verification_time",
            "benchmark_time",
            "strategy_time",
            "framework_time",
        ),
        0,
    )
    entries = {
        ",".join(map(str, point)): {
            **dict(zip(recording.names, point, strict=True)),
            **costs,
            "time": time if math.isfinite(time) else "RuntimeFailedConfig",
        }
        for point, time in zip(recording.points, recording.times, strict=True)
    }
    head = {
        "device_name": "recorded",
        "kernel_name": "k",
        "problem_size": 1,
        "objective": "time",
    }
    path.write_text(
        json.dumps(
            {
                **head,
                "tune_params_keys": recording.names,
                "tune_params": recording.values,
                "cache": entries,
            }
        )
    )


def run_kernel_tuner(strategy: str, recording: Recording, cache: Path, seed: int) -> list[float]:
    qualities = []
    for budget in BUDGETS:
        random.seed(seed)
        np.random.seed(seed)
        results: list[dict[str, Any]] = importlib.import_module("kernel_tuner").tune_cache(
            str(cache),
            quiet=True,
            strategy=strategy,
            strategy_options={"max_fevals": budget},
        )[0]
        distinct = {
            tuple(each[name] for name in recording.names): each.get("time") for each in results
        }
        times = [time if isinstance(time, float) else math.inf for time in distinct.values()]
        qualities.append(recording.quality(times, budget))
    return qualities


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", help="the kernwise command")
    parser.add_argument("spaces", nargs="+", type=Path)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--peer-seeds", type=int, default=20, help="fewer, to save time")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    runs: dict[str, list[list[float]]] = {name: [] for name in ("kernwise", *STRATEGIES)}
    for recording in map(Recording, arguments.spaces):
        with tempfile.TemporaryDirectory() as folder:
            cache = Path(folder, "cache.json")
            write_cache(recording, cache)
            for seed in range(arguments.seeds):
                runs["kernwise"].append(run_kernwise(arguments.command, recording, seed))
            for seed in range(arguments.peer_seeds):
                for strategy in STRATEGIES:
                    runs[strategy].append(run_kernel_tuner(strategy, recording, cache, seed))
    print(f"{'evaluations':24}" + "".join(f"{budget:7}" for budget in BUDGETS))
    for name, qualities in runs.items():
        print(
            f"{name:24}"
            + "".join(f"{statistics.mean(each):7.3f}" for each in zip(*qualities, strict=True))
        )


if __name__ == "__main__":
    main()
