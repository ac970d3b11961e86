/* The public calls of a preconditioner: they check their arguments, convert to and from f32 if that
 * was asked for, and hand the work to the kind's family. */
#include "sparse/preconditioner.h"

#include <math.h>
#include <stdlib.h>

#include "sparse/ilu.h"

extern const kw_source kwm_sparse_kernels_convert;

enum { MOST_SWEEPS = 10000 };

static kw_status check_params(const kw_matrix *matrix, const kw_preconditioner_params *given)
{
    KWI_CHECK_RESERVED(given, "kw_preconditioner_params");
    if ((unsigned)given->kind > KW_CPR || (unsigned)given->schedule > KW_SCHEDULE_SERIAL)
        return kwi_fail(KW_ERROR_INPUT, "there is no preconditioner of kind %d and schedule %d",
                        (int)given->kind, (int)given->schedule);
    if (!isfinite(given->relaxation) || given->relaxation < 0)
        return kwi_fail(KW_ERROR_INPUT, "the relaxation must be a positive number");
    if (given->sweeps < 0 || given->sweeps > MOST_SWEEPS)
        return kwi_fail(KW_ERROR_INPUT, "the sweeps are from 1 to %d, not %d", MOST_SWEEPS,
                        given->sweeps);
    if (given->pressure_index < 0 || given->pressure_index >= matrix->block)
        return kwi_fail(KW_ERROR_INPUT,
                        "in blocks of %d, the pressure's index is from 0 to %d, not %d",
                        matrix->block, matrix->block - 1, given->pressure_index);
    if (given->kind == KW_AMG && matrix->block > 1)
        return kwi_fail(KW_ERROR_INPUT,
                        "AMG takes blocks of 1, not %d: use CPR for a reservoir, or else a block "
                        "size of 1",
                        matrix->block);
    return given->weights ? kwm_check_vector(matrix, given->weights, "weights") : KW_OK;
}

static kw_status make_f32_copy(kw_preconditioner *made)
{
    kwm_resources *resources = &made->resources;
    const kw_matrix *callers = made->callers;
    KWI_TRY(kwm_matrix_narrow(resources, callers, &made->matrix));
    KWI_TRY(kwm_row_kernel(resources, &kwm_sparse_kernels_convert, "narrow", &made->narrow));
    KWI_TRY(kwm_row_kernel(resources, &kwm_sparse_kernels_convert, "widen", &made->widen));
    return kwm_resources_array(resources, "single", KW_F32, kwm_unknowns(callers), NULL,
                               &made->single);
}

static kw_status set_up(kw_preconditioner *made, kw_matrix *matrix)
{
    const kw_preconditioner_kind kind = made->params.kind;
    if (made->params.relaxation == 0)
        made->params.relaxation = kind == KW_JACOBI || kind == KW_CPR ? 1 : 0.9;
    made->info.failed_row = -1;
    kwm_resources_hold(&made->resources, made->matrix = made->callers = matrix);
    KWI_TRY(made->resources.type != matrix->resources.type ? make_f32_copy(made) : KW_OK);
    return made->family->set_up(made);
}

kw_status kw_preconditioner_create(kw_matrix *matrix, const kw_preconditioner_params *params,
                                   kw_preconditioner **preconditioner)
{
    KWI_REQUIRE(preconditioner);
    *preconditioner = NULL;
    KWI_REQUIRE(matrix);
    KWI_TRY(kw_context_refuse_recording(matrix->resources.context, __func__));
    const kw_preconditioner_params given = params ? *params : (kw_preconditioner_params){0};
    KWI_TRY(kwm_agree(matrix, check_params(matrix, &given)));
    const kwm_family *family = given.kind == KW_AMG   ? &kwm_amg_family
                               : given.kind == KW_CPR ? &kwm_cpr_family
                                                      : &kwm_ilu_family;
    kw_preconditioner *made = kwm_resources_create(
        matrix->resources.context, given.is_f32 ? KW_F32 : matrix->resources.type, family->size);
    if (!made)
        return kwm_agree(matrix, kwi_out_of_memory());
    made->family = family;
    made->params = given;
    const kw_status status = kwm_agree(matrix, set_up(made, matrix));
    if (status)
        kw_preconditioner_destroy(made);
    else
        *preconditioner = made;
    return status;
}

