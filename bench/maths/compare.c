/* A kernel full of pow, exp and log on `host`, beside gfortran -O3 -march=native -ffast-math on the
 * same threads. The two take turns, and their answers are compared. */
#include <kernwise.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/list.h"
#include "base/random.h"
#include "base/statistics.h"
#include "base/system.h"
#include "base/type.h"

void rain_f32(int n, void *rate, const void *heat, const void *water);
void rain_f64(int n, void *rate, const void *heat, const void *water);

enum { CELLS = 1 << 22, TURNS = 15 };

/* Values from 0.01 to 1, in the field and in `values`. */
static kw_status fill(kw_field *field, kw_type type, void *values, kwi_random *random)
{
    for (size_t i = 0; i < CELLS; i++) {
        /* The temperature keeps clear of freezing, where the rate jumps. */
        const double value = (double)(1 + kwi_random_below(random, 100)) / 100;
        KWI_TRY(kw_type_convert(KW_F64, &value, type, (char *)values + i * kw_type_size(type), 1));
    }
    return kw_field_write(field, values);
}

static kw_status compare(kw_context *context, kw_type type)
{
    static const char *const names[] = {"rate", "heat", "water"};
    const size_t bytes = CELLS * kw_type_size(type);
    KWI_FREED char *arrays = malloc(3 * bytes);
    kw_grid *grid = NULL;
    kw_kernel *kernel = NULL;
    kw_field *fields[3];
    kwi_random random = {1};
    KWI_TRY(arrays ? kw_grid_create(context, &(kw_grid_params){.size = {CELLS}}, &grid)
                   : kwi_out_of_memory());
    KWI_TRY(kw_kernel_create(context, &(kw_source){.path = KERNEL_FILE}, "rain", &kernel));
    for (size_t i = 0; i < 3; i++) {
        KWI_TRY(kw_field_create(grid, &(kw_field_params){.type = type}, &fields[i]));
        KWI_TRY(fill(fields[i], type, arrays + i * bytes, &random));
        KWI_TRY(kw_kernel_bind(kernel, names[i], fields[i]));
    }
    KWI_TRY(kw_kernel_prepare(kernel));

    double ours[TURNS], theirs[TURNS], error = 0;
    for (int turn = 0; turn < TURNS; turn++) {
        const double start = kwi_now();
        KWI_TRY(kw_kernel_run(kernel));
        KWI_TRY(kw_context_wait(context));
        ours[turn] = kwi_now() - start;
        (type == KW_F32 ? rain_f32 : rain_f64)(CELLS, arrays, arrays + bytes, arrays + 2 * bytes);
        theirs[turn] = kwi_now() - start - ours[turn];
    }
    KWI_TRY(kw_field_read(fields[0], arrays + bytes));
    for (size_t i = 0; i < CELLS; i++) {
        const double off =
            fabs(kwi_type_load(type, arrays + bytes, i) / kwi_type_load(type, arrays, i) - 1);
        error = isnan(off) ? INFINITY : fmax(error, off);
    }
    if (error > (type == KW_F32 ? 1e-5 : 1e-13))
        return kwi_fail(KW_ERROR_CHECK, "the answers differ by %.2g", error);
    const double seconds = kwi_median(ours, TURNS), yardstick = kwi_median(theirs, TURNS);
    printf("%s: Kernwise %.2f ms, gfortran %.2f ms: %.2f times its rate; they differ by %.1g\n",
           kw_type_name(type), 1e3 * seconds, 1e3 * yardstick, yardstick / seconds, error);
    return KW_OK;
}

int main(void)
{
    kw_context *context = NULL;
    setenv("KERNWISE_DEVICE", "host", 0);
    const bool has_failed =
        kw_context_create(&context, NULL) || compare(context, KW_F32) || compare(context, KW_F64);
    if (has_failed)
        fprintf(stderr, "%s\n", kw_last_error());
    kw_context_destroy(context);
    return has_failed;
}
