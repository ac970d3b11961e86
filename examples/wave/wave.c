/* The job wave.yaml as a program. It takes the cells along each axis, and prints the middle one. */
#include <kernwise.h>
#include <stdio.h>
#include <stdlib.h>

#include "example_wave_kernels.h" /* declares wave_source, which the build embeds */

static void check(kw_status status)
{
    if (status) {
        fprintf(stderr, "wave: %s\n", kw_last_error());
        exit(EXIT_FAILURE);
    }
}

int main(int argc, char **argv)
{
    const int64_t n = argc > 1 ? strtol(argv[1], NULL, 10) : 256;
    kw_context *context;
    kw_grid *grid;
    kw_field *u;
    kw_kernel *pulse, *wave;

    check(kw_context_create(&context, NULL));
    check(kw_grid_create(context,
                         &(kw_grid_params){.size = {n, n, n}, .ghost = 1, .edge = KW_EDGE_PERIODIC},
                         &grid));
    check(kw_field_create(grid, &(kw_field_params){.type = KW_F32, .levels = 3}, &u));

    check(kw_kernel_create(context, &wave_source, "pulse", &pulse));
    kw_kernel_set_tuning(pulse, false); /* it runs only once */
    check(kw_kernel_bind(pulse, "u", u));
    check(kw_kernel_run(pulse));
    check(kw_field_copy(u, 1, u, 0)); /* at rest */

    check(kw_kernel_create(context, &wave_source, "wave", &wave));
    check(kw_kernel_bind(wave, "u", u)); /* u, u_p and u_p_p */
    check(kw_kernel_set(wave, "k2", 0.25));

    kw_step *step;
    check(kw_step_begin(context)); /* what follows is recorded, not run */
    kw_field_cycle(u);
    check(kw_kernel_run(wave));
    check(kw_step_end(context, &step));
    check(kw_step_run(step, 200));

    float middle;
    check(kw_field_read_box(u, 0, &(kw_box){{n / 2, n / 2, n / 2}, {1, 1, 1}}, &middle));
    printf("%.9g\n", middle);
    kw_context_destroy(context);
}
