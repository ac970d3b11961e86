"""Runs `kernwise lbm run` on a case that is given as keywords."""

import json
import subprocess
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]
Curves = dict[str, Any]
WALLS = {"y-": "wall", "y+": "wall"}


class Run:
    """One case, in a folder of its own."""

    def __init__(self, command: list[str], folder: Path) -> None:
        self.command = command
        self.folder = folder

    def solve(self, **case: Any) -> Curves:
        path = self.folder / "case.yaml"
        path.write_text(json.dumps(case))
        words = [*self.command, str(path), "--json", "--out", str(self.folder)]
        done = subprocess.run(words, check=True, stdout=subprocess.PIPE)
        return dict(json.loads(done.stdout))

    def start(self, density: Array, velocity: list[Array]) -> dict[str, str]:
        np.save(self.folder / "density0.npy", density)
        np.save(self.folder / "velocity0.npy", np.stack(velocity, axis=-1))
        return {"density": "density0.npy", "velocity": "velocity0.npy"}

    def velocity(self) -> Array:
        return np.asarray(np.load(self.folder / "velocity.npy"), dtype=np.float64)

    def table(self, name: str) -> Any:
        return np.genfromtxt(self.folder / f"{name}.csv", delimiter=",", names=True)
