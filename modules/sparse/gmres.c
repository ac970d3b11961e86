/* One cycle of Saad's flexible GMRES; solve.c restarts it. The device makes the basis by modified
 * Gram-Schmidt, and the host reads a column of the Hessenberg matrix in each iteration. */
#include <math.h>

#include "sparse/kernels/codes.h"
#include "sparse/solver.h"

enum { USUAL_RESTART = 30, MOST_RESTART = 1000 };

/* What one iteration keeps. */
typedef struct direction {
    kwm_resources resources;
    kw_field *basis, *z; /* z = M^-1 basis */
    double *column;      /* of the Hessenberg matrix, once rotated to a triangle */
    double cosine, sine;
} direction;

typedef struct gmres {
    kw_solver base;
    int restart;
    direction *directions[MOST_RESTART];
    double rotated[MOST_RESTART + 1]; /* |r| e_1 under the rotations so far */
    kw_field *column;
    kw_kernel *orthogonalise, *accumulate;
} gmres;

static kw_status set_up(kw_solver *solver)
{
    gmres *self = (gmres *)solver;
    const int wish = solver->params.restart;
    if (wish < 0 || wish > MOST_RESTART)
        return kwi_fail(KW_ERROR_INPUT, "the restart is from 1 to %d, not %d", MOST_RESTART, wish);
    self->restart = KWI_MIN(wish ? wish : USUAL_RESTART, solver->params.max_iterations);
    const kw_type type = solver->resources.type;
    const int64_t length = kwm_unknowns(solver->matrix);
    kwm_resources *owner = &solver->resources;
    KWI_TRY(kwm_resources_array(owner, "column", type, self->restart + 1, NULL, &self->column));
    for (int j = 0; j < self->restart; j++) {
        direction *made = self->directions[j] = kwm_resources_create_part(owner, sizeof *made);
        if (!made)
            return kwi_out_of_memory();
        owner = &made->resources;
        made->column = kwm_resources_allocate(owner, (size_t)self->restart + 1, sizeof(double));
        KWI_TRY(made->column ? KW_OK : kwi_out_of_memory());
        KWI_TRY(kwm_resources_array(owner, "basis", type, length, NULL, &made->basis));
        KWI_TRY(kwm_resources_array(owner, "z", type, length, NULL, &made->z));
    }
    /* Any vectors will do for the builds. */
    KWI_TRY(kwm_solver_kernel(solver, "orthogonalise", &self->orthogonalise));
    KWI_TRY(KWM_RUN(self->orthogonalise, {"last", solver->r}, {"next", solver->r}, {"done"}));
    KWI_TRY(kwm_solver_kernel(solver, "accumulate", &self->accumulate));
    return KWM_RUN(self->accumulate, {"sum", solver->v}, {"term", solver->r}, {"factor"}, {"adds"});
}

/* Leaves v orthogonal to the basis up to j, with its parts along that, and its length, in column.
 */
static kw_status orthogonalise(gmres *self, int j, double *column)
{
    const kwm_resources *resources = &self->base.resources;
    for (int i = 0; i <= j + 1; i++) {
        const char *sum = i <= j ? "along" : "square";
        KWI_TRY(kw_kernel_bind(self->orthogonalise, "last",
                               self->directions[KWI_MAX(i - 1, 0)]->basis));
        KWI_TRY(
            kw_kernel_bind(self->orthogonalise, "next", self->directions[KWI_MIN(i, j)]->basis));
        KWI_TRY(kw_kernel_set(self->orthogonalise, "done", i));
        KWI_TRY(kwm_solver_sum(&self->base, self->orthogonalise, KWM_NAMES(sum)));
        KWI_TRY(kw_array_copy(self->column, i, kwm_resources_find(resources, sum), 0, 1));
    }
    KWI_TRY(kwm_read_doubles(self->column, column));
    column[j + 1] = sqrt(column[j + 1]);
    return KW_OK;
}

static void rotate(const direction *by, double *pair)
{
    const double first = by->cosine * pair[0] + by->sine * pair[1];
    pair[1] = by->cosine * pair[1] - by->sine * pair[0];
    pair[0] = first;
}

/* Brings column j into the triangle by Givens rotations. Gives a verdict if it cannot. */
static int triangulate(gmres *self, int j)
{
    direction *last = self->directions[j];
    for (int i = 0; i < j; i++)
        rotate(self->directions[i], last->column + i);
    const double length = hypot(last->column[j], last->column[j + 1]);
    if (!isfinite(length) || length == 0)
        return length == 0 ? VERDICT_BREAKDOWN : VERDICT_NOT_FINITE;
    last->cosine = last->column[j] / length;
    last->sine = last->column[j + 1] / length;
    last->column[j] = length;
    self->rotated[j + 1] = 0;
    rotate(last, self->rotated + j);
    return VERDICT_NONE;
}

/* x += Z y, where y solves the triangle. */
static kw_status update(gmres *self, int count, kw_field *x)
{
    for (int j = count - 1; j >= 0; j--) {
        const direction *it = self->directions[j];
        const double y = self->rotated[j] / it->column[j];
        for (int i = 0; i < j; i++)
            self->rotated[i] -= y * it->column[i];
        KWI_TRY(KWM_RUN(self->accumulate, {"sum", x}, {"term", it->z},
                        {"factor", .number = y / self->base.scale}, {"adds", .number = 1}));
    }
    return KW_OK;
}

static kw_status iterate(kw_solver *solver, kw_field *x, int *verdict)
{
    gmres *self = (gmres *)solver;
    double length = self->rotated[0] = solver->result.residual / solver->unit;
    int j = 0;
    for (; j < self->restart && kwm_steps_left(solver) && *verdict == VERDICT_NONE; j++) {
        direction *it = self->directions[j];
        KWI_TRY(KWM_RUN(self->accumulate, {"sum", it->basis}, {"term", j ? solver->v : solver->r},
                        {"factor", .number = 1 / length}, {"adds", .number = 0}));
        KWI_TRY(kwm_solver_precondition(solver, it->basis, it->z));
        KWI_TRY(kwm_solver_multiply(solver, it->z, solver->v));
        KWI_TRY(orthogonalise(self, j, it->column));
        length = it->column[j + 1];
        if ((*verdict = triangulate(self, j)) != VERDICT_NONE)
            break;
        const double residual = fabs(self->rotated[j + 1]) * solver->unit;
        solver->history[++solver->result.half_steps] = residual;
        if (residual < solver->params.tolerance)
            *verdict = VERDICT_CONVERGED;
    }
    return update(self, j, x);
}

const kwm_method kwm_gmres = {"GMRES", sizeof(gmres), 1, set_up, iterate};
