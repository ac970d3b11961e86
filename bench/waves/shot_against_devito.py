"""The gather of examples/shot beside Devito's. Fails if they differ by more than 1e-3.

    python3 -m venv build-peers/env && build-peers/env/bin/pip install devito
    build-peers/env/bin/python bench/waves/shot_against_devito.py build

Devito gets its free surface another way: from a model that is mirrored about the surface, and a
second source of the opposite sign.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import devito
import numpy as np
from numpy.typing import NDArray

JOB = Path(__file__).parents[2] / "examples" / "shot" / "shot.yaml"
H, DT, STEPS, FREQUENCY, LAYER = 5.0, 0.4 * 5 / 3000, 1500, 20, 200


def run_kernwise(build: Path) -> NDArray[np.float64]:
    with tempfile.TemporaryDirectory() as out:
        command = [
            str(build / "kernwise"),
            "run",
            str(JOB),
            "--out",
            out,
            "--set",
            "tune=off",
        ]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return np.asarray(np.load(Path(out) / "gather.npy"), dtype=np.float64)


def run_devito() -> NDArray[np.float64]:
    grid = devito.Grid(shape=(401, 400), extent=(2000, 1995), origin=(0, -997.5), dtype=np.float64)
    x, y = np.meshgrid(H * np.arange(401), H * np.arange(400) - 997.5, indexing="ij")
    speed = devito.Function(name="speed", grid=grid)
    decay = devito.Function(name="decay", grid=grid)
    speed.data[:] = np.where(abs(y) > 301.1 + 0.125 * x, 3000, 1800)
    inside = np.maximum(LAYER - 1000 + np.maximum(abs(x - 1000), abs(y) + H / 2), 0) / LAYER
    decay.data[:] = 16 * speed.data / LAYER * inside**2

    shot = devito.SparseTimeFunction(name="shot", grid=grid, npoint=2, nt=STEPS)
    shot.coordinates.data[:] = [[1002.5, -22], [1002.5, 22]]
    phase = np.pi * (FREQUENCY * DT * np.arange(STEPS) - 1.2)
    shot.data[:] = np.outer((1 - 2 * phase**2) * np.exp(-(phase**2)), [1, -1])
    phones = devito.SparseTimeFunction(name="phones", grid=grid, npoint=81, nt=STEPS)
    phones.coordinates.data[:] = [[205 + 20 * i, -14] for i in range(81)]

    u = devito.TimeFunction(name="u", grid=grid, time_order=2, space_order=8)
    wave = u.dt2 + decay * u.dtc - speed**2 * u.laplace
    step = [
        devito.Eq(u.forward, devito.solve(wave, u.forward)),
        shot.inject(u.forward, shot * (speed * DT / H) ** 2),
        phones.interpolate(u.forward),
    ]
    devito.Operator(step).apply(time_m=0, time_M=STEPS - 1, dt=DT)
    return np.array(phones.data, dtype=np.float64)


def main() -> None:
    ours, theirs = run_kernwise(Path(sys.argv[1])), run_devito()
    errors = np.linalg.norm(ours - theirs, axis=0) / np.linalg.norm(theirs, axis=0)
    print(f"the worst of {len(errors)} traces differs by {errors.max():.1e} of its norm")
    sys.exit(int(not errors.max() < 1e-3))


if __name__ == "__main__":
    main()
