#!/bin/sh
# abi.sh BUILD [--store VERSION] holds the libraries to the baseline of each release, or stores a new
# one, which only a release does. abi.awk passes the growth that docs/architecture.md allows.
#
# abidiff reads a stand-in: a pointer to each function that the libraries export, with the type
# that the public headers give it. So private types stay out, and the build needs no debug data.
set -eu
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
[ -e "$1/libkernwise_mpi.so" ] || exit 77

cp -r include "$folder"
printf '#include <%s.h>\n' kernwise kernwise/cuda kernwise/opencl kernwise/mpi >"$folder/api.c"
nm -D --defined-only --format=just-symbols "$1/libkernwise.so" "$1/libkernwise_mpi.so" |
    sed -n 's/^kw_.*/__typeof__(&) *&_pointer;/p' >>"$folder/api.c"
# Each MPI has its own type for a communicator.
echo 'typedef struct communicator *MPI_Comm;' >"$folder/include/mpi.h"

build_stand_in() {
    (cd "$folder" && gcc -g -shared -DCL_TARGET_OPENCL_VERSION=120 -I include api.c -o api.so)
}

growing=$(grep -hA1 'may append members' include/kernwise/*.h |
    sed -n 's/^typedef struct \([a-z_0-9]*\) .*/\1/p' | tr '\n' ' ')

# Of abidiff's status, 4 is a change. Any other bit is a removal, or a failure of its own.
is_compatible() {
    status=0
    abidiff --no-added-syms --no-architecture --leaf-changes-only "$baseline" "$folder/api.so" \
        >"$folder/report" || status=$?
    awk -v growing="$growing" -f tests/scripts/abi.awk "$folder/report" && [ $((status & ~4)) = 0 ]
}

build_stand_in
if [ "${2:-}" = --store ]; then
    abidw --no-corpus-path --no-comp-dir-path --no-show-locs --no-architecture --no-elf-needed \
        --type-id-style hash --out-file "tests/stored/$3/abi.xml" "$folder/api.so"
fi
for baseline in tests/stored/*/abi.xml; do
    is_compatible
done

# The check itself must see each of these edits.
while read -r header edit; do
    sed "$edit" "include/kernwise/$header" >"$folder/include/kernwise/$header"
    build_stand_in
    ! is_compatible >/dev/null || { echo "abidiff has missed: $edit" && exit 1; }
    cp "include/kernwise/$header" "$folder/include/kernwise"
done <<'END'
grid.h s/int ghost;/int64_t ghost;/
grid.h s/KW_EDGE_ZERO,/KW_EDGE_ADDED, &/
grid.h s/int64_t origin;/int added; &/
grid.h s/uint64_t reserved.*;/& int added;/
device.h s/bool has_double;/int has_double;/
device.h s/size_t property_count;//
kernel.h s/double value)/float value)/
END
