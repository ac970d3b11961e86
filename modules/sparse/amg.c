/* Smoothed aggregation multigrid. The host chooses aggregates and patterns once, grid by grid. All
 * values are made on the device, and again at each factoring: the prolongation P, the restriction
 * R = P^T, and the next grid's matrix R (A P). The coarsest matrix is inverted on the host. */
#include "sparse/amg.h"

#include <stdlib.h>

#include "sparse/coarsening.h"
#include "sparse/dense.h"

enum { MOST_GRIDS = 20, MOST_DENSE_ROWS = 128 };

/* Two steps of Jacobi's method with these weights are Chebyshev's polynomial for the eigenvalues of
 * D^-1 A from 0.5 to 2. */
static const double weights[2] = {0.5617, 1.3895};

typedef kwm_amg_grid grid;

struct kwm_amg {
    kwm_resources resources;
    kw_preconditioner *owner;
    kw_field *values, *failure;
    kw_native *multiply, *start, *relax, *invert, *smooth, *gather, *multiply_matrices;
    grid *grids[MOST_GRIDS];
    int count;
    bool is_complete;
};

kw_status kwm_amg_create(kw_preconditioner *owner, kw_field *values, kwm_amg **amg)
{
    kwm_amg *made = *amg = kwm_resources_create_part(&owner->resources, sizeof *made);
    if (!made)
        return kwi_out_of_memory();
    kwm_resources *resources = &made->resources;
    made->owner = owner;
    made->values = values;
    KWI_TRY(kwm_csr_kernel(resources, "multiply", &made->multiply));
    KWI_TRY(kwm_csr_kernel(resources, "start", &made->start));
    KWI_TRY(kwm_csr_kernel(resources, "relax", &made->relax));
    KWI_TRY(kwm_csr_kernel(resources, "invert_diagonal", &made->invert));
    KWI_TRY(kwm_csr_kernel(resources, "smooth_aggregates", &made->smooth));
    KWI_TRY(kwm_csr_kernel(resources, "gather", &made->gather));
    KWI_TRY(kwm_csr_kernel(resources, "multiply_matrices", &made->multiply_matrices));
    return kwm_resources_array(resources, "failure", KW_I32, 1, NULL, &made->failure);
}

/* ---- Values ---- */

static kw_status invert_own_diagonal(kwm_amg *amg, const grid *at)
{
    int32_t row = INT32_MAX;
    KWI_TRY(kw_field_write(amg->failure, &row));
    KWI_TRY(KWM_LAUNCH(amg->invert, at->a.rows, KWM_CSR("", at->a), {"inverses", at->inverses},
                       {"failure", amg->failure}));
    KWI_TRY(kw_field_read(amg->failure, &row));
    if (row == INT32_MAX)
        return KW_OK;
    if (at != amg->grids[0])
        return kwi_fail(KW_ERROR_CHECK, "the matrix of a coarse grid overflows: scale the rows");
    amg->owner->info.failed_row = row += kwm_first_row(amg->owner->matrix);
    return kwi_fail(KW_ERROR_CHECK, "row %d, counted from 1, holds NaN or infinity", row + 1);
}

static kw_status invert_diagonal(kwm_amg *amg, const grid *at)
{
    return kwm_agree(amg->owner->matrix, invert_own_diagonal(amg, at));
}

static kw_status multiply_matrices(const kwm_amg *amg, kwm_csr left, kwm_csr right, kwm_csr product)
{
    return KWM_LAUNCH_WIDE(amg->multiply_matrices, product, product.entry_lanes,
                           KWM_CSR("left_", left), KWM_CSR("right_", right));
}

