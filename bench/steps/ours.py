"""What the comparisons in this folder share: Kernwise's figures, its first values, and the table.

A peer gets the size and the number of steps from Kernwise's own run, starts from the same values,
and must end with the same variance, which shows that both did the same work.
"""

import argparse
import json
import math
import statistics
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

Array = Any  # of NumPy or of JAX
TURNS = 7
HEADING = (
    f"{'benchmark':<23}{'size':>13}{'Kernwise us':>13}{'x limit':>9}{'a pass':>7}"
    f"{'peer us':>12}{'x limit':>9}{'Kernwise/peer rate':>20}"
)


@dataclass
class Run:
    """One result of `kernwise bench`."""

    name: str
    result: dict[str, Any]

    @property
    def work(self) -> str:
        name = self.name.removeprefix("step-").removesuffix("-f64")
        return name.replace("gray-scott-small", "gray-scott")

    @property
    def dtype(self) -> Any:
        is_wide = self.name.endswith("-f64") or self.name == "step-fdtd-small"
        return np.float64 if is_wide else np.float32

    @property
    def shape(self) -> tuple[int, ...]:
        """In NumPy's order: the last axis is x."""
        return tuple(reversed(self.result["size"]))

    @property
    def steps(self) -> int:
        return int(self.result["answer"]["steps"])

    def noise(self, field: int, mean: float, spread: float, coarseness: int = 0) -> Array:
        """The first values of the field at that place in cli/bench/steps/workloads.c."""
        bits: Array = np.zeros(self.shape, np.uint32)
        axes = np.indices(self.shape, np.uint32, sparse=True)
        for index, factor in zip(reversed(axes), (73856093, 19349663, 83492791)):
            bits ^= (index >> coarseness) * np.uint32(factor)
        bits += np.uint32((field + 1) * 0x9E3779B1 % 2**32)
        bits = (bits ^ bits >> 15) * np.uint32(0x85EBCA6B)
        bits = (bits ^ bits >> 13) * np.uint32(0xC2B2AE35)
        return mean + spread * ((bits >> 8).astype(self.dtype) / 2**24 - 0.5)

    def source(self) -> tuple[int, ...]:
        nx, ny, *nz = self.result["size"]
        return (*(n // 2 for n in nz), ny * 3 // 8, nx // 3)

    def receivers(self) -> tuple[Array, Array, Array]:
        nx, ny, _ = self.result["size"]
        n = np.arange(200)
        return np.full(200, 2), n // 20 * ny // 10, n % 20 * nx // 20

    def check(self, first_field: Array, mean: float) -> None:
        found: Array = np.mean(np.square(np.asarray(first_field) - mean), dtype=np.float64)
        ours = self.result["answer"]["variance"]
        if not math.isclose(found, ours, rel_tol=1e-3):
            raise SystemExit(f"{self.name}: the peer's variance is {found}, ours {ours}")

    def row(self, peer_seconds: float) -> str:
        seconds, limit = self.result["seconds"], self.result["times_one_step_limit"]
        size = "x".join(map(str, self.result["size"]))
        return (
            f"{self.name:<23}{size:>13}{1e6 * seconds:>13.2f}{limit:>9.2f}"
            f"{self.result['steps_per_pass']:>7}{1e6 * peer_seconds:>12.2f}"
            f"{limit * seconds / peer_seconds:>9.2f}{peer_seconds / seconds:>20.2f}"
        )


def median_of(timer: Callable[[], float]) -> float:
    return statistics.median(timer() for _ in range(TURNS))


def compare(
    description: str | None,
    names: list[str],
    device: str,
    time_peer: Callable[[Run], float],
) -> None:
    """Reads the command line, and prints a row for each benchmark."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("kernwise", type=Path, help="the command")
    parser.add_argument("names", nargs="*", default=names)
    parser.add_argument("--device", default=device, help="of Kernwise")
    parser.add_argument("--size", help="cells along each axis")
    arguments = parser.parse_args()
    flags = ["--json", "--device", arguments.device]
    flags += ["--size", arguments.size] if arguments.size else []
    print(HEADING)
    for name in arguments.names:
        report = subprocess.check_output([arguments.kernwise, "bench", name, *flags])
        run = Run(name, json.loads(report)["results"][0])
        print(run.row(time_peer(run)), flush=True)
