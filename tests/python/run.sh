#!/bin/sh
# run.sh BUILD DEVICE [PYTEST'S ARGUMENTS...] tests the Python package of that build on a device.
# PYTHON names another interpreter.
set -eu
build=$(realpath "$1")
export KERNWISE_DEVICE="$2"
shift 2
export PYTHONPATH="$build/python${PYTHONPATH:+:$PYTHONPATH}" PYTHONPYCACHEPREFIX="$build/pycache"
export KERNWISE_CACHE_DIR="${KERNWISE_TEST_CACHE:-$build/test-cache}" KERNWISE_TUNE=off
export POCL_WORK_GROUP_SPECIALIZATION=0 OPENBLAS_NUM_THREADS=1 OMP_WAIT_POLICY=passive
[ $# -gt 0 ] || set -- "$(dirname "$0")"
exec "${PYTHON:-/usr/bin/python3}" -m pytest -q -p no:cacheprovider "$@"
