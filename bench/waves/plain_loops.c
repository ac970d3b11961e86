/* plain_loops NAME prints the median seconds of a wave step on 256^3, or of a triad, written as a
 * careful programmer would: fixed sizes, OpenMP, SIMD, restrict, and huge pages. */
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    N = 256,
    HALO = 4,
    ROW = N + 16,
    PLANE = ROW * (N + 2 * HALO),
    CELLS = PLANE * (N + 2 * HALO),
    TRIAD = 1 << 25,
    RUNS = 31
};

#define RING(u, at, r)                                                                             \
    ((u)[(at) - (r)] + (u)[(at) + (r)] + (u)[(at) - (r)*ROW] + (u)[(at) + (r)*ROW] +               \
     (u)[(at) - (r)*PLANE] + (u)[(at) + (r)*PLANE])
#define LAPLACIAN_7(T, u, at) (RING(u, at, 1) - 6 * (u)[at])
#define LAPLACIAN_25(T, u, at)                                                                     \
    ((T)(-205.0 / 24) * (u)[at] + (T)1.6 * RING(u, at, 1) - (T)0.2 * RING(u, at, 2) +              \
     (T)(8.0 / 315) * RING(u, at, 3) - (T)(1.0 / 560) * RING(u, at, 4))

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define WAVE(name, T, LAPLACIAN)                                                                   \
    static void name(void *next, const void *now, const void *before)                              \
    {                                                                                              \
        T *restrict u = next;                                                                      \
        const T *restrict u_p = now, *restrict u_p_p = before;                                     \
        _Pragma("omp parallel for schedule(static)") for (int k = HALO; k < N + HALO;              \
                                                          k++) for (int j = HALO; j < N + HALO;    \
                                                                    j++)                           \
        {                                                                                          \
            const int row = k * PLANE + j * ROW + 16;                                              \
            _Pragma("omp simd") for (int at = row; at < row + N; at++) u[at] =                     \
                2 * u_p[at] - u_p_p[at] + (T)0.1 * LAPLACIAN(T, u_p, at);                          \
        }                                                                                          \
    }
// NOLINTEND(bugprone-macro-parentheses)

WAVE(wave7_f32, float, LAPLACIAN_7)
WAVE(wave7_f64, double, LAPLACIAN_7)
WAVE(wave25_f32, float, LAPLACIAN_25)
WAVE(wave25_f64, double, LAPLACIAN_25)

static void triad(void *sum, const void *first, const void *second)
{
    double *restrict a = sum;
    const double *restrict b = first, *restrict c = second;
#pragma omp parallel for simd schedule(static)
    for (int i = 0; i < TRIAD; i++)
        a[i] = b[i] + 0.75 * c[i];
}

static const struct loop {
    const char *name;
    void (*run)(void *, const void *, const void *);
    size_t count, size;
    double gain; /* on a field of ones */
} loops[] = {
    {"wave7-f32", wave7_f32, CELLS, sizeof(float), 1},
    {"wave7-f64", wave7_f64, CELLS, sizeof(double), 1},
    {"wave25-f32", wave25_f32, CELLS, sizeof(float), 1},
    {"wave25-f64", wave25_f64, CELLS, sizeof(double), 1},
    {"triad", triad, TRIAD, sizeof(double), 1.75},
};

/* Values rise in a straight line, on which a Laplacian is zero. Each array starts at another place
 * in a page. */
static void *make_array(const struct loop *loop, size_t turn, double scale)
{
    const size_t page = 2 << 20, bytes = (loop->count * loop->size / page + 2) * page;
    char *memory = aligned_alloc(page, bytes);
    if (!memory)
        exit(EXIT_FAILURE);
    madvise(memory, bytes, MADV_HUGEPAGE);
    void *array = memory + turn * 12928;
#pragma omp parallel for schedule(static)
    for (size_t i = 0; i < loop->count; i++)
        if (loop->size == sizeof(float))
            ((float *)array)[i] = (float)(scale * (1 + 1e-7 * (double)i));
        else
            ((double *)array)[i] = scale * (1 + 1e-7 * (double)i);
    return array;
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static int time_loop(const struct loop *loop)
{
    void *arrays[3] = {make_array(loop, 0, 9), make_array(loop, 1, 1), make_array(loop, 2, 1)};
    const size_t at = 100 * PLANE + 100 * ROW + 100;
    loop->run(arrays[0], arrays[1], arrays[2]);
    const double found =
        loop->size == sizeof(float) ? ((float *)arrays[0])[at] : ((double *)arrays[0])[at];
    const double error = found - loop->gain * (1 + 1e-7 * (double)at);
    if (error * error > 1e-10)
        return EXIT_FAILURE;

    double seconds[RUNS];
    for (int run = 0; run < RUNS; run++) {
        const int turn = loop->run == triad ? 0 : 2 * (run + 1);
        seconds[run] = -omp_get_wtime();
        loop->run(arrays[turn % 3], arrays[(turn + 1) % 3], arrays[(turn + 2) % 3]);
        seconds[run] += omp_get_wtime();
    }
    qsort(seconds, RUNS, sizeof *seconds, compare);
    printf("%g\n", seconds[RUNS / 2]);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    for (size_t i = 0; argc == 2 && i < sizeof loops / sizeof *loops; i++)
        if (strcmp(argv[1], loops[i].name) == 0)
            return time_loop(&loops[i]);
    fputs("usage: plain_loops wave7-f32|wave7-f64|wave25-f32|wave25-f64|triad\n", stderr);
    return EXIT_FAILURE;
}
