"""Grids, kernels and steps."""

import gc

import kernwise as kw
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from samples import heat, heat_step, heated, noise, periodic

SHIFT = """KW_CELL void shift(kw_cell c, KW_OUT real *v, KW_IN real *u, KW_IN real *weights,
                              int64_t n, KW_SUM real *total, KW_MAX real *top)
{ v(0, 0) = weights[1] * u(1, 0) + u(0, -1) + n; *total += v(0, 0); *top = fmax(*top, v(0, 0)); }"""


@kw.cell
def norm(u: kw.In, total: kw.Sum):
    total += u[0, 0] ** 2


@kw.cell
def divide(u: kw.InOut, by: float, step: int):
    u[0, 0] = u[0, 0] / by**0.5 + step


def test_a_step_and_single_calls_give_numpys_answer():
    start = noise()
    u, v = periodic(start), periodic(start)
    step = heat_step(u)
    step.run(1000)
    assert step.number == 1000
    assert_allclose(np.asarray(u), heated(start, 1000), rtol=1e-12)
    for _ in range(3):
        v.cycle()
        assert heat(v, 0.1) is None
    assert_allclose(v, heated(start, 3, 0.1), rtol=1e-14)
    assert_allclose(v.level(1), heated(start, 2, 0.1), rtol=1e-14)


def test_text_is_x_first_and_returns_its_results(tmp_path):
    start = noise()
    (tmp_path / "shift.kw").write_text(SHIFT)
    u = periodic(start)
    expected = 3 * np.roll(start, -1, 1) + np.roll(start, 1, 0) + 2
    for shift in kw.Kernel(SHIFT), kw.Kernel("shift.kw", "shift"):
        v = u.grid.field()
        results = shift(v=v, u=u, weights=np.array([1.0, 3.0]), n=np.int32(2))
        assert_allclose(v, expected)
        assert_allclose([results.total, results.top], [expected.sum(), expected.max()])


def test_results_feed_later_calls_and_are_logged():
    plain = noise()
    u, sums = kw.Grid(plain.shape).field(plain), []
    with kw.Step() as step:
        total = norm(u)
        divide(u, total)
        with step.every(2):
            history = step.log(total, 3)
    step.run(5)
    for number in range(5):
        sums.append((plain**2).sum())
        plain = plain / sums[-1] ** 0.5 + number
    assert_allclose(u, plain)
    assert_allclose(history, sums[::2])
    assert float(total) == pytest.approx(sums[-1])


def test_a_step_keeps_its_numbers_and_follows_its_arrays():
    start, rate = noise(), kw.array(0.1)
    u = periodic(start)
    fixed, steered = heat_step(u, 0.2), heat_step(u, rate)
    heat(u=periodic(start), a=0.05)
    fixed.run(2)
    steered.run(1)
    rate[0] = 0.15
    steered.run(1)
    assert_allclose(u, heated(heated(heated(start, 2), 1, 0.1), 1, 0.15))


@pytest.mark.on("host", "cuda")
def test_edges_boxes_and_lists_are_in_numpys_order():
    start = noise()
    grid = kw.Grid(start.shape, 1, edge=(({"value": 2}, "zero"), "clamp"))
    padded = np.pad(start, 1, "edge")
    padded[0], padded[-1] = 4 - padded[1], 0
    whole = heated(padded, 1)[1:-1, 1:-1]
    for part, cells in (
        (heat, ...),
        (heat[:3, -4:], np.s_[:3, -4:]),
        (heat.over(grid, [[0, 5], [11, 2]]), ([0, 11], [5, 2])),
    ):
        u, expected = grid.field(start, levels=2), start.copy()
        u.cycle()
        part(u=u, a=0.2)
        expected[cells] = whole[cells]
        assert_allclose(u, expected)


@pytest.mark.on("host", "cuda")
def test_points_inject_and_sample():
    u = kw.Grid((8, 10), spacing=(2, 1), origin=(10, 0)).field(dtype=np.float32)
    with kw.Step() as step:
        kw.Points(u, [14, 3.5]).inject([8, 4, 0])
        gather = kw.Points(u, [[14, 3], [15, 4]]).sample(3)
    gc.collect()
    step.run(3)
    assert_array_equal(u[2, 3:5], [6, 6])
    assert_array_equal(gather, [[4, 2], [6, 3], [6, 3]])


@pytest.mark.on("host")
def test_a_kernel_lets_go_of_fields_that_are_dropped():
    with kw.Context(memory_limit=3e6):
        for _ in range(4):
            heat(u=periodic(noise(400, 400)), a=0.1)
        kept = periodic(noise(400, 400))
        with pytest.raises(kw.Error, match="free") as caught:
            periodic(np.asarray(kept))
    assert caught.value.status == "memory"


@pytest.mark.on("host")
@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda u: heat(u=u), r"samples.py:\d+: the argument 'a' of 'heat' is not bound"),
        (lambda u: heat(a=1), "'u' needs a field"),
        (lambda u: heat(u=u, a=1, b=2), "no argument 'b'"),
        (lambda u: heat(u=u, a="1"), "not a str"),
        (lambda u: heat(u=u, a=u), "is a single value"),
        (lambda u: heat(u=u.grid.field(), a=1), "give it 2 levels"),
        (lambda u: heat(u=kw.Grid((3, 3)).field(levels=2), a=1), r"samples.py:9: .*ghost"),
        (lambda u: heat(u=kw.Grid(3, 1).field(levels=2), a=1), "1 axes, but 2 offsets"),
        (lambda u: heat[::2](u=u, a=1), "cannot have a step"),
        (lambda u: u.grid.field(np.zeros((17, 12))), r"shape \(17, 12\)"),
        (lambda u: u.grid.field(np.zeros(u.shape, complex)), "complex128"),
        (lambda u: u.grid.field(0.5, dtype=int), "exactly"),
        (lambda u: u.grid.field().cycle(), "levels=2"),
        (lambda u: kw.Grid((2, 2), 1, "wrap"), "no edge 'wrap'"),
        (lambda u: kw.Grid((2.5, 2)), "integers"),
        (lambda u: heat_step(u).run(1e3), "integer"),
        (lambda u: kw.Step().run(1), "not been recorded"),
        (lambda u: kw.Kernel("absent.kw", "f"), "absent.kw"),
        (lambda u: kw.Context(tune="often"), "tune"),
    ],
)
def test_mistakes_are_named(mistake, message):
    u = periodic(noise())
    heat(u=u, a=0.1)
    with pytest.raises(kw.Error, match=message):
        mistake(u)


@pytest.mark.on("host")
def test_a_failed_recording_runs_nothing_and_leaves_the_context_usable():
    start = noise()
    u, other = periodic(start), periodic(start, context=kw.Context())
    for mistake, message in (u.numpy, "part of a step"), (other.cycle, "one context"):
        with pytest.raises(kw.Error, match=message), kw.Step():
            u.cycle()
            heat(u=u, a=0.2)
            mistake()
    heat_step(u).run(1)
    assert_allclose(u, heated(start, 1))
