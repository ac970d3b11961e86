/* A job's `output`, and its files. */
#include <inttypes.h>

#include "base/suggest.h"
#include "field_files.h"
#include "job/job.h"

static kw_status choose_variables(job *work, cli_node list)
{
    for (size_t i = 0; i < cli_count(list); i++) {
        const char *name = "";
        KWI_TRY(cli_text(cli_item(list, i), &name));
        job_variable *variable = job_find(work, name);
        if (variable && variable->kind != JOB_RESULT) {
            variable->is_output = true;
            continue;
        }
        kwi_suggestion suggestion = {.unknown = name};
        for (size_t known = 0; known + work->result_count < work->variable_count; known++)
            kwi_suggestion_offer(&suggestion, work->variables[known].name);
        return cli_fail(cli_item(list, i), "unknown field '%s'%s", name,
                        kwi_suggestion_hint(&suggestion));
    }
    return KW_OK;
}

kw_status job_read_output(job *work)
{
    const cli_node node = cli_get(work->root, "output");
    KWI_TRY(CLI_CHECK_MAP(node, "fields", "arrays", "formats", "every"));
    KWI_TRY(choose_variables(work, cli_get(node, "fields")));
    KWI_TRY(choose_variables(work, cli_get(node, "arrays")));
    for (size_t i = 0; !cli_get(node, "fields").yaml && i < work->variable_count; i++)
        work->variables[i].is_output |= work->variables[i].kind == JOB_FIELD;
    work->formats = CLI_NPY;
    KWI_TRY(cli_read_formats(cli_get(node, "formats"), &work->formats));
    work->files = json_array();
    return cli_integer(cli_get(node, "every"), 1, INT32_MAX, &work->output_every);
}

static kw_status write_file(const job *work, const job_variable *variable, unsigned format,
                            const char *path)
{
    if (format == CLI_PNG)
        return cli_write_slice(path, variable->field, 2, kw_grid_layout(work->grid)->size[2] / 2);
    return format == CLI_NPY ? cli_write_npy(path, variable->field, &variable->shape)
                             : cli_write_vti(path, &variable->field, 1, 0);
}

static kw_status write_variable(job *work, const job_variable *variable, int64_t step)
{
    for (size_t i = 0; i < KWI_COUNT(cli_format_names); i++) {
        if (!((variable->kind == JOB_ARRAY ? CLI_NPY : work->formats) >> i & 1))
            continue;
        KWI_TEXT(path);
        kwi_text_printf(&path, step < 0 ? "%s/%s" : "%s/%s_%06" PRId64, work->folder,
                        variable->name, step);
        kwi_text_printf(&path, ".%s", cli_format_names[i]);
        KWI_TRY(kwi_text_status(&path));
        KWI_TRY(write_file(work, variable, 1U << i, path.data));
        if (step < 0)
            json_array_append_new(work->files, kwi_json_text(path.data));
    }
    return KW_OK;
}

kw_status job_write_fields(job *work, int64_t step)
{
    for (size_t i = 0; i < work->variable_count; i++)
        if (work->variables[i].is_output)
            KWI_TRY(write_variable(work, &work->variables[i], step));
    return KW_OK;
}
