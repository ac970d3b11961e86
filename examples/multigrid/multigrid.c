/* Two-level multigrid: kernels that read a field of another grid. It prints each cycle's residual,
 * and then the error against the exact solution. */
#include <kernwise.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "example_multigrid_kernels.h" /* declares multigrid_source, which the build embeds */

enum { N = 32, CYCLES = 6, SMOOTHING = 3, COARSE_SWEEPS = 300 };

typedef struct level {
    kw_field *u, *f, *r;
    kw_kernel *relax;
} level;

static void check(kw_status status)
{
    if (status) {
        fprintf(stderr, "multigrid: %s\n", kw_last_error());
        exit(EXIT_FAILURE);
    }
}

/* Binds the level's fields to the arguments of their names. */
static kw_kernel *make_kernel(kw_context *context, const char *name, const level *on,
                              const char *fields)
{
    kw_kernel *kernel;
    check(kw_kernel_create(context, &multigrid_source, name, &kernel));
    for (; *fields; fields++)
        check(kw_kernel_bind(kernel, (char[]){*fields, '\0'},
                             *fields == 'u'   ? on->u
                             : *fields == 'f' ? on->f
                                              : on->r));
    return kernel;
}

static level make_level(kw_context *context, int n)
{
    kw_grid *grid;
    level made;
    /* An odd mirror makes the solution zero on the walls. */
    check(kw_grid_create(
        context, &(kw_grid_params){.size = {n, n}, .ghost = 1, .edge = KW_EDGE_MIRROR_ODD}, &grid));
    check(kw_field_create(grid, &(kw_field_params){.type = KW_F64, .levels = 2}, &made.u));
    check(kw_field_create(grid, &(kw_field_params){.type = KW_F64}, &made.f));
    check(kw_field_create(grid, &(kw_field_params){.type = KW_F64}, &made.r));
    made.relax = make_kernel(context, "relax", &made, "uf");
    return made;
}

static void relax(const level *on, int sweeps)
{
    for (int sweep = 0; sweep < sweeps; sweep++) {
        kw_field_cycle(on->u);
        check(kw_kernel_run(on->relax));
    }
}

static double largest_error(kw_field *field)
{
    double u[N][N], largest = 0;
    check(kw_field_read(field, u));
    for (int j = 0; j < N; j++)
        for (int i = 0; i < N; i++)
            largest = fmax(
                largest, fabs(u[j][i] - sin(M_PI * (i + 0.5) / N) * sin(2 * M_PI * (j + 0.5) / N)));
    return largest;
}

int main(void)
{
    kw_context *context;
    check(kw_context_create(&context, NULL));
    const level fine = make_level(context, N), coarse = make_level(context, N / 2);
    kw_kernel *measure = make_kernel(context, "measure", &fine, "ruf");
    kw_kernel *coarsen = make_kernel(context, "coarsen", &coarse, "fu");
    kw_kernel *correct = make_kernel(context, "correct", &fine, "u");
    check(kw_kernel_bind(coarsen, "fine", fine.r));
    check(kw_kernel_bind(correct, "coarse", coarse.u));

    check(kw_kernel_run(make_kernel(context, "load", &fine, "f")));

    /* A whole V-cycle is one step. */
    kw_step *step;
    check(kw_step_begin(context));
    relax(&fine, SMOOTHING);
    check(kw_kernel_run(measure));
    check(kw_kernel_run(coarsen));
    relax(&coarse, COARSE_SWEEPS);
    check(kw_kernel_run(correct));
    relax(&fine, SMOOTHING);
    check(kw_step_end(context, &step));

    for (int cycle = 0; cycle < CYCLES; cycle++) {
        check(kw_step_run(step, 1));
        double residual;
        check(kw_kernel_get(measure, "largest", &residual));
        printf("residual %.3e\n", residual);
    }
    printf("error %.3e\n", largest_error(fine.u));
    kw_context_destroy(context);
}
