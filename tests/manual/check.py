"""check.py BUILD SCRATCH PAGE... prints what is stale in those pages. Run it in the checkout."""

import sys
import tempfile
from pathlib import Path

from blocks import check_blocks
from mentions import check_mentions
from pages import read_page


def main(build: str, scratch: str, *paths: str) -> bool:
    faults = []
    for path in paths:
        page = read_page(Path(path))
        check_mentions(page)
        check_blocks(page, Path(tempfile.mkdtemp(dir=scratch)), Path(build))
        faults += page.faults
    for fault in faults:
        print(fault, file=sys.stderr)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
