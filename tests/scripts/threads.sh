#!/bin/bash
# Threads with a context each, under the thread sanitizer, with nothing suppressed.
#
# The sanitizer cannot see how OpenMP's library orders its threads, so each parallel region runs on
# the thread that reached it. What is checked is thus what contexts share, and the library's own
# threads that build and disassemble; not the sharing of one launch among cores.
set -euo pipefail
library=$(realpath "$1")/libkernwise.a
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
if nm "$library" 2>&1 | grep '__[a-z]*san_' >/dev/null; then
    exit 77
fi

# Contexts can meet only in variables, so this speaks for the code that the program does not reach.
# Those named here are the loaded libraries, the C locale, their locks, and texts that are only read.
if objdump -t "$library" | grep -E ' O \.(bss|data|data\.rel|data\.rel\.local)\s' |
    grep -vE ' (c_locale|kwi_cl|kwi_cu|nvrtc|h5|candidates|is_loaded|once|starting|lock|turn|comment|one)(\.[0-9]+)?$'; then
    echo "the library has these variables, which all contexts share" >&2
    exit 1
fi

# The rest, and the embedded kernels, come from the plain library.
cc -std=c11 -pipe -fsanitize=thread -fopenmp -g1 -D_GNU_SOURCE -DKWI_VERSION='"0"' \
    -I"$root/include" -I"$root/src" "$root/tests/scripts/threads/main.c" \
    "$root"/src/{base,settings,store,device,device/host,context,field,launch,halo,tune,cell}/*.c "$library" \
    -ljansson -lxxhash -lz -lcsv -lm -o threads

# GCC 12's sanitizer fails in the wider random address spaces of some kernels.
fixed=(setarch -R)
"${fixed[@]}" true 2>/dev/null || fixed=()
OMP_NUM_THREADS=1 TSAN_OPTIONS=halt_on_error=1 KERNWISE_DEVICE=host KERNWISE_CACHE_DIR=cache \
    "${fixed[@]}" ./threads
