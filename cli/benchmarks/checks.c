/* What it costs to check an index as the kernel runs, beside the same work with no check. */
#include <stdlib.h>

#include "base/list.h"
#include "bench/bench.h"

extern const kw_source cli_benchmarks_checks;

enum { GATHER, STENCIL };

static float value_at(int64_t n)
{
    return (float)(n % 1021 + 1);
}

/* The cells of each run of 64 are shuffled, so a gather still streams through memory. */
static int32_t source_of(int64_t n)
{
    return (int32_t)(n ^ 21);
}

static float answer_at(int variant, int64_t side, int64_t n)
{
    const int64_t row = n - n % side, cells = side * side;
    return variant == GATHER
               ? value_at(source_of(n))
               : value_at(row + (n + 1) % side) + value_at(row + (n + side - 1) % side) +
                     value_at((n + side) % cells) + value_at((n + cells - side) % cells);
}

static kw_status launch(void *kernel)
{
    return kw_kernel_run(kernel);
}

static kw_status time_kernel(bench_trial *trial, const char *name, int64_t side, double *seconds)
{
    kw_context *context = trial->context;
    const int64_t cells = side * side;
    KWI_FREED float *values = malloc((size_t)cells * sizeof *values);
    KWI_FREED int32_t *sources = malloc((size_t)cells * sizeof *sources);
    if (!values || !sources)
        return kwi_out_of_memory();
    for (int64_t n = 0; n < cells; n++) {
        values[n] = value_at(n);
        sources[n] = source_of(n);
    }
    kw_grid *grid = NULL;
    kw_field *u = NULL, *v = NULL, *from = NULL;
    kw_kernel *kernel = NULL;
    KWI_TRY(kw_grid_create(
        context, &(kw_grid_params){.size = {side, side}, .ghost = 1, .edge = KW_EDGE_PERIODIC},
        &grid));
    KWI_TRY(kw_kernel_create(context, &cli_benchmarks_checks, name, &kernel));
    KWI_TRY(kw_field_create(grid, &(kw_field_params){KW_F32}, &v));
    if (trial->variant == GATHER) {
        KWI_TRY(kw_array_create(context, &(kw_array_params){KW_F32, cells}, &u));
        KWI_TRY(kw_field_create(grid, &(kw_field_params){KW_I32}, &from));
        KWI_TRY(kw_field_write(from, sources));
        KWI_TRY(kw_kernel_bind(kernel, "from", from));
    } else {
        KWI_TRY(kw_field_create(grid, &(kw_field_params){KW_F32}, &u));
        KWI_TRY(kw_kernel_set(kernel, "distance", 1));
    }
    KWI_TRY(kw_field_write(u, values));
    KWI_TRY(kw_kernel_bind(kernel, "u", u));
    KWI_TRY(kw_kernel_bind(kernel, "v", v));
    KWI_TRY(bench_time(context, launch, kernel, seconds));
    KWI_TRY(kw_field_read(v, values));
    for (int64_t n = 0; n < cells; n++)
        if (values[n] != answer_at(trial->variant, side, n))
            return kwi_fail(KW_ERROR_CHECK, "the answer of '%s' is wrong", name);
    return KW_OK;
}

static kw_status run(bench_trial *trial)
{
    static const char *const names[][2] = {[GATHER] = {"gather_checked", "gather_free"},
                                           [STENCIL] = {"stencil_checked", "stencil_free"}};
    const int64_t side = trial->size ? (trial->size + 7) / 8 * 8 : trial->is_cpu ? 4096 : 8192;
    if (side > 32768)
        return kwi_fail(KW_ERROR_INPUT, "this benchmark takes a --size of at most 32768");
    double unchecked = 0;
    KWI_TRY(time_kernel(trial, names[trial->variant][0], side, &trial->seconds));
    KWI_TRY(time_kernel(trial, names[trial->variant][1], side, &unchecked));
    trial->items = (double)(side * side);
    trial->bytes = trial->items * (trial->variant == GATHER ? 12 : 8);
    bench_note(trial, "time_over_unchecked", trial->seconds / unchecked);
    return KW_OK;
}

const bench_row bench_checks[] = {
    {"checked-gather", "a gather through an index array, beside one with KW_TRUSTED", run, GATHER},
    {"checked-stencil", "4 points at a distance that is not known, beside proven ones", run,
     STENCIL},
    {NULL},
};
