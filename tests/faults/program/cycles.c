/* Nothing is left behind by many contexts, one after another. */
#include <malloc.h>
#include <stdlib.h>

#include "sweep.h"

#ifdef __SANITIZE_ADDRESS__
/* It is slow, and at the end reports even one lost block. */
enum { CYCLES = 200 };
#else
enum { CYCLES = 10000 };
#endif

static const kw_source source = {
    "count.kw", "KW_CELL void count(kw_cell c, KW_OUT real *u, real a, KW_SUM real *sum) {\n"
                "    u[c.id] = a;\n"
                "    *sum += a;\n"
                "}\n"};

/* In turn, objects are destroyed one by one and left to the context. Loading a kernel costs more
 * than all the rest, so only every fifth is run. */
static void live(int cycle)
{
    kw_context *context = NULL;
    kw_grid *grid = NULL;
    kw_field *u = NULL;
    kw_kernel *kernel = NULL;
    double sum = 0;
    check_ok(kw_context_create(&context, NULL));
    check_ok(kw_grid_create(context, &(kw_grid_params){{5}}, &grid));
    check_ok(kw_field_create(grid, NULL, &u));
    check_ok(kw_kernel_create(context, &source, "count", &kernel));
    check_ok(kw_kernel_bind(kernel, "u", u));
    check_ok(kw_kernel_set(kernel, "a", cycle));
    if (cycle % 5 == 0) {
        check_ok(kw_kernel_run(kernel));
        check_ok(kw_kernel_get(kernel, "sum", &sum));
        check_near(sum, 5 * cycle, 0);
    }
    if (cycle % 2) {
        kw_grid_destroy(grid);
        kw_field_destroy(u);
        kw_kernel_destroy(kernel);
    }
    kw_context_destroy(context);
}

/* The allocator counts the small free blocks that it keeps at hand, so that store is filled first.
 */
static double bytes_in_use(void)
{
    for (size_t size = 8; size < 1100; size += 16) {
        void *volatile blocks[8];
        for (size_t i = 0; i < KWI_COUNT(blocks); i++)
            blocks[i] = malloc(size);
        for (size_t i = 0; i < KWI_COUNT(blocks); i++)
            free(blocks[i]);
    }
    const struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
}

TEST(ten_thousand_contexts_leave_no_memory_descriptor_thread_or_library)
{
    for (int cycle = 0; cycle < 100; cycle++)
        live(cycle);
    const holdings before = count_holdings();
    const double bytes = bytes_in_use();
    for (int cycle = 0; cycle < CYCLES; cycle++)
        live(cycle);
    check_same_holdings(before);
    /* The least leak would be 32 bytes a launch. */
    check(bytes_in_use() < bytes + 2 * CYCLES, "%.0f bytes were left", bytes_in_use() - bytes);
}
