/* Block-sparse matrices, preconditioners, wells and Krylov solvers. See docs/sparse.md.
 *
 * A vector is an array of rows * block values of the matrix's type, in the caller's order: all
 * unknowns of block row 0, then those of row 1, and so on. Creating an object analyses the pattern,
 * allocates and builds, and waits. So does the first factoring of KW_AMG and KW_CPR, but no other
 * call here. A simulator creates them once, and at each Newton step sets the values, factors and
 * solves.
 *
 * A step records kw_matrix_update, the products, kw_preconditioner_apply and kw_wells_apply. The
 * calls that create or wait are refused while it is being recorded. */
#ifndef KERNWISE_SPARSE_H
#define KERNWISE_SPARSE_H

#include "field.h"

/* ---- A square matrix of square blocks ---- */

typedef struct kw_matrix kw_matrix;

enum { KW_MAX_BLOCK = 6, KW_MAX_UNKNOWNS = 1 << 30 };

typedef struct kw_matrix_params {
    kw_type type; /* KW_F32 or KW_F64 */
    int block;    /* from 1 to KW_MAX_BLOCK; 0 means 1 */
    int64_t rows; /* of blocks */
    /* Block CSR, counted from 0: row r has the blocks from row_starts[r] up to row_starts[r + 1].
     * A row's columns come in any order, each at most once. */
    const int32_t *row_starts, *columns;
    /* Rows whose values are interleaved on the device: a power of two up to 128. With 0 it is 32
     * on a GPU, and 1, which is block CSR itself, on a CPU. */
    int slice;
    /* The block rows of a system that is split among the ranks; see below. With 0, each rank has
     * a whole system of its own. */
    int64_t total_rows;
    uint64_t reserved[7];
} kw_matrix_params;

/* Its values start as zeros.
 *
 * For a split system each rank gives its own `rows`, at least one, which follow those of the rank
 * before. Columns count through the whole system. Values and vectors are those of the rank's rows,
 * and belong to kw_context_own. Every rank makes the calls that create, multiply, factor, apply and
 * solve. These then wait, and no step records them. A well lies on one rank, which alone makes the
 * calls for it, and counts its cells from that rank's first row. */
KW_API kw_status kw_matrix_create(kw_context *context, const kw_matrix_params *params,
                                  kw_matrix **matrix);
KW_API void kw_matrix_destroy(kw_matrix *matrix);

/* Takes all values, of the matrix's type: a block for each column of the pattern, in the same
 * order, and each block row by row. Waits. */
KW_API kw_status kw_matrix_set_values(kw_matrix *matrix, const void *values);

/* The array that holds those values, for kernels that assemble them on the device. It is borrowed
 * from the matrix. After changing it, call kw_matrix_update. */
KW_API kw_field *kw_matrix_values(kw_matrix *matrix);
KW_API kw_status kw_matrix_update(kw_matrix *matrix);

/* Makes a vector of zeros that fits the matrix. The caller destroys it like any array. */
KW_API kw_status kw_matrix_create_vector(kw_matrix *matrix, kw_field **vector);

/* y = A x, and r = b - A x. The result must be an array of its own. */
KW_API kw_status kw_matrix_multiply(kw_matrix *matrix, kw_field *x, kw_field *y);
KW_API kw_status kw_matrix_residual(kw_matrix *matrix, kw_field *x, kw_field *b, kw_field *r);

/* ---- Preconditioners, factored and applied on the device ---- */

typedef struct kw_preconditioner kw_preconditioner;

typedef enum kw_preconditioner_kind {
    KW_ILU0 = 0,    /* block ILU0 in the caller's order of rows */
    KW_ILU0_COLOUR, /* the same after a greedy colouring: more iterations, but cheaper ones */
    KW_CHOW_PATEL,  /* approaches KW_ILU0's factors by sweeps over all rows at once */
    KW_JACOBI,      /* the inverses of the diagonal blocks */
    KW_DILU,        /* ILU0 that changes only the diagonal blocks */
    KW_ISAI,        /* approximate inverses of ILU0's L and U, applied as products */
    KW_AMG,         /* a cycle of smoothed aggregation multigrid, for blocks of 1 */
    KW_CPR,         /* KW_AMG on a pressure equation, and then KW_ILU0 on what is left */
} kw_preconditioner_kind;

