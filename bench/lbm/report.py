"""Compares the curves of validate.py with published ones: prints the errors, and draws them.

    python report.py curves.json DATA/cfd docs/lattice-boltzmann.png

DATA is the folder that KERNWISE_TEST_DATA names for the tests.
"""

import json
import sys
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np

Curves = dict[str, Any]

# Schäfer and Turek's cases, by later computations of high accuracy.
STEADY_DRAG, STROUHAL, PEAK_DRAG = 5.57953523384, 0.30184, 3.22739


def family(curves: Curves, name: str) -> dict[int, Curves]:
    found = {int(key.split()[1]): run for key, run in curves.items() if key.split()[0] == name}
    return dict(sorted(found.items()))


def read(folder: Path, name: str) -> Any:
    return np.genfromtxt(folder / f"{name}.csv", delimiter=",", names=True)


def centre_lines(data: Path, reynolds: int) -> list[tuple[Any, Any]]:
    if reynolds == 1000:
        spectral = read(data, "cavity_re1000_spectral")[1:-1]
        return [(spectral["y"], spectral["u"]), (spectral["x"], spectral["v"])]
    u, v = read(data, "ghia1982_u")[1:-1], read(data, "ghia1982_v")[1:-1]
    return [(u["y"], u["u_re100"]), (v["x"], v["v_re100"])]


def cavity(curves: Curves, data: Path, name: str, reynolds: int, axes: Any) -> None:
    run = curves[f"{name} {reynolds}"]
    places = (np.arange(len(run["u"])) + 0.5) / len(run["u"])
    error = 0.0
    for part, (at, published) in zip("uv", centre_lines(data, reynolds), strict=True):
        error = max(error, np.abs(np.interp(at, places, run[part]) - published).max())
        axes.plot(places, run[part], label="u along y" if part == "u" else "v along x")
        axes.plot(at, published, "k.")
    source = "Ghia et al." if reynolds == 100 else "spectral"
    axes.set(
        title=f"Cavity at Re {reynolds}; dots: {source}",
        xlabel="place on the centre line",
    )
    print(f"{name}, Re {reynolds}: off by {error:.4f} of the lid's speed")


def convergence(curves: Curves, axes: Any) -> None:
    for name, label in (("poiseuille", "Poiseuille"), ("vortex", "Taylor-Green, 2D")):
        runs = family(curves, name)
        sizes, errors = (
            np.array(list(runs)),
            np.array([run["error"] for run in runs.values()]),
        )
        axes.loglog(sizes, errors, "o-", label=label)
        print(f"{name}: orders {np.round(-np.diff(np.log(errors)) / np.diff(np.log(sizes)), 2)}")
    axes.loglog([8, 128], [4e-3, 4e-3 / 256], "k:", label="second order")
    axes.set(title="Relative error of the velocity", xlabel="cells across")
    print(f"mass drift: {max(abs(run['drift']) for run in family(curves, 'vortex').values()):.1e}")


def steady_cylinder(curves: Curves, axes: Any) -> None:
    for diameter, run in family(curves, "2D-1").items():
        drag = run["drag"][-1]
        axes.plot(run["t"], run["drag"], label=f"{diameter} cells across")
        print(f"2D-1, {diameter} across: drag {drag:.4f}, {drag / STEADY_DRAG - 1:+.2%}")
    axes.axhline(STEADY_DRAG, color="k", linestyle=":", label="published")
    axes.set(title="Cylinder 2D-1: drag coefficient", xlabel="t U / D", ylim=(5, 6.2))


def shedding_cylinder(curves: Curves, axes: Any) -> None:
    for diameter, run in family(curves, "2D-2").items():
        late = np.array(run["t"]) > run["t"][-1] - 20
        t, drag, lift = (np.array(run[key])[late] for key in ("t", "drag", "lift"))
        up = np.flatnonzero((lift[:-1] < 0) & (lift[1:] >= 0))
        zeros = t[up] - lift[up] * (t[up + 1] - t[up]) / (lift[up + 1] - lift[up])
        strouhal = 1 / np.diff(zeros).mean()
        print(
            f"2D-2, {diameter} across: Strouhal {strouhal:.4f}, {strouhal / STROUHAL - 1:+.2%}; "
            f"peak drag {drag.max():.3f}, {drag.max() / PEAK_DRAG - 1:+.2%}; lift {lift.max():.3f}"
        )
    axes.plot(run["t"], run["drag"], label="drag")
    axes.plot(run["t"], run["lift"], label="lift")
    axes.set(title=f"Cylinder 2D-2: Strouhal number {strouhal:.4f}", xlabel="t U / D")


def taylor_green(curves: Curves, data: Path, axes: Any) -> None:
    spectral = read(data, "tgv_re1600_spectral512")
    for side, run in family(curves, "taylor-green").items():
        t, energy = np.array(run["t"]), np.array(run["energy"])
        # Over about 0.25 in time, which evens out the sound waves.
        span = round(0.25 / t[1])
        rate = (energy[:-span] - energy[span:]) / t[span]
        times = t[:-span] + t[span] / 2
        axes.plot(times, rate, label=f"{side}³ cells")
        error = rate.max() / spectral["dissipation"].max() - 1
        print(f"3D, {side}: peak {rate.max():.6f} at {times[rate.argmax()]:.2f}, {error:+.2%}")
    axes.plot(spectral["t"], spectral["dissipation"], "k:", label="spectral, 512³")
    axes.set(title="Taylor-Green at Re 1600: −dE/dt", xlabel="t U / L", xlim=(0, 12))


def main() -> None:
    curves, data = json.loads(Path(sys.argv[1]).read_text()), Path(sys.argv[2])
    cavity(curves, data, "cavity-f16", 100, plt.subplots()[1])
    figure, grid = plt.subplots(2, 3, figsize=(13, 7.5), layout="constrained")
    cavity(curves, data, "cavity", 100, grid[0, 0])
    cavity(curves, data, "cavity", 1000, grid[0, 1])
    convergence(curves, grid[0, 2])
    steady_cylinder(curves, grid[1, 0])
    shedding_cylinder(curves, grid[1, 1])
    taylor_green(curves, data, grid[1, 2])
    for axes in grid.flat:
        axes.legend(frameon=False)
    figure.savefig(sys.argv[3], dpi=90)


if __name__ == "__main__":
    main()
