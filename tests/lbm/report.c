/* What a case reports: its obstacles, mean loads, permeability, and whether it is steady. */
#include <math.h>

#include "job/case/statistics.h"
#include "lbm/helpers.h"
#include "support/arrays.h"

TEST(a_series_gives_its_mean_its_uncertainty_and_its_frequency)
{
    enum { COUNT = 200, TRIALS = 400 };
    double values[COUNT];
    const kwj_series series = {values, COUNT, 1};
    for (int i = 0; i < COUNT; i++)
        values[i] = 3 + sin(0.37 * i) + 0.4 * sin(0.74 * i);
    check_near(kwj_mean(series), 3, 0.03);
    check_near(kwj_deviation(series), sqrt(0.58), 0.01);
    check_near(kwj_frequency(series, 1), 0.37 / (2 * M_PI), 1e-5);
    check(isnan(kwj_frequency((kwj_series){values, 30, 1}, 1)), "two periods tell a frequency");
    /* Noise with a memory of five samples, whose true mean is 0. */
    kwi_random random = {1};
    double noise = 0, hits = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        for (int i = 0; i < COUNT; i++)
            values[i] = noise = 0.8 * noise + (double)kwi_random_below(&random, 1001) - 500;
        hits += fabs(kwj_mean(series)) < kwj_uncertainty(series);
    }
    check_near(hits / TRIALS, 0.95, 0.04);
}

TEST(a_slit_has_the_permeability_of_theory_and_its_walls_bear_the_force)
{
    const outcome result = run_flow(
        "lattice: D2Q9\nsize: [3, 16]\ntau: 1.4\nforce: [1e-6, 0]\nsteps: 9000\nsteady: 1e-4\n"
        "obstacles: [{name: slab, box: {from: [0, -2], to: [3, 2]}}]\nreference: {length: 1, "
        "velocity: 0.01}\n",
        0);
    check_near(number_at(result.json, "porosity"), 0.75, 0);
    /* The mean over 12 centres exceeds that of the parabola by 1 / (2 * 12^2). */
    check_near(number_at(result.json, "permeability"), 0.75 * (12 + 1 / 24.0), 1e-3);
    check_near(number_at(result.json, "obstacles.0.cells"), 12, 0);
    check_near(number_at(result.json, "obstacles.0.mean_coefficients.0"), 36e-6 / 5e-5, 1e-4);
}

/* The mean of the even steps alone would be far off. */
TEST(the_mean_of_a_force_that_flickers_is_the_momentum_that_the_fluid_has_lost)
{
    const outcome result =
        run_flow("lattice: D2Q9\nsize: [20, 12]\ntau: 0.52\nprecision: f64\n"
                 "initial: {velocity: [1e-4, 0]}\nobstacles: [{box: {from: [8, 4], to: [11, 7]}}]\n"
                 "steps: 200\nlog: {every: 2}\naverage: {from: 1}\n",
                 0);
    const double *u = read_npy("out/velocity.npy", "(12, 20, 2)");
    double lost = 1e-4 * (20 * 12 - 9);
    for (size_t cell = 0; cell < 240; cell++)
        lost -= u[2 * cell];
    check_near(200 * number_at(result.json, "obstacles.0.mean_force.0"), lost, 1e-3 * lost);
}

TEST(a_run_that_resumes_reports_the_mean_of_all_its_rows)
{
    const char *text =
        "lattice: D2Q9\nsize: [3, 16]\ntau: 0.6\nforce: [1e-6, 0]\ncheckpoint: {every: 50}\nlog: "
        "{every: 1}\n"
        "obstacles: [{name: 'a, b', box: {from: [0, 0], to: [3, 4]}}]\naverage: {from: 1}\n";
    run_flow(text_of("%ssteps: 50\n", text), 0);
    const outcome result = run_flow(text_of("%ssteps: 100\n", text), 0);
    check_near(number_at(result.json, "obstacles.0.samples"), 100, 0);
    /* What the force has given, the fluid holds or the wall has taken. */
    const double *u = read_npy("out/velocity.npy", "(16, 3, 2)");
    double held = 0;
    for (size_t cell = 0; cell < 48; cell++)
        held += u[2 * cell];
    check_near(100 * number_at(result.json, "obstacles.0.mean_force.0"), 100 * 36e-6 - held, 1e-8);
}

TEST(a_flow_that_creeps_toward_its_end_is_not_taken_for_steady)
{
    /* It changes by less than 1% in 1000 steps while it still lacks a tenth of its speed. */
    const outcome result =
        run_flow("lattice: D2Q9\nsize: [1, 32]\nviscosity: 0.008\nforce: [1e-8, 0]\n"
                 "faces: {y-: wall, y+: wall}\nsteps: 200000\nsteady: 0.01\nlog: {every: 1000}\n",
                 0);
    check(json_is_true(json_at(result.json, "steady")), "it is not steady");
    check_near(number_at(result.json, "permeability"), 32 * 32 / 12.0, 1);
}

/* A cube of side 2 about the origin, each face of which is 18 triangles, less the first `missing`.
 */
static void write_cube(int missing)
{
    static const int order[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    const char *text = "solid\n";
    for (int n = 3 * missing; n < 6 * 9 * 6; n++) {
        const int face = n / 54, square = (n / 6 + 4) % 9, row = square / 3;
        double point[3];
        point[face / 2] = face % 2 ? 1 : -1;
        point[(face / 2 + 1) % 3] = (square % 3 + order[n % 6][0]) / 1.5 - 1;
        point[(face / 2 + 2) % 3] = (row + order[n % 6][1]) / 1.5 - 1;
        text = text_of("%s%svertex %g %g %g\n%s", text,
                       n % 3 ? "" : "facet normal 0 0 0\nouter loop\n", point[0], point[1],
                       point[2], n % 3 == 2 ? "endloop\nendfacet\n" : "");
    }
    write_file("cube.stl", text_of("%sendsolid\n", text));
}

TEST(an_stl_body_is_mended_placed_and_described)
{
    const char *start =
        "lattice: D2Q9\nsize: [30, 30]\ntau: 1\nsteps: 0\nobstacles:\n- stl: cube.stl\n";
    write_cube(2);
    outcome result = run_flow(text_of("%s  fit: {from: [2, 4], to: [12, 24]}\n", start), 0);
    check_contains(result.errors, "1 hole");
    check_near(number_at(result.json, "obstacles.0.cells"), 100, 0);
    check_near(number_at(result.json, "obstacles.0.frontal_area"), 10, 0);
    check_near(number_at(result.json, "obstacles.0.from.1"), 9, 1e-3);

    result =
        run_flow(text_of("%s  rotate: [0, 0, 45]\n  scale: 5\n  offset: [28, 15]\n", start), 0);
    check_contains(result.errors, "36% of its bounding box lies outside", "periodic");
    check_near(number_at(result.json, "obstacles.0.to.1"), 15 + 5 * sqrt(2), 1e-3);
    check_near(number_at(result.json, "obstacles.0.cells"), 2 * 7 * 8, 0);

    check_contains(run_flow(text_of("%s  scale: 5\n", start), 2).errors, "75% of its", "clip: yes");
    result = run_flow(text_of("%s  scale: 5\n  clip: yes\n", start), 0);
    check_near(number_at(result.json, "obstacles.0.cells"), 25, 0);
}
