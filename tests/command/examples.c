/* The examples, against physics and against each other. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/arrays.h"

/* Copies an example's job, on a grid of another size, and runs it. */
static outcome run_example(const char *name, const char *size, const char *steps)
{
    const char *job = read_file(source_path(text_of("examples/%s/%s.yaml", name, name)));
    const char *list = strstr(job, "size: [") + 6;
    write_file("job.yaml",
               size ? text_of("%.*s%s%s", (int)(list - job), job, size, strchr(list, ']') + 1)
                    : job);
    write_file(text_of("%s.kw", name),
               read_file(source_path(text_of("examples/%s/%s.kw", name, name))));
    return check_status(
        run_kernwise("run", "job.yaml", "--json", "--steps", steps, "--set", "memory_limit=6e7"),
        0);
}

/* The largest error in a standing wave after a fixed time, with the example's kernel. */
static double standing_wave_error(kw_context *context, int n)
{
    kw_grid *grid = make_grid(
        context, &(kw_grid_params){.size = {n, n, n}, .ghost = 1, .edge = KW_EDGE_PERIODIC});
    kw_field *u = make_field(grid, &(kw_field_params){KW_F64, 3});
    kw_kernel *wave = NULL;
    check_ok(kw_kernel_create(context, &(kw_source){source_path("examples/wave/wave.kw")}, "wave",
                              &wave));
    check_ok(kw_kernel_bind(wave, "u", u));
    check_ok(kw_kernel_set(wave, "k2", 0.0625));

    const int cells = n * n * n;
    const double k = 2 * M_PI / n, turn = sqrt(3) * k * 0.25;
    double *mode = temporary((size_t)cells, sizeof *mode),
           *before = temporary((size_t)cells, sizeof *before), error = 0;
    for (int at = 0; at < cells; at++) {
        const int row = at / n, plane = row / n;
        mode[at] = cos(k * at) * cos(k * row) * cos(k * plane);
        before[at] = mode[at] * cos(turn);
    }
    write_values(u, before);
    kw_field_cycle(u);
    write_values(u, mode);
    for (int step = 0; step < n / 2; step++) {
        kw_field_cycle(u);
        check_ok(kw_kernel_run(wave));
    }
    const double *found = read_values(u);
    for (int at = 0; at < cells; at++)
        error = fmax(error, fabs(found[at] - mode[at] * cos(turn * n / 2)));
    return error;
}

HARDWARE_TEST(the_wave_converges_at_second_order)
{
    steer(context, "specialize=no");
    for (int n = 16; n <= 32; n *= 2)
        check_near(log2(standing_wave_error(context, n) / standing_wave_error(context, 2 * n)), 2,
                   0.1);
}

/* The examples' own kernels add nothing on PoCL that the other tests do not, and take long to
 * build there. Oclgrind runs them, on small grids. */
static void skip_on_pocl(const kw_context *context)
{
    if (is_on(context, "opencl") && kw_context_device(context)->type == KW_DEVICE_CPU)
        skip();
}

DEVICE_TEST(the_wave_program_gives_the_answer_of_the_wave_job)
{
    skip_on_pocl(context);
    run_example("wave", "[8, 8, 8]", is_simulated() ? "2" : "200");
    const double middle = read_npy("out/u.npy", "(8, 8, 8)")[4 * 64 + 4 * 8 + 4];
    assert_true(middle != 0 && file_exists("out/u.png"));
    if (!is_simulated())
        check_near(
            strtod(check_status(run_program(build_path("examples/wave"), "8"), 0).output, NULL),
            middle, 1e-5 * fabs(middle));
}

static int peak_of(const double *traces, int receiver)
{
    int peak = 0;
    for (int step = 0; step < 150; step++)
        peak = traces[4 * step + receiver] > traces[4 * peak + receiver] ? step : peak;
    return peak;
}

