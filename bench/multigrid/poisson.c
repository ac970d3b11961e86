/* Times Poisson's equation on a cube, with a source of 1 and ghosts of 0, in f64 to 1e-8. Each
 * round makes a new solver, so all of the set-up counts. The first also builds, and is left out.
 *
 *     poisson [SIDE]      KERNWISE_DEVICE chooses the device
 */
#include <kernwise.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "poisson_kernels.h"

enum { ROUNDS = 4 };

static void check(kw_status status)
{
    if (status) {
        fprintf(stderr, "poisson: %s\n", kw_last_error());
        exit(1);
    }
}

static double now(kw_context *context)
{
    struct timespec time;
    check(kw_context_wait(context));
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void set_all(kw_kernel *fill, kw_field *field, double value)
{
    check(kw_kernel_bind(fill, "u", field));
    check(kw_kernel_set(fill, "value", value));
    check(kw_kernel_run(fill));
}

int main(int argc, char **argv)
{
    const int64_t side = argc > 1 ? strtol(argv[1], NULL, 10) : 128;
    kw_context *context = NULL;
    kw_grid *grid = NULL;
    kw_field *u = NULL, *source = NULL;
    kw_kernel *laplace = NULL, *fill = NULL;
    check(kw_context_create(&context, NULL));
    check(kw_grid_create(context, &(kw_grid_params){{side, side, side}, 1, .edge = KW_EDGE_ZERO},
                         &grid));
    check(kw_field_create(grid, &(kw_field_params){KW_F64}, &u));
    check(kw_field_create(grid, &(kw_field_params){KW_F64}, &source));
    check(kw_kernel_create(context, &poisson_source, "laplace", &laplace));
    check(kw_kernel_create(context, &poisson_source, "fill", &fill));
    kw_kernel_set_tuning(laplace, false);
    kw_kernel_set_tuning(fill, false);
    set_all(fill, source, 1);
    for (int round = 0; round < ROUNDS; round++) {
        kw_multigrid *solver = NULL;
        const kw_multigrid_result *result = NULL;
        set_all(fill, u, 0);
        const double start = now(context);
        check(kw_multigrid_create(laplace, "u", u, NULL, &solver));
        check(kw_multigrid_solve(solver, source, &result));
        const double seconds = now(context) - start;
        set_all(fill, u, 0);
        const double again = now(context);
        check(kw_multigrid_solve(solver, source, &result));
        if (round)
            printf("%s: %d iterations to %.2g in %.4f s, %.1f million unknowns/s; again, with no "
                   "set-up, %.4f s\n",
                   kw_context_device(context)->id, result->iterations, result->residual, seconds,
                   1e-6 * (double)(side * side * side) / seconds, now(context) - again);
        kw_multigrid_destroy(solver);
    }
    kw_context_destroy(context);
}
