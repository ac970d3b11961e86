#include "lbm/helpers.h"

#include <math.h>
#include <stdlib.h>

#include "support/runner.h"

static const char *const pins[][2] = {{"KERNWISE_SPECIALIZE", "no"},
                                      {"KERNWISE_TILE_SIZE_X", "1024"},
                                      {"KERNWISE_TILE_SIZE_Y", "256"},
                                      {"KERNWISE_TILE_SIZE_Z", "256"}};

const char *shared_builds(const kw_context *context)
{
    return is_on_gpu(context) || is_simulated()
               ? "specialize=no"
               : "specialize=no tile_size_x=1024 tile_size_y=256 tile_size_z=256";
}

static void unpin(void *unused)
{
    (void)unused;
    for (size_t i = 0; i < KWI_COUNT(pins); i++)
        unsetenv(pins[i][0]);
}

void share_builds_with_commands(const kw_context *context)
{
    release_later((void *)pins, unpin);
    for (size_t i = 0; i < (context && is_on_gpu(context) ? 1 : KWI_COUNT(pins)); i++)
        setenv(pins[i][0], pins[i][1], true);
}

kw_lbm *make_solver(kw_context *context, const kw_lbm_params *params)
{
    kw_lbm *solver = NULL;
    steer(context, shared_builds(context));
    check_ok(kw_lbm_create(context, params, &solver));
    return solver;
}

kw_lbm_totals totals_of(kw_lbm *solver)
{
    kw_lbm_totals totals;
    check_ok(kw_lbm_measure(solver, NULL, &totals));
    return totals;
}

outcome run_flow(const char *text, int status)
{
    share_builds_with_commands(NULL);
    write_file("case.yaml", text);
    return check_status(run_kernwise("lbm", "run", "case.yaml", "--json"), status);
}

flow read_flow(kw_lbm *solver)
{
    kw_field *density = NULL, *velocity = NULL;
    check_ok(kw_lbm_fields(solver, false, &density, &velocity));
    const kw_lbm_info *info = kw_lbm_describe(solver);
    const flow found = {info->cells, info->axes, read_values(density), read_values(velocity)};
    kw_field_destroy(density);
    kw_field_destroy(velocity);
    return found;
}

flow solve(kw_context *context, const kw_lbm_params *params, int64_t steps)
{
    kw_lbm *solver = make_solver(context, params);
    check_ok(kw_lbm_step(solver, steps));
    const flow found = read_flow(solver);
    kw_lbm_destroy(solver);
    return found;
}

double largest_difference(flow a, flow b)
{
    double largest = 0;
    for (int64_t i = 0; i < a.cells * a.axes; i++) {
        const double apart = fabs(a.velocity[i] - b.velocity[i]) +
                             fabs(a.density[i / a.axes] - b.density[i / a.axes]);
        largest = isnan(apart) ? INFINITY : fmax(largest, apart);
    }
    return largest;
}

bool are_same_files(const char *a, const char *b)
{
    return run_program("cmp", a, b).status == 0;
}

const char odd_cavity[] = "lattice: D2Q9\nsize: [23, 19]\nreynolds: 40\nramp: 25\n"
                          "faces: {x-: wall, x+: wall, y-: wall, y+: {wall: [0.1, 0]}}\n"
                          "obstacles: [{box: {from: [9, 7], to: [12, 12]}}]\n"
                          "reference: {length: 19}\nlog: {every: 7}\n";
