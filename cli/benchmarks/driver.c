/* The benchmarks whose yardstick is a bare call of the driver: launches and transfers. */
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "bench/bench.h"
#include "tools/tools.h"

extern const kw_source cli_benchmarks_stencils;

static kw_status launch_ours(void *kernel)
{
    return kw_kernel_run(kernel);
}

static kw_status launch_bare(void *kernel)
{
    return kwi_bare_launch(kernel);
}

static kw_status bench_launch(bench_trial *trial)
{
    kw_grid *grid = NULL;
    kw_field *field = NULL;
    kw_kernel *kernel = NULL;
    double bare = 0;
    KWI_TRY(kw_grid_create(trial->context, &(kw_grid_params){.size = {1}}, &grid));
    KWI_TRY(kw_field_create(grid, NULL, &field));
    KWI_TRY(kw_kernel_create(trial->context, &cli_benchmarks_stencils, "nothing", &kernel));
    kw_kernel_set_tuning(kernel, false);
    KWI_TRY(kw_kernel_bind(kernel, "u", field));
    KWI_TRY(bench_time(trial->context, launch_ours, kernel, &trial->seconds));
    KWI_TRY(bench_time(trial->context, launch_bare, kernel, &bare));
    trial->items = 1;
    bench_note(trial, "bare_seconds", bare);
    bench_note(trial, "times_bare", trial->seconds / bare);
    return KW_OK;
}

typedef struct traffic {
    kw_field *field;
    size_t bytes; /* of each bare copy */
    int copies;   /* in each direction */
    kwi_bare_copier *copier;
} traffic;

/* A host write makes the device fetch the field, and a device write makes the host. */
static kw_status move_whole(void *user)
{
    kw_field *field = ((traffic *)user)->field;
    KWI_TRY(kw_field_access_level(field, 0, KW_READ_WRITE, NULL));
    return kwi_bare_fetch(field);
}

static kw_status move_slabs(void *user)
{
    kw_field *field = ((traffic *)user)->field;
    KWI_TRY(kw_field_exchange_begin(field, 0, 1 << KW_Z_LOW | 1 << KW_Z_HIGH, NULL));
    return kw_field_exchange_end(field, 0);
}

static kw_status move_bare(void *user)
{
    const traffic *state = user;
    for (int i = 0; i < 2 * state->copies; i++)
        KWI_TRY(kwi_bare_copy(state->copier, i >= state->copies));
    return KW_OK;
}

/* Notes our rate, and on a GPU its share of plain copies of the same size from pinned memory. */
static kw_status time_moves(bench_trial *trial, const char *name, bench_body body, traffic *state,
                            double *seconds)
{
    char key[64];
    double bare = 0;
    KWI_TRY(bench_time(trial->context, body, state, seconds));
    kwi_format(key, sizeof key, "%s_bytes_per_second", name);
    bench_note(trial, key, 2.0 * state->copies * (double)state->bytes / *seconds);
    if (trial->is_cpu)
        return KW_OK;
    KWI_TRY(kwi_bare_copier_create(state->field, state->bytes, &state->copier));
    const kw_status status = bench_time(trial->context, move_bare, state, &bare);
    kwi_bare_copier_destroy(state->copier);
    kwi_format(key, sizeof key, "%s_share_of_pinned", name);
    bench_note(trial, key, bare / *seconds);
    return status;
}

static kw_status time_traffic(bench_trial *trial, kw_field *field, const float *array, size_t count,
                              size_t slab)
{
    double slab_seconds = 0;
    KWI_TRY(time_moves(trial, "whole", move_whole, &(traffic){field, count * sizeof *array, 1},
                       &trial->seconds));
    KWI_TRY(time_moves(trial, "slab", move_slabs, &(traffic){field, slab * sizeof *array, 2},
                       &slab_seconds));
    trial->items = 2 * (double)count;
    KWI_TRY(kw_field_access_level(field, 0, KW_READ, NULL));
    for (size_t i = 0; i < count; i++)
        if (array[i] != (float)(i % 1021))
            return kwi_fail(KW_ERROR_CHECK, "value %zu did not survive its transfers", i);
    return KW_OK;
}

static kw_status bench_transfer(bench_trial *trial)
{
    const int ghost = 4;
    const int64_t side = KWI_MIN(trial->size     ? trial->size
                                 : trial->is_cpu ? 128
                                                 : 512,
                                 4096),
                  pitch = side + 2 * (int64_t)ghost;
    const size_t count = (size_t)(pitch * pitch * pitch);
    kw_grid *grid = NULL;
    kw_field *field = NULL;
    KWI_TRY(kw_grid_create(
        trial->context,
        &(kw_grid_params){.size = {side, side, side}, .ghost = ghost, .pitch = {pitch}}, &grid));
    if (count * sizeof(float) > kw_context_free_memory(trial->context))
        return kwi_fail(
            KW_ERROR_MEMORY,
            "the field needs more memory than the device has free: give a smaller --size");
    KWI_FREED float *array = malloc(count * sizeof *array);
    if (!array)
        return kwi_out_of_memory();
    for (size_t i = 0; i < count; i++)
        array[i] = (float)(i % 1021);
    KWI_TRY(kw_field_create(grid, &(kw_field_params){.host_arrays = (void *[]){array}}, &field));
    const kw_status status =
        time_traffic(trial, field, array, count, (size_t)(ghost * pitch * pitch));
    kw_field_destroy(field);
    return status;
}

const bench_row bench_driver[] = {
    {"launch", "an empty kernel, enqueued, beside the bare driver call", bench_launch},
    {"transfer", "the caller's arrays to the device and back, whole and as z slabs",
     bench_transfer},
    {NULL},
};
