/* What the ranks do once for all: building, tuning, storing, writing files, and failing. */
#include <kernwise/mpi.h>

#include "mpi/program/ranks.h"
#include "support/ghost_model.h"

static int64_t total(int64_t value)
{
    MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_INT64_T, MPI_SUM, MPI_COMM_WORLD);
    return value;
}

static kw_kernel *make_setter(kw_context *context, const char *text)
{
    kw_kernel *kernel = make_kernel(context, "set", text);
    check_ok(kw_kernel_bind(
        kernel, "u", make_field(make_grid(context, &(kw_grid_params){.size = {1000}}), NULL)));
    return kernel;
}

RANK_TEST(one_rank_builds_all_search_and_the_first_stores)
{
    static const char text[] =
        "#pragma kernwise tune WAY 1 2 3 4\n"
        "KW_CELL void set(kw_cell c, KW_OUT real *u) { u[c.id] = c.i + WAY / 9; }";
    const int rank = kw_context_rank(context), ranks = kw_context_rank_count(context);
    if (ranks > 3)
        return;
    const char *settings = text_of("cache_dir=cache-%d-%d wisdom_dir= vector_size_x=1 "
                                   "unroll_size_x=1 group_size_x=8 tile_size_x=1",
                                   ranks, rank);
    context = open_context(settings);
    check_ok(kw_kernel_run(make_setter(context, text)));
    assert_int_equal(total(kw_context_counters(context)->builds), 1);

    for (int start = 0; start < 2; start++) {
        const kw_kernel_info *info = NULL;
        context = open_context(text_of("%s tune=exhaustive", settings));
        check_ok(kw_kernel_describe(make_setter(context, text), &info));
        const char way = *info->choices[info->choice_count - 1].value;
        assert_int_equal(total(way), ranks * way);
        assert_string_equal(info->chosen_by, start ? "wisdom" : "tuning");
        /* All try the guess, and share out the other three. */
        assert_int_equal(total(kw_context_counters(context)->candidates), start ? 0 : ranks + 3);
    }
    assert_int_equal(total(kw_context_counters(context)->builds), 0);
    assert_int_equal(file_exists(text_of("cache-%d-%d", ranks, rank)), rank == 0);
}

RANK_TEST(a_file_holds_the_whole_grid_whatever_the_split)
{
    enum { COUNT = 9 * 11 * 13 * 2 };
    const double *values = draw_values(1, COUNT);
    kw_grid_params params = {.size = {9, 11, 13}, .ghost = 1};
    kw_field *other =
        make_field(make_grid(context, &params), &(kw_field_params){KW_F32, .components = 2});
    while (next_split(context, 3, params.split)) {
        kw_field *field =
            make_field(make_grid(context, &params), &(kw_field_params){KW_F32, .components = 2});
        write_values(field, values);
        if (kw_context_rank(context) == 0)
            write_file("a: field", "8 bytes.");
        check_ok(kw_field_save(field, 0, KW_F64, "a: field", 8));
        assert_memory_equal(read_file("a: field") + 8, values, COUNT * sizeof *values);
        check_ok(kw_field_load(other, 0, KW_F64, "a: field", 8));
        assert_memory_equal(read_values(other), values, COUNT * sizeof *values);
    }
    check_fails(kw_field_load(other, 0, KW_F64, "a: field", 9), KW_ERROR_INPUT, "a: field",
                "cut short");
    check_fails(kw_field_save(other, 0, KW_F64, "absent", 0), KW_ERROR_FILE, "absent");
}

RANK_TEST(a_failure_on_one_rank_is_one_on_all_and_they_go_on)
{
    const int ranks = kw_context_rank_count(context);
    const bool is_last = kw_context_rank(context) == ranks - 1;
    if (ranks == 1)
        return;
    kw_grid *grid = make_grid(context, &(kw_grid_params){.size = {1000}});
    kw_field *field = NULL;
    steer(context, is_last ? "memory_limit=10" : "memory_limit=");
    check_fails(kw_field_create(grid, NULL, &field), KW_ERROR_MEMORY,
                text_of("on rank %d", ranks - 1), "needs");
    steer(context, "memory_limit=");
    check_fails(
        kw_kernel_run(make_setter(
            context, text_of("KW_CELL void set(kw_cell c, KW_OUT real *u) { u[c.id] = %s; }",
                             is_last ? "fault" : "1"))),
        KW_ERROR_BUILD, "test.kw:1", "fault");
    check_ok(kw_kernel_run(
        make_setter(context, "KW_CELL void set(kw_cell c, KW_OUT real *u) { u[c.id] = 1; }")));

    check_fails(kw_grid_create(context, &(kw_grid_params){.size = {3, 3}, .ghost = 2}, &grid),
                KW_ERROR_INPUT, "fewer ranks");
    check_fails(
        kw_grid_create(context, &(kw_grid_params){.size = {99}, .split = {ranks + 1}}, &grid),
        KW_ERROR_INPUT, "multiply");
    field = make_field(make_grid(context, &(kw_grid_params){.size = {99}, .ghost = 1}), NULL);
    check_fails(kw_field_exchange_begin(field, 0, 1, NULL), KW_ERROR_UNSUPPORTED,
                "split among ranks");
    kw_kernel *kernel = make_setter(
        context, "KW_CELL void set(kw_cell c, KW_OUT real *u, KW_IN real *v, kw_grid v_grid) {}");
    check_ok(kw_kernel_bind(kernel, "v", field));
    check_fails(kw_kernel_run(kernel), KW_ERROR_UNSUPPORTED, "across ranks", "split of ones");
}
