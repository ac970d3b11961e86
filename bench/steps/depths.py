"""Plots the rate of whole steps against the steps in a pass, as docs/fusion.svg shows it.

    python3 bench/steps/depths.py build/kernwise docs/fusion.svg

Each point is the fastest shape of that depth which the tuner tried. It needs matplotlib.
"""

import argparse
import json
import re
import subprocess
import tempfile
from pathlib import Path

import matplotlib.pyplot as plt

NAMES = ["step-heat2d", "step-heat3d", "step-wave7"]


def rates_by_depth(report: str, log: str) -> dict[int, float]:
    """As multiples of the one-step limit. The plain schedule has the depth 1."""
    result = json.loads(report)["results"][0]
    limit = 1e6 * result["seconds"] * result["times_one_step_limit"]
    rates: dict[int, float] = {}
    for depth, time in re.findall(r"pass: (?:plain|depth=(\d+)).*: (\S+) us a step", log):
        steps = int(depth or 1)
        rates[steps] = max(rates.get(steps, 0), limit / float(time))
    return dict(sorted(rates.items()))


def plot(curves: dict[str, dict[int, float]], path: Path) -> None:
    plt.rcParams["svg.fonttype"] = "none"
    figure, axes = plt.subplots(figsize=(6.4, 3.4), layout="constrained")
    for name, rates in curves.items():
        axes.plot(list(rates), list(rates.values()), marker="o", label=name)
    axes.axhline(1, color="grey", linestyle=":", label="the one-step limit")
    axes.set(xlabel="steps in a pass", ylabel="rate ÷ one-step limit", ylim=0)
    axes.legend()
    figure.savefig(path, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernwise", type=Path, help="the command")
    parser.add_argument("picture", type=Path)
    arguments = parser.parse_args()
    curves = {}
    for name in NAMES:
        with tempfile.TemporaryDirectory() as empty:
            flags = ["--json", "--set", "verbose=yes", "--set", f"wisdom_dir={empty}"]
            command = [arguments.kernwise, "bench", name, *flags]
            run = subprocess.run(command, capture_output=True, text=True, check=True)
        curves[name] = rates_by_depth(run.stdout, run.stderr)
    plot(curves, arguments.picture)


if __name__ == "__main__":
    main()
