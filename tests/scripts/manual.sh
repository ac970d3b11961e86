#!/bin/bash
# manual.sh BUILD [PAGE...] runs what the pages show, and checks what they name: by default all.
set -euo pipefail
build=$(realpath "$1")
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The pages speak to a user who has installed Kernwise.
cmake --install "$build" --prefix "$scratch/prefix" >/dev/null
libraries=$(dirname "$(find "$scratch/prefix" -name libkernwise.so)")
export PATH=$scratch/prefix/bin:$PATH CMAKE_PREFIX_PATH=$scratch/prefix CMAKE_GENERATOR=Ninja
export LD_LIBRARY_PATH=$libraries${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
export PYTHONPATH=$build/python PYTHONPYCACHEPREFIX=$build/pycache
export PKG_CONFIG_PATH=$libraries/pkgconfig

export KERNWISE_CACHE_DIR=${KERNWISE_TEST_CACHE:-$build/test-cache}
export KERNWISE_TUNE=off KERNWISE_TUNE_EVALUATIONS=2 KERNWISE_MEMORY_LIMIT=6e7
export POCL_WORK_GROUP_SPECIALIZATION=0 OMP_NUM_THREADS=1
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
export OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader
export OMPI_MCA_btl_vader_single_copy_mechanism=none

check() { /usr/bin/python3 -B tests/manual/check.py "$build" "$scratch" "$@"; }

if [ $# -gt 0 ]; then
    check "$@"
    exit
fi

! check tests/manual/stale.md 2>"$scratch/faults" || exit 1
grep -o '^tests/manual/stale.md:.*' "$scratch/faults" | cut -d: -f2- | diff tests/manual/stale.txt -

for page in docs/*.md; do
    grep -qF "($page)" README.md || { echo "README.md does not link $page" && exit 1; }
done
check README.md docs/*.md
