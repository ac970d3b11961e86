/* Plain OpenMP loops, on all cores and with SIMD. */
#include <omp.h>

#include "yardstick.h"

const char yardstick_name[] = "OpenMP", yardstick_device[] = "host";

static float reduce(const float *x, int64_t n)
{
    float sum = 0;
#pragma omp parallel for simd reduction(+ : sum) schedule(static)
    for (int64_t i = 0; i < n; i++)
        sum += x[i];
    return sum;
}

/* Each thread sums its share, and then scans it from the sum of those before. This is faster than
 * OpenMP's own parallel scan, which keeps a copy of the array. */
static void scan(const float *x, float *out, int64_t n)
{
    enum { MOST_THREADS = 1024 };
    float totals[MOST_THREADS];
#pragma omp parallel
    {
        const int thread = omp_get_thread_num(), threads = omp_get_num_threads();
        const int64_t first = n * thread / threads, end = n * (thread + 1) / threads;
        float sum = 0;
#pragma omp simd reduction(+ : sum)
        for (int64_t i = first; i < end; i++)
            sum += x[i];
        totals[thread] = sum;
#pragma omp barrier
        sum = 0;
        for (int other = 0; other < thread; other++)
            sum += totals[other];
#pragma omp simd reduction(inscan, + : sum)
        for (int64_t i = first; i < end; i++) {
            sum += x[i];
#pragma omp scan inclusive(sum)
            out[i] = sum;
        }
    }
}

kw_status yardstick_run(kw_operation operation, kw_field *input, kw_field *output)
{
    void *x = NULL, *out = NULL;
    if (kw_field_access_level(input, 0, KW_READ, &x) ||
        kw_field_access_level(output, 0, KW_WRITE, &out))
        return KW_ERROR_MEMORY;
    if (operation == KW_SCAN)
        scan(x, out, kw_field_describe(input)->cells);
    else
        *(float *)out = reduce(x, kw_field_describe(input)->cells);
    return KW_OK;
}
