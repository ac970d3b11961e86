# shellcheck shell=bash
# Comes before the commands of each block.
set -euo pipefail

# The build is done, and `make test` is what runs this.
make() {
    if [ "${1:-}" = test ]; then
        command make --dry-run "$@"
    else
        command make --assume-old=all "$@"
    fi
}

# program FILE... builds and runs C files, which may include the fragments of the page.
program() {
    cc -std=c11 -Wall -Werror "$@" -Iinclude -Lbuild -lkernwise -lm -o program
    ./program
}

# The interpreter for which the tests' packages are installed.
python() { /usr/bin/python3 "$@"; }