/* How a row waits for those that it depends on. The results are the same. */
typedef enum kw_schedule {
    KW_SCHEDULE_AUTO = 0,
    KW_SCHEDULE_LEVELS, /* a launch for each level of independent rows, or run of narrow levels */
    /* Inside one kernel. It needs a device that guarantees progress to every running work item:
     * host, or NVIDIA's from Volta on. Elsewhere it is refused. */
    KW_SCHEDULE_WAITS,
    KW_SCHEDULE_SERIAL, /* one thread takes all rows in order. A GPU refuses it. */
} kw_schedule;

typedef struct kw_preconditioner_params {
    kw_preconditioner_kind kind;
    /* Multiplies the result of the factors, as in OPM. 0 means 0.9, and 1 for KW_JACOBI and KW_CPR.
     * KW_AMG has no use for it. */
    double relaxation;
    /* Of KW_CHOW_PATEL, where 0 means until the factors have settled. For KW_ISAI, how often each
     * inverse is applied, to what the last time left: 0 means 3, and 1 is the plain method. */
    int sweeps;
    kw_schedule schedule;
    /* KW_CPR adds up each cell's equations with these weights: a vector, whose values are taken at
     * each factoring. It must outlive the preconditioner. NULL means quasi-IMPES weights. */
    kw_field *weights;
    int pressure_index; /* KW_CPR: the pressure's place in a block, from 0. In OPM it is 1. */
    bool is_f32;        /* works in f32, also for a matrix and vectors of f64 */
    uint64_t reserved[6];
} kw_preconditioner_params;

/* A diagonal block that the pattern lacks counts as zeros. */
KW_API kw_status kw_preconditioner_create(kw_matrix *matrix, const kw_preconditioner_params *params,
                                          kw_preconditioner **preconditioner);
KW_API void kw_preconditioner_destroy(kw_preconditioner *preconditioner);

/* Factors the matrix's present values. Waits. A singular diagonal block, or a value that is not
 * finite, is KW_ERROR_CHECK, and leaves it unusable until it is factored again. KW_AMG and
 * KW_CPR choose their aggregates by the first values, and keep them. */
KW_API kw_status kw_preconditioner_factor(kw_preconditioner *preconditioner);

/* z = M^-1 r, such as relaxation * (L U)^-1 r, by the latest factors. `z` may be `r`. */
KW_API kw_status kw_preconditioner_apply(kw_preconditioner *preconditioner, kw_field *r,
                                         kw_field *z);

/* Copies the factors out, in the form of kw_matrix_set_values: L without its unit diagonal, U, and
 * on the diagonal the inverses of U's blocks. They are f32 under `is_f32`. KW_AMG has none.
 * Allocates on the host, and waits. */
KW_API kw_status kw_preconditioner_read(kw_preconditioner *preconditioner, void *values);

/* Made by the library, which may append members. */
typedef struct kw_preconditioner_info {
    int64_t levels;       /* sets of rows that are independent of each other; or colours */
    kw_schedule schedule; /* the one in use */
    int64_t failed_row;   /* the block row of the whole system, from 0, at which factoring last
                             failed; or -1 */
    int sweeps;           /* that KW_CHOW_PATEL took in the latest factoring */
    int grids;            /* of the multigrid in KW_AMG and KW_CPR, the finest included */
} kw_preconditioner_info;

/* Borrowed from the preconditioner, and always current. */
KW_API const kw_preconditioner_info *
kw_preconditioner_describe(const kw_preconditioner *preconditioner);

/* ---- Wells, whose unknowns are eliminated: they add -C^T D^-1 B to the matrix ---- */

typedef struct kw_wells kw_wells;

/* A standard well is one segment, and a multisegment well several. All counts are from 0. */
typedef struct kw_wells_params {
    int count; /* of wells */
    int block; /* a segment's unknowns, up to 16; 0 means one more than the matrix's block */
    /* Well w has the segments from segment_starts[w] up to segment_starts[w + 1]. NULL: one each.
     */
    const int32_t *segment_starts;
    /* The pattern of B and C, as block CSR with a row for each segment: its perforations' cells. */
    const int32_t *perforation_starts, *cells;
    /* The pattern of D, as block CSR with a row and a column for each segment. A segment is coupled
     * only to those of its own well. NULL: only the diagonal blocks. */
    const int32_t *row_starts, *columns;
    uint64_t reserved[8];
} kw_wells_params;

