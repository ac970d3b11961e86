#!/bin/sh
# The results of tuning the example pass the AutoTuning Association's schema.
set -eu
[ -n "${KERNWISE_TEST_DATA:-}" ] || exit 77
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

"$1/kernwise" tune examples/tuning/matmul.json --device opencl --evaluations 2 \
    --set cache_dir="$folder" --t4 "$folder/results.json"
/usr/bin/python3 -m jsonschema --instance "$folder/results.json" \
    "$KERNWISE_TEST_DATA/t1/schema_T4_results.json"
