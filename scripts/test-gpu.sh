#!/bin/bash
# test-gpu.sh BUILD [SUITE...] runs the tests on an NVIDIA GPU through CUDA and OpenCL, JOBS
# files at a time. They share the GPU's memory, and sixteen at once can fill 80 GB. With
# SANITIZE=memcheck or racecheck, CUDA runs under compute-sanitizer.
set -euo pipefail
cd "$(dirname "$0")/.."
build=$1
shift

OCL_ICD_VENDORS=$(mktemp -d)
export OCL_ICD_VENDORS
trap 'rm -r "$OCL_ICD_VENDORS"' EXIT
echo libnvidia-opencl.so.1 >"$OCL_ICD_VENDORS/nvidia.icd"

run_file() {
    local log wrapper=()
    [ -z "${SANITIZE:-}" ] || wrapper=(compute-sanitizer --tool "$SANITIZE" --error-exitcode 1 --report-api-errors no)
    if log=$("${wrapper[@]}" "$1/kernwise-tests" --device "$2" "$3" 2>&1); then
        echo "passed $3 on $2: $(grep -c '^\[ *OK \]' <<<"$log") tests, $SECONDS s"
    else
        printf 'FAILED %s on %s:\n%s\n' "$3" "$2" "$(grep -v '^\[ *\(OK\|RUN\|PASSED\|=*\) *\]' <<<"$log" | head -n 40)"
        return 1
    fi
}
export -f run_file

devices=(cuda opencl)
[ -z "${SANITIZE:-}" ] || devices=(cuda)
for suite in "${@:-}"; do
    grep -lE '^[A-Z]+_TEST' tests/*/*.c | sed -n "s|^tests/\($suite.*\)\.c$|\1|p"
done | while read -r file; do
    for device in "${devices[@]}"; do echo "$device $file"; done
done | xargs -n 2 -P "${JOBS:-6}" bash -c 'run_file "$@"' - "$build"
