"""Runs the blocks of a page, in order, in a folder that looks like a built checkout."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from pages import Block, Page

HERE = Path(__file__).resolve().parent

# Cuts in the copies of the examples, since CI's time is short: files, a pattern, its replacement.
CUTS = [
    ("*/*.yaml", r"(?m)^steps: \d+", "steps: 3"),
    ("wave/wave.yaml", "256", "32"),
    ("tuning/matmul.json", "384", "128"),
    ("tuning/matmul.json", "147456", "16384"),
    ("tuning/matmul.json", r'"BudgetValue": \d+', '"BudgetValue": 1'),
]


def lay_out(folder: Path, page: Page, build: Path) -> None:
    shutil.copytree("examples", folder / "examples")
    for files, pattern, replacement in CUTS:
        for path in (folder / "examples").glob(files):
            path.write_text(re.sub(pattern, replacement, path.read_text("utf-8")), "utf-8")
    for name in ("Makefile", "include"):
        (folder / name).symlink_to(Path(name).resolve())
    (folder / "build").mkdir()
    for path in [build / "kernwise", build / "examples", *build.glob("libkernwise*")]:
        (folder / "build" / path.name).symlink_to(path)
    beside = HERE / "beside" / page.path.stem
    if beside.is_dir():
        shutil.copytree(beside, folder, dirs_exist_ok=True)


def run(page: Page, block: Block, folder: Path) -> str:
    result = subprocess.run(
        ["bash", "-c", f'. "$0"\n{block.text}', HERE / "prelude.sh"],
        cwd=folder,
        env={**os.environ, "KERNWISE_WISDOM_DIR": str(folder / "wisdom")},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if result.returncode:
        page.complain(block.line, f"this ends with {result.returncode}:\n{result.stdout}")
    return result.stdout


def trimmed(text: str) -> str:
    return "".join(f"\n{line.strip()}" for line in text.splitlines()) + "\n"


def check_excerpt(page: Page, block: Block) -> None:
    """Whole lines, at any indentation. A line of three dots stands for those left out."""
    path = Path(block.argument)
    if path.parts[:1] not in (("examples",), ("tests",)) or not path.is_file():
        page.complain(block.line, f"'{path}' is no file of the examples or the tests")
        return
    rest = trimmed(path.read_text(encoding="utf-8"))
    for part in re.split(r"(?m)^\s*\.\.\.\n", block.text):
        if trimmed(part) not in rest:
            page.complain(block.line, f"{path} does not hold these lines:\n{part}")
        rest = "\n" + rest.partition(trimmed(part))[2]


def is_used(page: Page, block: Block) -> bool:
    """A command, another file or the page's scaffolding names it."""
    texts = [other.text for other in page.blocks if other.mark in ("", "file")]
    beside = (HERE / "beside" / page.path.stem).rglob("*")
    texts += [path.read_text(encoding="utf-8") for path in beside if path.is_file()]
    name = Path(block.argument).name.replace("CMakeLists.txt", "cmake ")
    return any(name in text for text in texts if text is not block.text)


def save(page: Page, block: Block, folder: Path) -> None:
    if not block.argument or not is_used(page, block):
        page.complain(block.line, f"nothing uses the file '{block.argument}'")
        return
    path = folder / block.argument
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(block.text, encoding="utf-8")


def check_output(page: Page, block: Block, output: str) -> None:
    for line in block.text.splitlines():
        if trimmed(line) not in trimmed(output):
            page.complain(block.line, f"'{line}' was not printed, but:\n{output}")


def check_blocks(page: Page, folder: Path, build: Path) -> None:
    lay_out(folder, page, build)
    has_mpi = (build / "libkernwise_mpi.so").exists()
    output = ""
    for block in page.blocks:
        if block.mark == "excerpt":
            check_excerpt(page, block)
        elif block.mark == "file":
            save(page, block, folder)
        elif block.mark == "output":
            check_output(page, block, output)
        elif block.mark == "not run" and block.argument:
            print(f"{page.path}:{block.line}: not run: {block.argument}")
        elif block.mark or block.language != "sh":
            page.complain(block.line, "mark this block: docs/architecture.md says how")
        elif not has_mpi and re.search(r"\bmpi(run|cc)\b", block.text):
            print(f"{page.path}:{block.line}: not run: this build has no MPI")
        else:
            output = run(page, block, folder)
