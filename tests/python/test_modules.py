"""Jobs, flows, solvers, skeletons and native kernels."""

import kernwise as kw
import numpy as np
import pytest
import scipy.sparse
import scipy.sparse.linalg
from numpy.testing import assert_allclose, assert_array_equal
from samples import heat, heated, noise, periodic

pytestmark = pytest.mark.on("host", "cuda")


def test_a_job_runs_from_a_dict_and_from_a_file(tmp_path):
    start = noise()
    (tmp_path / "heat.kw").write_text(heat.text(u=periodic(start), a=0))
    job = {
        "source": tmp_path / "heat.kw",
        "precision": "f64",
        "grid": {"size": start.shape[::-1], "ghost": 1, "edge": "periodic"},
        "fields": {"u": {"levels": 2, "from": start}},
        "constants": {"a": np.float64(0.2)},
        "step": ["heat"],
        "steps": 5,
    }
    run = kw.run(job, constants={"a": 0.1})
    assert run.report["steps"] == 5
    assert_allclose(run["u"], heated(start, 5, 0.1))
    assert_array_equal(np.load("out/u.npy"), run["u"])
    (tmp_path / "job.yaml").write_text("source: heat.kw\ngird: {}\n")
    with pytest.raises(kw.Error, match=r"job.yaml:2.*gird"):
        kw.run("job.yaml")


def test_a_flow_between_walls_is_a_parabola():
    flow = kw.Flow((8, 4), viscosity=0.1, force=(1e-5, 0), faces={"y": "wall"}, precision="f64")
    flow.run(1500)
    y = np.arange(8) + 0.5
    assert_allclose(flow["velocity"][:, 0, 0], 1e-5 / 0.2 * y * (8 - y), rtol=1e-3)
    assert flow.step == 1500
    with pytest.raises(kw.Error, match="no option 'viscosty'"):
        kw.Flow((8, 4), viscosty=0.1)
    with pytest.raises(kw.Error, match="`mask` has the shape"):
        kw.Flow((8, 4), viscosity=0.1, obstacles=[np.zeros((4, 8))])


def test_sparse_solves_agree_with_scipy():
    line = scipy.sparse.diags([-1.0, 2.1, -1.0], [-1, 0, 1], (40, 40))
    a = scipy.sparse.kron(line, [[3, 1], [0.5, 2]], "bsr")
    b = noise(80)
    expected = scipy.sparse.linalg.spsolve(a.tocsc(), b)
    assert_allclose(kw.solve(a, b, preconditioner="cpr"), expected, rtol=1e-6)
    solver = kw.Solver(a.tocoo(), preconditioner="cpr", block=2)
    solver.update(2 * a)
    assert_allclose(solver.solve(b), expected / 2, rtol=1e-6)
    assert solver.outcome.residual < 1e-8
    with pytest.raises(kw.Error, match="iteration") as caught:
        kw.solve(a, b, preconditioner=None, max_iterations=2)
    assert caught.value.status == "check"
    for mistake, message in (
        (lambda: solver.solve(b[1:]), "79 values"),
        (lambda: solver.update(scipy.sparse.eye(80)), "another pattern"),
        (lambda: kw.solve(a.toarray(), b), "sparse"),
        (lambda: kw.solve(1j * a, b, preconditioner=None), "complex"),
        (lambda: kw.solve(a, b, preconditioner="lu"), "take one of ilu0"),
    ):
        with pytest.raises(kw.Error, match=message):
            mistake()


def test_multigrid_inverts_a_cell_function():
    @kw.cell
    def implicit(out: kw.Out, u: kw.In, a: float):
        out[0, 0] = u[0, 0] - a * (u[-1, 0] + u[1, 0] + u[0, -1] + u[0, 1] - 4 * u[0, 0])

    rhs = noise(16, 16)
    grid = kw.Grid(rhs.shape, 1, "periodic")
    u = grid.field()
    outcome = kw.Multigrid(implicit, u, a=1).solve(grid.field(rhs), a=3.0)
    assert outcome.residual < 1e-8
    assert_allclose(heated(np.asarray(u), 1, -3), rhs, atol=1e-7)


def test_skeletons_agree_with_numpy():
    x = noise(6, 5)
    products = kw.Skeleton("double x, double s", map="s * x", combine="a + b")
    assert products.reduce(x=x, s=2) == pytest.approx(2 * x.sum())
    assert_allclose(products.reduce(x=x, s=1, axis=0), x.sum(0))
    assert_allclose(products.scan(x=x[0], s=1), x[0].cumsum())
    shift = kw.Skeleton("double u", map="u(1, 0)", radius=(1, 1), edge="periodic")
    assert_array_equal(shift.map(u=x), np.roll(x, -1, 1))
    pairs = kw.Skeleton(
        "KW_VERTICAL double v, KW_HORIZONTAL double h, KW_OUT double *d",
        map="*d = v - h; return v * h;",
    )
    v, h, d = noise(6), noise(5), np.zeros((6, 5))
    assert_array_equal(pairs.map(v=v, h=h, d=d), np.outer(v, h))
    assert_array_equal(d, v[:, None] - h)


def test_a_native_kernel_is_tuned_and_its_wrong_candidates_lose():
    text = """KW_KERNEL void scale(KW_OUT float *y, KW_IN float *x, int n)
              { const int i = kw_global_id(0); if (i < n) y[i] = FACTOR * x[i]; }"""
    x, y = noise(500).astype(np.float32), np.zeros(500, np.float32)
    scale = kw.Native(text, "scale", tunables={"FACTOR": [1, 2]}, items="n", is_trusted=True)
    arguments = {"y": y, "x": x, "n": 500}
    with pytest.warns(kw.KernwiseWarning, match="wrong answer"):
        assert scale.tune(arguments, expect={"y": 2 * x}) == {"FACTOR": "2"}
    assert not y.any()
    scale(**arguments)
    assert_array_equal(y, 2 * x)
