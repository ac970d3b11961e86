"""PyTorch, CuPy and JAX on a GPU. Each test skips where its library is missing."""

import kernwise as kw
import numpy as np
import pytest
from numpy.testing import assert_allclose
from samples import heat_step, heated, noise, periodic

pytestmark = pytest.mark.on("cuda")


@kw.cell
def double(u: kw.InOut):
    u[0, 0] *= 2


@pytest.mark.parametrize("adopts", [False, True])
def test_a_tensor_is_stepped_in_place_in_order_with_its_stream(adopts):
    torch = pytest.importorskip("torch")
    start, stream = noise(), torch.cuda.Stream()
    with torch.cuda.stream(stream), kw.Context(stream=stream if adopts else None) as context:
        tensor = torch.zeros((14, 19), dtype=torch.float64, device="cuda")
        u = kw.Grid(start.shape, 1, "periodic").wrap(tensor, levels=2)
        step, source = heat_step(u), torch.from_numpy(start).cuda()
        step.run(1)
        torch.cuda._sleep(200_000_000)  # so that a missing wait would show
        tensor[1:-1, 1:-1] = source
        step.run(101)
        assert_allclose(tensor[1:-1, 1:-1].cpu(), heated(start, 101))
        assert torch.from_dlpack(u).data_ptr() == tensor[1:, 1:].data_ptr()
        assert context.counters["bytes_uploaded"] == context.counters["bytes_downloaded"] == 0


def test_a_view_in_pytorch_follows_the_field():
    torch = pytest.importorskip("torch")
    start = noise()
    u = periodic(start)
    step, view = heat_step(u), torch.from_dlpack(u)
    view *= 2
    step.run(3)
    del u, step
    assert view.is_cuda
    assert_allclose(view.cpu(), heated(2 * start, 3))
    with pytest.raises(kw.Error, match="layout cannot be shared"):
        double(view)
    with pytest.raises(kw.Error, match="cannot be shared"):
        double(torch.ones(2, 2, device="cuda", requires_grad=True))


def test_cupy_shares_both_ways():
    cupy = pytest.importorskip("cupy")
    start = noise()
    array = cupy.asarray(start)
    double(array)
    u = periodic(array)
    heat_step(u).run(2)
    assert_allclose(cupy.from_dlpack(u).get(), heated(2 * start, 2))


def test_jax_is_read_but_never_written():
    jnp = pytest.importorskip("jax.numpy")
    start = noise().astype(np.float32)
    array = jnp.asarray(start)
    with pytest.raises(kw.Error, match="read-only"):
        double(array)
    u = periodic(array)
    heat_step(u).run(2)
    assert_allclose(jnp.from_dlpack(kw.contiguous(u)), heated(start, 2), rtol=1e-5)
