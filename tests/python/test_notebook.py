"""The example notebook, which checks its image against its model, and progress bars."""

import ast
import json
import runpy
import sys
from pathlib import Path

import kernwise as kw
import pytest
from samples import heat_step, noise, periodic

pytestmark = pytest.mark.on("host", "cuda")


def test_the_migration_runs_and_ends_four_cells_with_a_picture(tmp_path):
    notebook = Path(__file__).parents[2] / "examples/python/migration.ipynb"
    lines = []
    for cell in json.loads(notebook.read_text())["cells"]:
        if cell["cell_type"] == "code":
            *rest, last = ast.parse("".join(cell["source"])).body
            form = "shown.append(({})._repr_png_())" if isinstance(last, ast.Expr) else "{}"
            lines += [*map(ast.unparse, rest), form.format(ast.unparse(last))]
    (tmp_path / "cells.py").write_text("\n".join(lines))
    shown = []
    runpy.run_path(str(tmp_path / "cells.py"), {"shown": shown})
    assert [picture[1:4] for picture in shown] == [b"PNG"] * 4


def test_progress_shows_in_a_notebook_but_not_in_a_log(monkeypatch, capsys):
    monkeypatch.setattr(kw._progress, "QUIET_SECONDS", 0)
    heat_step(periodic(noise())).run(2000)
    assert not capsys.readouterr().err
    monkeypatch.setitem(sys.modules, "ipykernel", sys)
    heat_step(periodic(noise())).run(2000)
    assert "] 100%" in capsys.readouterr().err