static kw_status renew_next(const kwm_amg *amg, const grid *at, const grid *next)
{
    if (at->all_entries)
        return kwm_halo_exchange(at->all_entries, at->a.values, next->a.values, 0);
    KWI_TRY(KWM_LAUNCH(amg->smooth, at->a.rows, {"p_values", at->p.values},
                       {"p_starts", at->p.starts}, {"own", at->own}, {"targets", at->targets},
                       {"starts", at->a.starts}, {"values", at->a.values}));
    KWI_TRY(KWM_LAUNCH(amg->gather, kw_field_describe(at->origins)->cells, {"to", at->r.values},
                       {"from", at->p.values}, {"origins", at->origins}));
    KWI_TRY(kwm_halo_fill(at->p_entries, at->p.values));
    KWI_TRY(multiply_matrices(amg, at->a, at->p, at->ap));
    return multiply_matrices(amg, at->r, at->ap, next->a);
}

/* Rounding on the way down leaves a singular matrix with a last pivot far above the type's epsilon.
 */
static kw_status invert_coarsest(const grid *at)
{
    const size_t n = (size_t)at->a.rows;
    int32_t starts[MOST_DENSE_ROWS + 1];
    KWI_FREED int32_t *columns = calloc(n * n, sizeof *columns);
    KWI_FREED double *values = calloc(2 * n * n, sizeof *values);
    if (!columns || !values)
        return kwi_out_of_memory();
    double *dense = values + n * n;
    int lost = 0;
    KWI_TRY(kw_field_read(at->a.starts, starts));
    KWI_TRY(kw_field_read(at->a.columns, columns));
    KWI_TRY(kwm_read_doubles(at->a.values, values));
    for (size_t row = 0; row < n; row++)
        for (int32_t entry = starts[row]; entry < starts[row + 1]; entry++)
            dense[row * n + (size_t)columns[entry]] = values[entry];
    KWI_TRY(
        kwm_invert_dense(dense, at->a.rows, at->resources.type == KW_F32 ? 1e-4 : 1e-10, &lost));
    return kwm_write_doubles(at->dense.values, dense);
}

/* ---- Patterns ---- */

static kw_status make_dense(grid *at)
{
    const int32_t n = at->a.rows;
    int32_t starts[MOST_DENSE_ROWS + 1] = {0};
    KWI_FREED int32_t *columns = calloc((size_t)n * (size_t)n, sizeof *columns);
    if (!columns)
        return kwi_out_of_memory();
    for (int32_t entry = 0; entry < n * n; entry++) {
        columns[entry] = entry % n;
        starts[entry / n + 1] = entry + 1;
    }
    return kwm_csr_create(&at->resources, &(kwm_pattern){n, starts, columns}, &at->dense);
}

static kw_status add_grid(kwm_amg *amg, const kwm_pattern *pattern, kwm_halo *halo)
{
    grid *made = kwm_resources_create_part(&amg->resources, sizeof *made);
    if (!made)
        return kwi_out_of_memory();
    made->a.values = amg->count ? NULL : amg->values;
    made->halo = halo;
    amg->grids[amg->count++] = made;
    kw_field **vectors[] = {&made->inverses, &made->b, &made->x, &made->spare};
    for (size_t i = 0; i < KWI_COUNT(vectors); i++)
        KWI_TRY(kwm_resources_array(&made->resources, "vector", made->resources.type,
                                    pattern->rows + kwm_ghost_count(halo), NULL, vectors[i]));
    KWI_TRY(kwm_csr_create(&made->resources, pattern, &made->a));
    return !halo && pattern->rows <= MOST_DENSE_ROWS ? make_dense(made) : KW_OK;
}

