/* `let` and `until`: scalars that are worked out on the device, so that the host need not wait.
 *
 * Each such entry becomes a cell function on a grid of one cell, which every rank has to itself.
 * The user's names and text never reach that function: it is printed from the parsed expressions,
 * and its arguments are numbered. It computes in f64 where the device has that, since a time that
 * is summed in f32 soon stands still. */
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "base/type.h"
#include "job/kernels/kernel_job.h"

/* The names that an expression may use: the results, then the constants, then `step`. */
typedef struct scope {
    size_t count;
    const char **names, **spellings;
    kwi_label *labels;
    bool *is_used;
    kwi_text body;
} scope;

static void free_scope(scope *known)
{
    free(known->names);
    free(known->spellings);
    free(known->labels);
    free(known->is_used);
    kwi_text_free(&known->body);
}

static kw_type widest_type(const kernel_job *work)
{
    return kw_context_device(work->job->context)->has_double ? KW_F64 : KW_F32;
}

static kwi_label argument_name(size_t index)
{
    kwi_label label;
    kwi_format(label.text, sizeof label.text, "v%zu", index);
    return label;
}

static kw_status open_scope(const kernel_job *work, scope *known)
{
    const kwj_constants *constants = &work->job->document.constants;
    const size_t count = known->count = work->result_count + constants->count + 1;
    if (!(known->names = calloc(count, sizeof *known->names)) ||
        !(known->spellings = calloc(count, sizeof *known->spellings)) ||
        !(known->labels = calloc(count, sizeof *known->labels)) ||
        !(known->is_used = calloc(count, sizeof *known->is_used)))
        return kwi_out_of_memory();
    for (size_t i = 0; i + 1 < count; i++) {
        const bool is_result = i < work->result_count;
        known->names[i] =
            is_result ? kwj_result(work, i)->name : constants->items[i - work->result_count].name;
        kwi_format(known->labels[i].text, sizeof known->labels[i].text, "%s%s",
                   argument_name(i).text, is_result ? "[c.n]" : "");
        known->spellings[i] = known->labels[i].text;
    }
    known->names[count - 1] = known->spellings[count - 1] = "step";
    return KW_OK;
}

static kw_status print_expression(const kernel_job *work, kwj_entry *entry, scope *known,
                                  kwj_node node)
{
    const char *text = "";
    KWI_SCOPED(kwi_expression_free) kwi_expression expression = {0};
    KWI_TRY(kwj_require(node, "t + dt"));
    KWI_TRY(kwj_text(node, &text));
    const kw_status status = kwj_parse_expression(&expression, text, known->names, known->count);
    if (status)
        return kwj_locate(node,
                          kwi_fail(status, "in '%s: %s': %s", node.name, text, kw_last_error()));
    for (size_t i = 0; i < known->count; i++) {
        const bool is_used = kwi_expression_uses(&expression, i);
        known->is_used[i] |= is_used;
        entry->reads |= is_used && i < work->result_count ? UINT64_C(1) << i : 0;
    }
    kwi_expression_print_kernel(&expression, known->spellings, &known->body);
    return KW_OK;
}

static kw_status bind_scope(kernel_job *work, const kwj_entry *entry, const scope *known)
{
    for (size_t i = 0; i + 1 < known->count; i++) {
        double value = 0;
        if (known->is_used[i] && i < work->result_count) {
            KWI_TRY(
                kw_kernel_bind(entry->kernel, argument_name(i).text, kwj_result(work, i)->field));
        } else if (known->is_used[i]) {
            KWI_TRY(kwj_real(kwj_use_constant(&work->job->document, known->names[i]), &value));
            KWI_TRY(kw_kernel_set(entry->kernel, argument_name(i).text, value));
        }
    }
    if (!work->one_cell)
        KWI_TRY(kw_grid_create(work->job->context, &(kw_grid_params){{1}, .split = {1, 1, 1}},
                               &work->one_cell));
    kw_kernel_set_tuning(entry->kernel, false);
    KWI_TRY(kw_kernel_set_precision(entry->kernel, widest_type(work)));
    return kw_kernel_set_grid(entry->kernel, work->one_cell);
}

