/* A context owns what was made in it, and objects may go in any order. */
#include "support/test.h"

TEST(objects_may_be_destroyed_in_any_order)
{
    context = open_context("");
    kw_grid *grid = make_grid(context, &(kw_grid_params){.size = {3}});
    kw_field *u = make_field(grid, NULL);
    kw_kernel *kernel = make_kernel(
        context, "add",
        "KW_CELL void add(kw_cell c, KW_IN real *u, KW_SUM real *sum) { *sum += u[c.id]; }");
    write_values(u, (double[]){1, 2, 4});
    check_ok(kw_kernel_bind(kernel, "u", u));
    kw_grid_destroy(grid);
    kw_field_destroy(u);
    double sum = 0;
    check_ok(kw_kernel_run(kernel));
    check_ok(kw_kernel_get(kernel, "sum", &sum));
    check_near(sum, 7, 0);
}

typedef struct guest {
    kw_field *array;
    double last_value;
} guest;

static void see_off(void *pointer)
{
    guest *object = pointer;
    object->last_value = read_values(object->array)[0];
    kw_field_destroy(object->array);
}

TEST(attached_objects_are_destroyed_first_unless_detached)
{
    context = open_context("");
    guest kept = {0}, detached = {0};
    check_ok(kw_context_attach(context, &detached, see_off));
    check_ok(kw_context_attach(context, &kept, see_off));
    kept.array = detached.array = make_array(context, KW_F64, 1, &(double){5});
    kw_context_detach(context, &detached);
    close_context(context);
    check_near(kept.last_value, 5, 0);
    check_near(detached.last_value, 0, 0);
}
