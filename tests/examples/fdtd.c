/* The FDTD example, against physics, and its program against its job. */
#include <math.h>

#include "support/arrays.h"

typedef struct room {
    int nx, ny, layer;
    int x, y;   /* of the source */
    int dx, dy; /* from there to the probe */
    int steps;
} room;

static const room the_example = {120, 80, 10, 40, 30, 50, 25, 600};
static const double dt = 0.5;

/* Runs the example's kernels, and gives what the probe heard. One build serves all sizes. */
static const double *listen_in(room r, double *energy)
{
    write_file("fdtd.kw", read_file(source_path("examples/fdtd/fdtd.kw")));
    write_file(
        "job.yaml",
        text_of("source: fdtd.kw\nprecision: f64\nfields: [ez, ezx, hx, hy]\n"
                "grid: {size: [%d, %d], ghost: 1, edge: zero}\narrays: {trace: %d}\n"
                "constants: {layer: %d, dt: 0.5, samples: %d}\nsteps: %d\n"
                "step: [magnetic, {kernel: electric, box: [[1, %d], [1, %d]]},\n"
                "       {kernel: drive, cells: [[%d, %d]]},\n"
                "       {kernel: listen, cells: [[%d, %d]]}, {kernel: measure, every: 100}]\n"
                "output: {fields: [], arrays: [trace]}\n"
                "settings: {specialize: no, memory_limit: 2e7}\n",
                r.nx, r.ny, r.steps, r.layer, r.steps, r.steps, r.nx, r.ny, r.x, r.y, r.x + r.dx,
                r.y + r.dy));
    const outcome result = check_status(run_kernwise("run", "job.yaml", "--json"), 0);
    if (energy)
        *energy = number_at(result.json, "results.energy");
    return read_npy("out/trace.npy", text_of("(%d,)", r.steps));
}

/* The size of the trace's Fourier transform, under Hann's window. */
static double strength(const double *trace, int steps, double frequency)
{
    double cosine = 0, sine = 0;
    for (int step = 0; step < steps; step++) {
        const double value = trace[step] * (1 - cos(2 * M_PI * step / steps));
        cosine += value * cos(frequency * dt * step);
        sine += value * sin(frequency * dt * step);
    }
    return hypot(cosine, sine);
}

TEST(a_metal_box_rings_at_its_lowest_mode_and_keeps_its_energy)
{
    room box = {24, 16, 0, 7, 6, 8, 4, 301};
    double early = 0, late = 0, loudest = 0, found = 0;
    listen_in(box, &early);
    box.steps = 3000;
    const double *trace = listen_in(box, &late);
    check(early > 0.01, "the source gave only %g", early);
    check_near(late / early, 1, 1e-12);

    for (int n = 0; n < 1000; n++) {
        const double frequency = 0.18 + 1e-4 * n, here = strength(trace, box.steps, frequency);
        found = here > loudest ? frequency : found;
        loudest = fmax(loudest, here);
    }
    /* Sixteen cells to a half wave lower the frequency by 0.07%. */
    check_near(found / (M_PI * hypot(1.0 / box.nx, 1.0 / box.ny)), 1, 0.0015);
}

static int peak_of(const double *trace, int steps)
{
    int peak = 0;
    for (int step = 0; step < steps; step++)
        peak = fabs(trace[step]) > fabs(trace[peak]) ? step : peak;
    return peak;
}

TEST(the_layers_reflect_less_than_a_thousandth)
{
    /* No echo from these walls comes back in time. */
    const room hall = {360, 340, 0, 155, 158, the_example.dx, the_example.dy, the_example.steps};
    const double *free_space = listen_in(hall, NULL), *heard = listen_in(the_example, NULL);
    const double peak = fabs(free_space[peak_of(free_space, hall.steps)]);
    check(peak > 1e-3, "the probe heard only %g", peak);
    for (int step = 0; step < hall.steps; step++)
        check_near(heard[step], free_space[step], 1e-3 * peak);
}

TEST(the_program_gives_the_answer_of_the_job_also_on_three_ranks)
{
    const outcome job =
        check_status(run_kernwise("run", source_path("examples/fdtd/fdtd.yaml"), "--json", "--set",
                                  "specialize=no", "--set", "memory_limit=2e7"),
                     0);
    const double *trace = read_npy("out/trace.npy", "(600,)");
    const int peak = peak_of(trace, the_example.steps);
    const char *ending = text_of("step 500: energy %.6e\nthe probe peaks at step %d: %.6e\n",
                                 number_at(job.json, "results.energy"), peak, trace[peak]);

    const char *any_size = "KERNWISE_SPECIALIZE=no";
    const outcome alone = run_program("env", any_size, build_path("examples/fdtd"));
    check_contains(check_status(alone, 0).output, ending);
    const outcome shared = run_on_ranks(3, "env", any_size, build_path("examples/fdtd-mpi"));
    assert_string_equal(check_status(shared, 0).output, alone.output);
}
