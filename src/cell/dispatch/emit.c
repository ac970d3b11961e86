/* A task and a configuration to text: some #defines, the kernel files, and the user's own. */
#include <inttypes.h>

#include "cell/dispatch/function.h"
#include "cell/dispatch/images.h"
#include "cell/dispatch/task.h"
#include "context/programs.h"

extern const kw_source kwi_cell_dispatch_frame, kwi_cell_dispatch_cell, kwi_cell_dispatch_exact_sum,
    kwi_cell_dispatch_result, kwi_cell_dispatch_dispatch, kwi_context_fault_record;

static void define(kwi_text *text, const char *name, int64_t value)
{
    kwi_text_printf(text, "#define %s %" PRId64 "\n", name, value);
}

static void fix_triple(kwi_text *text, const char *member, const int64_t values[3])
{
    for (int axis = 0; axis < 3; axis++)
        kwi_text_printf(text, " frame.%s[%d] = %" PRId64 ";", member, axis, values[axis]);
}

static void define_frame(const kwi_task *task, const kwi_config *config, kwi_text *text)
{
    const kw_frame frame = kwi_task_frame(task, config);
    const bool is_fixed =
        task->is_specialized && task->domain == KWI_OVER_INTERIOR && !task->is_split;
    kwi_text_add(text, "#define KW_FIX_FRAME");
    if (task->is_specialized) {
        kwi_text_printf(text, " frame.extent = %" PRId64 ";", frame.extent);
        fix_triple(text, "size", frame.size);
        fix_triple(text, "stride", frame.stride);
        if (!task->is_split)
            fix_triple(text, "part", frame.part);
    }
    if (is_fixed) {
        kwi_text_printf(text, " \\\n    frame.origin = %" PRId64 ";", frame.origin);
        kwi_text_printf(text,
                        " frame.place = %" PRId64 "; frame.span[0] = %" PRId64
                        "; frame.span[1] = %" PRId64 ";",
                        frame.place, frame.span[0], frame.span[1]);
        fix_triple(text, "first", frame.first);
        fix_triple(text, "within", frame.within);
        fix_triple(text, "count", frame.count);
        fix_triple(text, "groups", frame.groups);
    }
    kwi_text_add(text, "\n");
    bool has_whole_steps = true;
    for (int axis = 0; axis < 3; axis++) {
        const bool is_known = is_fixed || axis >= kwi_task_axes(task);
        const int64_t step = kwi_config_step(config, axis);
        has_whole_steps &= step == 1 || (is_known && frame.count[axis] % step == 0);
        kwi_text_printf(text, "#define KW_WHOLE_BLOCKS_%c %d\n", "XYZ"[axis],
                        is_known && frame.count[axis] % kwi_config_block(config, axis) == 0);
        /* The comma keeps it from being a constant expression, as it is not in other builds. */
        if (task->cell->needs_fixed_grid)
            kwi_text_printf(text, "#define KW_N%c ((void)0, %" PRId64 ")\n", "XYZ"[axis],
                            frame.size[axis]);
    }
    define(text, "KW_WHOLE_STEPS", has_whole_steps);
    if (task->cell->needs_fixed_grid)
        define(text, "KW_EXTENT", frame.extent);
}

/* Cells by which the vectors of a GPU are known to be aligned. */
static int vector_alignment(const kwi_task *task, const kwi_config *config)
{
    const int vector = config->sizes[KWI_VECTOR];
    return kwi_device_is_cpu(task->device)
               ? 1
               : KWI_MIN(vector & -vector, kwi_task_row_alignment(task));
}

static void define_shape(const kwi_task *task, const kwi_config *config, kwi_text *text)
{
    static const char *const names[KWI_SIZE_COUNT] = {
        "KW_VECTOR",  "KW_UNROLL_X", "KW_UNROLL_Y", "KW_UNROLL_Z", "KW_GROUP_X", "KW_GROUP_Y",
        "KW_GROUP_Z", "KW_TILE_X",   "KW_TILE_Y",   "KW_TILE_Z",   "KW_BAND"};
    for (int size = 0; size < KWI_SIZE_COUNT; size++)
        define(text, names[size], config->sizes[size]);
    kwi_text_printf(text, "#define KW_INDEX %s\n", task->is_wide ? "int64_t" : "int");
    kwi_text_printf(text, "#define KW_INDEX_REGISTER \"+%c\"\n", task->is_wide ? 'l' : 'r');
    define(text, "KW_AXES", task->layout.axes);
    define(text, "KW_LIST", task->domain == KWI_OVER_LIST);
    define(text, "KW_COLUMN_AXIS", task->cell->column_axis);
    define(text, "KW_SPLIT", task->is_split);
    define(text, "KW_AOS", task->layout.order == KW_AOS);
    define(text, "KW_STORED_HALF", task->stores_half);
    define(text, "KW_DEBUG", task->debug);
    define(text, "KW_GUARDED", kwi_task_guards(task, false) != 0);
    define(text, "KW_GUARDS_FIELDS", kwi_task_guards(task, true) & KW_GUARD_RANGE);
    define(text, "KW_HAS_CASES",
           task->cell->has_cases && kwi_device_is_cpu(task->device) && !task->debug &&
               config->sizes[KWI_VECTOR] > 1);
    define(text, "KW_ALIGNMENT_BITS", __builtin_ctz((unsigned)vector_alignment(task, config)));
    define_frame(task, config, text);
}

