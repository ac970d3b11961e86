/* Running incomplete factors: making them, applying them, and reading them back. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "sparse/ilu.h"
#include "sparse/kernels/codes.h"

enum {
    SWEEPS_A_LOOK = 4, /* even, so that further sweeps start from the first set of factors */
    ISAI_SWEEPS = 3,
};

static kw_status run_stage(kw_native *native, kwm_stage stage)
{
    KWI_TRY(kw_native_set_integer(native, "first", stage.first));
    KWI_TRY(kw_native_set_integer(native, "count", stage.count));
    KWI_TRY(kw_native_set_size(native, stage.places, 1, 1));
    return kw_native_run(native);
}

static kw_status run_schedule(const kwm_ilu *self, kw_native *native, bool is_backward)
{
    if (self->base.info.schedule == KW_SCHEDULE_WAITS)
        return kw_native_run(native);
    for (int32_t i = 0; i < self->stage_count; i++)
        KWI_TRY(run_stage(native, self->stages[is_backward ? self->stage_count - 1 - i : i]));
    return KW_OK;
}

/* Sweeps alternate between the two sets of factors, so that the last one writes the first set. */
static kw_status sweep(const kwm_ilu *self, int count, bool guesses)
{
    for (int left = guesses ? count : count - 1; left >= 0; left--) {
        const int pass = left == count ? PASS_GUESS : left ? PASS_MIDDLE : PASS_LAST;
        KWI_TRY(kw_native_set_integer(self->factor, "pass", pass));
        KWI_TRY(kw_native_set_integer(self->factor, "target", left % 2 * self->factor_length));
        KWI_TRY(kw_native_set_integer(self->factor, "source", !(left % 2) * self->factor_length));
        KWI_TRY(run_stage(self->factor, self->all_rows));
    }
    return KW_OK;
}

static kw_status eliminate(kwm_ilu *self)
{
    if (self->base.params.kind == KW_CHOW_PATEL) {
        const bool guesses = !self->base.info.sweeps;
        const int count = self->base.params.sweeps ? self->base.params.sweeps : SWEEPS_A_LOOK;
        self->base.info.sweeps += count;
        return sweep(self, count, guesses);
    }
    /* Each factoring stamps every row, so two stamps are enough. */
    if (self->base.info.schedule == KW_SCHEDULE_WAITS)
        KWI_TRY(kw_native_set_integer(self->factor, "stamp", 1 + (self->stamp == 1)));
    else
        KWI_TRY(kw_native_set_integer(self->factor, "pass", PASS_LAST));
    KWI_TRY(run_schedule(self, self->factor, false));
    self->stamp = 1 + (self->stamp == 1);
    return KW_OK;
}

static kw_status report_failure(kwm_ilu *self, int kind, int32_t place)
{
    int32_t row = 0;
    KWI_TRY(kw_field_read_box(kwm_resources_find(&self->base.resources, "rows"), 0,
                              &(kw_box){{place}, {1, 1, 1}}, &row));
    self->base.info.failed_row = row += kwm_first_row(self->base.matrix);
    const int block = self->base.matrix->block;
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
                    kw_last_error(),
                    self->base.params.kind == KW_JACOBI ? "" : " in the ILU0 factors");
}

/* Each sweep makes at least one more level exact, so as many as there are levels always do. */
static bool needs_more_sweeps(const kw_preconditioner *base, const int32_t *places)
{
    return base->params.kind == KW_CHOW_PATEL && !base->params.sweeps &&
           base->info.sweeps < base->info.levels && places[FAILURE_NOT_FINITE] == INT32_MAX &&
           places[FAILURE_UNSETTLED] != INT32_MAX;
}

