"""Reads a page of the manual: its prose, its fenced blocks, and the marks in its comments."""

import re
from dataclasses import dataclass, field
from pathlib import Path

BLOCK_MARKS = ("file", "excerpt", "output", "not run")


@dataclass
class Block:
    line: int
    language: str
    mark: str = ""
    argument: str = ""
    text: str = ""


@dataclass
class Page:
    path: Path
    prose: list[tuple[int, str]] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    foreign_names: set[str] = field(default_factory=set)
    faults: list[str] = field(default_factory=list)

    def complain(self, line: int, fault: str) -> None:
        self.faults.append(f"{self.path}:{line}: {fault}")

    def anchors(self) -> set[str]:
        """Those that GitHub makes of the headings."""
        headings = (text.lstrip("#") for _, text in self.prose if text.startswith("#"))
        words = (re.sub(r"[^\w\- ]", "", text.strip().lower()) for text in headings)
        return {text.replace(" ", "-") for text in words}


def read_page(path: Path) -> Page:
    page = Page(path)
    lines = enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
    waiting = ("", "")
    previous = ""
    for number, line in lines:
        comment = re.fullmatch(r"\s*<!-- (.+?)(?:: (.+))? -->", line)
        fence = re.fullmatch(r"( *)(?:```|~~~)(.*)", line)
        if waiting[0] and not fence:
            page.complain(number - 1, "this mark is not followed by a block")
        mark, waiting = waiting, ("", "")
        if fence:
            block = Block(number, fence[2], *mark)
            for _, text in lines:
                if text.strip() in ("```", "~~~"):
                    break
                block.text += text.removeprefix(fence[1]) + "\n"
            page.blocks.append(block)
        elif comment and comment[1] in BLOCK_MARKS:
            waiting = (comment[1], comment[2] or "")
        elif comment and comment[1] == "run" and comment[2]:
            page.blocks.append(Block(number, "sh", text=comment[2]))
        elif comment and comment[1] == "names" and comment[2]:
            page.foreign_names.update(comment[2].split())
        elif comment:
            page.complain(number, f"unknown mark '{comment[1]}'")
        elif line.startswith("    ") and not previous:
            page.complain(number, "an indented block is not checked: put it in a fence")
        else:
            page.prose.append((number, line))
        previous = line
    return page
