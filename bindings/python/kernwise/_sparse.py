"""Krylov solvers on SciPy's matrices."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kernwise import _context, _grid
from kernwise._context import Context
from kernwise._field import convert
from kernwise._library import Error, ffi, lib
from kernwise._params import fill


@dataclass(frozen=True)
class Outcome:
    """How a solve went. `residual` is |b - A x| / |b|, computed afresh from x."""

    iterations: int
    residual: float


class _Part:
    """One of the C objects of a solver. It keeps those that it was made from."""

    def __init__(self, context: Context, kind: str, parent: Any, options: dict[str, Any]) -> None:
        keep: list[object] = []
        params = fill(f"{kind}_params", options, keep)
        create = getattr(lib, f"{kind}_create")
        self.handle = context._session.output(f"{kind} *", create, parent.handle, params)
        context._own(self, getattr(lib, f"{kind}_destroy"), self.handle, parent)


def _as_blocks(matrix: Any, block: int) -> Any:
    """A copy in block CSR, with no entry twice."""
    if not hasattr(matrix, "tocsr") or len(matrix.shape) != 2:
        raise Error(f"the matrix must be a sparse one of SciPy's, not a {type(matrix).__name__}")
    rows, columns = matrix.shape
    if rows != columns or block < 1 or rows % block or max(matrix.nnz, rows) >= 2**31:
        raise Error(f"a matrix of {rows} by {columns} is not square in blocks of {block}")
    plain = matrix.tocsr(copy=True)
    plain.sum_duplicates()
    blocks = plain.tobsr((block, block))
    blocks.sort_indices()
    return blocks


class Solver:
    """Solves A x = b many times, for a SciPy matrix whose values may change but not its pattern.

    `method` is "bicgstab", "cg" or "gmres". `preconditioner` is "ilu0", "ilu0-colour", "dilu",
    "chow-patel", "isai", "jacobi", "amg", "cpr" or None. `block` is the number of unknowns in a
    cell, by default that of a BSR matrix. It stops once |b - A x| < tolerance * |b|, by default
    at 1e-8, or at 1e-4 for float32. Further options are the members of kw_preconditioner_params.
    """

    def __init__(
        self,
        matrix: Any,
        *,
        method: str = "bicgstab",
        preconditioner: str | None = "ilu0",
        tolerance: float | None = None,
        max_iterations: int = 1000,
        restart: int | None = None,
        block: int | None = None,
        context: Context | None = None,
        **options: Any,
    ) -> None:
        self.context = context = context or _context.context()
        self._block = getattr(matrix, "blocksize", (1,))[0] if block is None else block
        blocks = _as_blocks(matrix, self._block)
        self.dtype = np.dtype(np.float32 if blocks.dtype == np.float32 else np.float64)
        self._pattern = blocks.indptr, blocks.indices
        layout = {"row_starts": blocks.indptr, "columns": blocks.indices}
        sizes = {"type": self.dtype, "block": self._block, "rows": len(blocks.indptr) - 1}
        self._matrix = _Part(context, "kw_matrix", context._session, sizes | layout)
        self._factors = None
        if preconditioner not in (None, "none"):
            options = {"kind": preconditioner, "pressure_index": int(self._block > 1), **options}
            self._factors = _Part(context, "kw_preconditioner", self._matrix, options)
        elif options:
            raise Error(f"there is no option '{next(iter(options))}' without a preconditioner")
        default = 1e-4 if self.dtype == np.float32 else 1e-8
        if tolerance is not None and not tolerance > 0:
            raise Error(f"the tolerance must be above 0, not {tolerance}")
        solving = {
            "tolerance": tolerance or default,
            "max_iterations": max_iterations,
            "preconditioner": self._factors and self._factors.handle,
            "method": method,
            "restart": restart,
            "starts_from_x": True,
        }
        self._solver = _Part(context, "kw_solver", self._matrix, solving)
        self._b, self._x = (_grid.zeros(blocks.shape[0], self.dtype, context=context) for _ in "bx")
        self.outcome: Outcome | None = None
        """Of the latest solve."""
        self._take_values(blocks)

    def _take_values(self, blocks: Any) -> None:
        values = np.ascontiguousarray(convert(blocks.data, self.dtype, "the matrix"))
        session = self.context._session
        session.call(lib.kw_matrix_set_values, self._matrix.handle, ffi.from_buffer(values))
        if self._factors:
            session.call(lib.kw_preconditioner_factor, self._factors.handle)

    def update(self, matrix: Any) -> None:
        """Takes the values of a matrix with the same pattern, and factors them."""
        blocks = _as_blocks(matrix, self._block)
        if not all(map(np.array_equal, self._pattern, (blocks.indptr, blocks.indices))):
            raise Error("the matrix has another pattern now: make a new kw.Solver")
        self._take_values(blocks)

    def solve(self, b: ArrayLike, x0: ArrayLike | None = None) -> NDArray[Any]:
        """Returns x, in the shape of b. Raises kw.Error if it does not converge."""
        for name, given in (("b", b), ("x0", x0)):
            if given is not None and np.size(given) != len(self._b):
                raise Error(
                    f"{name} has {np.size(given)} values, but the matrix {len(self._b)} rows"
                )
        session, self.outcome = self.context._session, None
        with session.lock:
            self._b[...] = np.ravel(b)
            self._x[...] = 0 if x0 is None else np.ravel(x0)
            vectors = self._b._handle, self._x._handle
            result = session.output(
                "kw_solver_result *", lib.kw_solver_solve, self._solver.handle, *vectors
            )
            self.outcome = Outcome(result.iterations, result.residual)
            return self._x.numpy().reshape(np.shape(b))


def solve(matrix: Any, b: ArrayLike, x0: ArrayLike | None = None, **options: Any) -> NDArray[Any]:
    """Solves A x = b for a sparse matrix of SciPy's, and raises kw.Error if that does not converge.
    The options are those of `Solver`."""
    return Solver(matrix, **options).solve(b, x0)
