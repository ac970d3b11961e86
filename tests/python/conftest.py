"""run.sh names the device. Tests of what no device changes run only on host."""

import os
import subprocess
import sys
import tempfile
import textwrap

import kernwise as kw
import pytest

DEVICE = os.environ.get("KERNWISE_DEVICE", "host")
WISDOM = tempfile.TemporaryDirectory()
os.environ["KERNWISE_WISDOM_DIR"] = WISDOM.name


def pytest_configure(config):
    config.addinivalue_line("markers", "on(*devices): runs only there")
    if DEVICE not in {device.backend for device in kw.devices()}:
        pytest.exit(f"there is no device for {DEVICE}", returncode=77)


def pytest_collection_modifyitems(items):
    def is_wanted(item):
        mark = item.get_closest_marker("on")
        return mark is None or DEVICE in mark.args

    items[:] = filter(is_wanted, items)


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def program(tmp_path):
    """Runs a text as a Python program of its own, and returns its output."""

    def run(text, *launcher):
        path = tmp_path / "program.py"
        path.write_text("import numpy as np, kernwise as kw\n" + textwrap.dedent(text))
        done = subprocess.run(
            [*launcher, sys.executable, path],
            capture_output=True,
            text=True,
            timeout=60,
            check=False,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run