void kw_preconditioner_destroy(kw_preconditioner *preconditioner)
{
    kwm_resources_destroy(preconditioner);
}

const kw_preconditioner_info *kw_preconditioner_describe(const kw_preconditioner *preconditioner)
{
    return preconditioner ? &preconditioner->info : NULL;
}

static kw_status factor(kw_preconditioner *self)
{
    KWI_TRY(self->narrow ? kwm_convert(self->narrow, self->callers->given, self->matrix->given)
                         : KW_OK);
    return self->family->factor(self);
}

/* The message is that of the first rank that failed, and so must the row be. */
static kw_status share_failed_row(kw_preconditioner *self)
{
    kw_context *team = self->matrix->halo->team;
    const int ranks = kw_context_rank_count(team);
    KWI_FREED int64_t *rows = calloc((size_t)ranks, sizeof *rows);
    KWI_TRY(rows ? kw_context_gather(team, &self->info.failed_row, sizeof *rows, rows)
                 : kw_context_agree(team, kwi_out_of_memory()));
    for (int rank = ranks - 1; rank >= 0; rank--)
        self->info.failed_row = rows[rank] < 0 ? self->info.failed_row : rows[rank];
    return KW_OK;
}

kw_status kw_preconditioner_factor(kw_preconditioner *preconditioner)
{
    KWI_REQUIRE(preconditioner);
    KWI_TRY(kw_context_refuse_recording(preconditioner->resources.context, __func__));
    preconditioner->is_factored = false;
    preconditioner->info.failed_row = -1;
    const kw_status status = kwm_agree(preconditioner->matrix, factor(preconditioner));
    if (status == KW_ERROR_CHECK && preconditioner->matrix->halo)
        KWI_TRY(share_failed_row(preconditioner));
    if (status == KW_ERROR_CHECK && preconditioner->narrow)
        return kwi_fail(status, "%s. That is in f32, and f64 may do", kw_last_error());
    preconditioner->is_factored = !status;
    return status;
}

kw_status kw_preconditioner_apply(kw_preconditioner *preconditioner, kw_field *r, kw_field *z)
{
    KWI_REQUIRE(preconditioner);
    KWI_TRY(kwm_check_factored(preconditioner));
    KWI_TRY(kwm_check_vector(preconditioner->callers, r, "r"));
    KWI_TRY(kwm_check_vector(preconditioner->callers, z, "z"));
    kw_field *single = preconditioner->single;
    if (!single)
        return preconditioner->family->apply(preconditioner, r, z);
    KWI_TRY(kwm_convert(preconditioner->narrow, r, single));
    KWI_TRY(preconditioner->family->apply(preconditioner, single, single));
    return kwm_convert(preconditioner->widen, single, z);
}

kw_status kw_preconditioner_read(kw_preconditioner *preconditioner, void *values)
{
    KWI_REQUIRE(preconditioner);
    KWI_REQUIRE(values);
    KWI_TRY(kw_context_refuse_recording(preconditioner->resources.context, __func__));
    KWI_TRY(kwm_check_factored(preconditioner));
    if (preconditioner->params.kind == KW_AMG)
        return kwi_fail(KW_ERROR_INPUT, "KW_AMG has no factors to read");
    return kwm_ilu_read(preconditioner, values);
}

kw_status kwm_check_factored(const kw_preconditioner *preconditioner)
{
    if (preconditioner->is_factored)
        return KW_OK;
    return kwi_fail(
        KW_ERROR_INPUT,
        "the preconditioner has no factors: kw_preconditioner_factor must succeed first");
}
