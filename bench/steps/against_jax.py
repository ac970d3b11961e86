"""The step benchmarks beside the same work in JAX, as one jitted fori_loop.

    python3 -m venv build-peers/env && build-peers/env/bin/pip install "jax[cuda13]"
    build-peers/env/bin/python bench/steps/against_jax.py build/kernwise [NAME...]

Both take a GPU if there is one. JAX gets the faster of a rolled and an unrolled loop, since
unrolling spares it the copies that a change of time levels costs.
"""

import os
import time
from collections.abc import Callable
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
from ours import Array, Run, compare, median_of

State = tuple[Array, ...]
# The first state, whose first array is checked; that array's mean; and one step.
Work = tuple[State, float, Callable[[Array, State], State]]
X, Y, Z = -1, -2, -3


def at(f: Array, axis: int, offset: int) -> Array:
    """The neighbours across periodic edges."""
    return jnp.roll(f, -offset, axis)


def part(f: Array, axis: int, start: int, stop: int | None) -> Array:
    return jax.lax.slice_in_dim(f, start, stop, axis=f.ndim + axis)


def pad(f: Array, axis: int, mode: str) -> Array:
    widths = [(int(each == f.ndim + axis),) * 2 for each in range(f.ndim)]
    return jnp.pad(f, widths, mode)


def at_or_zero(f: Array, axis: int, offset: int) -> Array:
    return part(pad(f, axis, "constant"), axis, 1 + offset, 1 + offset + f.shape[axis])


def ring(f: Array, r: int, look: Callable[[Array, int, int], Array] = at) -> Array:
    return sum(look(f, axis, d) for axis in (X, Y, Z)[: f.ndim] for d in (-r, r))


def heat(run: Run) -> Work:
    def step(_: Array, state: State) -> State:
        (u,) = state
        return (u + (0.2 if u.ndim == 2 else 0.1) * (ring(u, 1) - 2 * u.ndim * u),)

    return (run.noise(0, 1, 1),), 1, step


def gray_scott(run: Run) -> Work:
    def step(_: Array, state: State) -> State:
        u, v = state
        rate = u * v * v
        u = u + 0.16 * (ring(u, 1) - 4 * u) - rate + 0.037 * (1 - u)
        v = v + 0.08 * (ring(v, 1) - 4 * v) + rate - (0.037 + 0.06) * v
        return u, v

    # The mean of v in every 100th step is left out: a condition would make JAX wait each step.
    first = run.noise(0, 0.6, 0.6, 3), run.noise(1, 0.2, 0.4, 3)
    return first, 0.6, step


def wave(run: Run) -> Work:
    wide = [-205 / 24, 8 / 5, -1 / 5, 8 / 315, -1 / 560]
    weights = wide if run.work == "wave25" else [-6, 1]

    def step(_: Array, state: State) -> State:
        u, past = state
        rings = sum(w * ring(u, r) for r, w in enumerate(weights) if r)
        return 2 * u - past + 0.1 * (weights[0] * u + rings), u

    return (run.noise(0, 1, 1),) * 2, 1, step


def acoustic(run: Run) -> Work:
    def step(n: Array, state: State) -> State:
        u, past, speed, gather = state
        new = 2 * u - past + (0.4 * speed) ** 2 * (ring(u, 1, at_or_zero) - 6 * u)
        squared = ((n.astype(u.dtype) * 0.4 - 6) / 2) ** 2
        new = new.at[run.source()].add((1 - 2 * squared) * jnp.exp(-squared))
        return new, u, speed, gather.at[n].set(new[run.receivers()])

    u, gather = run.noise(0, 0, 1), np.zeros((run.steps, 200), run.dtype)
    return (u, u, run.noise(1, 1, 0.5), gather), 0, step


def fdtd3d(run: Run) -> Work:
    def curl(f: State, way: int) -> State:
        def slope(component: int, axis: int) -> Array:
            values = f[component % 3]
            return way * (at(values, (X, Y, Z)[axis % 3], way) - values)

        return tuple(slope(i + 2, i + 1) - slope(i + 1, i + 2) for i in range(3))

    def step(_: Array, state: State) -> State:
        h = tuple(f - 0.5 * c for f, c in zip(state[3:], curl(state[:3], 1)))
        return tuple(f + 0.5 * c for f, c in zip(state[:3], curl(h, -1))) + h

    return tuple(run.noise(i, 0, 1) for i in range(6)), 0, step