kw_status kwm_ilu_factor(kw_preconditioner *base)
{
    kwm_ilu *self = (kwm_ilu *)base;
    kw_field *failures = kwm_resources_find(&base->resources, "failures");
    int32_t places[FAILURE_KINDS];
    base->info.sweeps = 0;
    do {
        KWI_TRY(kw_field_write(failures, (int32_t[]){INT32_MAX, INT32_MAX, INT32_MAX}));
        KWI_TRY(eliminate(self));
        KWI_TRY(kw_field_read(failures, places));
    } while (needs_more_sweeps(base, places));
    for (int kind = 0; kind < FAILURE_UNSETTLED; kind++)
        if (places[kind] != INT32_MAX)
            return report_failure(self, kind, places[kind]);
    return self->invert ? kwm_launch(self->invert, self->places, &(kwm_argument){NULL}) : KW_OK;
}

static kw_status run_phase(const kwm_ilu *self, int phase)
{
    KWI_TRY(kw_native_set_integer(self->substitute, "phase", phase));
    return run_schedule(self, self->substitute, phase == PHASE_UPPER);
}

/* x = M b, and then x += M (b - T x). M alone leaves out all chains of two steps or more, and on a
 * reservoir with strongly coupled layers the solver then never converges. */
static kw_status solve_by_inverse(const kwm_ilu *self, bool is_upper, kw_field *b, kw_field *x)
{
    const kw_preconditioner_params *params = &self->base.params;
    const int count = params->sweeps ? params->sweeps : ISAI_SWEEPS;
    kw_field *defect = kwm_resources_find(&self->base.resources, "defect");
    KWI_TRY(kw_native_set_integer(self->substitute, "is_upper", is_upper));
    for (int done = 0; done < count; done++) {
        const double scale = is_upper && done == count - 1 ? params->relaxation : 1;
        if (done)
            KWI_TRY(KWM_LAUNCH(self->substitute, self->places, {"output", defect},
                               {"kept", .number = 1}, {"addend", b}, {"factor", .number = -1},
                               {"is_inverse", .number = 0}, {"input", x}));
        KWI_TRY(KWM_LAUNCH(self->substitute, self->places, {"output", x},
                           {"kept", .number = done ? scale : 0}, {"addend", done ? x : b},
                           {"factor", .number = scale}, {"is_inverse", .number = 1},
                           {"input", done ? defect : b}));
    }
    return KW_OK;
}

kw_status kwm_ilu_apply(kw_preconditioner *base, kw_field *r, kw_field *z)
{
    const kwm_ilu *self = (kwm_ilu *)base;
    if (base->params.kind == KW_ISAI) {
        kw_field *work = kwm_resources_find(&base->resources, "work");
        KWI_TRY(solve_by_inverse(self, false, r, work));
        return solve_by_inverse(self, true, work, z);
    }
    KWI_TRY(kw_native_bind(self->substitute, "input", r));
    KWI_TRY(kw_native_bind(self->substitute, "output", z));
    if (base->params.kind == KW_JACOBI)
        return run_phase(self, PHASE_DIAGONAL);
    KWI_TRY(run_phase(self, PHASE_LOWER));
    return run_phase(self, PHASE_UPPER);
}

kw_status kwm_ilu_read(kw_preconditioner *base, void *values)
{
    const int64_t length = ((kwm_ilu *)base)->factor_length;
    const kwm_resources *resources = &base->resources;
    const kw_matrix *matrix = base->matrix;
    const size_t size = kw_type_size(resources->type), slice = (size_t)matrix->slice,
                 area = (size_t)matrix->block * (size_t)matrix->block,
                 blocks = (size_t)length / area;
    KWI_FREED int32_t *origins = calloc(blocks, sizeof *origins);
    KWI_FREED char *factors = calloc(blocks * area, size);
    if (!origins || !factors)
        return kwi_out_of_memory();
    KWI_TRY(kw_field_read(kwm_resources_find(resources, "origins"), origins));
    KWI_TRY(kw_field_read_box(kwm_resources_find(resources, "factors"), 0,
                              &(kw_box){.count = {length, 1, 1}}, factors));
    memset(values, 0, (size_t)kw_field_describe(matrix->given)->cells * size);
    for (size_t at = 0; at < blocks; at++)
        for (size_t e = 0; e < area && origins[at] >= 0; e++)
            memcpy((char *)values + ((size_t)origins[at] * area + e) * size,
                   factors + ((at / slice * area + e) * slice + at % slice) * size, size);
    return KW_OK;
}
