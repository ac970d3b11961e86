/* The names that a kernel job's expressions may use: its `constants`, as the caller has overridden
 * them, and those that are built in. */
#include <string.h>

#include "base/suggest.h"
#include "job/kernels/kernel_job.h"

static kw_status override(kwj_constants *constants, const char *assignment)
{
    const char *value = strchr(assignment, '=');
    if (!value || !value[1])
        return kwi_fail(KW_ERROR_INPUT, "a constant is given as name=value, not as '%s'",
                        assignment);
    KWI_TEXT(name);
    kwi_text_append(&name, assignment, (size_t)(value - assignment));
    kwj_constant *constant = kwj_constants_find(constants, kwi_text_string(&name));
    if (constant)
        return kwi_string_set(&constant->text, value + 1);
    kwi_suggestion suggestion = {.unknown = kwi_text_string(&name)};
    for (size_t i = 0; i < constants->count; i++)
        kwi_suggestion_offer(&suggestion, constants->items[i].name);
    return kwi_fail(KW_ERROR_INPUT, "%s has no constant '%s' to override%s", constants->path,
                    suggestion.unknown, kwi_suggestion_hint(&suggestion));
}

static kw_status add_node(kwj_constants *constants, const char *name, kwj_node node,
                          bool is_built_in)
{
    const char *text = NULL;
    KWI_TRY(kwj_text(node, &text));
    return text ? kwj_constants_add(constants, name, text, node.line, is_built_in) : KW_OK;
}

/* With `until` and no limit, there is no number of steps to know. */
static kw_status add_steps(const kw_job *job, kwj_constants *constants)
{
    const kwj_node steps = kwj_get(job->root, "steps");
    if (!job->params.has_steps && (steps.yaml || kwj_get(job->root, "until").yaml))
        return add_node(constants, "steps", steps, true);
    return kwj_constants_add(constants, "steps",
                             kwi_integer_label(job->params.has_steps ? job->params.steps : 1).text,
                             steps.line, true);
}

/* A kernel that takes `dx` from a job with no spacing should be refused, and not be given 1. */
static kw_status add_geometry(kwj_node grid, kwj_constants *constants)
{
    static const char *const names[2][3] = {{"dx", "dy", "dz"}, {"x0", "y0", "z0"}};
    const kwj_node nodes[2] = {kwj_get(grid, "spacing"), kwj_get(grid, "origin")};
    for (size_t axis = 0; axis < KWI_MIN(kwj_count(kwj_get(grid, "size")), 3); axis++) {
        for (size_t i = 0; i < 2; i++)
            if (kwj_is_scalar(nodes[i]) || axis < kwj_count(nodes[i]))
                KWI_TRY(add_node(constants, names[i][axis], kwj_item(nodes[i], axis), true));
        if (nodes[0].yaml)
            KWI_TRY(kwj_constants_add(constants, names[1][axis], "0", grid.line, true));
    }
    return KW_OK;
}

kw_status kwj_read_constants(kw_job *job)
{
    kwj_constants *constants = &job->document.constants;
    const kwj_node map = kwj_get(job->root, "constants");
    constants->path = job->document.path;
    KWI_TRY(kwj_check_map(map, NULL));
    for (size_t i = 0; i < kwj_count(map); i++) {
        const kwj_node item = kwj_item(map, i);
        if (!item.yaml)
            return kwj_fail(item, "the constant '%s' has no value; write a space after each colon",
                            item.name);
        KWI_TRY(add_node(constants, item.name, item, false));
    }
    for (const char *const *given = job->params.constants; given && *given; given++)
        KWI_TRY(override(constants, *given));
    KWI_TRY(add_steps(job, constants));
    KWI_TRY(add_geometry(kwj_get(job->root, "grid"), constants));
    KWI_TRY(kwj_constants_add(constants, "pi", "3.141592653589793", 0, true));
    return kwj_constants_settle(constants);
}
