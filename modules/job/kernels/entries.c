/* The entries of a job's `setup`, `step` and `finish`. Most are a kernel, with the cells that it
 * runs on. A new kind of entry is a row of `kinds`. */
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "job/kernels/kernel_job.h"

static kw_status read_box(const kernel_job *work, kwj_node node, kw_kernel *kernel)
{
    const size_t axes = (size_t)kw_grid_layout(work->grid)->axes;
    kw_box box = {{0}, {0}};
    if (kwj_is_map(node)) {
        KWI_TRY(KWJ_CHECK_MAP(node, "first", "count"));
        KWI_TRY(kwj_integers(kwj_get(node, "first"), axes, INT32_MIN, INT32_MAX, box.first));
        KWI_TRY(kwj_integers(kwj_get(node, "count"), axes, 0, INT32_MAX, box.count));
        return kw_kernel_set_box(kernel, &box);
    }
    if (kwj_count(node) != axes || !kwj_is_list(kwj_item(node, 0)))
        return kwj_fail(
            node, "a box is {first: [...], count: [...]}, or [first, end] for each of the %zu axes",
            axes);
    for (size_t axis = 0; axis < axes; axis++) {
        int64_t range[2];
        KWI_TRY(kwj_integers(kwj_item(node, axis), 2, INT32_MIN, INT32_MAX, range));
        if (range[1] < range[0])
            return kwj_fail(kwj_item(node, axis),
                            "in a box's [first, end], the end cannot lie before the first");
        box.first[axis] = range[0];
        box.count[axis] = range[1] - range[0];
    }
    return kw_kernel_set_box(kernel, &box);
}

static kw_status read_coordinates(kwj_node node, size_t axes, kwi_tensor *table)
{
    if (kwj_is_scalar(node)) {
        KWI_TEXT(path);
        KWI_TRY(kwj_path(node, &path));
        KWI_TRY(kwj_locate(node, kwi_npy_read(path.data, table)));
        if (table->dimensions == 2 ? table->shape[1] != (int64_t)axes
                                   : table->dimensions != 1 || axes != 1)
            return kwj_fail(node, "%s must have a row of %zu coordinates, x first, for each cell",
                            path.data, axes);
        return kwj_locate(node, kwi_tensor_convert(table, KW_I64));
    }
    if (axes > 1 && kwj_count(node) && !kwj_is_list(kwj_item(node, 0)))
        return kwj_fail(node, "'cells' takes a list of cells, such as %s",
                        axes == 2 ? "[[40, 30]]" : "[[40, 30, 20]]");
    *table = (kwi_tensor){KW_I64, 2, {(int64_t)kwj_count(node), (int64_t)axes}};
    KWI_TRY(kwi_tensor_allocate(table));
    for (size_t i = 0; i < kwj_count(node); i++)
        KWI_TRY(kwj_integers(kwj_item(node, i), axes, INT32_MIN, INT32_MAX,
                             (int64_t *)table->values + i * axes));
    return KW_OK;
}

static kw_status read_domain(const kernel_job *work, const kwj_entry *entry)
{
    const kwj_node box = kwj_get(entry->node, "box"), list = kwj_get(entry->node, "cells");
    KWI_TRY(kw_kernel_set_grid(entry->kernel, work->grid));
    if (box.yaml && list.yaml)
        return kwj_fail(list, "a kernel runs on a box or on cells, not on both");
    if (!list.yaml)
        return box.yaml ? read_box(work, box, entry->kernel) : KW_OK;
    KWI_SCOPED(kwi_tensor_free) kwi_tensor table = {0};
    kw_cells *cells = NULL;
    KWI_TRY(read_coordinates(list, (size_t)kw_grid_layout(work->grid)->axes, &table));
    KWI_TRY(kwj_locate(list,
                       kw_cells_create(work->grid, table.values, (size_t)table.shape[0], &cells)));
    return kw_kernel_set_cells(entry->kernel, cells);
}

static kw_status apply_defines(kwj_node defines, kw_kernel *kernel)
{
    KWI_TRY(kwj_check_map(defines, NULL));
    for (size_t i = 0; i < kwj_count(defines); i++) {
        const kwj_node item = kwj_item(defines, i);
        const char *value = "";
        KWI_TRY(kwj_text(item, &value));
        KWI_TRY(kwj_locate(item, kw_kernel_define(kernel, item.name, value)));
    }
    return KW_OK;
}

