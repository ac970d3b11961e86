#!/bin/sh
# run.sh BUILD DEVICE COMMAND... runs a Fortran test on that device, or skips if there is none.
set -eu
export KERNWISE_DEVICE="$2" KERNWISE_TUNE=off KERNWISE_CACHE_DIR="${KERNWISE_TEST_CACHE:-$1/test-cache}"
export POCL_WORK_GROUP_SPECIALIZATION=0 OMP_WAIT_POLICY=passive
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
export OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader
export OMPI_MCA_btl_vader_single_copy_mechanism=none
"$1/kernwise" devices --json | grep -q "\"id\": *\"$2" || exit 77
shift 2
exec "$@"
