"""Drawn cell functions equal the same function as Python runs it on NumPy's scalars.

KERNWISE_TEST_SEEDS says how many to draw. Every operation is exact or correctly rounded, or stands
last, so that no rounding can tip a branch.
"""

import os
import random
import runpy

import kernwise as kw
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

SEEDS = 6 if kw.context().device.backend == "host" else 1
CELLS, OUTPUTS = 48, 6

# I, F and B stand for an integer, a float and a truth value. Products are of bounded factors.
FORMS = {
    "I": [
        *(f"(I {sign} I)" for sign in ("+", "-", "&", "|", "^")),
        *("(N // I)", "(N % I)", "(I // -3)", "(I % -5)", "(I % 7)", "(-I)", "(~I)", "abs(I)"),
        *("(I % 100 * N)", "((I % 9 - 4) ** (I % 6))", "(N ** 3)", "(I % 64 << I % 5)"),
        *("(I >> 2)", "min(I, I)", "max(I, I, N)", "(I if B else I)", "(I and I)", "(I or I)"),
        *("int(S)", "round(S)", "math.floor(S)", "math.ceil(S)", "(B + I)", "helper(I, F)"),
        "divmod(N, I)[1]",
    ],
    "F": [
        *(f"(F {sign} F)" for sign in "+-"),
        *("(S * S)", "(F + I)", "(X / 4)", "(N / 8)", "(X // Y)", "(X % Y)", "(F // -0.75)"),
        *("(F % -1.5)", "(F % 2)", "(I % 2.5)", "(-F)", "abs(F)", "min(F, F)", "max(F, I)"),
        *("(F if B else I * 1.0)", "np.floor(F)", "np.sign(F)", "(X ** 2)", "(X ** 3)", "float(I)"),
        *("np.clip(F, -1.0, 2.0)", "np.maximum(F, F)", "TABLE[I % 8 - 4]", "(B * F)"),
    ],
    "B": [
        *(f"({a} {sign} {b})" for a, b in ("II", "FF", "FI") for sign in ("<", ">=", "==")),
        *("(I < I <= I)", "(B and B)", "(B or B)", "(not I)", "(B ^ B)", "(I in (1, -2, 3))"),
    ],
}
LEAVES = {
    "I": ["N", "N", "m", "k", "3", "-2", "count"],
    "F": ["X", "X", "z", "0.5", "-1.25", "rate"],
    "B": ["(N > 0)", "(X < X)"],
    "N": ["n[0]", "n[-1]", "n[1]"],
    "X": ["x[0]", "x[-1]", "x[1]"],
    "Y": ["(abs(X) + 0.25)", "(-0.5 - abs(X))"],
    "S": ["(F % 16 - 8)"],
}
LAST = ["abs(F) ** 0.5", "(1 + abs(X)) ** N", "Y ** -2", "N / Y", "math.exp(S)", "2.0 ** -N", "F"]

HEAD = """import math, numpy as np, kernwise as kw
TABLE = (0.5, -2.0, 3.25, 8.0)
def helper(a, b):
    if b > 0:
        return a // 2
    a -= 1
    return a % 3
@kw.cell
def drawn(ints: kw.Out, reals: kw.Out, n: kw.In, x: kw.In, count: int, rate: float):
    m, k, z = n[0], n[1], x[0]
"""


def expand(draw, form, depth):
    text, at = "", 0
    while at < len(form):
        word = "TABLE" if form.startswith("TABLE", at) else form[at]
        at += len(word)
        if word not in LEAVES:
            text += word
        else:
            choices = FORMS[word] if depth > 0 and word in FORMS else LEAVES[word]
            text += expand(draw, draw.choice(choices), depth - 1)
    return text


def statements(draw, depth, indent):
    def line(form):
        return "    " * indent + expand(draw, form, 2) + "\n"

    def body():
        return statements(draw, depth - 1, indent + 1)

    kinds = [
        lambda: line("m = I % 1000"),
        lambda: line("z = S"),
        lambda: line("m, k = k, m + N"),
        lambda: line("if B:") + body() + line("elif I:") + body() + line("else:") + body(),
        lambda: line("for k in range(-1, 2):") + line("    z += x[k] * n[-k]"),
        lambda: (
            line("for k in range(I % 4, I % 5 - 3, -2):")
            + line("    if B: continue")
            + body()
            + line("    if B: break")
        ),
        lambda: line("while m > 3:") + line("    m //= 2") + line("    k += 1"),
    ]
    return "".join(draw.choice(kinds if depth else kinds[:3])() for _ in range(2))


class Around:
    """A field as one cell sees it."""

    def __init__(self, values, cell):
        self.values, self.cell = values, cell

    def __getitem__(self, offset):
        return self.values[(self.cell + offset) % CELLS]

    def __setitem__(self, key, value):
        self.values[self.cell, key[1]] = value


@pytest.mark.parametrize("seed", range(int(os.environ.get("KERNWISE_TEST_SEEDS", SEEDS))))
def test_drawn_functions_equal_python(seed, tmp_path):
    draw, text = random.Random(seed), HEAD
    for q in range(OUTPUTS):
        text += statements(draw, q % 2, 1)
        text += expand(draw, f"    ints[0, {q}] = I\n    reals[0, {q}] = {draw.choice(LAST)}\n", 2)
    (tmp_path / "drawn.py").write_text(text)
    drawn = runpy.run_path(str(tmp_path / "drawn.py"))["drawn"]

    numbers = np.random.default_rng(seed)
    n, x = numbers.integers(-9, 10, CELLS), numbers.integers(-24, 25, CELLS) / 4
    ints, reals = np.zeros((CELLS, OUTPUTS), np.int64), np.zeros((CELLS, OUTPUTS))
    grid = kw.Grid(CELLS, 1, "periodic")
    fields = [grid.field(values) for values in (ints, reals, n, x)]
    drawn(*fields, -7, 0.75)
    with np.errstate(divide="ignore"):
        for cell in range(CELLS):
            drawn.__wrapped__(*(Around(values, cell) for values in (ints, reals, n, x)), -7, 0.75)
    assert_array_equal(fields[0], ints, text)
    assert_allclose(fields[1], reals, rtol=1e-13, err_msg=text)