/* The lists of kw_main's parameters, in the forms that the dispatch needs. */
typedef struct lists {
    kwi_text entry, parameters, arguments, unpacked, alignments;
    int place;
    bool has_aliases;
} lists;

static void free_lists(lists *all)
{
    kwi_text_free(&all->entry);
    kwi_text_free(&all->parameters);
    kwi_text_free(&all->arguments);
    kwi_text_free(&all->unpacked);
    kwi_text_free(&all->alignments);
}

/* `qualifier` is NULL for a value. */
static void add_parameter(lists *all, const char *qualifier, const char *type, const char *name)
{
    if (qualifier) {
        kwi_text_printf(&all->entry, ", %s %s *%s%s", qualifier, type,
                        all->has_aliases ? "" : "KW_RESTRICT ", name);
        kwi_text_printf(&all->parameters, ", %s %s *%s", qualifier, type, name);
    } else {
        kwi_text_printf(&all->entry, ", %s %s", type, name);
        kwi_text_printf(&all->parameters, ", %s %s", type, name);
    }
    kwi_text_printf(&all->arguments, ", %s", name);
    kwi_text_printf(&all->unpacked, ", KW_ARGUMENT(%s%s, %d)", type, qualifier ? " *" : "",
                    all->place++);
}

static void add_argument(lists *all, const kwi_task *task, size_t index, bool is_vectored)
{
    const kw_role role = task->cell->signature.arguments[index].role;
    const kwi_slot *slot = &task->slots[index];
    const char *type = role == KW_ROLE_GRID ? "kw_grid" : kw_type_spelling(slot->type);
    const char *qualifier = kwi_role_is_written(role)                  ? "KW_OUT"
                            : role == KW_ROLE_IN || slot->is_on_device ? "KW_IN"
                                                                       : NULL;
    char name[32];
    kwi_format(name, sizeof name, "kw_%zu", index);
    add_parameter(all, qualifier, type, name);
    if (slot->is_on_grid && is_vectored)
        kwi_text_printf(&all->alignments, " %s = (%s %s *)KW_ALIGNED(%s, 16);", name, qualifier,
                        type, name);
    kwi_format(name, sizeof name, slot->is_other_shape ? "kw_shape_%zu" : "kw_length_%zu", index);
    if (slot->is_other_shape || kwi_task_passes_length(task, index))
        add_parameter(all, NULL, slot->is_other_shape ? "kw_shape" : "int64_t", name);
    kwi_format(name, sizeof name, "kw_bounds_%zu", index);
    if (slot->guard)
        add_parameter(all, NULL, "kw_bounds", name);
    kwi_format(name, sizeof name, "kw_owners_%zu", index);
    if (slot->guard & KW_GUARD_RACES)
        add_parameter(all, "KW_OUT", "uint32_t", name);
}

static kw_status define_parameters(const kwi_task *task, const kwi_config *config, kwi_text *text)
{
    KWI_SCOPED(free_lists) lists all = {.place = 1};
    const bool has_results = kwi_task_result_count(task);
    for (size_t i = 0; i < task->cell->signature.count; i++)
        all.has_aliases |= task->slots[i].is_aliased;
    kwi_text_printf(text, "#define KW_PARTIALS_PARAMETER%s\n",
                    has_results ? " , KW_GLOBAL int64_t *partials" : "");
    if (has_results)
        kwi_text_printf(&all.unpacked, ", KW_ARGUMENT(int64_t *, %d)", all.place++);
    if (task->domain == KWI_OVER_LIST)
        add_parameter(&all, "KW_IN", kw_type_spelling(task->list_type), "kw_list");
    if (task->debug)
        add_parameter(&all, "KW_OUT", "kw_overreach", "kw_report");
    if (kwi_task_guards(task, false))
        add_parameter(&all, "KW_OUT", "kw_fault", "kw_faults");
    const kwi_signature *signature = &task->cell->signature;
    for (size_t i = 0; i < signature->count; i++)
        if (!kwi_role_is_result(signature->arguments[i].role) &&
            signature->arguments[i].role != KW_ROLE_CONST)
            add_argument(&all, task, i, vector_alignment(task, config) > 1);
    const struct {
        const char *name;
        const kwi_text *list;
    } macros[] = {{"KW_ENTRY_PARAMETERS", &all.entry},
                  {"KW_PARAMETERS", &all.parameters},
                  {"KW_ARGUMENTS", &all.arguments},
                  {"KW_UNPACKED", &all.unpacked},
                  {"KW_ALIGN_POINTERS", &all.alignments}};
    for (size_t i = 0; i < KWI_COUNT(macros); i++) {
        KWI_TRY(kwi_text_status(macros[i].list));
        kwi_text_printf(text, "#define %s %s\n", macros[i].name, kwi_text_string(macros[i].list));
    }
    return KW_OK;
}

