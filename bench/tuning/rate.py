"""Candidates a second on CUDA, beside Kernel Tuner: both try all 220 shapes of wave25.json.

Needs kernel_tuner and cupy from PyPI. Usage: rate.py build/kernwise

Kernwise's time is that of the whole command, which also checks every candidate's answer. Kernel
Tuner's is that of tune_kernel alone, with its arguments made and no answer checked.
"""

import argparse
import importlib
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

PROBLEM = Path(__file__).with_name("wave25.json")


def run_kernwise(command: str, cache: str, limit: int) -> tuple[int, float, float]:
    """Gives the candidates, the seconds they took, and the best milliseconds."""
    words = [command, "tune", str(PROBLEM), "--strategy", "exhaustive", "--json"]
    words += ["--evaluations", str(limit), "--set", f"cache_dir={cache}"]
    start = time.perf_counter()
    output = subprocess.run(words, check=True, stdout=subprocess.PIPE).stdout
    seconds = time.perf_counter() - start
    result = json.loads(output)
    passed = result["evaluated"] - sum(result["failures"].values())
    return passed, seconds, 1e3 * result["best_seconds"]


def run_kernel_tuner(limit: int) -> tuple[int, float, float]:
    """The same for Kernel Tuner."""
    problem = json.loads(PROBLEM.read_text())
    space = problem["ConfigurationSpace"]
    size = problem["KernelSpecification"]["Arguments"][0]["Size"]
    values = np.random.default_rng(1).random(size, dtype=np.float32)
    kernel_tuner = importlib.import_module("kernel_tuner")
    importlib.import_module("cupy")
    start = time.perf_counter()
    results, _ = kernel_tuner.tune_kernel(
        "wave25",
        PROBLEM.with_suffix(".cu").read_text(),
        (512, 512, 512),
        [np.zeros_like(values), values, values[::-1].copy(), np.float32(0.1)],
        {each["Name"]: json.loads(each["Values"]) for each in space["TuningParameters"]},
        grid_div_y=["block_size_y", "unroll_y"],
        grid_div_z=["unroll_z"],
        restrictions=[each["Expression"] for each in space["Conditions"]],
        lang="CUPY",
        quiet=True,
        **(
            {"strategy": "random_sample", "strategy_options": {"max_fevals": limit}}
            if limit < 220
            else {}
        ),
    )
    seconds = time.perf_counter() - start
    times = [each["time"] for each in results if isinstance(each.get("time"), float)]
    return len(times), seconds, min(times)


def report(name: str, count: int, seconds: float, best: float) -> float:
    rate = count / seconds
    print(f"{name:13} {count} in {seconds:.1f} s: {rate:.1f} a second, best {best:.3f} ms")
    return rate


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", help="the kernwise command")
    parser.add_argument("--evaluations", type=int, default=220)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as cache:
        # NVRTC and CuPy each keep what they have compiled.
        os.environ.update(CUDA_CACHE_DISABLE="1", CUPY_CACHE_DIR=cache)
        ours = report("Kernwise", *run_kernwise(arguments.command, cache, arguments.evaluations))
        theirs = report("Kernel Tuner", *run_kernel_tuner(arguments.evaluations))
    print(f"ratio {ours / theirs:.1f}")


if __name__ == "__main__":
    main()
