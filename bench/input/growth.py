"""How each parser's time and memory grow, from a large usual input to ten times that.

cmake --build build --target bench-read && python3 bench/input/growth.py build
"""

import json
import os
import struct
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

CELL = "KW_CELL void k(kw_cell c, KW_OUT real *u) {%s}\n"
JOB = "source: k.kw\ngrid: {size: [%d]}\nfields: [u]\n"


def each(pattern: str, count: int) -> str:
    """The pattern with each number from 1 for @, and with the number before it for ~."""
    return "".join(pattern.replace("@", str(i + 1)).replace("~", str(i)) for i in range(count))


def problem(values: str, conditions: int) -> str:
    space = {
        "TuningParameters": [{"Name": "A", "Values": values}],
        "Conditions": [{"Expression": "A + " * 50 + "1 > 0"}] * conditions,
    }
    kernel = {
        "Language": "C",
        "KernelName": "k",
        "KernelFile": "k.cl",
        "ProblemSize": 1,
    }
    return json.dumps({"ConfigurationSpace": space, "KernelSpecification": kernel})


def results(count: int) -> str:
    rows = [
        {
            "configuration": {"a": i % 100, "b": i // 100},
            "times": {"runtimes": [1 + i % 7]},
        }
        for i in range(count)
    ]
    return json.dumps({"results": rows})


def wisdom(count: int) -> str:
    entry = json.loads(Path("tests/fuzz/inputs/wisdom/entry").read_text())
    return json.dumps({"version": 1, "entries": [entry] * count})


def journal(count: int) -> str:
    lines = Path("tests/fuzz/inputs/journal/seed").read_text().splitlines(keepends=True)
    return lines[0] + lines[2] * count + lines[-1]


def array(count: int) -> bytes:
    head = f"{{'descr': '>f8', 'fortran_order': True, 'shape': ({count // 100}, 100), }}\n"
    return b"\x93NUMPY\1\0" + struct.pack("<H", len(head)) + head.encode() + bytes(8 * count)


FACET = "facet normal 0 0 1 outer loop vertex @ 0 0 vertex 0 @ 0 vertex 0 0 @ endloop endfacet\n"
HELPER = "KW_FUNC real f@(real *x) { return sqrt(f~(x)) * 0.5; }\n"

# What is counted, the target, the usual count, and the input.
INPUTS: list[tuple[str, str, int, Callable[[int], str | bytes]]] = [
    ("kernel, functions", "cell", 2000, lambda n: each(HELPER, n) + CELL % ""),
    ("kernel, lines of one function", "cell", 5000,
     lambda n: CELL % each("KW_OUT real *p@ = u; real a@ = 1; real *q@ = &a@;\n", n)),
    ("footprints, lines of a stencil", "footprint", 2000,
     lambda n: CELL % ("real t = 0;" + each("t = 0.99 * t + u[kw_at(c, @ % 3 - 1, 0, 0)];\n", n))),
    ("native kernel, functions", "native", 2000,
     lambda n: "#define f0 KW_BARRIER\n" + each(HELPER, n) + "KW_KERNEL void k(void) {}"),
    ("embedding, kept doubles", "includes", 2000,
     lambda n: each("double a@; // KW_KEEP_DOUBLE\ndouble b@ = sqrt(c@);\n", n)),
    ("embedding, inclusions", "includes", 1000,
     lambda n: '#include "a.h"\n' * n + "\f" + "int a;\n" * 20),
    (".par, statements", "par", 5000,
     lambda n: "$a = 1\n" + each("A::b@ = 1\nKernwise::tune_seconds = $a\n", n // 2)),
    ("job, listed cells", "job", 10000,
     lambda n: JOB % n + "step: {kernel: k, cells: [" + each("[~],", n) + "]}\f" + CELL % ""),
    ("job, entries of step", "job", 100,
     lambda n: JOB % 1 + "step:\n" + "- k\n" * n + "\f" + CELL % ("u[c.id] = 1;" * 100)),
    ("case, obstacles", "case", 5000,
     lambda n: "lattice: D2Q9\nsize: [99999, 9]\ntau: 1\nobstacles:\n"
     + each("- sphere: {centre: [@, 4], radius: 1}\n", n)),
    ("T1, values", "t1", 6000, lambda n: problem(f"[2 * i for i in range({n})]", 1)),
    ("T1, conditions", "t1", 100, lambda n: problem("[1, 2]", n)),
    ("CSV recording, rows", "recording", 20000,
     lambda n: "a,b,time_ms\n" + "".join(f"{i % 100},{i // 100},{1 + i % 7}\n" for i in range(n))),
    ("T4 recording, results", "recording", 10000, results),
    ("CSV table, entries", "table", 2000,
     lambda n: "Architecture,default,A\nCORE:\nW,32\nLB:\n" + each('k@,W,"[64, 2]"\n', n)),
    ("header table, entries", "table", 2000, lambda n: each("#define P_LB_k@ 64, 2\n", n)),
    ("Matrix Market, entries", "market", 100000,
     lambda n: f"%%MatrixMarket matrix coordinate real general\n{n} {n} {n}\n"
     + each("1 @ 1.5e-3\n", n)),
    ("text STL, triangles", "stl", 10000, lambda n: "solid\n" + each(FACET, n) + "endsolid\n"),
    ("binary STL, triangles", "stl", 100000,
     lambda n: bytes(80) + struct.pack("<I", n) + bytes(50 * n)),
    ("npy in Fortran order, values", "npy", 1000000, array),
    ("wisdom, entries", "wisdom", 2000, wisdom),
    ("journal, trials", "journal", 1000, journal),
]  # fmt: skip


def measure(program: Path, target: str, content: str | bytes) -> tuple[float, float]:
    """The least seconds of three runs, and the MiB."""
    with tempfile.TemporaryDirectory() as folder:
        data = content.encode() if isinstance(content, str) else content
        Path(folder, "input").write_bytes(data)
        environment = os.environ | {
            "FUZZ_TARGET": target,
            "FUZZ_EXPLAIN": "1",
            "KERNWISE_DEVICE": "host",
            "KERNWISE_CACHE_DIR": f"{folder}/cache",
            "OMP_NUM_THREADS": "1",
        }
        runs = []
        for _ in range(3):
            output = subprocess.check_output([program, "input"], cwd=folder, env=environment)
            verdict, figures = output.decode().splitlines()
            if verdict != "accepted":
                sys.exit(verdict)
            seconds, kibibytes = figures.split()
            runs.append((float(seconds), int(kibibytes) / 1024))
        return min(runs)


def main() -> None:
    program = Path(sys.argv[1], "bench/input/bench-read").resolve()
    print("| input | count | ms | MiB | ten times: ms | MiB |\n|---|--:|--:|--:|--:|--:|")
    for name, target, count, make in INPUTS:
        figures = [measure(program, target, make(n)) for n in (count, 10 * count)]
        cells = " | ".join(f"{1e3 * seconds:.0f} | {memory:.0f}" for seconds, memory in figures)
        print(f"| {name} | {count:,} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
