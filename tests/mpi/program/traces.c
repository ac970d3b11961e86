/* What a launch writes into a long array reaches all ranks, and little else travels. */
#include "mpi/program/ranks.h"

enum { STEPS = 5, LENGTH = 60000, POINTS = 3 };

/* Records three cells in each step, at `index`. Returns the bytes that were sent. */
static int64_t record(kw_context *context, const char *index, int step_stride, int point_stride)
{
    kw_grid *grid = make_grid(context, &(kw_grid_params){.size = {8, 9}});
    double *values = temporary(LENGTH, sizeof *values);
    for (int i = 0; i < LENGTH; i++)
        values[i] = -i;
    kw_field *trace = make_array(context, KW_F64, LENGTH, values);
    kw_kernel *kernel = make_kernel(
        context, "note",
        text_of("KW_CELL void note(kw_cell c, KW_OUT double *trace, KW_IN int *slots, int first, "
                "int step)\n{ trace[first + %s] = 100 * step + 10 * c.j + c.i; }",
                index));
    kw_cells *cells = NULL;
    check_ok(kw_cells_create(grid, (int64_t[]){1, 0, 2, 4, 7, 8}, POINTS, &cells));
    check_ok(kw_kernel_set_cells(kernel, cells));
    check_ok(kw_kernel_bind(kernel, "trace", trace));
    check_ok(
        kw_kernel_bind(kernel, "slots", make_array(context, KW_I32, POINTS, (int[]){0, 1, 2})));
    check_ok(kw_kernel_set(kernel, "first", 7));

    kw_step *step = NULL;
    const int64_t before = kw_context_counters(context)->bytes_exchanged;
    check_ok(kw_step_begin(context));
    check_ok(kw_kernel_run(kernel));
    check_ok(kw_step_end(context, &step));
    check_ok(kw_step_run(step, STEPS));

    for (int at = 0; at < STEPS * POINTS; at++) {
        const int point = at % POINTS, number = at / POINTS;
        values[7 + number * step_stride + point * point_stride] =
            100 * number + (int[]){1, 42, 87}[point];
    }
    assert_memory_equal(read_values(trace), values, LENGTH * sizeof *values);
    return kw_context_counters(context)->bytes_exchanged - before;
}

RANK_TEST(a_trace_costs_what_was_written_whichever_way_it_lies)
{
    const int64_t written = sizeof(double) * STEPS * POINTS;
    assert_in_range(record(context, "3 * step + c.n", 3, 1), 0, written);
    assert_in_range(record(context, "20000 * c.n + step", 1, 20000), 0, written);
    record(context, "3 * step + slots[c.n]", 3, 1);
}
