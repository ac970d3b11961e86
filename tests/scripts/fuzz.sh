#!/bin/sh
# fuzz.sh BUILD [SECONDS [TARGET...]] fuzzes the parsers under the sanitizers.
#
# With no SECONDS it makes a short seeded pass from tests/fuzz/inputs, which holds the seeds and
# every input that once failed. With them it searches that long for each target, and keeps what it
# learns in BUILD/fuzz/corpus. An input that fails is left in BUILD/fuzz.
set -eu
inputs=$PWD/tests/fuzz/inputs
build=$(realpath --relative-to=. "$1")
seconds=${2:-}
shift $(($# > 1 ? 2 : 1))
# The sanitizers of two compilers do not link together.
! grep -q '^KERNWISE_SANITIZE:STRING=.' "$build/CMakeCache.txt" || exit 77
make -s -f tests/fuzz/program/Makefile BUILD="$build"

home=$(realpath "$build/fuzz")
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$scratch"
export KERNWISE_DEVICE=host KERNWISE_TUNE=off KERNWISE_CACHE_DIR="$scratch/cache"
export KERNWISE_MEMORY_LIMIT=1e6 OMP_NUM_THREADS=1 UBSAN_OPTIONS=print_stacktrace=1
targets=${*:-$("$home/fuzzer")}

status=0
for target in $targets; do
    corpus=$scratch/$target.corpus
    length="-seed=1 -runs=2000"
    [ -z "$seconds" ] || corpus=$home/corpus/$target length=-max_total_time=$seconds
    mkdir -p "$corpus"
    # shellcheck disable=SC2086 # $length is several flags
    if FUZZ_TARGET=$target "$home/fuzzer" $length -max_len=4096 -mutate_depth=2 -timeout=60 \
        -malloc_limit_mb=256 -close_fd_mask=2 -artifact_prefix="$home/$target-" \
        "$corpus" "$inputs/$target" 2>log; then
        echo "$target: $(grep DONE log)"
    else
        echo "$target FAILED:"
        grep -vE '^#[0-9]+[[:space:]]+(NEW|REDUCE|pulse)|NEW_FUNC' log
        status=1
    fi
done
exit $status
