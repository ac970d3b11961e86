/* The preconditioners that rest on multigrid: KW_AMG alone, and Wallis's constrained pressure
 * residual. That adds each cell's equations up to one for the pressure, which multigrid solves
 * across the whole reservoir. ILU0 then mends the errors that are left, which are local. */
#include "sparse/amg.h"
#include "sparse/csr.h"
#include "sparse/ilu.h"

extern const kw_source kwm_sparse_kernels_cpr;

typedef struct amg_alone {
    kw_preconditioner base;
    kwm_amg *amg;
} amg_alone;

static kw_status set_up_alone(kw_preconditioner *base)
{
    return kwm_amg_create(base, base->matrix->given, &((amg_alone *)base)->amg);
}

static kw_status factor_alone(kw_preconditioner *base)
{
    return kwm_amg_factor(((amg_alone *)base)->amg);
}

static kw_status apply_alone(kw_preconditioner *base, kw_field *r, kw_field *z)
{
    return kwm_amg_apply(((amg_alone *)base)->amg, r, z);
}

const kwm_family kwm_amg_family = {sizeof(amg_alone), set_up_alone, factor_alone, apply_alone};

typedef struct cpr {
    kwm_ilu ilu;
    kwm_amg *amg;
    kwm_csr a;      /* of the pressure equation */
    kwm_halo *halo; /* of p */
    kw_field *weights, *packed, *p;
    kw_native *find_weights, *reduce_matrix, *pack, *reduce_vector, *subtract, *add;
} cpr;

static kw_status make_kernel(kw_preconditioner *base, const char *name, kw_native **native)
{
    return kwm_block_kernel(&base->resources, base->matrix, &kwm_sparse_kernels_cpr, name,
                            KWM_NAMES(NULL), native);
}

static kw_status set_up(kw_preconditioner *base)
{
    cpr *self = (cpr *)base;
    kwm_resources *resources = &base->resources;
    const kw_matrix *matrix = base->matrix;
    const int64_t blocks = matrix->pattern.starts[matrix->pattern.rows];
    KWI_TRY(kwm_ilu_family.set_up(base));
    KWI_TRY(kwm_csr_create(resources, &matrix->pattern, &self->a));
    KWI_TRY(kwm_resources_array(resources, "weights", resources->type, kwm_unknowns(matrix), NULL,
                                &self->weights));
    KWI_TRY(kwm_resources_array(resources, "packed", resources->type, blocks * matrix->block, NULL,
                                &self->packed));
    KWI_TRY(kwm_resources_array(resources, "p", resources->type,
                                self->a.rows + kwm_ghost_count(matrix->halo), NULL, &self->p));
    KWI_TRY(kwm_halo_copy(resources, matrix->halo, &self->halo));
    KWI_TRY(make_kernel(base, "find_weights", &self->find_weights));
    KWI_TRY(make_kernel(base, "reduce_matrix", &self->reduce_matrix));
    KWI_TRY(make_kernel(base, "pack_columns", &self->pack));
    KWI_TRY(make_kernel(base, "reduce_vector", &self->reduce_vector));
    KWI_TRY(make_kernel(base, "subtract_pressure", &self->subtract));
    KWI_TRY(make_kernel(base, "add_pressure", &self->add));
    return kwm_amg_create(base, self->a.values, &self->amg);
}

static kw_status factor(kw_preconditioner *base)
{
    const cpr *self = (cpr *)base;
    const kwm_argument pressure = {"pressure", .number = base->params.pressure_index},
                       blocks = {"blocks", base->matrix->given},
                       starts = {"starts", self->a.starts}, weights = {"weights", self->weights};
    kw_field *callers = base->params.weights;
    KWI_TRY(kwm_agree(base->matrix, kwm_ilu_factor(base)));
    if (!callers)
        KWI_TRY(KWM_LAUNCH(self->find_weights, self->a.rows, weights, starts,
                           {"columns", self->a.columns}, blocks, pressure));
    else if (base->narrow)
        KWI_TRY(kwm_convert(base->narrow, callers, self->weights));
    else
        KWI_TRY(kw_array_copy(self->weights, 0, callers, 0, kwm_unknowns(base->matrix)));
    KWI_TRY(KWM_LAUNCH(self->reduce_matrix, self->a.rows, {"values", self->a.values}, weights,
                       starts, blocks, pressure));
    KWI_TRY(KWM_LAUNCH(self->pack, kw_field_describe(self->a.values)->cells,
                       {"packed", self->packed}, blocks, pressure));
    return kwm_amg_factor(self->amg);
}

static kw_status apply(kw_preconditioner *base, kw_field *r, kw_field *z)
{
    const cpr *self = (cpr *)base;
    KWI_TRY(KWM_LAUNCH(self->reduce_vector, self->a.rows, {"reduced", self->p},
                       {"weights", self->weights}, {"r", r}));
    KWI_TRY(kwm_amg_apply(self->amg, self->p, self->p));
    KWI_TRY(kwm_halo_fill(self->halo, self->p));
    KWI_TRY(KWM_LAUNCH(self->subtract, self->a.rows, {"z", z}, {"r", r}, {"p", self->p},
                       {"starts", self->a.starts}, {"columns", self->a.columns},
                       {"packed", self->packed}));
    KWI_TRY(kwm_ilu_apply(base, z, z));
    return KWM_LAUNCH(self->add, self->a.rows, {"z", z}, {"p", self->p},
                      {"pressure", .number = base->params.pressure_index});
}

const kwm_family kwm_cpr_family = {sizeof(cpr), set_up, factor, apply};