def shallow_water(run: Run) -> Work:
    def outflow(h: Array, along: Array, across: Array, axis: int) -> State:
        first, last = part(along, axis, 0, 1), part(along, axis, -1, None)
        along = jnp.concatenate([-first, along, -last], axis)
        h, across = pad(h, axis, "edge"), pad(across, axis, "edge")
        v = along / h
        wave_speed = abs(v) + jnp.sqrt(h)
        speed = jnp.maximum(part(wave_speed, axis, 0, -1), part(wave_speed, axis, 1, None))

        def net(f: Array, flux: Array) -> Array:
            both = part(flux, axis, 0, -1) + part(flux, axis, 1, None)
            return jnp.diff(0.5 * (both - speed * jnp.diff(f, axis=axis)), axis=axis)

        return net(h, along), net(along, along * v + h * h / 2), net(across, across * v)

    def euler(state: State, dt: Array) -> State:
        h, p, q = state
        x, y = outflow(h, p, q, X), outflow(h, q, p, Y)
        return h - dt * (x[0] + y[0]), p - dt * (x[1] + y[2]), q - dt * (x[2] + y[1])

    def step(_: Array, state: State) -> State:
        h, p, q = state
        dt = 0.4 / jnp.max(jnp.maximum(abs(p), abs(q)) / h + jnp.sqrt(h))
        return tuple((a + b) / 2 for a, b in zip(state, euler(euler(state, dt), dt)))

    momenta = run.noise(1, 0, 0.2, 3), run.noise(2, 0, 0.2, 3)
    return (run.noise(0, 1.5, 1, 3), *momenta), 1.5, step


def elastic(run: Run) -> Work:
    place = [[3, 6, 7], [6, 4, 8], [7, 8, 5]]

    def slope(f: Array, axis: int, back: int) -> Array:
        a, b, c, d = (at(f, (X, Y, Z)[axis], k - back) for k in (-1, 0, 1, 2))
        return 9 / 8 * (c - b) - 1 / 24 * (d - a)

    def step(_: Array, state: State) -> State:
        f, (buoyancy, lame, mu) = list(state), state[9:]
        for i in range(3):
            force = sum(slope(f[place[i][j]], j, i != j) for j in range(3))
            f[i] += 0.15 * buoyancy * force
        bulk = lame * sum(slope(f[i], i, 1) for i in range(3))
        for i in range(3):
            for j in range(i, 3):
                shear = mu * (slope(f[i], j, i == j) + slope(f[j], i, i == j))
                f[place[i][j]] += 0.15 * (shear + bulk if i == j else shear)
        return tuple(f)

    medium = (run.noise(i, 1, 0.5) for i in range(9, 12))
    return (*(run.noise(i, 0, 1) for i in range(9)), *medium), 0, step


def fdtd_small(run: Run) -> Work:
    ny, nx = run.shape
    y, x = np.indices(run.shape, sparse=True)
    inside = (x > 0) & (y > 0)

    def advance(value: Array, change: Array, where: Array, size: int) -> Array:
        loss = 0.5 * (np.maximum(10 - np.minimum(where, size - where), 0) / 10) ** 3
        return ((1 - loss) * value + 0.5 * change) / (1 + loss)

    # The energy in every 100th step is left out, as in gray_scott.
    def step(n: Array, state: State) -> State:
        ez, ezx, hx, hy, trace = state
        hx = advance(hx, ez - at_or_zero(ez, Y, 1), y + 0.5, ny)
        hy = advance(hy, at_or_zero(ez, X, 1) - ez, x + 0.5, nx)
        ezy = advance(ez - ezx, at_or_zero(hx, Y, -1) - hx, y, ny)
        ezx = jnp.where(inside, advance(ezx, hy - at_or_zero(hy, X, -1), x, nx), ezx)
        phase = (n * 0.5 - 40) / 8
        ez = jnp.where(inside, ezx + ezy, ez)
        ez = ez.at[run.source()].add(-0.5 * phase * jnp.exp(-phase * phase))
        return ez, ezx, hx, hy, trace.at[n].set(ez[ny * 11 // 16, nx * 3 // 4])

    return (*(run.noise(i, 0, 1) for i in range(4)), np.zeros(run.steps)), 0, step


WORKS = {
    "heat2d": heat,
    "gray-scott": gray_scott,
    "heat3d": heat,
    "wave7": wave,
    "acoustic": acoustic,
    "fdtd3d": fdtd3d,
    "shallow-water": shallow_water,
    "elastic": elastic,
    "wave25": wave,
    "fdtd-small": fdtd_small,
}


def time_jax(run: Run) -> float:
    jax.config.update("jax_enable_x64", run.dtype == np.float64)
    first, mean, step = WORKS[run.work](run)
    first = tuple(jnp.asarray(array) for array in first)

    def time_loop(loop: Callable[[State], State], checks: bool = False) -> float:
        state = jax.block_until_ready(tuple(jnp.copy(array) for array in first))
        start = time.perf_counter()
        state = jax.block_until_ready(loop(state))
        seconds = time.perf_counter() - start
        if checks:
            run.check(state[0], mean)
        return seconds / run.steps

    # XLA would fuse unrolled steps by computing each value anew for every neighbour that reads it.
    def fenced(n: Array, state: State) -> State:
        return tuple(jax.lax.optimization_barrier(step(n, state)))

    loops = [
        jax.jit(
            partial(jax.lax.fori_loop, 0, run.steps, fenced, unroll=unroll),
            donate_argnums=0,
        )
        for unroll in (1, 6)
    ]
    for loop in loops:
        time_loop(loop, checks=True)
    return median_of(partial(time_loop, min(loops, key=time_loop)))


if __name__ == "__main__":
    # Kernwise runs beside it, on the same device.
    os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    large = [f"step-{work}" for work in WORKS if work != "fdtd-small"]
    small = ["step-gray-scott-small", "step-fdtd-small"]
    compare(__doc__, large + small, "auto", time_jax)
