"""Runs the step benchmarks' kernels as jobs with two builds of Kernwise, which take turns.

    python bench/steps/against_release.py old/kernwise build/kernwise [NAME...] [--device cuda]

Both tune the job first, and must end with the same variance. The acoustic wave has no source or
receivers here.
"""

import argparse
import json
import math
import shutil
import statistics
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

KERNELS = Path(__file__).parents[2] / "cli/bench/steps/kernels.kw"
TURNS = 5


@dataclass
class Work:
    gpu_size: list[int]
    cpu_size: list[int]
    levels: dict[str, int]  # of each field
    step: list[str]
    constants: dict[str, float]
    ghost: int = 1
    edge: str = "periodic"
    means: dict[str, float] = field(default_factory=dict)  # of the first values, else 0


STRESSES = ["sxx", "syy", "szz", "sxy", "sxz", "syz"]
MEDIUM = dict.fromkeys(["buoyancy", "lambda", "mu"], 1.0)
WORKS = {
    "heat2d": Work([8192] * 2, [6480] * 2, {"u": 2}, ["heat2d"], {"a": 0.2}),
    "heat3d": Work([512] * 3, [352] * 3, {"u": 2}, ["heat3d"], {"a": 0.1}),
    "wave7": Work([512] * 3, [304] * 3, {"u": 3}, ["wave7"], {"k2": 0.1}),
    "acoustic": Work(
        [512] * 3,
        [288] * 3,
        {"u": 3, "speed": 1},
        ["acoustic"],
        {"dt": 0.4},
        edge="zero",
        means={"speed": 1},
    ),
    "fdtd3d": Work(
        [400] * 3,
        [256] * 3,
        dict.fromkeys(["ex", "ey", "ez", "hx", "hy", "hz"], 1),
        ["update_h", "update_e"],
        {"dt": 0.5},
    ),
    "wave25": Work([512] * 3, [304] * 3, {"u": 3}, ["wave25"], {"k2": 0.1}, ghost=4),
    "elastic": Work(
        [384] * 3,
        [192] * 3,
        dict.fromkeys(["vx", "vy", "vz", *STRESSES, *MEDIUM], 1),
        ["velocity", "stress"],
        {"dt": 0.15},
        ghost=2,
        means=MEDIUM,
    ),
}


def write_job(work: Work, is_cpu: bool, folder: Path) -> Path:
    steps = 120 if is_cpu else 600
    first = next(iter(work.levels))
    compare = {"kernel": "compare", "with": {"a": first, "b": first, "mean": 0}}
    job: dict[str, Any] = {
        "source": shutil.copy(KERNELS, folder),
        "grid": {
            "size": work.cpu_size if is_cpu else work.gpu_size,
            "ghost": work.ghost,
            "edge": work.edge,
        },
        "fields": {name: {"levels": levels} for name, levels in work.levels.items()},
        "constants": {**work.constants, "coarseness": 0, "spread": 0.5},
        "setup": [
            {"kernel": "noise", "with": {"u": name, "seed": n, "mean": work.means.get(name, 0)}}
            for n, name in enumerate(work.levels, 1)
        ],
        "step": [*work.step, {**compare, "every": steps}],
        "steps": steps + 1,
        "output": {"fields": []},
    }
    path = folder / "job.yaml"
    path.write_text(json.dumps(job))
    return path


def compare_builds(builds: list[Path], name: str, device: str, folder: Path) -> str:
    job = write_job(WORKS[name], device == "host", folder)

    def call(build: int, *words: str) -> Any:
        own = folder / f"build-{build}"
        own.mkdir(exist_ok=True)
        flags = ["--json", "--device", device, "--set", f"wisdom_dir={own / 'wisdom'}"]
        command = [str(builds[build].resolve()), words[0], str(job), *words[1:], *flags]
        return json.loads(subprocess.check_output(command, cwd=own))

    for build in (0, 1):
        call(build, "tune", "--seconds", "6")
    turns = [[call(build, "run") for build in (0, 1)] for _ in range(TURNS)]
    squares = [report["results"]["squares"] for report in turns[0]]
    if not math.isclose(squares[0], squares[1], rel_tol=1e-3):
        raise SystemExit(f"{name}: the sums of squares differ: {squares}")
    old, new = (
        statistics.median(1e6 * turn[build]["seconds"] / turn[build]["steps"] for turn in turns)
        for build in (0, 1)
    )
    ratio = statistics.median(turn[0]["seconds"] / turn[1]["seconds"] for turn in turns)
    return f"{name:<10}{old:>12.1f}{new:>12.1f}{ratio:>14.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("builds", nargs=2, type=Path, help="the old command, and the new")
    parser.add_argument("names", nargs="*", default=list(WORKS))
    parser.add_argument("--device", default="host")
    arguments = parser.parse_args()
    print(f"{'work':<10}{'old us':>12}{'new us':>12}{'new/old rate':>14}")
    for name in arguments.names:
        with tempfile.TemporaryDirectory() as folder:
            print(
                compare_builds(arguments.builds, name, arguments.device, Path(folder)), flush=True
            )


if __name__ == "__main__":
    main()
