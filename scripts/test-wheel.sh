#!/bin/bash
# Installs the latest commit from a git URL into a fresh environment, by way of a wheel, and runs
# the README's Python there. It builds the whole library anew, so `make test` leaves it out.
# With a folder as its argument, it keeps the wheel there.
set -euo pipefail
checkout=$(realpath "$(dirname "$0")/..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
wheels=$(realpath -m "${1:-$scratch/wheels}")
cd "$scratch"

python3 -m venv environment
export PATH=$scratch/environment/bin:$PATH XDG_CACHE_HOME=$scratch/cache
pip -q wheel --no-deps --wheel-dir "$wheels" "git+file://$checkout@$(git -C "$checkout" rev-parse HEAD)"
# The newest NVRTC, since one of the system's would be taken before an older one.
pip -q install "$wheels"/kernwise-*.whl 'nvidia-cuda-nvrtc>=13,<14'
du -h "$wheels"/kernwise-*.whl

# It needs nothing of the system but the C library.
ldd environment/lib/python*/site-packages/kernwise/lib/{libkernwise.so.0,kernwise} >needed
if grep '=>' needed | grep -v -e site-packages -e 'lib[cm]\.so'; then
    echo "The wheel lacks those libraries." >&2
    exit 1
fi

# shellcheck disable=SC2016
sed -n '/^```python/,/^```/{/^```/!p}' "$checkout/README.md" >readme.py
cat >>readme.py <<'END'
for _ in range(1000):
    start = start + 0.2 * (sum(np.roll(start, s, a) for s in (-1, 1) for a in (0, 1)) - 4 * start)
np.testing.assert_allclose(np.asarray(u), start, rtol=1e-10)
open("heat.kw", "w").write(heat.text(u=u, a=0))
END
python readme.py

# The command, which finds NVRTC in NVIDIA's package.
LD_DEBUG=libs kernwise check heat.kw 2>loaded
grep -q 'calling init: .*site-packages/.*/libnvrtc\.so' loaded
echo "The wheel works."
