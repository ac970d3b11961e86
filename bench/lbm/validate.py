"""Runs the validation cases at full size, and saves their curves for report.py.

python validate.py build/kernwise curves.json [CASE...] [--device cuda]
"""

import argparse
import json
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import engineering
import numpy as np
from runs import WALLS, Array, Curves, Run


def relative_error(found: Array, exact: Array) -> float:
    return float(np.linalg.norm(found - exact) / np.linalg.norm(exact))


def cavity(run: Run, side: int, reynolds: int, precision: str = "f32") -> Curves:
    lid = 0.1
    report = run.solve(
        lattice="D2Q9",
        precision=precision,
        size=[side, side],
        reynolds=reynolds,
        faces={"x-": "wall", "x+": "wall", "y-": "wall", "y+": {"wall": [lid, 0]}},
        steps=side * (300 + reynolds),
        steady=2e-5,
        log={"every": 1000},
    )
    velocity, middle = run.velocity() / lid, slice(side // 2 - 1, side // 2 + 1)
    u, v = velocity[:, middle, 0].mean(axis=1), velocity[middle, :, 1].mean(axis=0)
    return report | {"u": u.tolist(), "v": v.tolist()}


def poiseuille(run: Run, width: int) -> Curves:
    viscosity, peak = 0.2, 0.4 / width
    report = run.solve(
        lattice="D2Q9",
        collision="bgk",
        precision="f64",
        size=[4, width],
        viscosity=viscosity,
        force=[8 * viscosity * peak / width**2, 0],
        faces=WALLS,
        steps=12 * width**2,
        log={"every": 1000},
    )
    y = (np.arange(width) + 0.5) / width
    return report | {"error": relative_error(run.velocity()[:, 0, 0], 4 * peak * y * (1 - y))}


def vortex(run: Run, side: int) -> Curves:
    viscosity, speed, steps, k = 0.05, 0.8 / side, side**2 // 4, 2 * np.pi / side
    y, x = np.meshgrid(*2 * [k * (np.arange(side) + 0.5)], indexing="ij")
    velocity = [speed * np.sin(x) * np.cos(y), -speed * np.cos(x) * np.sin(y)]
    density = 1 + 0.75 * speed**2 * (np.cos(2 * x) + np.cos(2 * y))
    report = run.solve(
        lattice="D2Q9",
        collision="bgk",
        precision="f64",
        size=[side, side],
        viscosity=viscosity,
        initial=run.start(density, velocity),
        steps=steps,
        log={"every": steps},
    )
    exact = np.stack(velocity, axis=-1) * np.exp(-2 * viscosity * k**2 * steps)
    mass = run.table("totals")["mass"]
    return report | {
        "error": relative_error(run.velocity(), exact),
        "drift": mass[1] / mass[0] - 1,
    }


def cylinder(run: Run, diameter: int, reynolds: int) -> Curves:
    mean = 0.01 if reynolds == 20 else 0.05
    passage = diameter / mean
    report = run.solve(
        lattice="D2Q9",
        size=[22 * diameter, 41 * diameter // 10],
        reynolds=reynolds,
        faces=WALLS | {"x-": {"inlet": [1.5 * mean, 0], "profile": "parabolic"}, "x+": "outlet"},
        obstacles=[{"cylinder": {"centre": 2 * [2 * diameter], "radius": diameter / 2}}],
        steps=round((30 if reynolds == 20 else 110) * passage),
        log={"every": 1000 if reynolds == 20 else 100},
        output={"formats": []},
    )
    forces = run.table("forces")
    times = forces["step"] / passage
    return report | {
        "t": times.tolist(),
        "drag": forces["c_x"].tolist(),
        "lift": forces["c_y"].tolist(),
    }


def taylor_green(run: Run, side: int, collision: str) -> Curves:
    speed, length = 0.08, side / (2 * np.pi)
    places = ((np.arange(side) + 0.5) / length).astype(np.float32)
    z, y, x = np.meshgrid(places, places, places, indexing="ij", sparse=True)
    u = speed * np.sin(x) * np.cos(y) * np.cos(z)
    v = -speed * np.cos(x) * np.sin(y) * np.cos(z)
    density = 1 + 3 * speed**2 / 16 * (np.cos(2 * x) + np.cos(2 * y)) * (np.cos(2 * z) + 2)
    report = run.solve(
        lattice="D3Q19",
        collision=collision,
        size=3 * [side],
        reynolds=1600,
        reference={"length": length, "velocity": speed},
        initial=run.start(density, [u, v, np.zeros_like(u)]),
        steps=round(12 * length / speed),
        log={"every": 20},
        output={"formats": []},
    )
    totals = run.table("totals")
    energy = totals["energy"] / (side**3 * speed**2)
    return report | {
        "t": (totals["step"] * speed / length).tolist(),
        "energy": energy.tolist(),
    }


CASES: dict[str, Callable[[Run], Curves]] = {
    **engineering.CASES,
    "taylor-green 256": partial(taylor_green, side=256, collision="auto"),
    "taylor-green-bgk 256": partial(taylor_green, side=256, collision="bgk"),
    "cavity 100": partial(cavity, side=128, reynolds=100),
    "cavity 1000": partial(cavity, side=256, reynolds=1000),
    "cavity-f16 100": partial(cavity, side=128, reynolds=100, precision="f16"),
    **{f"2D-1 {n}": partial(cylinder, diameter=n, reynolds=20) for n in (20, 60)},
    **{f"2D-2 {n}": partial(cylinder, diameter=n, reynolds=100) for n in (20, 60)},
    **{f"poiseuille {n}": partial(poiseuille, width=n) for n in (8, 16, 32, 64)},
    **{f"vortex {n}": partial(vortex, side=n) for n in (16, 32, 64, 128)},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernwise")
    parser.add_argument("curves", type=Path, help="what it already holds is kept")
    parser.add_argument("cases", nargs="*", help="the starts of their names; by default all")
    parser.add_argument("--device", default="auto")
    parser.add_argument("--jobs", type=int, default=1)
    given = parser.parse_args()
    command = [given.kernwise, "lbm", "run", "--device", given.device]
    names = [name for name in CASES if name.startswith(tuple(given.cases or [""]))]
    curves = json.loads(given.curves.read_text()) if given.curves.exists() else {}

    def solve(name: str) -> None:
        with tempfile.TemporaryDirectory() as folder:
            curves[name] = CASES[name](Run(command, Path(folder)))
        print(name, *engineering.compare(curves[name]), sep="; ", flush=True)

    try:
        with ThreadPoolExecutor(given.jobs) as pool:
            list(pool.map(solve, names))
    finally:
        given.curves.write_text(json.dumps(curves))


if __name__ == "__main__":
    main()
