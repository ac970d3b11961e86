"""Views, wrapped arrays and DLPack."""

import gc
import struct
import zlib

import kernwise as kw
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from samples import heat, heat_step, heated, noise, periodic


@kw.cell
def twice(v: kw.Out, u: kw.In):
    v[0, 0] = 2 * u[0, 0]


@pytest.mark.on("host")
def test_a_view_shows_the_present_values_and_its_writes_are_seen():
    plain = noise()
    u = periodic(plain)
    step, view = heat_step(u), np.asarray(u)
    for count in 1, 2, 3:
        view[0, count] = plain[0, count] = 5
        step.run(count)
        u.cycle()
        heat(u=u, a=0.2)
        plain = heated(plain, count + 1)
        assert_allclose(view, plain)
    assert np.shares_memory(view, np.asarray(u)) and np.shares_memory(view, np.from_dlpack(u))
    assert not np.shares_memory(view, u.numpy()) and not np.shares_memory(view, np.array(u))


@pytest.mark.on("host")
def test_a_view_keeps_its_memory_alive():
    start = noise(300, 300)
    row = np.asarray(periodic(start, context=kw.Context()))[7]
    gc.collect()
    others = [np.ones((302, 336)) for _ in range(8)]
    assert_array_equal(row, start[7])
    assert not any(np.shares_memory(row, other) for other in others)


@pytest.mark.on("opencl", "cuda")
def test_a_copy_from_a_device_cannot_swallow_a_write():
    u = periodic(noise())
    for copy in np.asarray(u), u[2]:
        with pytest.raises(ValueError, match="read-only"):
            copy[0] = 1


def test_indexing_is_numpys():
    plain = noise(5, 6, 2)
    u = kw.Grid((5, 6), 1).field(plain)
    for n, key in enumerate([3, (-1, 2), np.s_[1:4, ::-2], np.s_[..., 1], plain > 0.5, (0, 0, 1)]):
        assert_array_equal(u[key], plain[key])
        u[key] = plain[key] = n
    assert_array_equal(u, plain)
    assert_array_equal(kw.contiguous(u), plain)
    with pytest.raises(IndexError):
        u[5]


def test_a_wrapped_array_is_stepped_in_place_and_keeps_its_rim():
    own = noise()
    plain = own.copy()
    u = kw.Grid((10, 15), ghost=1).wrap(own, levels=2)
    step = heat_step(u)
    for count in 1, 4, 5:
        own[0] = plain[0] = own[3, 3] = plain[3, 3] = count
        step.run(count)
        for _ in range(count):
            plain[1:-1, 1:-1] = heated(plain, 1)[1:-1, 1:-1]
        assert_allclose(own, plain)
    assert_array_equal(u, own[1:-1, 1:-1])


def test_bare_arrays_are_worked_on_in_place():
    given, result = noise(), np.zeros((12, 17))
    given.flags.writeable = False
    before = kw.context().counters
    twice(result, given)
    assert_array_equal(result, 2 * given)
    if kw.context().device.backend == "host":
        assert kw.context().counters["bytes_uploaded"] == before["bytes_uploaded"]


@pytest.mark.on("host")
def test_what_cannot_be_shared_is_refused():
    values, frozen = noise(4, 4), noise(4, 4)
    frozen.flags.writeable = False
    grid = kw.Grid((2, 2), 1, "periodic")
    for mistake, message in (
        (lambda: twice(frozen, values), "'v' of 'twice' is written, but its array is read-only"),
        (lambda: twice(values.T, frozen), "layout cannot be shared"),
        (lambda: twice(values[1:], values[:-1]), "shares its memory with 'u'"),
        (lambda: twice(values.astype(">f8"), frozen), "byte order"),
        (lambda: twice(values.tolist(), frozen), "not a list"),
        (lambda: grid.wrap(noise(2, 2)), r"cells and ghosts have \(4, 4\)"),
        (lambda: grid.wrap(frozen), "read-only"),
        (lambda: grid.wrap([values, values]), "overlap"),
    ):
        with pytest.raises(kw.Error, match=message):
            mistake()


@pytest.mark.on("host")
def test_a_notebook_gets_a_picture():
    png = kw.Grid((1, 2)).field([[-3, 3]])._repr_png_()
    assert struct.unpack(">II", png[16:24]) == (512, 256)
    row = zlib.decompress(png[41:])[1 : 1 + 3 * 512]
    assert row[2] > row[0] and row[-3] > row[-1]  # blue, and red
