"""Times `kernwise bench spmv` and SciPy's BSR product by turns, on the same pattern.

python bench/sparse/against_scipy.py build/kernwise [--side 60] [--devices host opencl]
"""

import argparse
import json
import statistics
import subprocess
import time
from typing import Any

import numpy as np
import scipy.sparse


def make_matrix(side: int) -> Any:
    """3 by 3 blocks of f64 in a 7-point pattern, with 32-bit indices."""
    line = scipy.sparse.diags([1.0, 1.0, 1.0], [-1, 0, 1], shape=(side, side))
    pattern = scipy.sparse.kronsum(scipy.sparse.kronsum(line, line), line, format="csr")
    pattern.sort_indices()
    blocks = np.random.default_rng(1).uniform(-1, 1, (pattern.nnz, 3, 3))
    indices, starts = pattern.indices.astype(np.int32), pattern.indptr.astype(np.int32)
    return scipy.sparse.bsr_matrix((blocks, indices, starts))


def time_scipy(matrix: Any) -> float:
    x = np.random.default_rng(2).uniform(-1, 1, matrix.shape[1])
    np.testing.assert_allclose(matrix @ x, matrix.tocsr() @ x, atol=1e-12)
    seconds = []
    for _ in range(31):
        start = time.perf_counter()
        matrix @ x
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds)


def time_kernwise(command: str, device: str, side: int) -> float:
    call = [command, "bench", "spmv", "--json", "--device", device, "--size", str(side)]
    output = subprocess.run(call, check=True, stdout=subprocess.PIPE).stdout
    return float(json.loads(output)["results"][0]["seconds"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", help="the kernwise command")
    parser.add_argument("--side", type=int, default=60)
    parser.add_argument("--devices", nargs="+", default=["host", "opencl"])
    parser.add_argument("--rounds", type=int, default=5)
    given = parser.parse_args()
    matrix = make_matrix(given.side)
    seconds: dict[str, list[float]] = {name: [] for name in ["scipy", *given.devices]}
    for _ in range(given.rounds):
        seconds["scipy"].append(time_scipy(matrix))
        for device in given.devices:
            seconds[device].append(time_kernwise(given.command, device, given.side))
    theirs = statistics.median(seconds["scipy"])
    print(f"SciPy {scipy.__version__}, {given.side}^3 block rows")
    for name, times in seconds.items():
        median = statistics.median(times)
        print(f"{name:8} {1e3 * median:8.2f} ms {theirs / median:6.2f}x")


if __name__ == "__main__":
    main()