/* `more` declares further arguments. */
static kw_status make_kernel(kernel_job *work, kwj_entry *entry, const scope *known,
                             const char *more)
{
    KWI_TEXT(text);
    kwi_text_printf(&text, "KW_CELL void job_let(kw_cell c, int step%s", more);
    for (size_t i = 0; i + 1 < known->count; i++)
        if (known->is_used[i] && i < work->result_count)
            kwi_text_printf(&text, ", %s %s *%s", entry->results >> i & 1 ? "KW_INOUT" : "KW_IN",
                            kw_type_spelling(kwj_result(work, i)->shape.type),
                            argument_name(i).text);
        else if (known->is_used[i])
            kwi_text_printf(&text, ", real %s", argument_name(i).text);
    KWI_TRY(kwi_text_status(&known->body));
    kwi_text_printf(&text, ")\n{\n%s}\n", kwi_text_string(&known->body));
    KWI_TRY(kwi_text_status(&text));
    KWI_TRY(kw_kernel_create(work->job->context,
                             &(kw_source){.path = entry->name, .text = text.data}, "job_let",
                             &entry->kernel));
    entry->counter = "step";
    return kwj_locate(entry->node, bind_scope(work, entry, known));
}

/* A scalar that some kernel takes as an integer has that type. */
static kw_type choose_type(const kernel_job *work, const char *name)
{
    const kw_argument_info *argument = NULL;
    for (const kwj_entry *entry = work->entries; entry < work->entries + work->entry_count; entry++)
        for (size_t i = 0; entry->kernel && (argument = kw_kernel_argument(entry->kernel, i));
             i++) {
            const char *given = argument->name;
            if (!kwj_text(kwj_get_exactly(kwj_get(entry->node, "with"), given), &given) &&
                strcmp(given, name) == 0 && argument->role == KW_ROLE_SCALAR &&
                !argument->is_real && !kwi_type_is_floating(argument->type))
                return argument->type;
        }
    return widest_type(work);
}

kw_status kwj_declare_let(kernel_job *work, kwj_entry *entry)
{
    const kwj_node map = kwj_get(entry->node, "let");
    KWI_TRY(KWJ_CHECK_MAP(entry->node, "let", "every"));
    KWI_TRY(kwj_check_map(map, NULL));
    for (size_t i = 0; i < kwj_count(map); i++) {
        const kwj_node item = kwj_item(map, i);
        kwj_variable *variable = kwj_find(work, item.name);
        if (!variable)
            KWI_TRY(kwj_add_result(work, item, item.name, choose_type(work, item.name), &variable));
        if (variable->kind != KWJ_RESULT)
            return kwj_fail(item, "'let' sets scalars, but '%s' is a field or an array", item.name);
        entry->results |= UINT64_C(1) << (variable - kwj_result(work, 0));
    }
    return KW_OK;
}

kw_status kwj_bind_let(kernel_job *work, kwj_entry *entry)
{
    const kwj_node map = kwj_get(entry->node, "let");
    KWI_SCOPED(free_scope) scope known = {0};
    KWI_TRY(open_scope(work, &known));
    for (size_t i = 0; i < kwj_count(map); i++) {
        const kwj_variable *variable = kwj_find(work, kwj_item(map, i).name);
        const size_t index = (size_t)(variable - kwj_result(work, 0));
        known.is_used[index] = true;
        kwi_text_printf(&known.body, "    %s = (%s)", known.spellings[index],
                        kw_type_spelling(variable->shape.type));
        KWI_TRY(print_expression(work, entry, &known, kwj_item(map, i)));
        kwi_text_add(&known.body, ";\n");
    }
    return make_kernel(work, entry, &known, "");
}

kw_status kwj_bind_until(kernel_job *work, kwj_entry *entry)
{
    KWI_SCOPED(free_scope) scope known = {0};
    KWI_TRY(open_scope(work, &known));
    kwi_text_add(&known.body, "    if (end[c.n] == 0 && ");
    KWI_TRY(print_expression(work, entry, &known, entry->node));
    kwi_text_add(&known.body, " != 0)\n        end[c.n] = (int64_t)step + 1;\n");
    uint64_t changing = 0;
    for (size_t i = 0; i < work->entry_count; i++)
        changing |= work->entries[i].phase == KWJ_STEP ? work->entries[i].results : 0;
    if (!(entry->reads & changing) && !known.is_used[known.count - 1])
        return kwj_fail(entry->node, "'until' names nothing that the step changes: use a reduced "
                                     "result, 'step', or a scalar such as t in {let: {t: t + dt}}");
    KWI_TRY(make_kernel(work, entry, &known, ", KW_INOUT int64_t *end"));
    KWI_TRY(
        kw_array_create(work->job->context, &(kw_array_params){KW_I64, 1, "until"}, &work->end));
    return kw_kernel_bind(entry->kernel, "end", work->end);
}
