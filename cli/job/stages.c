/* The entries of a job's `setup` and `step`. */
#include <stdlib.h>

#include "base/list.h"
#include "console.h"
#include "job/job.h"
#include "source/unit.h"

static kw_status read_box(const job *work, cli_node node, kw_kernel *kernel)
{
    const size_t axes = (size_t)kw_grid_layout(work->grid)->axes;
    kw_box box = {{0}, {0}};
    if (cli_is_map(node)) {
        KWI_TRY(CLI_CHECK_MAP(node, "first", "count"));
        KWI_TRY(cli_integers(cli_get(node, "first"), axes, INT32_MIN, INT32_MAX, box.first));
        KWI_TRY(cli_integers(cli_get(node, "count"), axes, 0, INT32_MAX, box.count));
        return kw_kernel_set_box(kernel, &box);
    }
    if (cli_count(node) != axes || !cli_is_list(cli_item(node, 0)))
        return cli_fail(
            node, "a box is {first: [...], count: [...]}, or [first, end] for each of the %zu axes",
            axes);
    for (size_t axis = 0; axis < axes; axis++) {
        int64_t range[2];
        KWI_TRY(cli_integers(cli_item(node, axis), 2, INT32_MIN, INT32_MAX, range));
        if (range[1] < range[0])
            return cli_fail(cli_item(node, axis),
                            "in a box's [first, end], the end cannot lie before the first");
        box.first[axis] = range[0];
        box.count[axis] = range[1] - range[0];
    }
    return kw_kernel_set_box(kernel, &box);
}

static kw_status read_coordinates(cli_node node, size_t axes, kwi_tensor *table)
{
    if (cli_is_scalar(node)) {
        KWI_TEXT(path);
        KWI_TRY(cli_path(node, &path));
        KWI_TRY(cli_locate(node, kwi_npy_read(path.data, table)));
        if (table->dimensions == 2 ? table->shape[1] != (int64_t)axes
                                   : table->dimensions != 1 || axes != 1)
            return cli_fail(node, "%s must have a row of %zu coordinates, x first, for each cell",
                            path.data, axes);
        return cli_locate(node, kwi_tensor_convert(table, KW_I64));
    }
    if (axes > 1 && cli_count(node) && !cli_is_list(cli_item(node, 0)))
        return cli_fail(node, "'cells' takes a list of cells, such as %s",
                        axes == 2 ? "[[40, 30]]" : "[[40, 30, 20]]");
    *table = (kwi_tensor){KW_I64, 2, {(int64_t)cli_count(node), (int64_t)axes}};
    KWI_TRY(kwi_tensor_allocate(table));
    for (size_t i = 0; i < cli_count(node); i++)
        KWI_TRY(cli_integers(cli_item(node, i), axes, INT32_MIN, INT32_MAX,
                             (int64_t *)table->values + i * axes));
    return KW_OK;
}

static kw_status read_domain(const job *work, const job_stage *stage)
{
    const cli_node box = cli_get(stage->node, "box"), list = cli_get(stage->node, "cells");
    KWI_TRY(kw_kernel_set_grid(stage->kernel, work->grid));
    if (box.yaml && list.yaml)
        return cli_fail(list, "a kernel runs on a box or on cells, not on both");
    if (!list.yaml)
        return box.yaml ? read_box(work, box, stage->kernel) : KW_OK;
    KWI_SCOPED(kwi_tensor_free) kwi_tensor table = {0};
    kw_cells *cells = NULL;
    KWI_TRY(read_coordinates(list, (size_t)kw_grid_layout(work->grid)->axes, &table));
    KWI_TRY(cli_locate(list,
                       kw_cells_create(work->grid, table.values, (size_t)table.shape[0], &cells)));
    return kw_kernel_set_cells(stage->kernel, cells);
}

static kw_status apply_defines(cli_node defines, kw_kernel *kernel)
{
    KWI_TRY(cli_check_map(defines, NULL));
    for (size_t i = 0; i < cli_count(defines); i++) {
        const cli_node item = cli_item(defines, i);
        const char *value = "";
        KWI_TRY(cli_text(item, &value));
        KWI_TRY(cli_locate(item, kw_kernel_define(kernel, item.name, value)));
    }
    return KW_OK;
}

static kw_status read_stage(job *work, cli_node node, bool is_setup, const kw_source *source)
{
    if (work->stage_count == JOB_MAX_STAGES)
        return cli_fail(node, "'setup' and 'step' have more entries than the limit of %d",
                        JOB_MAX_STAGES);
    job_stage *stage = KWI_APPEND(work->stages, work->stage_count);
    if (!stage)
        return kwi_out_of_memory();
    *stage = (job_stage){.node = node, .is_setup = is_setup, .every = 1};
    if (!cli_is_scalar(node)) {
        KWI_TRY(CLI_CHECK_MAP(node, "kernel", "with", "box", "cells", "every"));
        KWI_TRY(cli_require(cli_get(node, "kernel"), "wave"));
    }
    KWI_TRY(cli_text(cli_is_map(node) ? cli_get(node, "kernel") : node, &stage->name));
    KWI_TRY(cli_integer(cli_get(node, "every"), 1, INT32_MAX, &stage->every));
    const kw_status status = kw_kernel_create(work->context, source, stage->name, &stage->kernel);
    /* A fault in the kernel's text has its own file and line. */
    KWI_TRY(status == KW_ERROR_BUILD ? status : cli_locate(node, status));
    kw_kernel_set_tuning(stage->kernel, !is_setup);
    KWI_TRY(kw_kernel_set_precision(stage->kernel, work->precision));
    KWI_TRY(apply_defines(cli_get(work->root, "defines"), stage->kernel));
    KWI_TRY(read_domain(work, stage));
    return job_declare_results(work, stage);
}

kw_status job_read_stages(job *work)
{
    const cli_node file = cli_get(work->root, "source");
    KWI_TEXT(path);
    KWI_TEXT(text);
    KWI_TRY(cli_path(file, &path));
    KWI_TRY(cli_locate(file, kwi_file_read_text(path.data, KWI_MAX_SOURCE_BYTES, &text)));
    const kw_source source = {.path = path.data, .text = kwi_text_string(&text)};
    for (int is_step = 0; is_step < 2; is_step++) {
        const cli_node list = cli_get(work->root, is_step ? "step" : "setup");
        for (size_t i = 0; i < (cli_is_map(list) ? 1 : cli_count(list)); i++)
            KWI_TRY(
                read_stage(work, cli_is_map(list) ? list : cli_item(list, i), !is_step, &source));
    }
    if (!work->stage_count)
        return cli_fail(work->root, "the job runs nothing: add, for instance, 'step: [wave]'");
    work->constants_used = json_object();
    for (size_t i = 0; i < work->stage_count; i++)
        KWI_TRY(job_bind(work, &work->stages[i]));
    const cli_node constants = cli_get(work->root, "constants");
    for (size_t i = 0; i < cli_count(constants); i++) {
        const cli_node constant = cli_item(constants, i);
        if (!json_object_get(work->constants_used, constant.name))
            cli_warn("%s:%d: no kernel takes the constant '%s'", work->document.path, constant.line,
                     constant.name);
    }
    return KW_OK;
}
