/* The job fdtd.yaml as a program: a staggered grid with absorbing edges, a timed source, a probe
 * and a total energy. With WITH_MPI defined, it runs on any number of ranks. */
#include <kernwise.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#ifdef WITH_MPI
#include <kernwise/mpi.h>
#endif

extern const kw_source fdtd_source;

enum { NX = 120, NY = 80, LAYER = 10, STEPS = 600, REPORT_EVERY = 100 };
static const double dt = 0.5;

typedef struct solver {
    kw_context *context;
    kw_grid *grid;
    kw_field *ez, *ezx, *hx, *hy, *trace, *energy;
    kw_kernel *magnetic, *electric, *drive, *listen, *measure;
} solver;

static void check(kw_status status)
{
    if (status) {
        fprintf(stderr, "fdtd: %s\n", kw_last_error());
        exit(EXIT_FAILURE);
    }
}

static void make_fields(solver *s)
{
    check(kw_grid_create(s->context,
                         &(kw_grid_params){.size = {NX, NY}, .ghost = 1, .edge = KW_EDGE_ZERO},
                         &s->grid));
    const kw_field_params doubles = {.type = KW_F64};
    check(kw_field_create(s->grid, &doubles, &s->ez));
    check(kw_field_create(s->grid, &doubles, &s->ezx));
    check(kw_field_create(s->grid, &doubles, &s->hx));
    check(kw_field_create(s->grid, &doubles, &s->hy));
    check(kw_array_create(s->context, &(kw_array_params){.type = KW_F64, .length = STEPS},
                          &s->trace));
    check(kw_array_create(s->context, &(kw_array_params){.type = KW_F64, .length = 1}, &s->energy));
}

static kw_kernel *on_grid(solver *s, const char *name)
{
    kw_kernel *kernel;
    check(kw_kernel_create(s->context, &fdtd_source, name, &kernel));
    check(kw_kernel_bind(kernel, "ez", s->ez));
    check(kw_kernel_bind(kernel, "hx", s->hx));
    check(kw_kernel_bind(kernel, "hy", s->hy));
    check(kw_kernel_set(kernel, "dt", dt));
    return kernel;
}

static kw_kernel *on_cell(solver *s, const char *name, int64_t i, int64_t j)
{
    kw_kernel *kernel;
    kw_cells *cell;
    check(kw_kernel_create(s->context, &fdtd_source, name, &kernel));
    check(kw_cells_create(s->grid, (int64_t[]){i, j}, 1, &cell));
    check(kw_kernel_set_cells(kernel, cell));
    check(kw_kernel_bind(kernel, "ez", s->ez));
    return kernel;
}

static void make_kernels(solver *s)
{
    s->magnetic = on_grid(s, "magnetic");
    check(kw_kernel_set(s->magnetic, "layer", LAYER));

    /* The walls are the first row and column, which this leaves out, and the last ghosts. */
    s->electric = on_grid(s, "electric");
    check(kw_kernel_set_box(s->electric, &(kw_box){.first = {1, 1}, .count = {NX - 1, NY - 1}}));
    check(kw_kernel_bind(s->electric, "ezx", s->ezx));
    check(kw_kernel_set(s->electric, "layer", LAYER));

    s->drive = on_cell(s, "drive", 40, 30);
    check(kw_kernel_set(s->drive, "dt", dt));

    s->listen = on_cell(s, "listen", 90, 55);
    check(kw_kernel_bind(s->listen, "trace", s->trace));
    check(kw_kernel_set(s->listen, "samples", STEPS));

    s->measure = on_grid(s, "measure");
    check(kw_kernel_bind(s->measure, "energy", s->energy));
    kw_kernel_set_tuning(s->measure, false); /* it runs too seldom */
}

/* Kernels with an `int step` that is never set get the number of the step. */
static kw_step *record_step(solver *s)
{
    kw_step *step;
    check(kw_step_begin(s->context));
    check(kw_kernel_run(s->magnetic));
    check(kw_kernel_run(s->electric));
    check(kw_kernel_run(s->drive));
    check(kw_kernel_run(s->listen));
    check(kw_step_every(s->context, REPORT_EVERY));
    check(kw_kernel_run(s->measure));
    check(kw_step_end(s->context, &step));
    return step;
}

/* Every rank makes every call, and one prints. */
static void report_energy(solver *s, int step)
{
    double energy;
    check(kw_field_read(s->energy, &energy));
    if (kw_context_rank(s->context) == 0)
        printf("step %d: energy %.6e\n", step, energy);
}

static void report_probe(solver *s)
{
    double trace[STEPS];
    check(kw_field_read(s->trace, trace));
    int peak = 0;
    for (int step = 0; step < STEPS; step++)
        peak = fabs(trace[step]) > fabs(trace[peak]) ? step : peak;
    if (kw_context_rank(s->context) == 0)
        printf("the probe peaks at step %d: %.6e\n", peak, trace[peak]);
}

static void run(kw_context *context)
{
    solver s = {context};
    make_fields(&s);
    make_kernels(&s);
    kw_step *step = record_step(&s);
    for (int first = 0; first < STEPS; first += REPORT_EVERY) {
        check(kw_step_run(step, REPORT_EVERY));
        report_energy(&s, first);
    }
    report_probe(&s);
}

int main(void)
{
    kw_context *context;
#ifdef WITH_MPI
    MPI_Init(NULL, NULL);
    check(kw_context_create(&context, &(kw_context_params){.team = kw_mpi_team(MPI_COMM_WORLD)}));
    run(context);
    kw_context_destroy(context);
    MPI_Finalize();
#else
    check(kw_context_create(&context, NULL));
    run(context);
    kw_context_destroy(context);
#endif
}