static kw_status create_kernel(kernel_job *work, kwj_entry *entry)
{
    const kw_status status =
        kw_kernel_create(work->job->context, work->source, entry->name, &entry->kernel);
    /* A fault in the kernel's text has its own file and line. */
    KWI_TRY(status == KW_ERROR_BUILD ? status : kwj_locate(entry->node, status));
    kw_kernel_set_tuning(entry->kernel, entry->phase == KWJ_STEP);
    KWI_TRY(kw_kernel_set_precision(entry->kernel, work->precision));
    return apply_defines(kwj_get(work->job->root, "defines"), entry->kernel);
}

static kw_status read_kernel(kernel_job *work, kwj_entry *entry)
{
    const kwj_node node = entry->node;
    if (!kwj_is_scalar(node)) {
        KWI_TRY(KWJ_CHECK_MAP(node, "kernel", "with", "box", "cells", "every", "let", "inject",
                              "sample", "solve"));
        KWI_TRY(kwj_require(kwj_get(node, "kernel"), "wave"));
    }
    KWI_TRY(kwj_text(kwj_is_map(node) ? kwj_get(node, "kernel") : node, &entry->name));
    KWI_TRY(create_kernel(work, entry));
    return read_domain(work, entry);
}

/* An operator is a small part of a solve, and does not repay tuning. */
static kw_status read_operator(kernel_job *work, kwj_entry *entry)
{
    KWI_TRY(KWJ_CHECK_MAP(entry->node, "solve", "operator", "rhs", "tolerance", "max_iterations",
                          "coarsening", "with", "every"));
    KWI_TRY(kwj_require(kwj_get(entry->node, "operator"), "laplace"));
    KWI_TRY(kwj_text(kwj_get(entry->node, "operator"), &entry->name));
    KWI_TRY(create_kernel(work, entry));
    kw_kernel_set_tuning(entry->kernel, false);
    return KW_OK;
}

static kw_status run_kernel(const kernel_job *work, const kwj_entry *entry)
{
    if (entry->numbering)
        KWI_TRY(kw_kernel_run(entry->numbering));
    if (entry->counter && entry->phase != KWJ_STEP)
        KWI_TRY(kw_kernel_set_integer(entry->kernel, entry->counter, work->job->step));
    return kw_kernel_run(entry->kernel);
}

/* All entries pass through one stage before any goes on to the next, so an entry may use what a
 * later one makes. A stage may be NULL. */
enum { READ, REDUCE, ASSIGN, BIND, STAGE_COUNT };

typedef struct kwj_entry_kind {
    const char *key;
    kw_status (*stages[STAGE_COUNT])(kernel_job *work, kwj_entry *entry);
    kw_status (*run)(const kernel_job *work, const kwj_entry *entry);
    size_t launches;
} kwj_entry_kind;

/* An entry is of the last kind whose key it has, or else of the first. */
static const kwj_entry_kind kinds[] = {
    {"kernel", {read_kernel, kwj_declare_results, [BIND] = kwj_bind}, run_kernel, 1},
    {"solve", {read_operator, kwj_declare_results, [BIND] = kwj_bind_solve}, kwj_run_solve, 0},
    {"let", {[ASSIGN] = kwj_declare_let, kwj_bind_let}, run_kernel, 1},
    {"inject", {[BIND] = kwj_bind_inject}, kwj_run_inject, 1},
    {"sample", {kwj_read_sample}, kwj_run_sample, 2},
};
static const kwj_entry_kind until_kind = {"until", {[BIND] = kwj_bind_until}, run_kernel, 1};

kw_status kwj_run_entry(const kernel_job *work, const kwj_entry *entry)
{
    return entry->kind->run(work, entry);
}

size_t kwj_count_launches(const kwj_entry *entry)
{
    return entry->kind->launches + (entry->numbering != NULL);
}

static kw_status add_entry(kernel_job *work, kwj_node node, kwj_phase phase,
                           const kwj_entry_kind *kind)
{
    if (work->entry_count == KWJ_MAX_ENTRIES)
        return kwj_fail(node, "'setup' and 'step' have more entries than the limit of %d",
                        KWJ_MAX_ENTRIES);
    kwj_entry *entry = KWI_APPEND(work->entries, work->entry_count);
    if (!entry)
        return kwi_out_of_memory();
    *entry = (kwj_entry){node, kind->key, .kind = kind, .phase = phase, .every = 1};
    return kwj_integer(kwj_get(node, "every"), 1, INT32_MAX, &entry->every);
}

