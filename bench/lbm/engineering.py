"""Cases with a published drag, permeability or heat flow. Each leaves the method at its defaults."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from runs import WALLS, Curves, Run

NO_FILES: dict[str, list[str]] = {"formats": []}

# Johnson and Patel (1999): the drag and the Strouhal number, by Reynolds number.
SPHERES = {100: (1.087, None), 300: (0.656, 0.137)}
# Zick and Homsy (1982): the drag over that of Stokes, by solid fraction.
ARRAYS = {0.027: 2.008, 0.125: 4.292, 0.216: 7.442, 0.343: 15.4}
# De Vahl Davis (1983): the Nusselt number, by the exponent of the Rayleigh number.
CAVITIES = {3: 1.118, 4: 2.243, 5: 4.519, 6: 8.800}
# Schäfer and Turek's case 3D-1Z, by Braack and Richter (2006).
DUCT_DRAG = 6.185


def compare(curves: Curves) -> Iterator[str]:
    for name, (found, published) in curves.get("figures", {}).items():
        off = math.nan if found is None else found / published - 1
        yield f"{name} {found} against {published}: {off:+.2%}"


def sphere(run: Run, reynolds: int, diameter: int) -> Curves:
    """A steady wake is round, and a shedding one keeps a plane of symmetry. So slip faces cut the
    domain to a quarter or a half. A slanted start sets off the shedding. It also sets off a slower
    swing, which takes over 100 passages to die away and would shift the frequency."""
    drag, strouhal = SPHERES[reynolds]
    speed, reach = 0.08, (5 if strouhal else 6) * diameter
    passage = diameter / speed
    far = {"far_field": [speed, 0, 0]}
    report = run.solve(
        lattice="D3Q19",
        size=[15 * diameter, reach * (2 if strouhal else 1), reach],
        reynolds=reynolds,
        reference={"area": math.pi * diameter**2 / (8 if strouhal else 16)},
        faces={"x-": {"inlet": [speed, 0, 0]}, "x+": "outlet"}
        | {"y-": far if strouhal else "slip", "y+": far, "z-": "slip", "z+": far},
        initial={"velocity": [speed, speed / 4 if strouhal else 0, 0]},
        obstacles=[
            {
                "sphere": {
                    "centre": [5 * diameter, reach if strouhal else 0, 0],
                    "radius": diameter / 2,
                }
            }
        ],
        steps=round((200 if strouhal else 30) * passage),
        output=NO_FILES,
    )
    body, forces = report["obstacles"][0], run.table("forces")
    figures = {"drag": (body["mean_coefficients"][0], drag)}
    if strouhal:
        figures["Strouhal number"] = (body["strouhal"], strouhal)
    return report | {
        "figures": figures,
        "drag": forces["c_x"].tolist(),
        "lift": forces["c_y"].tolist(),
    }


def duct(run: Run, diameter: int) -> Curves:
    mean, width = 0.015, 41 * diameter // 10
    inlet = {"inlet": [2.25 * mean, 0, 0], "profile": "parabolic"}
    report = run.solve(
        lattice="D3Q19",
        size=[25 * diameter, width, width],
        reynolds=20,
        faces=WALLS | {"z-": "wall", "z+": "wall", "x-": inlet, "x+": "outlet"},
        obstacles=[
            {
                "cylinder": {
                    "centre": [5 * diameter, 2 * diameter, 0],
                    "radius": diameter / 2,
                }
            }
        ],
        steps=round(21 * diameter / mean),
        output=NO_FILES,
    )
    drag = report["obstacles"][0]["mean_coefficients"][0]
    return report | {"figures": {"drag": (drag, DUCT_DRAG)}}


def array(run: Run, fraction: float, tau: float, side: int) -> Curves:
    radius = side * (3 * fraction / (4 * math.pi)) ** (1 / 3)
    report = run.solve(
        lattice="D3Q19",
        size=3 * [side],
        tau=tau,
        force=[1e-6 * (tau - 0.5) ** 2, 0, 0],
        obstacles=[{"sphere": {"centre": 3 * [side / 2], "radius": radius}}],
        steps=200_000,
        steady=1e-3,
        output=NO_FILES,
    )
    drag = side**3 / (6 * math.pi * radius * report["permeability"])
    return report | {"figures": {"drag": (drag, ARRAYS[fraction])}}


def heated_cavity(run: Run, exponent: int, side: int) -> Curves:
    prandtl, speed = 0.71, min(0.1, 0.1 * 10 ** (exponent / 2) / side)
    viscosity = speed * side * math.sqrt(prandtl / 10**exponent)
    report = run.solve(
        lattice="D2Q9",
        size=[side, side],
        viscosity=viscosity,
        heat={"diffusivity": viscosity / prandtl, "buoyancy": [0, speed**2 / side]},
        faces=WALLS
        | {
            "x-": {"wall": [0, 0], "temperature": 0.5},
            "x+": {"wall": [0, 0], "temperature": -0.5},
        },
        steps=400_000,
        steady=1e-3,
        output=NO_FILES,
    )
    nusselt = report["heat"][0]["nusselt"]
    return report | {"figures": {"Nusselt number": (nusselt, CAVITIES[exponent])}}


CASES: dict[str, Callable[[Run], Curves]] = {
    "sphere 300": partial(sphere, reynolds=300, diameter=40),
    "sphere 100": partial(sphere, reynolds=100, diameter=32),
    "3D-1Z 20": partial(duct, diameter=20),
    **{
        f"array {fraction} at tau {tau}": partial(array, fraction=fraction, tau=tau, side=32)
        for tau in (0.6, 1, 2)
        for fraction in ARRAYS
    },
    **{
        f"heated {n}": partial(heated_cavity, exponent=n, side=128 if n > 4 else 64)
        for n in CAVITIES
    },
}
