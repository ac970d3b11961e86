/* Runs the recording of docs/steps.md, and compares its history with the geometric series. */
#include <kernwise.h>
#include <stdio.h>
#include <stdlib.h>

static void check(kw_status status)
{
    if (status) {
        fprintf(stderr, "%s\n", kw_last_error());
        exit(1);
    }
}

int main(void)
{
    kw_context *context;
    kw_grid *grid;
    kw_field *u, *total, *history;
    kw_kernel *decay;
    check(kw_context_create(&context, NULL));
    check(kw_grid_create(context, &(kw_grid_params){.size = {8}}, &grid));
    check(kw_field_create(grid, &(kw_field_params){.type = KW_F64, .levels = 2}, &u));
    check(kw_array_create(context, &(kw_array_params){.type = KW_F64, .length = 3}, &history));
    check(kw_array_create(context, &(kw_array_params){.type = KW_F64, .length = 1}, &total));
    check(kw_kernel_create(context, &(kw_source){.path = "decay.kw"}, "decay", &decay));
    check(kw_kernel_bind(decay, "u", u));
    check(kw_kernel_bind(decay, "total", total));
    check(kw_kernel_set(decay, "rate", 0.5));
#include "record.inc"
    double totals[3];
    check(kw_field_read(history, totals));
    kw_context_destroy(context);
    return totals[0] != 8 || totals[1] != 8 * (2 - 1.0 / 1024) || totals[2] != 8;
}
