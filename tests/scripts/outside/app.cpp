#include <kernwise.h>

#include <cstdio>
#include <cstdlib>

#include "app_kernels.h"

static void check(kw_status status)
{
    if (status) {
        std::fprintf(stderr, "%s\n", kw_last_error());
        std::exit(1);
    }
}

static void run(kw_context *context, const kw_source &source, const char *name, kw_field *u)
{
    kw_kernel *kernel;
    check(kw_kernel_create(context, &source, name, &kernel));
    check(kw_kernel_bind(kernel, "u", u));
    check(kw_kernel_run(kernel));
}

int main()
{
    kw_context *context;
    kw_grid *grid;
    kw_field *u;
    kw_grid_params shape = {};
    shape.size[0] = 4;
    check(kw_context_create(&context, nullptr));
    check(kw_context_load_table(context, &table_source, nullptr));
    check(kw_grid_create(context, &shape, &grid));
    check(kw_field_create(grid, nullptr, &u));
    run(context, fill_f32_source, "fill", u);
    run(context, change_source, "change", u);
    float values[4];
    check(kw_field_read(u, values));
    std::printf("%g\n", values[3]);
    kw_context_destroy(context);
}
