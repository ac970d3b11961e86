/* Running a preconditioner: factoring, applying, and reading the factors back. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "sparse/kernels/codes.h"
#include "sparse/preconditioner.h"

static kw_status run_stage(kw_native *native, kwm_stage stage)
{
    KWI_TRY(kw_native_set_integer(native, "first", stage.first));
    KWI_TRY(kw_native_set_integer(native, "count", stage.count));
    KWI_TRY(kw_native_set_size(native, stage.places, 1, 1));
    return kw_native_run(native);
}

static kw_status run_schedule(const kw_preconditioner *self, kw_native *native, bool is_backward)
{
    if (self->info.schedule == KW_SCHEDULE_WAITS)
        return kw_native_run(native);
    for (int32_t i = 0; i < self->stage_count; i++)
        KWI_TRY(run_stage(native, self->stages[is_backward ? self->stage_count - 1 - i : i]));
    return KW_OK;
}

/* Sweeps alternate between the two sets of factors, so that the last one writes the first set. */
static kw_status sweep_chow_patel(const kw_preconditioner *self)
{
    for (int left = self->params.sweeps; left >= 0; left--) {
        const int pass = left == self->params.sweeps ? PASS_GUESS : left ? PASS_MIDDLE : PASS_LAST;
        KWI_TRY(kw_native_set_integer(self->factor, "pass", pass));
        KWI_TRY(kw_native_set_integer(self->factor, "target", left % 2 * self->factor_length));
        KWI_TRY(kw_native_set_integer(self->factor, "source", !(left % 2) * self->factor_length));
        KWI_TRY(run_stage(self->factor, self->all_rows));
    }
    return KW_OK;
}

static kw_status eliminate(kw_preconditioner *self)
{
    if (self->params.kind == KW_CHOW_PATEL)
        return sweep_chow_patel(self);
    /* Each factoring stamps every row, so two stamps are enough. */
    if (self->info.schedule == KW_SCHEDULE_WAITS)
        KWI_TRY(kw_native_set_integer(self->factor, "stamp", 1 + (self->stamp == 1)));
    else
        KWI_TRY(kw_native_set_integer(self->factor, "pass", PASS_LAST));
    KWI_TRY(run_schedule(self, self->factor, false));
    self->stamp = 1 + (self->stamp == 1);
    return KW_OK;
}

static kw_status report_failure(kw_preconditioner *self, int kind, int32_t place)
{
    int32_t row = 0;
    KWI_TRY(kw_field_read_box(kwm_resources_find(&self->resources, "rows"), 0,
                              &(kw_box){{place}, {1, 1, 1}}, &row));
    self->info.failed_row = row;
    const int block = self->matrix->block;
    if (block == 1)
        kwi_error_format("row %d, counted from 1,", row + 1);
    else
        kwi_error_format("block row %d (rows %d to %d), counted from 1,", row + 1, row * block + 1,
                         (row + 1) * block);
    if (kind == FAILURE_NOT_FINITE)
        return kwi_fail(KW_ERROR_CHECK, "%s holds NaN or infinity", kw_last_error());
    return kwi_fail(KW_ERROR_CHECK,
                    "%s has a singular diagonal block%s: check that row, or try another block size "
                    "or preconditioner",
                    kw_last_error(), self->params.kind == KW_JACOBI ? "" : " in the ILU0 factors");
}

kw_status kw_preconditioner_factor(kw_preconditioner *preconditioner)
{
    KWI_REQUIRE(preconditioner);
    KWI_TRY(kw_context_refuse_recording(preconditioner->resources.context, __func__));
    kw_field *failures = kwm_resources_find(&preconditioner->resources, "failures");
    int32_t places[FAILURE_KINDS] = {INT32_MAX, INT32_MAX};
    preconditioner->is_factored = false;
    preconditioner->info.failed_row = -1;
    KWI_TRY(kw_field_write(failures, places));
    KWI_TRY(eliminate(preconditioner));
    KWI_TRY(kw_field_read(failures, places));
    for (int kind = 0; kind < FAILURE_KINDS; kind++)
        if (places[kind] != INT32_MAX)
            return report_failure(preconditioner, kind, places[kind]);
    preconditioner->is_factored = true;
    return KW_OK;
}

kw_status kwm_check_factored(const kw_preconditioner *preconditioner)
{
    if (preconditioner->is_factored)
        return KW_OK;
    return kwi_fail(
        KW_ERROR_INPUT,
        "the preconditioner has no factors: kw_preconditioner_factor must succeed first");
}

static kw_status run_phase(const kw_preconditioner *self, int phase)
{
    KWI_TRY(kw_native_set_integer(self->substitute, "phase", phase));
    return run_schedule(self, self->substitute, phase == PHASE_UPPER);
}

kw_status kw_preconditioner_apply(kw_preconditioner *preconditioner, kw_field *r, kw_field *z)
{
    KWI_REQUIRE(preconditioner);
    KWI_TRY(kwm_check_factored(preconditioner));
    KWI_TRY(kwm_check_vector(preconditioner->matrix, r, "r"));
    KWI_TRY(kwm_check_vector(preconditioner->matrix, z, "z"));
    KWI_TRY(kw_native_bind(preconditioner->substitute, "input", r));
    KWI_TRY(kw_native_bind(preconditioner->substitute, "output", z));
    if (preconditioner->params.kind == KW_JACOBI)
        return run_phase(preconditioner, PHASE_DIAGONAL);
    KWI_TRY(run_phase(preconditioner, PHASE_LOWER));
    return run_phase(preconditioner, PHASE_UPPER);
}

kw_status kw_preconditioner_read(kw_preconditioner *preconditioner, void *values)
{
    KWI_REQUIRE(preconditioner);
    KWI_REQUIRE(values);
    KWI_TRY(kw_context_refuse_recording(preconditioner->resources.context, __func__));
    KWI_TRY(kwm_check_factored(preconditioner));
    const kwm_resources *resources = &preconditioner->resources;
    const kw_matrix *matrix = preconditioner->matrix;
    const size_t size = kw_type_size(resources->type), slice = (size_t)matrix->slice,
                 area = (size_t)matrix->block * (size_t)matrix->block,
                 blocks = (size_t)preconditioner->factor_length / area;
    KWI_FREED int32_t *origins = calloc(blocks, sizeof *origins);
    KWI_FREED char *factors = calloc(blocks * area, size);
    if (!origins || !factors)
        return kwi_out_of_memory();
    KWI_TRY(kw_field_read(kwm_resources_find(resources, "origins"), origins));
    KWI_TRY(kw_field_read_box(kwm_resources_find(resources, "factors"), 0,
                              &(kw_box){.count = {preconditioner->factor_length, 1, 1}}, factors));
    memset(values, 0, (size_t)kw_field_describe(matrix->given)->cells * size);
    for (size_t at = 0; at < blocks; at++)
        for (size_t e = 0; e < area && origins[at] >= 0; e++)
            memcpy((char *)values + ((size_t)origins[at] * area + e) * size,
                   factors + ((at / slice * area + e) * slice + at % slice) * size, size);
    return KW_OK;
}
