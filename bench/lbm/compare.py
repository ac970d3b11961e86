"""Times `kernwise bench lbm-*` beside lbmpy, taking turns on one machine.

lbmpy runs its bare D3Q19 BGK kernel, with no walls and no ghost exchange, at the best of
several options. Kernwise runs whole steps of a cavity around a sphere.

    python compare.py build/kernwise --device host [--set tune=thorough]
"""

import argparse
import itertools
import json
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pystencils as ps
from lbmpy import LBMConfig, LBMOptimisation, LBStencil, Method, Stencil
from lbmpy.advanced_streaming.utility import get_timesteps
from lbmpy.creationfunctions import create_lb_function

TYPES = {"f32": "float32", "f64": "float64"}

# Does two steps and waits.
Peer = Callable[[], None]


def bypass_jitify() -> None:
    """CuPy's Jitify does not finish under CUDA 13, and lbmpy needs it only for <cstdint>."""
    import cupy

    make = cupy.RawKernel
    types = "typedef long int64_t; typedef int int32_t; typedef unsigned char uint8_t;"

    def make_plainly(code: str, name: str, **options: Any) -> Any:
        code = code.replace("#include <cstdint>", types)
        return make(code, name, **options | {"jitify": False})

    cupy.RawKernel = make_plainly


def make_peer(side: int, dtype: str, pattern: str, on_gpu: bool, **options: Any) -> Peer:
    target = ps.Target.GPU if on_gpu else ps.Target.CPU
    data = ps.create_data_handling((side,) * 3, default_target=target)
    names = ["source", "target"] if pattern == "pull" else ["source"]
    fields = [
        data.add_array(name, 19, dtype, layout="fzyx", alignment=False if on_gpu else 64)
        for name in names
    ]
    for name in names:
        array = data.cpu_arrays[name]
        array[...] = np.random.default_rng(1).uniform(0, 1e-3, array.shape[1:])
    if on_gpu:
        data.all_to_gpu()
    config = ps.CreateKernelConfig(
        target=target, data_type=dtype, default_number_float=dtype, **options
    )
    kernels = [
        create_lb_function(
            lbm_config=LBMConfig(
                stencil=LBStencil(Stencil.D3Q19),
                method=Method.SRT,
                relaxation_rate=1 / 0.56,
                compressible=True,
                streaming_pattern=pattern,
                timestep=timestep,
            ),
            lbm_optimisation=LBMOptimisation(
                symbolic_field=fields[0],
                symbolic_temporary_field=fields[-1],
                cse_global=True,
            ),
            config=config,
        )
        for timestep in get_timesteps(pattern)
    ]

    def run() -> None:
        for kernel in itertools.islice(itertools.cycle(kernels), 2):
            data.run_kernel(kernel)
            if pattern == "pull":
                data.swap(*names)
        if on_gpu:
            import cupy

            cupy.cuda.Device().synchronize()

    return run


def peers(side: int, dtype: str, on_gpu: bool) -> Iterator[tuple[str, Peer]]:
    for pattern in ("pull", "aa"):
        if on_gpu:
            for block in ((128, 1, 1), (256, 1, 1)):
                shape = {"block_size": block}
                yield (
                    f"{pattern}, block {block}",
                    make_peer(side, dtype, pattern, True, gpu_indexing_params=shape),
                )
            continue
        for streams in {False, pattern == "pull"}:
            vectors = {
                "instruction_set": "best",
                "assume_aligned": True,
                "assume_inner_stride_one": True,
                "assume_sufficient_line_padding": True,
                "nontemporal": streams,
            }
            yield (
                pattern + (", non-temporal" if streams else ""),
                make_peer(
                    side,
                    dtype,
                    pattern,
                    False,
                    cpu_openmp=True,
                    cpu_vectorize_info=vectors,
                ),
            )


def time_peer(run: Peer, side: int) -> float:
    """The median rate, in MLUPS."""
    seconds = []
    for _ in range(16 if side > 128 else 6):
        start = time.perf_counter()
        run()
        seconds.append(time.perf_counter() - start)
    return 2e-6 * side**3 / statistics.median(seconds[1:])


def time_kernwise(command: list[str]) -> float:
    done = subprocess.run(command, check=True, stdout=subprocess.PIPE)
    return float(json.loads(done.stdout)["results"][0]["mlups"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernwise")
    parser.add_argument("--device", nargs="+", default=["host"])
    parser.add_argument("--precision", nargs="+", choices=TYPES, default=list(TYPES))
    parser.add_argument("--rounds", type=int, default=3)
    known, flags = parser.parse_known_args()
    on_gpu = "cuda" in known.device
    side = 256 if on_gpu else 128
    if on_gpu:
        bypass_jitify()
    for precision in known.precision:
        candidates = dict(peers(side, TYPES[precision], on_gpu))
        rates: dict[str, list[float]] = {}
        for _ in range(known.rounds):
            for name, run in candidates.items():
                rates.setdefault(f"lbmpy, {name}", []).append(time_peer(run, side))
            for device in known.device:
                command = [known.kernwise, "bench", f"lbm-{precision}", "--json"]
                rate = time_kernwise([*command, "--device", device, *flags])
                rates.setdefault(f"kernwise, {device}", []).append(rate)
        best = max(statistics.median(rates[f"lbmpy, {name}"]) for name in candidates)
        for name, found in rates.items():
            rate = statistics.median(found)
            print(
                f"{precision}  {name:36} {rate:8.0f} MLUPS  {rate / best:.2f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
