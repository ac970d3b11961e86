/* port FILE.par moves the code of solver.c onto a device in stages, and prints the answer and the
 * traffic of each. docs/tutorial.md walks through it. */
#include <kernwise.h>
#include <stdio.h>
#include <stdlib.h>

#include "example_port_kernels.h" /* declares port_source, which the build embeds */
#include "solver.h"

enum { STEPS = 20, ALL_FACES = (1 << KW_FACE_COUNT) - 1 };

static void check(kw_status status)
{
    if (status) {
        fprintf(stderr, "port: %s\n", kw_last_error());
        exit(EXIT_FAILURE);
    }
}

/* The solver's arrays, and a field over each. */
typedef struct port {
    solver *host;
    kw_field *now[VARIABLES], *trial[VARIABLES], *slope[VARIABLES], *next[VARIABLES], *speed;
    kw_kernel *kernel;
} port;

static kw_field *wrap(kw_grid *grid, double *array)
{
    kw_field *field;
    check(kw_field_create(
        grid, &(kw_field_params){.type = KW_F64, .host_arrays = (void *[]){array}}, &field));
    return field;
}

static port attach(kw_context *context, solver *host)
{
    port p = {host};
    kw_grid *grid;
    check(kw_grid_create(
        context, &(kw_grid_params){.size = {N, N, N}, .ghost = 1, .pitch = {PITCH}}, &grid));
    for (int n = 0; n < VARIABLES; n++) {
        p.now[n] = wrap(grid, host->now.values[n]);
        p.trial[n] = wrap(grid, host->trial.values[n]);
        p.slope[n] = wrap(grid, host->slope.values[n]);
        p.next[n] = wrap(grid, host->next.values[n]);
    }
    p.speed = wrap(grid, host->speed);
    check(kw_kernel_create(context, &port_source, "slope", &p.kernel));
    check(kw_kernel_bind(p.kernel, "du", p.slope[U]));
    check(kw_kernel_bind(p.kernel, "dv", p.slope[V]));
    check(kw_kernel_bind(p.kernel, "u", p.trial[U]));
    check(kw_kernel_bind(p.kernel, "v", p.trial[V]));
    check(kw_kernel_bind(p.kernel, "speed", p.speed));
    return p;
}

static void declare(kw_field *const *fields, kw_intent intent)
{
    for (int n = 0; n < VARIABLES; n++)
        check(kw_field_access(fields[n], intent, NULL));
}

/* Stage 0: the code as it was. */
static void step_on_host(port *p)
{
    solver *s = p->host;
    s->trial = s->next = s->now;
    for (int stage = 0; stage < STAGES; stage++) {
        solver_boundary(s->trial.values[U]);
        solver_slope(&s->slope, &s->trial, s->speed);
        solver_add(&s->next, &s->next, solver_weight[stage] * solver_dt, &s->slope);
        solver_add(&s->trial, &s->now, solver_ahead[stage] * solver_dt, &s->slope);
    }
    s->now = s->next;
}

/* Stage 1: one loop is a kernel. The host's loops say what they are about to touch. */
static void step_with_kernel(port *p)
{
    solver *s = p->host;
    s->trial = s->next = s->now;
    for (int stage = 0; stage < STAGES; stage++) {
        solver_boundary(s->trial.values[U]);
        check(kw_kernel_run(p->kernel));
        declare(p->slope, KW_READ);
        declare(p->trial, KW_WRITE);
        solver_add(&s->next, &s->next, solver_weight[stage] * solver_dt, &s->slope);
        solver_add(&s->trial, &s->now, solver_ahead[stage] * solver_dt, &s->slope);
    }
    s->now = s->next;
}

static void add(kw_field *const *y, kw_field *const *x, double a, kw_field *const *slope)
{
    for (int n = 0; n < VARIABLES; n++)
        check(kw_field_combine(y[n], (kw_term[]){{1, x[n]}, {a, slope[n]}}, 2));
}

static void copy(kw_field *const *y, kw_field *const *x)
{
    for (int n = 0; n < VARIABLES; n++)
        check(kw_field_copy(y[n], 0, x[n], 0));
}

/* Stage 2: all but the boundary is on the device, and only its layers cross the bus. */
static void step_on_device(port *p)
{
    copy(p->trial, p->now);
    copy(p->next, p->now);
    for (int stage = 0; stage < STAGES; stage++) {
        check(kw_field_exchange_begin(p->trial[U], 0, ALL_FACES, NULL));
        solver_boundary(p->host->trial.values[U]);
        check(kw_field_exchange_end(p->trial[U], 0));
        check(kw_kernel_run(p->kernel));
        add(p->next, p->next, solver_weight[stage] * solver_dt, p->slope);
        add(p->trial, p->now, solver_ahead[stage] * solver_dt, p->slope);
    }
    copy(p->now, p->next);
}

static void run(const kw_settings *settings, int stage, void (*step)(port *))
{
    solver *host = calloc(1, sizeof *host);
    check(host ? KW_OK : kw_set_error(KW_ERROR_MEMORY, "out of memory"));
    solver_start(host);

    kw_context *context;
    check(kw_context_create(&context, &(kw_context_params){.settings = settings}));
    port p = attach(context, host);
    for (int n = 0; n < STEPS; n++)
        step(&p);
    declare(p.now, KW_READ);

    const kw_counters *counters = kw_context_counters(context);
    printf("stage %d on %s: norm %.17g, %lld kB moved\n", stage, kw_context_device(context)->id,
           solver_norm(&host->now),
           (long long)(counters->bytes_uploaded + counters->bytes_downloaded) / 1000);
    kw_context_destroy(context);
    free(host);
}

int main(int argc, char **argv)
{
    kw_settings *settings;
    check(kw_settings_create(&settings));
    if (argc > 1)
        check(kw_settings_load(settings, argv[1]));
    run(settings, 0, step_on_host);
    run(settings, 1, step_with_kernel);
    run(settings, 2, step_on_device);
    kw_settings_destroy(settings);
}