/* Each grid's aggregates follow from its values, so values and patterns are made in turn. */
static kw_status choose_grids(kwm_amg *amg)
{
    KWI_SCOPED(kwm_pattern_free) kwm_pattern coarse = {0};
    kwm_resources_let_go(&amg->resources, 0);
    amg->count = 0;
    kwm_halo *halo = NULL;
    KWI_TRY(kwm_halo_copy(&amg->resources, amg->owner->matrix->halo, &halo));
    for (const kwm_pattern *pattern = &amg->owner->matrix->pattern; pattern->starts;
         pattern = &coarse) {
        KWI_TRY(add_grid(amg, pattern, halo));
        grid *at = amg->grids[amg->count - 1];
        KWI_TRY(amg->count > 1 ? renew_next(amg, amg->grids[amg->count - 2], at) : KW_OK);
        KWI_TRY(invert_diagonal(amg, at));
        if (at->dense.rows || amg->count == MOST_GRIDS)
            break;
        kwm_pattern next = {0};
        const kw_status status = kwm_coarsen(at, pattern, &next, &halo);
        kwm_pattern_free(&coarse);
        coarse = next;
        KWI_TRY(status);
    }
    amg->owner->info.grids = amg->count;
    for (int i = 0; i < amg->count; i++)
        amg->owner->info.grids -= amg->grids[i]->all_rows != NULL;
    amg->is_complete = true;
    return KW_OK;
}

kw_status kwm_amg_factor(kwm_amg *amg)
{
    for (int i = 0; i < amg->count && amg->is_complete; i++) {
        KWI_TRY(i ? renew_next(amg, amg->grids[i - 1], amg->grids[i]) : KW_OK);
        KWI_TRY(invert_diagonal(amg, amg->grids[i]));
    }
    KWI_TRY(amg->is_complete ? KW_OK : choose_grids(amg));
    const grid *last = amg->grids[amg->count - 1];
    return last->dense.rows ? invert_coarsest(last) : KW_OK;
}

/* ---- The cycle ---- */

static kw_status relax(const kwm_amg *amg, const grid *at, int step, kw_field *b, kw_field *from,
                       kw_field *to)
{
    KWI_TRY(kwm_halo_fill(at->halo, from));
    return KWM_LAUNCH_WIDE(amg->relax, at->a, at->a.lanes, {"inverses", at->inverses}, {"b", b},
                           {"x", from}, {"y", to}, {"weight", .number = weights[step]});
}

static kw_status cycle(const kwm_amg *amg, int depth, kw_field *b, kw_field *x)
{
    const grid *at = amg->grids[depth],
               *next = depth + 1 < amg->count ? amg->grids[depth + 1] : NULL;
    if (at->dense.rows) {
        KWI_TRY(kwm_csr_multiply(amg->multiply, &at->dense, 1, b, NULL, b == x ? at->spare : x));
        return b == x ? kw_array_copy(x, 0, at->spare, 0, at->a.rows) : KW_OK;
    }
    if (next && at->all_rows) {
        KWI_TRY(kwm_halo_exchange(at->all_rows, b, next->b, 0));
        KWI_TRY(cycle(amg, depth + 1, next->b, next->x));
        return kw_array_copy(x, 0, next->x, at->halo->first, at->a.rows);
    }
    KWI_TRY(KWM_LAUNCH(amg->start, at->a.rows, {"y", at->spare}, {"b", b},
                       {"inverses", at->inverses}, {"weight", .number = weights[0]}));
    KWI_TRY(relax(amg, at, 1, b, at->spare, at->x));
    if (next) {
        KWI_TRY(kwm_halo_fill(at->halo, at->x));
        KWI_TRY(kwm_csr_multiply(amg->multiply, &at->a, -1, at->x, b, at->spare));
        KWI_TRY(kwm_csr_multiply(amg->multiply, &at->r, 1, at->spare, NULL, next->b));
        KWI_TRY(cycle(amg, depth + 1, next->b, next->x));
        KWI_TRY(kwm_csr_multiply(amg->multiply, &at->p, 1, next->x, at->x, at->x));
    }
    KWI_TRY(relax(amg, at, 1, b, at->x, at->spare));
    return relax(amg, at, 0, b, at->spare, x);
}

kw_status kwm_amg_apply(kwm_amg *amg, kw_field *b, kw_field *x)
{
    return cycle(amg, 0, b, x);
}
