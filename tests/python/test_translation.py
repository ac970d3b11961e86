"""What @kw.cell takes, and what it refuses."""

import math
import runpy
from types import SimpleNamespace

import kernwise as kw
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from samples import noise

WEIGHTS = np.array([0.25, 0.5, 0.25])
LINKS = ((0, 1), (1, 0), (0, -1))


def slope(u, dy, dx, scale=1.0):
    return scale * (u[dy, dx] - u[0, 0])


def polar(x, y):
    if x == 0 and y == 0:
        return 0, 0
    return math.hypot(x, y), np.arctan2(y, x)


def test_helpers_loops_tables_and_components():
    @kw.cell
    def mix(out: kw.Out, u: kw.In, kind: kw.In, table: kw.Table, double: float, count: kw.Count):
        j, i = kw.index()
        parts = [0] * 3
        for q, (dy, dx) in enumerate(LINKS):
            parts[q] = slope(u, dy, dx, scale=double)
        out[0, 0, 0] = parts[kind[0, 0]] + sum(WEIGHTS[k + 1] * u[0, k] for k in range(-1, 2))
        out[0, 0, 1], out[0, 0, 2] = polar(i, j)
        out[0, 0, -1] = WEIGHTS[kind[0, 0] - 1] + table[kind[0, 0], 1] + kw.shape()[0]
        count += kind[0, 0] in (0, 2)

    u, kind, table = noise(), (3 * noise()[::-1]).astype(np.uint8), noise(3, 2)
    grid = kw.Grid(u.shape, 1, "periodic")
    out = grid.field(components=4)
    count = mix(out, grid.field(u), grid.field(kind), table, 2)
    slopes = [2 * (np.roll(u, (-dy, -dx), (0, 1)) - u) for dy, dx in LINKS]
    smooth = sum(w * np.roll(u, 1 - k, 1) for k, w in enumerate(WEIGHTS))
    j, i = np.indices(u.shape)
    looked_up = WEIGHTS[kind.astype(int) - 1] + table[kind, 1] + 12
    expected = np.choose(kind, slopes) + smooth, np.hypot(i, j), np.arctan2(j, i), looked_up
    assert_allclose(out, np.stack(expected, -1), atol=1e-14)
    assert count == (kind != 1).sum() and isinstance(count, int)


@pytest.mark.on("host", "cuda")
def test_columns_additions_and_extremes():
    @kw.cell(column=0)
    def from_below(u: kw.InOut, bins: kw.Add, low: kw.Min):
        held = np.zeros(kw.length())
        for k in range(kw.length()):
            held[k] = u[k, 0]
            bins[int(4 * held[k])] += 1
            low = min(low, held[k])
        for k in range(kw.length() - 1, -1, -1):
            u[k, 0] = held[-1 - k]

    start, bins = noise().astype(np.float32), np.zeros(4, np.int32)
    u = start.copy()
    assert from_below(u, bins) == start.min()
    assert_array_equal(u, start[::-1])
    assert_array_equal(bins, np.histogram(start, 4, (0, 1))[0])


@pytest.mark.on("host")
def test_a_constant_that_has_changed_is_seen():
    scale, options, offsets = 2, SimpleNamespace(shift=1.0), [0.0]

    @kw.cell
    def fill(u: kw.Out):
        u[0] = scale * 10 + options.shift + offsets[0]

    u = kw.Grid(3).field()

    def filled():
        fill(u)
        return u[0]

    assert filled() == 21
    scale = 3
    assert filled() == 31
    options.shift = 2.0
    assert filled() == 32
    offsets[0] = 0.5
    assert filled() == 32.5


@pytest.mark.on("host")
def test_an_index_that_leaves_a_tuple_raises_and_a_negative_one_counts_from_its_end():
    speeds = (1.0, 2.0, 4.0)

    @kw.cell
    def choose(u: kw.Out, kind: kw.In):
        u[0] = speeds[kind[0]]

    u = np.zeros(2)
    choose(u, np.array([1, -1]))
    assert list(u) == [2, 4]
    with pytest.raises(kw.Error, match="test_translation.py:.*index 3 .* has 3 values"):
        choose(np.zeros(3), np.array([0, 3, 1]))


def test_an_index_that_strays_names_the_python_line():
    @kw.cell
    def gather(u: kw.Out, at: kw.In, table: kw.Table):
        u[0] = table[at[0]]

    line = gather.__wrapped__.__code__.co_firstlineno + 2
    with pytest.raises(kw.Error, match=f"test_translation.py:{line}: .*'table'"):
        gather(np.zeros(2), np.array([0, 7]), np.ones(3))


@pytest.mark.on("host")
@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("print(u[0])", r"print\(\) cannot be called"),
        ("v[0] = u", "as a whole"),
        ("v = u[0]", "is a field"),
        ("u[0] = 1", "is an input"),
        ("v[0] = u[0.5]", "must be an integer"),
        ("v[0] = u[0] & 1", "needs integers"),
        ("v[0] = u[:]", "a number is needed"),
        ("v[0] = missing", "not defined"),
        ("x = x + 1", "has no value"),
        ("v[0] = (1, 2)[2]", "IndexError"),
        ("v[0] = {1: 2}[1]", "`Dict` cannot be translated"),
        ("v[0] = np.linalg.norm(u)", "cannot be called"),
        ("v[0] = total", "reduced result"),
        ("total = u[0]", "reduced result"),
        ("return u[0]", "returns nothing"),
        ("v[0] = u[2]", "ghost"),
    ],
)
def test_what_cannot_be_translated_is_refused_at_its_line(line, message, tmp_path):
    path = tmp_path / "wrong.py"
    head = "import numpy as np, kernwise as kw\n@kw.cell\n"
    path.write_text(f"{head}def f(v: kw.Out, u: kw.In, total: kw.Sum):\n    pass\n    {line}\n")
    grid = kw.Grid(4, ghost=1)
    with pytest.raises(kw.Error, match=f"wrong.py:5: .*{message}"):
        runpy.run_path(str(path))["f"](grid.field(), grid.field())
