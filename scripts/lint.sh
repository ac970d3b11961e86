#!/bin/sh
# lint.sh BUILD [FILE...] checks the files, or else all that git knows or would add.
set -eu
cd "$(dirname "$0")/.."
build=$1
shift
files=$(git ls-files --cached --others --exclude-standard -- "$@")
matching() { echo "$files" | grep -E "$1" || true; }

scripts/check-layers.sh
matching '\.[ch]$' | xargs -r clang-format --dry-run --Werror
matching '\.sh$|^\.ci/run$' | xargs -r shellcheck -x

if [ -n "$(matching '\.py$')" ]; then
    python="$build/lint-environment/bin"
    [ -x "$python/mypy" ] ||
        { /usr/bin/python3 -m venv "$python/.." && "$python/pip" -q install ruff==0.17.8 mypy==2.5.0 numpy; }
    matching '\.py$' | xargs "$python/ruff" check --quiet
    matching '\.py$' | xargs "$python/ruff" format --check --quiet
    matching '\.py$' | grep -v '^tests/' |
        xargs -r "$python/mypy" --strict --ignore-missing-imports --allow-untyped-decorators
fi

# A file that is not built here, for want of the CUDA toolkit or MPI, cannot be read either.
matching '\.c$' | while read -r file; do
    ! grep -qF "/$file\"" "$build/compile_commands.json" || echo "$file"
done | xargs -r -n 4 -P "$(nproc)" clang-tidy -p "$build" --quiet \
    --extra-arg=-fno-caret-diagnostics
