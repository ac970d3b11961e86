"""Checks that what a page points to is there: files, headings, names, settings and flags."""

import re
import subprocess
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from pages import Page, read_page

FLAG = r"(?<![\w-])--[a-z][\w-]*"


def kernwise(*words: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["kernwise", *words], capture_output=True, encoding="utf-8", check=False)


def texts_under(*folders: str) -> Iterator[tuple[Path, str]]:
    """Without C's comments, where a name may linger."""
    for path in (path for folder in folders for path in Path(folder).rglob("*")):
        if path.is_file():
            text = path.read_text(encoding="utf-8", errors="replace")
            is_c = path.suffix in (".c", ".h", ".kw")
            yield path, re.sub(r"(?s)/\*\s.*?\*/", "", text) if is_c else text


@cache
def known_words() -> set[str]:
    folders: tuple[str, ...]
    folders = ("include", "src", "modules", "cli", "cmake", "examples", "bench")
    folders += ("bindings", "tests/support", "tests/python", "scripts")
    texts = [text for _, text in texts_under(*folders)]
    texts += [Path(name).read_text("utf-8") for name in ("Makefile", "CMakeLists.txt")]
    texts += [kernwise(*words).stdout for words in (["devices", "--all"], ["settings"])]
    return set(re.findall(r"\w+", " ".join(texts)))


@cache
def flags_by_subcommand() -> dict[str, set[str]]:
    names = re.findall(r"(?m)^  (\w+)  ", kernwise("--help").stdout)
    return {name: set(re.findall(FLAG, kernwise(name, "--help").stdout)) for name in names}


@cache
def is_setting(name: str) -> bool:
    return bool(re.search(rf"(?m)^\| `{name}` ", kernwise("settings", "--markdown").stdout))


def is_known(name: str) -> bool:
    setting = name.removeprefix("KERNWISE_")
    if setting != name and is_setting(setting.lower()):
        return True
    return name in known_words() or "NAME" in name.split("_")


def check_link(page: Page, line: int, target: str) -> None:
    if re.match(r"https://", target):
        return
    file, _, anchor = target.partition("#")
    path = page.path.parent / file if file else page.path
    if not path.exists():
        page.complain(line, f"there is no file {path}")
    elif anchor and anchor not in read_page(path).anchors():
        page.complain(line, f"{path} has no heading #{anchor}")


def check_assignment(page: Page, line: int, name: str, value: str) -> None:
    is_placeholder = value.isupper() or name in ("name", "NAME")
    if not is_placeholder and kernwise("settings", "--set", f"{name}={value}").returncode:
        page.complain(line, f"there is no setting {name}={value}")


def check_commands(page: Page, line: int, code: str) -> None:
    command = r"(?m)(?<!pragma )(?<![\w-])kernwise ([a-z]+)(?!\S)([^|;&#\n]*)"
    for name, rest in re.findall(command, code.replace("\\\n", " ")):
        if name not in flags_by_subcommand():
            page.complain(line, f"there is no subcommand '{name}'")
            continue
        for flag in set(re.findall(FLAG, rest)) - flags_by_subcommand()[name]:
            page.complain(line, f"kernwise {name} has no flag {flag}")
    for name, value in re.findall(r"--set (\w+)=([\w.+-]+)", code):
        check_assignment(page, line, name, value)


def check_names(page: Page, line: int, names: list[str]) -> None:
    for name in set(names) - page.foreign_names:
        if not is_known(name):
            page.complain(line, f"the product has no '{name}'")


def check_span(page: Page, line: int, code: str) -> None:
    """Code within a sentence. A name counts if it has an underscore inside it."""
    if code in page.foreign_names:
        return
    check_commands(page, line, code)
    check_names(page, line, re.findall(r"\b[A-Za-z]\w*_[A-Za-z0-9]+\b(?![.{])", code))
    if assignment := re.fullmatch(r"([a-z_]+)=([\w.+-]+)", code):
        check_assignment(page, line, assignment[1], assignment[2])
    for flag in re.findall(FLAG, code) if code.startswith("--") else []:
        if not any(flag in flags for flags in flags_by_subcommand().values()):
            page.complain(line, f"no subcommand has the flag {flag}")


def check_mentions(page: Page) -> None:
    text = "\n".join(line for _, line in page.prose)
    for found in re.finditer(r'`([^`]+)`|\]\(([^)]+)\)|src="([^"]+)"', text):
        line = page.prose[text.count("\n", 0, found.start())][0]
        if found[1]:
            check_span(page, line, found[1].replace("\n", " "))
        else:
            check_link(page, line, found[2] or found[3])
    for block in page.blocks:
        check_names(page, block.line, re.findall(r"\b(?:kw|KW|KERNWISE)_\w+", block.text))
        if block.language == "sh":
            check_commands(page, block.line, block.text)
