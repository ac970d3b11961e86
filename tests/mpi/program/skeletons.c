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
}

enum { NX = 71, NY = 5, NZ = 4, CELLS = NX * NY * NZ };

/* Composes the maps x -> high * x + low on 16 bits, which does not commute. */
#define COMPOSE "((a >> 16) * (b >> 16) << 16) | (((a & 65535) * (b >> 16) + b) & 65535)"
static uint32_t compose(uint32_t a, uint32_t b)
{
    return ((a >> 16) * (b >> 16) << 16) | (((a & 65535) * (b >> 16) + b) & 65535);
}

static void check_operations(kw_context *context, kw_skeleton *skeleton, const int split[3])
{
    const uint32_t *values = draw_words(9, CELLS), start = 0x30005;
    uint32_t scanned[CELLS + 1] = {start}, rows[NY * NZ], columns[NX];
    for (int i = 0; i < CELLS; i++) {
        const uint32_t value = values[i] | 0x10000;
        scanned[i + 1] = compose(scanned[i], value);
        rows[i / NX] = compose(i % NX ? rows[i / NX] : start, value);
        columns[i % NX] = compose(i < NX ? start : columns[i % NX], value);
    }
    kw_grid *grid = make_grid(
        context, &(kw_grid_params){{NX, NY, NZ}, .split = {split[0], split[1], split[2]}});
    kw_field *u = make_field(grid, &(kw_field_params){KW_U32}),
             *v = make_field(grid, &(kw_field_params){KW_U32});
    check_ok(kw_field_write(u, values));
    check_ok(kw_skeleton_bind(skeleton, "x", u));
    const struct {
        kw_field *output;
        const uint32_t *expected;
    } cases[] = {[KW_REDUCE] = {make_array(context, KW_U32, 1, NULL), scanned + CELLS},
                 {make_array(context, KW_U32, KWI_COUNT(rows), NULL), rows},
                 {make_array(context, KW_U32, NX, NULL), columns},
                 {v, scanned + 1},
                 {u, scanned}};
    for (kw_operation operation = KW_REDUCE; operation <= KW_SCAN_EXCLUSIVE; operation++) {
        check_ok(kw_skeleton_run(skeleton, operation, cases[operation].output));
        check_words(cases[operation].output, cases[operation].expected,
                    text_of("operation %d", operation));
    }
}

RANK_TEST(scans_and_reductions_keep_their_order_however_the_grid_is_split)
{
    kw_context *contexts[] = {context, open_context("deterministic=no")};
    for (size_t i = 0; i < KWI_COUNT(contexts); i++) {
        kw_skeleton *skeleton = make_skeleton(
            contexts[i], (kw_skeleton_params){NULL, "uint32_t", "x | 0x10000", COMPOSE, "0x30005"});
        for (int split[3] = {0}; next_split(context, 3, split);)
            check_operations(contexts[i], skeleton, split);
    }
}

RANK_TEST(a_split_overlap_with_a_further_output_reads_its_neighbours_on_other_ranks)
{
    kw_grid *grid =
        make_grid(context, &(kw_grid_params){.size = {NX}, .ghost = 1, .edge = KW_EDGE_PERIODIC});
    kw_field *fields[3];
    const uint32_t *values = draw_words(10, NX);
    uint32_t expected[2][NX];
    for (int i = 0; i < NX; i++)
        expected[0][i] = values[(i + 1) % NX], expected[1][i] = values[(i + NX - 1) % NX];
    for (size_t i = 0; i < KWI_COUNT(fields); i++)
        fields[i] = make_field(grid, &(kw_field_params){KW_U32});
    kw_skeleton *shifts = make_skeleton(
        context, (kw_skeleton_params){"uint32_t u, KW_OUT uint32_t *left",
                                      .map = "*left = u(-1); return u(1);", .radius = {1}});
    check_ok(kw_field_write(fields[2], values));
    check_ok(kw_skeleton_bind(shifts, "u", fields[2]));
    check_ok(kw_skeleton_bind(shifts, "left", fields[1]));
    check_ok(kw_skeleton_run(shifts, KW_MAP, fields[0]));
    for (int i = 0; i < 2; i++)
        check_words(fields[i], expected[i], "the shift");
}
