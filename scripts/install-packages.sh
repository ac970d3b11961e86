#!/bin/sh
# Installs what packages.txt lists for the given steps, and this machine lacks.
set -eu
wanted=$(for step in "$@"; do sed -n "s/^$step //p" "$(dirname "$0")/packages.txt"; done)

if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu. If the build fails, see scripts/packages.txt." >&2
    exit 0
fi

set --
for package in $wanted; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q ' installed' ||
        set -- "$@" "$package"
done
[ $# -gt 0 ] || exit 0

echo "Installing: $*" >&2
[ "$(id -u)" = 0 ] && as_root="env" || as_root="sudo"
$as_root apt-get -qq update
$as_root DEBIAN_FRONTEND=noninteractive apt-get -qq install -y --no-install-recommends "$@" >/dev/null
