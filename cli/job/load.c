/* The top level of a job file, and its grid. */
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "console.h"
#include "field/grid.h"
#include "job/job.h"
#include "settings/settings.h"

job_variable *job_find(const job *work, const char *name)
{
    for (size_t i = 0; i < work->variable_count; i++)
        if (strcmp(work->variables[i].name, name) == 0)
            return &work->variables[i];
    return NULL;
}

kw_status job_add_variable(job *work, cli_node at, const char *name, job_kind kind,
                           job_variable **variable)
{
    if (!kwi_is_identifier(name))
        return cli_fail(
            at,
            "'%s' cannot name an argument: use letters, digits and _, and a space after each colon",
            name);
    /* A constant of a result's name is its value until the first launch. */
    if (job_find(work, name) ||
        (kind != JOB_RESULT && cli_get_exactly(cli_get(work->root, "constants"), name).yaml))
        return cli_fail(at, "the name '%s' is used for two things: rename one", name);
    if (work->variable_count == JOB_MAX_VARIABLES)
        return cli_fail(at, "there are more fields, arrays and results than the limit of %d",
                        JOB_MAX_VARIABLES);
    if (!(*variable = KWI_APPEND(work->variables, work->variable_count)))
        return kwi_out_of_memory();
    **variable = (job_variable){.name = name, .kind = kind};
    work->result_count += kind == JOB_RESULT;
    return KW_OK;
}

static kw_status read_edge(cli_node node, kw_edge *edges, int first, int count)
{
    const char *name = NULL;
    KWI_TRY(cli_text(node, &name));
    for (int face = first; name && face < first + count; face++)
        KWI_TRY(cli_locate(node, kwi_edge_parse(name, &edges[face])));
    return KW_OK;
}

kw_status job_read_edges(cli_node node, int axes, kw_edge *edges)
{
    /* Axes come first, so that a face overrides its axis. */
    static const char *const keys[] = {"x", "y", "z", "x-", "x+", "y-", "y+", "z-", "z+", NULL};
    if (cli_is_map(node)) {
        KWI_TRY(cli_check_map(node, keys));
        for (int key = 0; keys[key]; key++) {
            const cli_node item = cli_get(node, keys[key]);
            if (item.yaml && *keys[key] - 'x' >= axes)
                return cli_fail(item, "the grid has no axis %c", *keys[key]);
            KWI_TRY(read_edge(item, edges, key < 3 ? 2 * key : key - 3, key < 3 ? 2 : 1));
        }
        return KW_OK;
    }
    if (!cli_is_list(node))
        return read_edge(node, edges, 0, KW_FACE_COUNT);
    if (cli_count(node) != (size_t)axes)
        return cli_fail(node, "a list of edges needs one for each of the grid's %d axes", axes);
    for (int axis = 0; axis < axes; axis++)
        KWI_TRY(read_edge(cli_item(node, (size_t)axis), edges, 2 * axis, 2));
    return KW_OK;
}

static kw_status read_grid(job *work)
{
    static const char *const orders[] = {"soa", "aos"};
    const cli_node node = cli_get(work->root, "grid");
    KWI_TRY(cli_require(node, "{size: [64, 64], ghost: 1, edge: periodic}"));
    KWI_TRY(CLI_CHECK_MAP(node, "size", "ghost", "edge", "order", "split"));
    const cli_node size = cli_get(node, "size"), ghost = cli_get(node, "ghost");
    KWI_TRY(cli_require(size, "[64, 64]"));
    const size_t axes = cli_count(size);
    if (axes < 1 || axes > 3)
        return cli_fail(size, "'size' takes one to three numbers, x first");
    kw_grid_params params = {0};
    int64_t widths[3] = {0};
    KWI_TRY(cli_integers(size, axes, 1, INT32_MAX, params.size));
    KWI_TRY(cli_is_list(ghost) ? cli_integers(ghost, axes, 0, INT32_MAX, widths)
                               : cli_integer(ghost, 0, INT32_MAX, widths));
    for (size_t axis = 0; axis < axes; axis++)
        params.ghosts[axis] = (int)widths[cli_is_list(ghost) ? axis : 0];
    int64_t ranks[3] = {0};
    if (cli_get(node, "split").yaml)
        KWI_TRY(cli_integers(cli_get(node, "split"), axes, 0, INT32_MAX, ranks));
    for (size_t axis = 0; axis < axes; axis++)
        params.split[axis] = (int)ranks[axis];
    KWI_TRY(job_read_edges(cli_get(node, "edge"), (int)axes, params.edges));
    size_t index = 0;
    KWI_TRY(CLI_CHOICE(cli_get(node, "order"), orders, &index));
    params.order = (kw_order)index;
    return cli_locate(node, kw_grid_create(work->context, &params, &work->grid));
}

static kw_status open_device(job *work, const cli_call *call)
{
    KWI_SCOPED(kwi_settings_drop) kw_settings *settings = NULL;
    const cli_node node = cli_get(work->root, "settings");
    KWI_TRY(kw_settings_create(&settings));
    KWI_TRY(cli_check_map(node, NULL));
    for (size_t i = 0; i < cli_count(node); i++) {
        const cli_node item = cli_item(node, i);
        const char *value = "";
        KWI_TRY(cli_text(item, &value));
        KWI_TRY(cli_locate(item, kw_settings_set(settings, item.name, value)));
    }
    KWI_TRY(cli_open_context(call, settings, &work->context));
    const char *folder = cli_flag_value(call, "out");
    if (folder || !*settings->out_dir)
        KWI_TRY(kw_context_set(work->context, "out_dir", folder && *folder ? folder : "out"));
    return kw_settings_get(kw_context_settings(work->context), "out_dir", &work->folder);
}

static kw_status read_basics(job *work, const cli_call *call)
{
    static const char *const precisions[] = {"f32", "f64"};
    const cli_node constants = cli_get(work->root, "constants");
    size_t index = 0;
    KWI_TRY(CLI_CHOICE(cli_get(work->root, "precision"), precisions, &index));
    work->precision = index ? KW_F64 : KW_F32;
    KWI_TRY(cli_check_map(constants, NULL));
    for (size_t i = 0; i < cli_count(constants); i++) {
        const cli_node constant = cli_item(constants, i);
        if (!constant.yaml)
            return cli_fail(constant,
                            "the constant '%s' has no value; write a space after each colon",
                            constant.name);
        KWI_TRY(cli_real(constant, &(double){0}));
    }
    work->steps = 1;
    KWI_TRY(cli_integer(cli_get(work->root, "steps"), 0, INT32_MAX, &work->steps));
    return cli_flag_integer(call, "steps", 0, INT32_MAX, &work->steps);
}

kw_status job_load(job *work, const cli_call *call, const char *path)
{
    KWI_TRY(cli_document_read(&work->document, path, &work->root));
    KWI_TRY(CLI_CHECK_MAP(work->root, "source", "precision", "grid", "fields", "arrays",
                          "constants", "defines", "settings", "setup", "step", "steps", "output",
                          "version"));
    KWI_TRY(cli_require(cli_get(work->root, "source"), "wave.kw"));
    KWI_TRY(read_basics(work, call));
    KWI_TRY(open_device(work, call));
    KWI_TRY(read_grid(work));
    KWI_TRY(job_read_variables(work));
    KWI_TRY(job_read_stages(work));
    return job_read_output(work);
}

void job_free(job *work)
{
    kwi_output_discard(&work->log);
    json_decref(work->files);
    json_decref(work->constants_used);
    kw_context_destroy(work->context);
    free(work->variables);
    free(work->stages);
    cli_document_free(&work->document);
}
