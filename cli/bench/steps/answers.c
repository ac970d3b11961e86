/* Checks a recorded step against the plain loop on the device, and against plain C on the host. */
#include "bench/steps/answers.h"

#include <math.h>
#include <stdlib.h>

#include "base/list.h"

extern const kw_source cli_bench_steps_kernels;

/* A prime, so that no number of steps in a pass divides it. */
enum { SMALL_STEPS = 29 };

/* Rounding differs where the compiler fuses other products, and it adds up over the steps. */
static kw_status judge(kw_field *field, const char *yardstick, double furthest, double largest)
{
    const kw_field_info *info = kw_field_describe(field);
    if (largest > 0 && furthest <= (info->type == KW_F32 ? 5e-4 : 1e-11) * largest)
        return KW_OK;
    return kwi_fail(KW_ERROR_CHECK,
                    "the benchmark's answer is wrong: '%s' lies %.3g from that of %s, "
                    "whose largest value is %.3g",
                    info->name, furthest, yardstick, largest);
}

/* The caller frees *values. */
static kw_status read_doubles(kw_field *field, double **values)
{
    const kw_field_info *info = kw_field_describe(field);
    KWI_FREED void *stored = malloc((size_t)info->cells * kw_type_size(info->type));
    if (!stored || !(*values = malloc((size_t)info->cells * sizeof **values)))
        return kwi_out_of_memory();
    KWI_TRY(kw_field_read(field, stored));
    return kw_type_convert(info->type, stored, KW_F64, *values, (size_t)info->cells);
}

static kw_status compare_on_host(kw_field *field, const char *yardstick, const double *expected)
{
    KWI_FREED double *found = NULL;
    double furthest = 0, largest = 0;
    KWI_TRY(read_doubles(field, &found));
    for (int64_t n = 0; n < kw_field_describe(field)->cells; n++) {
        furthest = isfinite(found[n] - expected[n]) ? fmax(furthest, fabs(found[n] - expected[n]))
                                                    : INFINITY;
        largest = fmax(largest, fabs(expected[n]));
    }
    return judge(field, yardstick, furthest, largest);
}

kw_status answers_compare(const simulation *found, const simulation *expected, double *variance)
{
    kw_kernel *compare = NULL;
    KWI_TRY(kw_kernel_create(found->context, &cli_bench_steps_kernels, "compare", &compare));
    kw_kernel_set_tuning(compare, false);
    KWI_TRY(kw_kernel_set(compare, "mean", found->work->fields[0].mean));
    for (size_t i = 0; found->work->fields[i].name; i++) {
        double furthest = 0, largest = 0;
        KWI_TRY(kw_kernel_bind(compare, "a", found->fields[i]));
        KWI_TRY(kw_kernel_bind(compare, "b", expected->fields[i]));
        KWI_TRY(kw_kernel_run(compare));
        KWI_TRY(kw_kernel_get(compare, "furthest", &furthest));
        KWI_TRY(kw_kernel_get(compare, "largest", &largest));
        KWI_TRY(judge(found->fields[i], "the plain loop", furthest, largest));
        KWI_TRY(i ? KW_OK : kw_kernel_get(compare, "squares", variance));
    }
    *variance /= (double)kw_field_describe(found->fields[0])->cells;
    if (!found->array)
        return KW_OK;
    KWI_FREED double *values = NULL;
    KWI_TRY(read_doubles(expected->array, &values));
    return compare_on_host(found->array, "the plain loop", values);
}

static void free_state(plain_state *state)
{
    for (size_t i = 0; i < MOST_FIELDS; i++)
        for (size_t level = 0; level < KWI_COUNT(state->levels[i]); level++)
            free(state->levels[i][level]);
    free(state->array);
}

kw_status answers_check_small(kw_context *context, workload_kind kind, kw_type type)
{
    const workload *work = &bench_workloads[kind];
    const bool is_flat = !work->size[2];
    const kw_grid_params params = {
        {is_flat ? 70 : 37, is_flat ? 45 : 14, is_flat ? 0 : 13}, work->ghost, .edge = work->edge};
    kw_grid *grid = NULL;
    simulation run;
    KWI_TRY(kw_grid_create(context, &params, &grid));
    KWI_TRY(simulation_make(&run, work, AS_STEP, context, grid, type, SMALL_STEPS));

    /* All levels of a field start alike. */
    const int64_t *size = kw_grid_layout(grid)->size;
    KWI_SCOPED(free_state) plain_state state = {work, {size[0], size[1], size[2]}};
    for (size_t i = 0; work->fields[i].name; i++)
        for (int level = 0; level < work->fields[i].levels; level++)
            KWI_TRY(read_doubles(run.fields[i], &state.levels[i][level]));
    KWI_TRY(run.array ? read_doubles(run.array, &state.array) : KW_OK);

    KWI_TRY(simulation_run(&run, SMALL_STEPS));
    for (int step = 0; step < SMALL_STEPS; step++)
        plain_step(kind, &state, step);
    for (size_t i = 0; work->fields[i].name; i++)
        KWI_TRY(compare_on_host(run.fields[i], "plain C", state.levels[i][0]));
    return run.array ? compare_on_host(run.array, "plain C", state.array) : KW_OK;
}
