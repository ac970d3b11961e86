#include <assert.h>
#include <kernwise.h>
#include <stdio.h>
#include <string.h>

#include "app_kernels.h"

int main(void)
{
    kw_context *context;
    kw_kernel *wave;
#ifdef TUNED
#include "start.inc"
#else
    assert(!kw_context_create(&context, NULL));
#endif
#include "create.inc"
    assert(strstr(ilu_source.text, "ilu0"));
    assert(strstr(sum_f32_source.includes[0].text, "double sum = 0.0;"));

    kw_grid *grid;
    kw_field *u;
    const kw_kernel_info *info;
    assert(!kw_grid_create(context, &(kw_grid_params){.size = {32, 32, 32}, .ghost = 1}, &grid));
    assert(!kw_field_create(grid, &(kw_field_params){.levels = 3}, &u));
    assert(!kw_kernel_bind(wave, "u", u) && !kw_kernel_set(wave, "k2", 0.25));
    assert(!kw_kernel_run(wave) && !kw_kernel_describe(wave, &info));
    printf("%d builds, by %s\n", (int)kw_context_counters(context)->builds, info->chosen_by);
    kw_context_destroy(context);
}