static void add_identity(kwi_text *text, kw_role role, kw_type type)
{
    const bool is_signed = type == KW_I8 || type == KW_I16 || type == KW_I32 || type == KW_I64;
    const uint64_t most = UINT64_MAX >> (64 - 8 * kw_type_size(type) + is_signed);
    if (role == KW_ROLE_SUM)
        kwi_text_add(text, "0");
    else if (kwi_type_is_floating(type))
        kwi_text_add(text, role == KW_ROLE_MIN ? "KW_INFINITY" : "-KW_INFINITY");
    else
        kwi_text_printf(text, "(%s)0x%" PRIx64 "ul", kw_type_spelling(type),
                        role == KW_ROLE_MIN ? most : ~most);
}

void kwi_emit_reduction(const kwi_task *task, kwi_text *text)
{
    define(text, "KW_REFERENCE", task->is_reference);
    define(text, "KW_SLOTS", 128);
    define(text, "KW_TOTAL_WORDS", (int64_t)(kwi_task_partial_bytes(task) / sizeof(int64_t)));
    if (task->deterministic)
        kwi_emit_source(text, &kwi_cell_dispatch_exact_sum);
}

void kwi_emit_result(const kwi_task *task, size_t argument, size_t number, kwi_text *text)
{
    const kw_role role = task->cell->signature.arguments[argument].role;
    const kw_type type = task->slots[argument].type;
    kwi_text_printf(text,
                    "#define KW_R(name) name##_%zu\n#define KW_R_TYPE %s\n#define KW_R_IDENTITY ",
                    number, kw_type_spelling(type));
    add_identity(text, role, type);
    kwi_text_add(text, "\n");
    define(text, "KW_R_FLOAT_BYTES", kwi_type_is_floating(type) ? (int64_t)kw_type_size(type) : 0);
    define(text, "KW_R_IS_SUM", role == KW_ROLE_SUM);
    define(text, "KW_R_IS_MIN", role == KW_ROLE_MIN);
    kwi_emit_source(text, &kwi_cell_dispatch_result);
}

static void emit_results(const kwi_task *task, kwi_text *text)
{
    const size_t count = kwi_task_result_count(task);
    kwi_text_add(text, "#define KW_EACH_RESULT(DO)");
    for (size_t r = 0; r < count; r++)
        kwi_text_printf(text, " DO(%zu)", r);
    kwi_text_add(text, "\n");
    define(text, "KW_RESULT_COUNT", (int64_t)count);
    if (!count)
        return;
    define(text, "KW_FINISH_ITEMS", kwi_task_finish_items(task));
    kwi_emit_reduction(task, text);
    for (size_t i = 0, r = 0; r < count; i++)
        if (kwi_role_is_result(task->cell->signature.arguments[i].role))
            kwi_emit_result(task, i, r++, text);
}

kw_status kwi_task_emit(const kwi_task *task, const kwi_config *config, kwi_text *text)
{
    if (kwi_task_macro(task, KWI_LEAST_GROUPS))
        kwi_text_printf(text, "#define " KWI_LEAST_GROUPS " %s\n",
                        kwi_task_macro(task, KWI_LEAST_GROUPS));
    kwi_emit_prelude(task->device, task->precision, task->deterministic, task->flush_denormals,
                     text);
    define_shape(task, config, text);
    KWI_TRY(define_parameters(task, config, text));
    kwi_text_add(text, "KW_OPEN_SCOPE\n");
    kwi_emit_source(text, &kwi_cell_dispatch_frame);
    if (kwi_task_guards(task, false))
        kwi_emit_source(text, &kwi_context_fault_record);
    kwi_emit_source(text, &kwi_cell_dispatch_cell);
    emit_results(task, text);
    kwi_emit_images(task, text);
    kwi_emit_source(text, &kwi_cell_dispatch_dispatch);
    KWI_TRY(kwi_emit_function(task, config, text));
    kwi_text_add(text, "KW_CLOSE_SCOPE\n");
    return kwi_text_status(text);
}
