/* Flow past a cylinder through the C API, with a kernel of our own on the solver's cell functions.
 */
#include <kernwise/lbm.h>
#include <stdio.h>
#include <stdlib.h>

extern const kw_source channel_source;

static void check(kw_status status)
{
    if (status) {
        fprintf(stderr, "%s\n", kw_last_error());
        exit(1);
    }
}

int main(void)
{
    const double diameter = 10, mean_speed = 0.04, reynolds = 20;
    const kw_lbm_obstacle cylinder = {KW_LBM_CYLINDER, .centre = {20, 20}, .radius = diameter / 2};
    const kw_lbm_params params = {
        .lattice = "D2Q9",
        .size = {220, 41},
        .viscosity = mean_speed * diameter / reynolds,
        .collision = KW_LBM_TRT,
        .faces = {[KW_X_LOW] = {KW_LBM_INLET, {1.5 * mean_speed}, .is_parabolic = true},
                  [KW_X_HIGH] = {KW_LBM_OUTLET},
                  [KW_Y_LOW] = {KW_LBM_WALL},
                  [KW_Y_HIGH] = {KW_LBM_WALL}},
        .ramp = 3000,
        .obstacles = &cylinder,
        .obstacle_count = 1};
    kw_context *context;
    kw_lbm *lbm;
    check(kw_context_create(&context, NULL));
    check(kw_lbm_create(context, &params, &lbm));
    kw_lbm_set_tuning(lbm, false);
    check(kw_lbm_step(lbm, 10000));

    double force[3], end;
    kw_kernel *wake;
    check(kw_lbm_force(lbm, 0, force));
    check(kw_lbm_create_kernel(lbm, &channel_source, "wake", &wake));
    kw_kernel_set_tuning(wake, false);
    check(kw_lbm_run_kernel(lbm, wake));
    check(kw_kernel_get(wake, "end", &end));
    printf("drag coefficient %.2f; the flow runs backward for %.2f diameters\n",
           2 * force[0] / (mean_speed * mean_speed * diameter),
           (end - cylinder.centre[0] - cylinder.radius) / diameter);
    kw_context_destroy(context);
    return 0;
}
