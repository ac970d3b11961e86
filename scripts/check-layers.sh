#!/bin/sh
# Each folder of src/ may include only itself and those before it. modules/ may include the layers
# that know no devices and the parser, and include/ none. cli/ may include those layers, and tools/tools.h.
set -eu
cd "$(dirname "$0")/.."
layers="base expr settings source store device context field launch halo tune cell native fuse step io tools mpi"
open_to_modules="base expr io"

faults=$(
    later=$layers
    for layer in $layers; do
        later=${later#*"$layer"}
        for other in $later; do
            grep -rns "^#include \"$other/" "src/$layer" || true
        done
        grep -rns "^#include \"$layer/" include || true
        echo " $open_to_modules " | grep -q " $layer " || grep -rns "^#include \"$layer/" modules cli |
            grep -v -e '^cli/.*"tools/tools.h"' -e '^modules/.*"source/syntax/syntax.h"' || true
    done
    grep -rn '^#include ["<]\.\./' src modules cli --include='*.[ch]' || true
    for folder in src/*/; do
        echo " $layers " | grep -q " $(basename "$folder") " || echo "$folder is no known layer"
    done
)
[ -z "$faults" ] || {
    printf 'The order of the layers is broken:\n%s\n' "$faults" >&2
    exit 1
}
