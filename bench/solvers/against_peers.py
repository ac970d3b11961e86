"""Times `kernwise bench poisson` and `spe10` beside hypre and PyAMG, with all set-up included.

cmake --build build --target hypre-poisson hypre-spe10
python bench/solvers/against_peers.py build --data FOLDER [--devices host cuda] [--peers hypre pyamg]

FOLDER holds spe10_kx.npy and spe10_kz.npy. hypre gets a rank for each core, and PyAMG uses one.
"""

import argparse
import json
import os
import subprocess
import time
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse

Result = dict[str, Any]
TOLERANCE = 1e-8


def output_of(*words: object) -> str:
    call = [str(word) for word in words]
    return subprocess.run(call, check=True, stdout=subprocess.PIPE, text=True).stdout


def spe10_system(folder: Path, layers: int) -> tuple[Any, Any]:
    """Harmonic means, with a pressure of 1 and of 0 on the x faces. Cells are 20 by 10 by 2."""
    kx, kz = (np.load(folder / f"spe10_k{axis}.npy")[:layers].astype(float) for axis in "xz")
    cells = np.arange(kx.size, dtype=np.int32).reshape(kx.shape)
    upper = scipy.sparse.csr_array((kx.size, kx.size))
    for axis, (k, weight) in enumerate([(kz, 100), (kx, 4), (kx, 1)]):
        low, high = np.delete(cells, -1, axis).ravel(), np.delete(cells, 0, axis).ravel()
        faces = 2 * weight / (1 / k.flat[low] + 1 / k.flat[high])
        upper += scipy.sparse.csr_array((faces, (low, high)), shape=upper.shape)
    inlet, outlet = np.zeros_like(kx), np.zeros_like(kx)
    inlet[..., 0], outlet[..., -1] = 2 * kx[..., 0], 2 * kx[..., -1]
    couplings = upper + upper.T
    diagonal = couplings.sum(axis=1) + (inlet + outlet).ravel()
    return scipy.sparse.csr_array(scipy.sparse.diags_array(diagonal) - couplings), inlet.ravel()


def time_pyamg(problem: str, size: int, folder: Path) -> Result:
    import pyamg

    if problem == "spe10":
        a, b = spe10_system(folder, size)
    else:
        a, b = pyamg.gallery.poisson((size,) * 3, format="csr"), np.ones(size**3)
    history: list[float] = []
    start = time.perf_counter()
    x = pyamg.ruge_stuben_solver(a).solve(
        b, tol=TOLERANCE, maxiter=500, accel="cg", residuals=history
    )
    seconds = time.perf_counter() - start
    residual = np.linalg.norm(b - a @ x) / np.linalg.norm(b)
    return {"seconds": seconds, "iterations": len(history) - 1, "residual": residual}


def time_hypre(build: Path, problem: str, size: int, folder: Path) -> Result:
    arguments = [folder, size] if problem == "spe10" else [size]
    ranks = len(os.sched_getaffinity(0))
    program = build / "bench" / f"hypre-{problem}"
    lines = output_of("mpirun", "--use-hwthread-cpus", "-n", ranks, program, *arguments)
    rounds: list[Result] = [json.loads(line) for line in lines.splitlines()]
    return sorted(rounds, key=lambda result: result["seconds"])[len(rounds) // 2]


def time_kernwise(build: Path, device: str, problem: str, size: int, folder: Path) -> Result:
    flags = ["--json", "--device", device, "--size", size, "--data", folder]
    report = json.loads(output_of(build / "kernwise", "bench", problem, *flags))
    result: Result = report["results"][0]
    return result


def show(problem: str, solver: str, result: Result) -> None:
    if not result["residual"] < 1.01 * TOLERANCE:
        raise SystemExit(f"{solver} left a residual of {result['residual']:.3g} on {problem}")
    seconds, iterations = result["seconds"], result["iterations"]
    print(f"{problem:8} {solver:16} {seconds:8.3f} s {iterations:4} iterations", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--side", type=int, default=128, help="of the cube")
    parser.add_argument("--layers", type=int, default=85, help="of SPE10")
    parser.add_argument("--devices", nargs="*", default=["host"])
    parser.add_argument("--peers", nargs="*", default=["hypre", "pyamg"])
    given = parser.parse_args()
    for problem, size in [("poisson", given.side), ("spe10", given.layers)]:
        for device in given.devices:
            result = time_kernwise(given.build, device, problem, size, given.data)
            show(problem, f"Kernwise, {device}", result)
        if "hypre" in given.peers:
            show(problem, "hypre", time_hypre(given.build, problem, size, given.data))
        if "pyamg" in given.peers:
            show(problem, "PyAMG", time_pyamg(problem, size, given.data))


if __name__ == "__main__":
    main()
