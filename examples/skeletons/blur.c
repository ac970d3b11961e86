/* A separable blur: one function of one offset, along the rows and then along the columns. Of a
 * wave, it keeps cos^4(k / 2) for each axis. */
#include "example.h"

enum { SIDE = 512 };

int main(void)
{
    kw_context *context;
    kw_grid *grid;
    kw_field *sharp, *soft;
    check(kw_context_create(&context, NULL));
    check(kw_grid_create(
        context, &(kw_grid_params){.size = {SIDE, SIDE}, .ghost = 2, .edge = KW_EDGE_PERIODIC},
        &grid));
    check(kw_field_create(grid, NULL, &sharp));
    check(kw_field_create(grid, NULL, &soft));
    generate(sharp, "cos(M_PI / 4 * (ix % 8)) * cos(M_PI / 8 * (iy % 16))");

    kw_skeleton *blur;
    const kw_skeleton_params params = {.arguments = "float u",
                                       .map = "(u(-2) + 4 * u(-1) + 6 * u + 4 * u(1) + u(2)) / 16",
                                       .radius = {2, 2},
                                       .is_separable = true};
    check(kw_skeleton_create(context, &params, &blur));
    check(kw_skeleton_bind(blur, "u", sharp));
    check(kw_skeleton_run(blur, KW_MAP, soft));

    float corner;
    check(kw_field_read_box(soft, 0, &(kw_box){.count = {1, 1}}, &corner));
    kw_context_destroy(context);
    return report("the height of a crest", corner, pow(cos(M_PI / 8) * cos(M_PI / 16), 4), 1e-5);
}