/* They add nothing until they get values. */
KW_API kw_status kw_wells_create(kw_matrix *matrix, const kw_wells_params *params,
                                 kw_wells **wells);
KW_API void kw_wells_destroy(kw_wells *wells);

/* Takes the blocks of B, C and D in the patterns' order, each row by row, in the matrix's type. A
 * block of B or C has a row for each unknown of a segment, and a column for each of a cell. D is
 * not inverted. If it is singular, that is KW_ERROR_CHECK, and the old values stay. Waits. */
KW_API kw_status kw_wells_set_values(kw_wells *wells, const void *b, const void *c, const void *d);

/* y -= C^T D^-1 B x */
KW_API kw_status kw_wells_apply(kw_wells *wells, kw_field *x, kw_field *y);

/* ---- Krylov solvers ---- */

typedef struct kw_solver kw_solver;

typedef enum kw_solver_method {
    KW_BICGSTAB = 0, /* preconditioned from the right */
    KW_CG,           /* for a symmetric, definite matrix and preconditioner */
    KW_GMRES, /* restarted and flexible: it keeps two vectors for each iteration of a cycle */
} kw_solver_method;

/* Works on two of the solver's vectors, and leaves `in` as it is. It should only enqueue. It may be
 * called a few more times after the iteration has ended. A failure ends the solve with its status.
 */
typedef kw_status (*kw_solver_operator)(void *user, kw_field *in, kw_field *out);

typedef struct kw_solver_params {
    double tolerance;   /* it stops once |b - A x| < tolerance * |b|; 0 means 1e-2 */
    int max_iterations; /* at most a million; 0 means 200 */
    /* At most one of these two. The caller factors the first. The second sets all of `out` to an
     * approximation of A^-1 in. */
    kw_preconditioner *preconditioner;
    kw_solver_operator precondition;
    /* Adds E in to `out`, and the system becomes (A + E) x = b. */
    kw_solver_operator add_extra;
    void *user;
    kw_wells *wells; /* added to the matrix too */
    kw_solver_method method;
    int restart;        /* the iterations in a cycle of KW_GMRES, up to 1000; 0 means 30 */
    bool starts_from_x; /* and not from zeros */
    uint64_t reserved[5];
} kw_solver_params;

KW_API kw_status kw_solver_create(kw_matrix *matrix, const kw_solver_params *params,
                                  kw_solver **solver);
KW_API void kw_solver_destroy(kw_solver *solver);

/* For the solves that follow. */
KW_API kw_status kw_solver_set_tolerance(kw_solver *solver, double tolerance);

typedef enum kw_solver_outcome {
    KW_SOLVER_CONVERGED = 0,
    KW_SOLVER_EXHAUSTED,    /* max_iterations were not enough */
    KW_SOLVER_BREAKDOWN,    /* the method would divide by zero, and starting afresh did not help */
    KW_SOLVER_STAGNATED,    /* the true residual no longer falls, as by rounding */
    KW_SOLVER_NOT_FINITE,   /* NaN or infinity, in the input or by overflow */
    KW_SOLVER_INCOMPATIBLE, /* multigrid.h alone: a singular system has no solution */
} kw_solver_outcome;

/* Made by the library, which may append members. */
typedef struct kw_solver_result {
    kw_solver_outcome outcome;
    int half_steps; /* each ends with the test; an iteration is two in BiCGStab, and else one */
    int restarts;
    double residual; /* |b - A x| / |b|, computed afresh from x; 0 if b is zero */
    /* half_steps + 1 values: that ratio as the iteration itself updates it, from the start on. */
    const double *history;
    int iterations; /* rounded up */
} kw_solver_result;

/* Solves, and waits. Any outcome but convergence is KW_ERROR_CHECK, with the last
 * iterate in `x`. `result` may be NULL. It is borrowed until the next solve, or set to NULL if
 * there is no outcome, as after a wrong argument or a callback's failure. */
KW_API kw_status kw_solver_solve(kw_solver *solver, kw_field *b, kw_field *x,
                                 const kw_solver_result **result);

#endif
