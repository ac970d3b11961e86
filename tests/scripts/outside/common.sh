# shellcheck shell=bash
# For the scripts that build the outside project. Leaves them in a folder whose name has a space.
set -euo pipefail
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/a folder"
cd "$scratch/a folder"
cp -r "$checkout/tests/scripts/outside" project
export KERNWISE_DEVICE=host KERNWISE_TUNE=off KERNWISE_CACHE_DIR=$scratch/cache

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# quietly COMMAND... keeps what it prints in the file log, and shows that on a failure.
quietly() { "$@" >log 2>&1 || fail "$* said: $(cat log)"; }

# prints TEXT COMMAND...
prints() {
    local found
    found=$("${@:2}") || fail "${*:2}"
    [ "$found" = "$1" ] || fail "${*:2} printed '$found', not '$1'"
}

contains() { grep -qE -- "$2" "$1" || fail "$1 lacks '$2': $(head -c 2000 "$1")"; }