HARDWARE_TEST(the_shot_reaches_its_receivers_at_the_speed_of_sound)
{
    skip_on_pocl(context);
    run_example("seismic", NULL, "150");
    const double *traces = read_npy("out/traces.npy", "(400, 4)");
    for (int receiver = 0; receiver < 2; receiver++) {
        const double distance = 10 + 10 * receiver, k2 = 0.06;
        const int peak = peak_of(traces, receiver);
        check_near(peak, 1.2 / 0.025 + distance / sqrt(k2), 2);
        check_near(traces[4 * peak + receiver] * 4 * M_PI * k2 * distance, 1, 0.05);
    }
    assert_int_equal(peak_of(traces, 3), peak_of(traces, 0));
}

DEVICE_TEST(gray_scott_follows_a_plain_loop)
{
    enum { N = 24, STEPS = 3 };
    skip_on_pocl(context);
    run_example("gray-scott", "[24, 24]", "0");
    double u[STEPS + 1][N * N], v[STEPS + 1][N * N], total = 0;
    memcpy(v[0], read_npy("out/v.npy", "(24, 24)"), sizeof v[0]);
    for (int n = 0; n < N * N; n++)
        u[0][n] = 1 - 2 * v[0][n];
    for (int t = 0; t < STEPS; t++)
        for (int n = 0; n < N * N; n++) {
            const int row = n / N * N, around[] = {row + (n + 1) % N, row + (n + N - 1) % N,
                                                   (n + N) % (N * N), (n + N * N - N) % (N * N)};
            const double rate = u[t][n] * v[t][n] * v[t][n];
            u[t + 1][n] = u[t][n] - rate + 0.037 * (1 - u[t][n]);
            v[t + 1][n] = v[t][n] + rate - 0.097 * v[t][n];
            for (int side = 0; side < 4; side++) {
                u[t + 1][n] += 0.16 * (u[t][around[side]] - u[t][n]);
                v[t + 1][n] += 0.08 * (v[t][around[side]] - v[t][n]);
            }
            total += t == 0 ? v[1][n] : 0;
        }
    check_near(number_at(run_example("gray-scott", "[24, 24]", "3").json, "results.mean_v"),
               total / (N * N), 1e-6);
    const double *found = read_npy("out/v.npy", "(24, 24)");
    assert_true(total > 1);
    for (int n = 0; n < N * N; n++)
        check_near(found[n], v[STEPS][n], 1e-6);
}

DEVICE_TEST(shallow_water_keeps_its_volume_and_symmetry_between_its_walls)
{
    skip_on_pocl(context);
    json_t *report = run_example("shallow-water", "[20, 20]", is_simulated() ? "3" : "150").json;
    const double *h = read_npy("out/h.npy", "(20, 20)");
    double volume = 0;
    for (int n = 0; n < 400; n++) {
        volume += h[n];
        check_near(h[n], h[n % 20 * 20 + n / 20], 1e-5);
    }
    /* The column covers 12 cells. */
    check_near(volume, 412, 1e-3);
    check_near(number_at(report, "results.volume"), 412, 1e-3);
    assert_true(is_simulated() || fabs(h[399] - 1) > 1e-3);
}

HARDWARE_TEST(multigrid_converges_to_the_error_of_its_scheme)
{
    skip_on_pocl(context);
    const char *output = check_status(run_program(build_path("examples/multigrid")), 0).output;
    /* The scheme scales a mode by its exact eigenvalue over its own. */
    const double h = M_PI / 32, own = 4 * (pow(sin(h / 2), 2) + pow(sin(h), 2));
    check_near(strtod(strstr(output, "error ") + 6, NULL),
               (5 * h * h / own - 1) * cos(h / 2) * cos(h), 1e-6);
}

HARDWARE_TEST(each_stage_of_the_port_gives_the_same_bits)
{
    const char *par = read_file(source_path("examples/port/port.par"));
    for (int model = 0; model < 2; model++) {
        write_file("port.par",
                   text_of("%s\nKernwise::device = \"%s\" OpenCLRunTime::memory_model = %s", par,
                           kw_context_device(context)->id, model ? "map" : "copy"));
        const char *output =
            check_status(run_program(build_path("examples/port"), "port.par"), 0).output;
        const char *norm = strstr(output, " on ");
        for (int stage = 1; stage <= 2; stage++)
            check_contains(output, kw_context_device(context)->id,
                           text_of("stage %d%.*s", stage, (int)strcspn(norm, ",") + 1, norm));
    }
}
