#!/bin/sh
# Each folder of src/ may include only itself and those before it, and modules/ none of them.
set -eu
cd "$(dirname "$0")/.."
layers="base source formats store search device context field dispatch kernel native mpi"

faults=$(
    later=$layers
    for layer in $layers; do
        later=${later#*"$layer"}
        for other in $later; do
            grep -rns "^#include \"$other/" "src/$layer" || true
        done
        grep -rns "^#include \"$layer/" modules include || true
    done
    grep -rn '^#include ["<]\.\./' src modules || true
    for folder in src/*/; do
        echo " $layers " | grep -q " $(basename "$folder") " || echo "$folder is no known layer"
    done
)
[ -z "$faults" ] || {
    printf 'The order of the layers is broken:\n%s\n' "$faults" >&2
    exit 1
}
