/* Sod's tube against the exact solution of its Riemann problem. */
#include <math.h>

#include "support/arrays.h"

/* The density at x / t from the diaphragm. The star state is that of Toro's test 1. */
static double exact_density(double speed)
{
    const double sound = sqrt(1.4), flow = 0.92745, left = 0.42632, right = 0.26557;
    if (speed < flow - sound * pow(left, 0.2))
        return speed < -sound ? 1 : pow((1 - 0.2 * speed / sound) / 1.2, 5);
    return speed < flow ? left : speed < flow * right / (right - 0.125) ? right : 0.125;
}

TEST(the_shock_tube_ends_on_time_and_near_the_exact_solution)
{
    const outcome result =
        check_status(run_kernwise("run", source_path("examples/sod/sod.yaml"), "--json"), 0);
    check_near(number_at(result.json, "results.t"), 0.2, 1e-15);
    const double *u = read_npy("out/u.npy", "(400, 3)");
    double error = 0, mass = 0;
    for (size_t i = 0; i < 400; i++) {
        error += fabs(u[3 * i] - exact_density((((double)i + 0.5) / 400 - 0.5) / 0.2)) / 400;
        mass += u[3 * i] / 400;
    }
    check_near(error, 0, 2e-3);
    check_near(mass, 0.5625, 1e-9);
}
