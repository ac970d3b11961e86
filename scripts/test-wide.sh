#!/bin/bash
# test-wide.sh BUILD [intel | rusticl | mpich | aarch64]... runs the core of the tests on peers that
# `make test` does not have: by default on all four. What it fetches and builds stays in BUILD/wide.
set -euo pipefail
cd "$(dirname "$0")/.."
build=$(realpath "$1")
wide=$build/wide
shift
[ $# -gt 0 ] || set -- intel rusticl mpich aarch64
export OMP_WAIT_POLICY=passive KERNWISE_TEST_CACHE=$wide/cache

# run_files DEVICE COMMAND... takes the names of suites or files as its input, one on each line.
run_files() {
    # shellcheck disable=SC2016
    xargs -P "$(nproc)" -I FILE bash -c '
        log=$("${@:3}" --device "$2" "$1" 2>&1) && echo "passed $1" && exit
        printf "FAILED %s:\n%s\n" "$1" "$(grep -v "^\[ *OK \]" <<<"$log" | tail -n 30)"
        exit 1' - FILE "$@"
}

# run_on_driver LIBRARY FILE... makes that the only OpenCL driver.
run_on_driver() {
    mkdir -p "$wide/vendors"
    echo "$1" >"$wide/vendors/only.icd"
    printf '%s\n' "${@:2}" | OCL_ICD_VENDORS=$wide/vendors run_files opencl "$build/kernwise-tests"
}

configure() {
    cmake -S . -B "$wide/$1" -G Ninja --log-level=WARNING -DKERNWISE_TESTS=ON \
        -DKERNWISE_FORTRAN=OFF -DCMAKE_C_FLAGS_RELWITHDEBINFO=-O1 "${@:2}"
}

# Neither driver can keep deterministic=yes, so the tests that compare bits are left out.
test_intel() {
    [ -d "$wide/intel" ] ||
        { /usr/bin/python3 -m venv "$wide/intel" && "$wide/intel/bin/pip" -q install intel-opencl-rt intel-cmplr-lib-rt; }
    LD_LIBRARY_PATH=$wide/intel/lib run_on_driver "$wide/intel/lib/libintelocl.so" \
        dispatch/large field step/recording kernel/language native/portable skeleton/variants sparse/solver lbm/agreement
}

# Debian 12's rusticl has no 64-bit atomics and no f64. A test that comes to a field of doubles ends there.
test_rusticl() {
    RUSTICL_ENABLE=llvmpipe run_on_driver libRusticlOpenCL.so.1 dispatch/large field step/recording
}

# Its ranks spin while they wait, so there are no more of them than two cores hold.
test_mpich() {
    configure mpich -DMPI_C_COMPILER=mpicc.mpich -DMPI_CXX_COMPILER=mpicxx.mpich
    cmake --build "$wide/mpich" --target kernwise_command kernwise-rank-tests
    export KERNWISE_DEVICE=host KERNWISE_TUNE=off KERNWISE_CACHE_DIR=$wide/cache
    rm -rf "$wide/ranks" && mkdir "$wide/ranks"
    (cd "$wide/ranks" && mpirun.mpich -n 2 "$wide/mpich/kernwise-rank-tests")
    local job=(run examples/fdtd/fdtd.yaml --steps 50 --set deterministic=yes)
    "$wide/mpich/kernwise" "${job[@]}" --out "$wide/alone"
    mpirun.mpich -n 2 "$wide/mpich/kernwise" "${job[@]}" --out "$wide/T12:00"
    cmp "$wide/alone/ez.npy" "$wide/T12:00/ez.npy"
}

# Debian's packages for arm64 are unpacked into a folder, so the system keeps one architecture.
fetch_arm_libraries() {
    local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
        -o Dir::State::Lists="$1/lists" -o Dir::Cache="$1" -o APT::Sandbox::User="$(id -un)")
    mkdir -p "$1/lists/partial"
    "${apt[@]}" update
    (cd "$1" && "${apt[@]}" download libjansson{4,-dev} libxxhash{0,-dev} libcsv{3,-dev} \
        zlib1g{,-dev} libyaml-{0-2,dev} libpng{16-16,-dev} libcmocka{0,-dev})
    for package in "$1"/*.deb; do dpkg -x "$package" "$1"; done
    ln -sf "$1"/lib/aarch64-linux-gnu/libz.so.1 "$1/usr/lib/aarch64-linux-gnu/libz.so"
}

# Kernels are built by the cross compiler, which does not know -march=native.
test_aarch64() {
    local root=$wide/arm64
    local libraries=$root/usr/lib/aarch64-linux-gnu:$root/lib/aarch64-linux-gnu
    local qemu=(qemu-aarch64 -L /usr/aarch64-linux-gnu -E "LD_LIBRARY_PATH=$libraries")
    [ -d "$root/usr" ] || fetch_arm_libraries "$root"
    # shellcheck disable=SC2016
    printf '#!/bin/bash\nexec aarch64-linux-gnu-gcc "${@/-march=native/-march=armv8-a}"\n' >"$root/cc"
    chmod +x "$root/cc"
    ln -sfn /usr/include/CL "$root/usr/include/CL"
    PKG_CONFIG_SYSROOT_DIR=$root PKG_CONFIG_LIBDIR=$root/usr/lib/aarch64-linux-gnu/pkgconfig \
        configure aarch64 -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
        -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_PREFIX_PATH="$root/usr" \
        -DCMAKE_EXE_LINKER_FLAGS="-Wl,-rpath-link,$libraries" -DCMAKE_DISABLE_FIND_PACKAGE_MPI=ON \
        -DCMAKE_DISABLE_FIND_PACKAGE_CUDAToolkit=ON \
        -DCMAKE_CROSSCOMPILING_EMULATOR="$(IFS=';' && echo "${qemu[*]}")"
    cmake --build "$wide/aarch64" --target kernwise-tests
    printf '%s\n' dispatch field step fuse/property |
        PATH=$root:$PATH run_files host "${qemu[@]}" "$wide/aarch64/kernwise-tests"
}

for peer in "$@"; do
    echo "== $peer"
    ("test_$peer")
done
