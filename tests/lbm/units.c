/* Cases in SI units, and the fields that are derived for output. */
#include <math.h>

#include "lbm/helpers.h"
#include "support/arrays.h"

#define WATER                                                                                      \
    "lattice: D2Q9\nunits: {cell: 1e-4, density: 1000}\nsize: [0.002, 0.0014]\nviscosity: 1e-6\n"

TEST(water_in_a_slit_has_the_speed_the_pressure_and_the_shear_of_poiseuille)
{
    const double length = 0.002, gap = 0.001, drop = 0.12,
                 peak = drop * gap * gap / (8e-3 * length);
    const outcome result = run_flow(
        WATER "faces: {x-: {pressure: 100000.12}, x+: {pressure: 1e5}, y-: wall, y+: wall}\n"
              "obstacles: [{box: {from: [0, 0], to: [0.002, 0.0004]}}]\nprecision: f64\n"
              "time: 2\naverage: {from: 1.5}\nlog: {every: 0.1}\nprobes: [[0.00055, 0.00095]]\n"
              "output: {formats: [npy, vti]}\n",
        0);
    check_near(number_at(result.json, "time"), 2, number_at(result.json, "time_step"));
    check(number_at(result.json, "tau") <= 1 + 1e-12, "the step is too long");
    check_near(number_at(result.json, "obstacles.0.to.1"), 0.0004, 1e-12);
    check_near(number_at(result.json, "obstacles.0.mean_force.0"), drop * gap / 2,
               0.01 * drop * gap / 2);
    const double *u = read_npy("out/velocity.npy", "(14, 20, 2)"),
                 *mean = read_npy("out/mean_velocity.npy", "(14, 20, 2)");
    const double *pressure = read_npy("out/pressure.npy", "(14, 20)");
    for (size_t j = 4; j < 14; j++) {
        const double y = ((double)j - 3.5) / 10;
        check_near(u[2 * (20 * j + 10)], 4 * peak * y * (1 - y), 0.01 * peak);
        check_near(mean[2 * (20 * j + 10)], u[2 * (20 * j + 10)], 1e-4 * peak);
        check_near(pressure[20 * j + 5], 1e5 + drop * (1 - 5.5 / 20), 0.01 * drop);
    }
    check_contains(read_file("out/probes.csv"), "step,time,probe,pressure,u_x,u_y\n",
                   ",1,100000.08");
    check_contains(read_file("out/flow.vti"), "Spacing=\"0.0001 0.0001", "\"pressure\"",
                   "\"solid\"", "\"vorticity\"", "\"rms_velocity\"");
}

TEST(a_case_that_mixes_its_units_is_refused)
{
    static const char *const cases[][2] = {
        {WATER "time: 1\nsteps: 5\n", "both given"},
        {WATER "time: 1\ninitial: {density: 1}\n", "that of 'units'"},
        {WATER, "'time'"},
        {"lattice: D2Q9\nunits: {cell: 0.3, density: 1}\nsize: [1, 0.9]\nviscosity: 1\n",
         "whole number"},
        {"lattice: D2Q9\nunits: {cell: 1, density: 1}\nsize: [4, 4]\ntau: 1\n", "give a viscosity"},
        {"lattice: D2Q9\nsize: [4, 4]\ntau: 1\ntime: 1\n", "seconds"},
        {"lattice: D2Q9\nsize: [4, 4]\ntau: 1\nfaces: {y-: wall, y+: {wall: [0, 0], temperature: "
         "1}}\n",
         "needs heat"}};
    for (size_t i = 0; i < KWI_COUNT(cases); i++)
        check_contains(run_flow(cases[i][0], 2).errors, "case.yaml", cases[i][1]);
}

static const double *field_of(kw_lbm *solver, const char *name)
{
    kw_field *field = NULL;
    check_ok(kw_lbm_field(solver, name, false, &field));
    return read_values(field);
}

DEAR_TEST(a_vortex_has_its_vorticity_and_its_means_survive_a_checkpoint)
{
    enum { SIDE = 16, CELLS = SIDE * SIDE, SAMPLES = 5 };
    const double k = 2 * M_PI / SIDE;
    double u[2 * CELLS], sums[2 * CELLS] = {0}, squares[2 * CELLS] = {0};
    for (int j = 0, n = 0; j < SIDE; j++)
        for (int i = 0; i < SIDE; i++, n += 2) {
            u[n] = 0.01 * sin(k * j);
            u[n + 1] = 0.02 * cos(k * i);
        }
    const kw_lbm_params params = {"D2Q9", {SIDE, SIDE}, 0.1, .velocities = u, .precision = KW_F64};
    kw_lbm *solver = make_solver(context, &params);
    const double *curl = field_of(solver, "vorticity");
    for (int j = 0; j < SIDE; j++)
        for (int i = 0; i < SIDE; i++)
            check_near(curl[SIDE * j + i], sin(k) * (-0.02 * sin(k * i) - 0.01 * cos(k * j)),
                       1e-14);
    for (int sample = 0; sample < SAMPLES; sample++) {
        check_ok(kw_lbm_step(solver, 7));
        check_ok(kw_lbm_add_to_means(solver));
        const flow now = read_flow(solver);
        for (int n = 0; n < 2 * CELLS; n++) {
            sums[n] += now.velocity[n] / SAMPLES;
            squares[n] += now.velocity[n] * now.velocity[n] / SAMPLES;
        }
        check_ok(kw_lbm_save(solver, "saved"));
        solver = make_solver(context, &params);
        check_ok(kw_lbm_load(solver, "saved", false));
    }
    const double *mean = field_of(solver, "mean_velocity"), *rms = field_of(solver, "rms_velocity");
    for (int n = 0; n < 2 * CELLS; n++) {
        check_near(mean[n], sums[n], 1e-15);
        check_near(rms[n] * rms[n], squares[n] - sums[n] * sums[n], 1e-17);
    }
}
