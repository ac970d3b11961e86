"""The heat equation, as a kernel and in NumPy."""

import kernwise as kw
import numpy as np


@kw.cell
def heat(u: kw.Out, u_p: kw.In, a: float):
    u[0, 0] = u_p[0, 0] + a * (u_p[-1, 0] + u_p[1, 0] + u_p[0, -1] + u_p[0, 1] - 4 * u_p[0, 0])


def heated(u, steps, a=0.2):
    for _ in range(steps):
        u = u + a * (sum(np.roll(u, by, axis) for by in (-1, 1) for axis in (0, 1)) - 4 * u)
    return u


def noise(*shape):
    return np.random.default_rng(1).random(shape or (12, 17))


def heat_step(u, a=0.2):
    with kw.Step() as step:
        u.cycle()
        heat(u=u, a=a)
    return step


def periodic(start, **options):
    return kw.Grid(start.shape, ghost=1, edge="periodic", **options).field(start, levels=2)
