#!/bin/bash
# Installs the build, moves the installation, and uses it in each way that the manual describes.
build=$1
# shellcheck source=tests/scripts/outside/common.sh
. tests/scripts/outside/common.sh

quietly cmake --install "$build" --prefix first
mv first prefix
prefix=$PWD/prefix
library=$(find "$prefix" -name libkernwise.so)
! grep -rlIF -e "$checkout" -e "$build" prefix || fail "those files name the checkout"

readelf -d "$library" >dynamic
contains dynamic 'SONAME.*libkernwise\.so\.[0-9]+\]'
! nm -D --defined-only "$library" | grep -v ' kw_' || fail "those symbols are exported"
for header in "$prefix"/include/kernwise/*.h; do
    [[ $header =~ /(cuda|mpi)\.h$ ]] || echo "$header"
done | xargs -d '\n' g++ -x c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only \
    -DCL_TARGET_OPENCL_VERSION=120 -I "$prefix/include"

# The command, its man page and its completion.
quietly "$prefix/bin/kernwise" run "$prefix/share/kernwise/examples/wave/wave.yaml" --steps 2
[ -s out/u.npy ] || fail "the wave left no output"
contains "$prefix/share/man/man1/kernwise.1" 'min\\-block\\-factor'
if command -v groff >/dev/null; then
    prints "" sh -c "groff -man -ww -z '$prefix/share/man/man1/kernwise.1' 2>&1"
fi
# shellcheck source=/dev/null
. "$prefix/share/bash-completion/completions/kernwise"
completion() {
    COMP_WORDS=(kernwise "$@") COMP_CWORD=$#
    _kernwise
    echo "${COMPREPLY[*]}"
}
prints embed completion emb
prints export completion params ex
prints --rtc completion params export --rt
prints cache_dir= completion run --set cache_d

# pkg-config, which escapes spaces for a shell to read.
cp "$prefix"/share/kernwise/examples/wave/wave.{c,kw} .
quietly "$prefix/bin/kernwise" embed wave.kw -o example_wave_kernels.c
flags=$(PKG_CONFIG_PATH=${library%/*}/pkgconfig pkg-config --cflags --libs kernwise)
quietly eval "cc wave.c example_wave_kernels.c $flags -o wave"
rm wave.kw
quietly env LD_LIBRARY_PATH="${library%/*}" ./wave 16

# find_package. An edit rebuilds what it touches, and no more.
configure() { quietly cmake -S project -B built -G Ninja -DCMAKE_PREFIX_PATH="$prefix" "$@"; }
configure -DLIBRARY=kernwise
quietly cmake --build built
prints 25 built/app
echo '#define STEP 2.0' >project/kernels/step.inc
quietly cmake --build built
prints "Embedding fill" grep -oE 'Embedding .*|app\.cpp' log
prints 64 built/app
configure -DNEGATE=ON -DLIBRARY=static
quietly cmake --build built
mv built/app alone

echo 'KW_FUNC int broken(void) { return missing; }' >>project/kernels/step.inc
configure -DKERNWISE_CHECK_KERNELS=ON
! ninja -C built app_kernels/parts/fill_f32_f64.cpp >log 2>&1 || fail "the check let an error pass"
contains log 'kernels/step.inc:2'
echo 'kernwise_add_kernels(app other/table.kw)' >>project/CMakeLists.txt
! cmake built >log 2>&1 || fail "two files became one symbol"
contains log table_source

mkdir unpacked
if command -v dpkg-shlibdeps >/dev/null; then
    quietly cpack --config "$build/CPackConfig.cmake" -B "$scratch/package"
    dpkg-deb --field "$scratch"/package/kernwise_*.deb Depends >depends
    contains depends libjansson
    dpkg-deb --extract "$scratch"/package/kernwise_*.deb unpacked
    quietly unpacked/usr/bin/kernwise devices
fi

rm -r project built prefix unpacked
prints -8 ./alone
