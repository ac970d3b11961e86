/* Skeletons on fields that are split among the ranks. */
#include "mpi/program/ranks.h"
#include "skeleton/help.h"

RANK_TEST(skeletons_map_overlap_and_reduce_split_fields)
{
    enum { WIDTH = 19, HEIGHT = 17, COUNT = WIDTH * HEIGHT };
    kw_grid *grid = make_grid(
        context, &(kw_grid_params){.size = {WIDTH, HEIGHT}, .ghost = 1, .edge = KW_EDGE_PERIODIC});
    kw_field *u = make_field(grid, &(kw_field_params){KW_I32}),
             *v = make_field(grid, &(kw_field_params){KW_I32});
    kw_skeleton *number = make_skeleton(context, (kw_skeleton_params){"", .map = "(int)i"});
    kw_skeleton *shift =
        make_skeleton(context, (kw_skeleton_params){"int u", .map = "u(1, -1)", .radius = {1, 1},
                                                    .edge = KW_EDGE_PERIODIC});
    kw_skeleton *dot =
        make_skeleton(context, (kw_skeleton_params){"int u, int v", .map = "u * v",
                                                    .combine = "a + b", .start = "5"});
    check_ok(kw_skeleton_bind(shift, "u", u));
    check_ok(kw_skeleton_bind(dot, "u", u));
    check_ok(kw_skeleton_bind(dot, "v", v));
    check_ok(kw_skeleton_run(number, KW_MAP, u));
    check_ok(kw_skeleton_run(shift, KW_MAP, v));
    int32_t shifted[COUNT], expected = 5, found = 0;
    for (int i = 0; i < COUNT; i++) {
        shifted[i] = (i + 1) % WIDTH + (i / WIDTH + HEIGHT - 1) % HEIGHT * WIDTH;
        expected += i * shifted[i];
    }
    check_words(v, shifted, "the overlap");
    check_ok(kw_skeleton_reduce(dot, &found, sizeof found));
    assert_int_equal(found, expected);
    if (kw_context_rank_count(context) > 1)
        check_fails(kw_skeleton_run(dot, KW_SCAN, v), KW_ERROR_UNSUPPORTED, "split among ranks");
}
