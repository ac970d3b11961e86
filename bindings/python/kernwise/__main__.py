"""The `kernwise` command, which the package carries."""

import os
import signal
import sys

from kernwise._library import FOLDER


def main() -> None:
    # Python ignores these, and a program that it starts would too.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(FOLDER / "kernwise", ["kernwise", *sys.argv[1:]])


if __name__ == "__main__":
    main()
