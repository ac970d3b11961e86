/* Heat and buoyancy, against theory and the heated cavity. */
#include <math.h>

#include "lbm/helpers.h"
#include "support/arrays.h"

static const double *temperatures_of(kw_lbm *solver)
{
    kw_field *field = NULL;
    check_ok(kw_lbm_field(solver, "temperature", false, &field));
    return read_values(field);
}

TEST(the_heated_cavity_has_the_nusselt_number_of_de_vahl_davis_and_resumes)
{
    /* Ra = 1e4 and Pr = 0.71: 2.243, in Int. J. Numer. Methods Fluids 3 (1983), 249. */
    const char *cavity =
        text_of("lattice: D2Q9\nsize: [32, 32]\nviscosity: 0.071\ncheckpoint: {every: 3001}\n"
                "heat: {diffusivity: 0.1, buoyancy: [0, %d.0e-9]}\n"
                "faces: {x-: {wall: [0, 0], temperature: 0.5}, x+: {wall: [0, 0], temperature: "
                "-0.5}, y-: wall, y+: wall}\n",
                (int)(1e9 * 1e4 * 0.071 * 0.1 / (32 * 32 * 32)));
    run_flow(text_of("%ssteps: 5001\n", cavity), 0);
    const outcome result = run_flow(text_of("%ssteps: 5010\n", cavity), 0);
    check_near(number_at(result.json, "first_step"), 5001, 0);
    check_near(number_at(result.json, "heat.0.nusselt"), 2.243, 0.01 * 2.243);
    check_near(number_at(result.json, "heat.1.heat_flow"), -0.2243, 0.01 * 0.2243);
    const double *temperature = read_npy("out/temperature.npy", "(32, 32)");
    check(temperature[28 * 32 + 16] > 0.2 && temperature[3 * 32 + 16] < -0.2,
          "warm fluid does not rise");
}

DEAR_TEST(heat_is_conducted_between_two_cylinders_as_the_logarithm_says)
{
    const double inner = 4.3, outer = 12.6, diffusivity = 0.15;
    const kw_lbm_obstacle walls[] = {{KW_LBM_CYLINDER, .centre = {14.2, 14.1}, .radius = inner,
                                      .has_temperature = true, .temperature = 301},
                                     {KW_LBM_CYLINDER, .centre = {14.2, 14.1}, .radius = outer,
                                      .is_inverted = true, .has_temperature = true,
                                      .temperature = 300}};
    kw_lbm *solver =
        make_solver(context, &(kw_lbm_params){"D2Q9",
                                              {28, 28},
                                              0.1,
                                              .obstacles = walls,
                                              .obstacle_count = 2,
                                              .heat = &(kw_lbm_heat){diffusivity, .initial = 300}});
    check_ok(kw_lbm_step(solver, 801));
    const double theory = 2 * M_PI * diffusivity / log(outer / inner);
    for (size_t i = 0; i < 2; i++) {
        double given = 0;
        check_ok(kw_lbm_heat_flow(solver, KW_FACE_COUNT + i, &given));
        check_near(given, i ? -theory : theory, 0.01 * theory);
    }
    check_near(temperatures_of(solver)[14 * 28 + 22],
               300 + log(outer / hypot(8.3, 0.4)) / log(outer / inner), 0.005);
}

DEAR_TEST(a_stream_takes_the_temperature_of_its_inlet_everywhere)
{
    const kw_lbm_obstacle disc = {KW_LBM_CYLINDER, .centre = {9, 6.3}, .radius = 2.4};
    kw_lbm *solver = make_solver(
        context, &(kw_lbm_params){
                     "D2Q9",
                     {24, 12},
                     0.05,
                     .faces = {{KW_LBM_INLET, {0.05}, .has_temperature = true, .temperature = 1},
                               {KW_LBM_OUTLET},
                               WALLS_ALONG_X},
                     .obstacles = &disc,
                     .obstacle_count = 1,
                     .heat = &(kw_lbm_heat){0.01}});
    check_ok(kw_lbm_step(solver, 6000));
    const double *temperature = temperatures_of(solver);
    for (int j = 0; j < 12; j++)
        for (int i = 0; i < 24; i++)
            check_near(temperature[24 * j + i], hypot(i - 8.5, j - 5.8) > 2.4, 1e-3);
}
