#!/bin/bash
# Builds the outside project with FetchContent from a git URL, and runs it with all sources gone.
# shellcheck source=tests/scripts/outside/common.sh
. tests/scripts/outside/common.sh

mkdir "$scratch/origin"
cp -r "$checkout"/{CMakeLists.txt,cmake,include,src,modules,cli} "$scratch/origin"
origin() { quietly git -C "$scratch/origin" -c user.name=test -c user.email=test@localhost "$@"; }
origin init -b main
origin add .
origin commit --no-gpg-sign -m "A copy"

quietly cmake -S project -B built -DKERNWISE_URL="file://$scratch/origin" -DLIBRARY=static
quietly cmake --build built --parallel 2
[ -z "$(find built -name kernwise -type f)" ] || fail "the command was built, though nothing uses it"
mv built/app alone
rm -rf "$scratch/origin" project built
prints 25 ./alone
