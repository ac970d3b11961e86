/* Mistakes are told in the user's own terms. */
#include "skeleton/help.h"

#define check_refused(params, ...)                                                                 \
    check_fails(kw_skeleton_create(context, &(kw_skeleton_params)params, &skeleton),               \
                KW_ERROR_INPUT, __VA_ARGS__)

DEVICE_TEST(faulty_declarations_are_refused)
{
    kw_skeleton *skeleton = NULL;
    check_refused({"float x; exit(1)"}, "float x; exit(1)", "commas");
    check_refused({"float x,"}, "cannot read");
    check_refused({"x"}, "'x'", "float x");
    check_refused({"float x, int x"}, "two arguments", "'x'");
    check_refused({"int i"}, "'i'");
    check_refused({"flaot x"}, "unknown type 'flaot'");
    check_refused({"float *x"}, "no map", "pointer");
    check_refused({.edge = KW_EDGE_MIRROR}, "periodic, clamp, zero or keep");
    check_refused({.radius = {-1}}, "radius");
    assert_null(skeleton);
}

DEVICE_TEST(lengths_and_types_must_agree)
{
    kw_field *five = make_array(context, KW_F32, 5, NULL),
             *six = make_array(context, KW_F32, 6, NULL);
    kw_skeleton *dot = make_skeleton(
        context, (kw_skeleton_params){"float x, float y, int k", NULL, "x * y * k", "a + b"});
    double wide = 0;
    check_fails(kw_skeleton_bind(dot, "z", five), KW_ERROR_INPUT, "'z'", "float x, float y");
    check_fails(kw_skeleton_set(dot, "k", 2.5), KW_ERROR_INPUT, "'k'", "2.5");
    check_ok(kw_skeleton_set(dot, "k", 2));
    check_ok(kw_skeleton_bind(dot, "x", five));
    check_fails(kw_skeleton_run(dot, KW_MAP, five), KW_ERROR_INPUT, "'y'", "nothing bound");
    check_ok(kw_skeleton_bind(dot, "y", six));
    check_fails(kw_skeleton_run(dot, KW_MAP, five), KW_ERROR_INPUT, "'y' has 6", "'x' has 5");
    check_ok(kw_skeleton_bind(dot, "y", make_array(context, KW_F64, 5, NULL)));
    check_fails(kw_skeleton_run(dot, KW_MAP, five), KW_ERROR_INPUT, "'y' is declared float", "f64");
    check_ok(kw_skeleton_set(dot, "y", 1));
    check_fails(kw_skeleton_run(dot, KW_SCAN, six), KW_ERROR_INPUT, "the output has 6",
                "'x' has 5");
    check_fails(kw_skeleton_run(dot, KW_REDUCE, six), KW_ERROR_INPUT, "array of 1 float");
    check_fails(kw_skeleton_run(dot, KW_REDUCE_COLUMNS, five), KW_ERROR_INPUT,
                "'x' is also the output");
    check_fails(kw_skeleton_reduce(dot, &wide, sizeof wide), KW_ERROR_INPUT, "float", "8");
    check_ok(kw_skeleton_set_shape(dot, 2, 3, 1));
    check_fails(kw_skeleton_run(dot, KW_MAP, five), KW_ERROR_INPUT, "'x' has 5", "the shape has 6");

    kw_skeleton *near = make_skeleton(context, (kw_skeleton_params){.map = "x(1)", .radius = {1}});
    check_ok(kw_skeleton_bind(near, "x", five));
    check_fails(kw_skeleton_run(near, KW_MAP, five), KW_ERROR_INPUT, "'x' is also the output");
    check_fails(kw_skeleton_run(near, KW_SCAN, five), KW_ERROR_INPUT, "combine");
    kw_grid *bare = make_grid(context, &(kw_grid_params){.size = {5}});
    check_ok(kw_skeleton_bind(near, "x", make_field(bare, NULL)));
    check_fails(kw_skeleton_run(near, KW_MAP, make_field(bare, NULL)), KW_ERROR_INPUT, "ghosts");
}

HARDWARE_TEST(an_error_is_shown_in_the_users_own_text)
{
    kw_field *x = make_array(context, KW_F32, 5, NULL);
    float total = 0;
    kw_skeleton *skeleton =
        make_skeleton(context, (kw_skeleton_params){.map = "x *\nwieght", .combine = "a + b"});
    check_ok(kw_skeleton_bind(skeleton, "x", x));
    check_fails(kw_skeleton_run(skeleton, KW_MAP, x), KW_ERROR_BUILD, "the map, \"x *\nwieght\"",
                "the map:2");

    write_file("my helpers.kw", "KW_FUNC float add(float a, float b)\n{\n    return a + c;\n}\n");
    skeleton =
        make_skeleton(context, (kw_skeleton_params){.combine = "add(a, b)",
                                                    .source = &(kw_source){"my helpers.kw"}});
    check_ok(kw_skeleton_bind(skeleton, "x", x));
    check_fails(kw_skeleton_reduce(skeleton, &total, sizeof total), KW_ERROR_BUILD,
                "my helpers.kw:3");
}
