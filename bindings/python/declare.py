"""declare.py COMPILER INCLUDE OUTPUT writes cffi's declarations of the public headers."""

import re
import subprocess
import sys

import cffi

compiler, include, output = sys.argv[1:]
# OpenMP's own, which the package calls before a fork.
EXTRA = "int omp_pause_resource_all(int kind);"

headers = "#include <kernwise.h>\n#include <kernwise/cuda.h>\n"
text = subprocess.run(
    [compiler, "-E", "-std=c11", "-D__attribute__(x)=", "-I", include, "-x", "c", "-"],
    input=headers,
    stdout=subprocess.PIPE,
    encoding="utf-8",
    check=True,
).stdout
# Of the preprocessor's output, only what our own headers gave. cffi knows the standard types.
parts = re.split(r'(?m)^# \d+ "(.*)".*\n', text)
ours = "".join(
    part for file, part in zip(parts[1::2], parts[2::2]) if re.search(r"/kernwise/\w+\.h$", file)
)
# The rest of mpi.h needs MPI's own header.
with open(f"{include}/kernwise/mpi.h", encoding="utf-8") as header:
    ours += "".join(re.findall(r"KW_API (.*_of_fortran.*;)", header.read()))

ffi = cffi.FFI()
ffi.cdef(ours + EXTRA)
ffi.set_source("kernwise._declarations", None)
ffi.emit_python_code(output)