static kw_status add_phase(kernel_job *work, const char *key, kwj_phase phase)
{
    const kwj_node list = kwj_get(work->job->root, key);
    for (size_t i = 0; i < (kwj_is_map(list) ? 1 : kwj_count(list)); i++) {
        const kwj_node node = kwj_is_map(list) ? list : kwj_item(list, i);
        const kwj_entry_kind *kind = kinds + KWI_COUNT(kinds) - 1;
        while (kind > kinds && !kwj_get(node, kind->key).yaml)
            kind--;
        KWI_TRY(add_entry(work, node, phase, kind));
    }
    return KW_OK;
}

/* A result starts afresh at each launch, so a second launch does not add to the first. That is
 * surely a mistake where the second always follows, and nothing has read the first by then. */
static kw_status check_results_are_seen(const kernel_job *work, const kwj_entry *entry)
{
    uint64_t unseen = entry->kind == kinds ? entry->results : 0;
    for (const kwj_entry *later = entry + 1;
         later < work->entries + work->entry_count && later->phase == entry->phase; later++) {
        unseen &= ~later->reads;
        const uint64_t lost = entry->every % later->every ? 0 : unseen & later->results;
        if (!lost)
            continue;
        const char *name = kwj_result(work, (size_t)__builtin_ctzll(lost))->name;
        return kwj_fail(
            later->node,
            "'%s' replaces the result '%s' that '%s' (line %d) has just given, and does not "
            "add to it: give one of them a name of its own, such as 'with: {%s: %s2}'",
            later->name, name, entry->name, entry->node.line, name, name);
    }
    return KW_OK;
}

/* Notes the files that a kernel file includes as inputs of the job, so that a checkpoint notices a
 * change in them. A file that is not there may be one that an #if skips. */
static kw_status note_includes(kwj_document *document, const char *path, const char *text)
{
    for (const char *at = text; (at = strchr(at, '#'));) {
        char name[1024] = "";
        KWI_TEXT(included);
        KWI_TEXT(inner);
        char line[sizeof name];
        kwi_format(line, sizeof line, "%.*s", (int)KWI_MIN(strcspn(at, "\n"), sizeof line - 1), at);
        at++;
        if (sscanf(line, "# include \"%1023[^\"]", name) != 1)
            continue;
        kwi_path_beside(&included, path, name);
        KWI_TRY(kwi_text_status(&included));
        if (kwj_is_input(document, included.data) ||
            kwi_file_read_text(included.data, KWJ_MAX_SOURCE_BYTES, &inner))
            continue;
        kwi_text_append(&document->inputs, included.data, included.size + 1);
        KWI_TRY(kwi_text_status(&document->inputs));
        KWI_TRY(note_includes(document, included.data, kwi_text_string(&inner)));
    }
    return KW_OK;
}

static kw_status read_entries(kernel_job *work)
{
    const kwj_node until = kwj_get(work->job->root, "until");
    KWI_TRY(add_phase(work, "setup", KWJ_SETUP));
    KWI_TRY(add_phase(work, "step", KWJ_STEP));
    if (until.yaml)
        KWI_TRY(add_entry(work, until, KWJ_STEP, &until_kind));
    KWI_TRY(add_phase(work, "finish", KWJ_FINISH));
    if (!work->entry_count)
        return kwj_fail(work->job->root, "the job runs nothing: add, for instance, 'step: [wave]'");
    for (int stage = 0; stage < STAGE_COUNT; stage++)
        for (kwj_entry *entry = work->entries; entry < work->entries + work->entry_count; entry++)
            if (entry->kind->stages[stage])
                KWI_TRY(entry->kind->stages[stage](work, entry));
    for (size_t i = 0; i < work->entry_count; i++)
        KWI_TRY(check_results_are_seen(work, &work->entries[i]));
    return KW_OK;
}

kw_status kwj_read_entries(kernel_job *work)
{
    const kwj_node file = kwj_get(work->job->root, "source");
    KWI_TEXT(path);
    KWI_TEXT(text);
    KWI_TRY(kwj_path(file, &path));
    KWI_TRY(kwj_locate(file, kwi_file_read_text(path.data, KWJ_MAX_SOURCE_BYTES, &text)));
    work->source = &(kw_source){.path = path.data, .text = kwi_text_string(&text)};
    const kw_status status = read_entries(work);
    work->source = NULL;
    KWI_TRY(status);
    KWI_TRY(note_includes(&work->job->document, path.data, kwi_text_string(&text)));
    const kwj_constants *constants = &work->job->document.constants;
    for (const kwj_constant *at = constants->items; at < constants->items + constants->count; at++)
        if (!at->is_used && !at->is_built_in)
            kw_context_warn(work->job->context, "%s:%d: no kernel takes the constant '%s'",
                            constants->path, at->line, at->name);
    return KW_OK;
}
