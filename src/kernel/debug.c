/* debug=yes: each launch runs twice, and the host compares all buffers before and after.
 *
 * Undefined values carry a mark, which one of the two runs replaces with an ordinary value. So an
 * output that differs between them depends on undefined data, whatever arithmetic lies between.
 * Outputs likewise start with another pattern in each run, which shows those left unwritten. */
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "context/memory.h"
#include "kernel/kernel.h"

enum { RUNS = 2, MARKED_RUN = 1 };

/* One argument's values: before the launch, then given to each run and left by it. */
typedef struct watch {
    const kw_field *field;
    kw_role role;
    bool is_on_grid;
    size_t size, count;
    char *before, *given[RUNS], *left[RUNS];
} watch;

typedef struct examination {
    kw_kernel *kernel;
    watch *watches;
    bool *is_launched; /* by cell index */
} examination;

static uint64_t get(const char *values, size_t size, size_t index)
{
    uint64_t bits = 0;
    memcpy(&bits, values + index * size, size);
    return bits;
}

static void put(char *values, size_t size, size_t index, uint64_t bits)
{
    memcpy(values + index * size, &bits, size);
}

/* A NaN in the floating types. Narrow integers have no value to spare. */
static uint64_t undefined_mark(kw_type type)
{
    const size_t size = kw_type_size(type);
    return size == 8 ? 0x7FFDEADDEADDEAD5U : size == 4 ? 0x7FDEAD55U : type == KW_F16 ? 0x7EAD : 0;
}

static bool is_undefined(kw_type type, uint64_t bits)
{
    /* An odd mirror flips the sign. */
    const uint64_t sign = (uint64_t)kwi_type_is_floating(type) << (8 * kw_type_size(type) - 1);
    return undefined_mark(type) && (bits & ~sign) == undefined_mark(type);
}

static uint64_t stand_in(kw_type type)
{
    const double value = kwi_type_is_floating(type) ? 0.73125 : 1;
    kwi_scalar scalar = {.bits = 0};
    kw_type_convert(KW_F64, &value, type, &scalar, 1);
    return scalar.bits;
}

static uint64_t unwritten_mark(size_t size, int run)
{
    return (run ? 0xFFFBADBADBADBAD7U : 0xFFE5A5A5A5A5A5A5U) >> (64 - 8 * size) ^
           (size == 1 && run);
}

kw_status kwi_debug_poison(kw_kernel *kernel)
{
    for (size_t i = 0; i < kwi_argument_count(kernel); i++) {
        const kwi_binding *binding = &kernel->bindings[i];
        kw_field *field = binding->field;
        if (!field || !kwi_bound_level(binding)->is_undefined || !undefined_mark(field->info.type))
            continue;
        const size_t count = (size_t)(field->info.cells * field->info.components),
                     size = kw_type_size(field->info.type);
        KWI_FREED char *marks = malloc(count * size);
        if (!marks)
            return kwi_out_of_memory();
        for (size_t at = 0; at < count; at++)
            put(marks, size, at, undefined_mark(field->info.type));
        KWI_TRY(kw_field_write_box(field, binding->level, NULL, marks));
    }
    return KW_OK;
}

static void free_examination(examination *state)
{
    for (size_t i = 0; state->watches && i < kwi_argument_count(state->kernel); i++)
        free(state->watches[i].before);
    free(state->watches);
    free(state->is_launched);
}

static kw_status mark_listed_cells(examination *state)
{
    const kw_cells *cells = state->kernel->cells;
    const size_t size = kw_type_size(state->kernel->task.list_type), count = (size_t)cells->count;
    KWI_FREED char *indices = malloc(count * size + 1);
    if (!indices)
        return kwi_out_of_memory();
    KWI_TRY(kwi_buffer_move(cells->object.context, KWI_DOWNLOAD, &cells->indices, indices,
                            count * size));
    for (size_t n = 0; n < count; n++)
        state->is_launched[get(indices, size, n)] = true;
    return KW_OK;
}

static kw_status mark_launched_cells(examination *state)
{
    const kwi_task *task = &state->kernel->task;
    if (!(state->is_launched = calloc((size_t)task->layout.extent, sizeof(bool))))
        return kwi_out_of_memory();
    if (state->kernel->cells)
        return mark_listed_cells(state);
    for (int64_t row = 0; row < task->box.count[1] * task->box.count[2]; row++) {
        const int64_t first[3] = {task->box.first[0], task->box.first[1] + row % task->box.count[1],
                                  task->box.first[2] + row / task->box.count[1]};
        memset(state->is_launched + kwi_layout_index(&task->layout, first), true,
               (size_t)task->box.count[0]);
    }
    return KW_OK;
}

static size_t cell_of(const watch *watched, size_t place)
{
    const kw_field *field = watched->field;
    return field->layout.order == KW_AOS ? place / (size_t)field->info.components
                                         : place % (size_t)field->layout.extent;
}

static bool must_be_written(const examination *state, const watch *watched, size_t place)
{
    return watched->role == KW_ROLE_OUT && watched->is_on_grid &&
           state->is_launched[cell_of(watched, place)];
}

static kw_status start_watch(examination *state, size_t index)
{
    const kwi_binding *binding = &state->kernel->bindings[index];
    const kw_field *field = binding->field;
    const kw_type type = field->info.type;
    watch *watched = &state->watches[index];
    *watched = (watch){field,
                       kwi_argument(state->kernel, index)->role,
                       state->kernel->slots[index].is_on_grid,
                       kw_type_size(type),
                       field->bytes / kw_type_size(type),
                       .before = malloc((1 + 2 * RUNS) * field->bytes + 1)};
    if (!watched->before)
        return kwi_out_of_memory();
    KWI_TRY(kwi_buffer_move(field->object.context, KWI_DOWNLOAD, &kwi_bound_level(binding)->buffer,
                            watched->before, field->bytes));
    for (int run = 0; run < RUNS; run++) {
        char *given = watched->given[run] = watched->before + (size_t)(1 + 2 * run) * field->bytes;
        watched->left[run] = given + field->bytes;
        memcpy(given, watched->before, field->bytes);
        for (size_t at = 0; at < watched->count; at++)
            if (must_be_written(state, watched, at))
                put(given, watched->size, at, unwritten_mark(watched->size, run));
            else if (run != MARKED_RUN && is_undefined(type, get(given, watched->size, at)))
                put(given, watched->size, at, stand_in(type));
    }
    return KW_OK;
}

static kw_status move_all(examination *state, kwi_direction direction, int run)
{
    for (size_t i = 0; i < kwi_argument_count(state->kernel); i++) {
        const watch *watched = &state->watches[i];
        if (watched->field)
            KWI_TRY(
                kwi_buffer_move(watched->field->object.context, direction,
                                &kwi_bound_level(&state->kernel->bindings[i])->buffer,
                                direction == KWI_UPLOAD ? watched->given[run] : watched->left[run],
                                watched->field->bytes));
    }
    return KW_OK;
}

static kw_status run_once(examination *state, int run)
{
    kw_kernel *kernel = state->kernel;
    kw_context *context = kernel->object.context;
    KWI_TRY(move_all(state, KWI_UPLOAD, run));
    KWI_TRY(run == MARKED_RUN ? kwi_profile_launch(context, &kernel->work, kernel->call.launches,
                                                   kernel->call.launch_count)
                              : kwi_call_enqueue(&kernel->call, &context->device));
    return move_all(state, KWI_DOWNLOAD, run);
}

static kw_status run_twice(examination *state)
{
    kw_kernel *kernel = state->kernel;
    kw_context *context = kernel->object.context;
    kw_overreach report = {0};
    KWI_TRY(kwi_buffer_move(context, KWI_UPLOAD, &kernel->call.report, &report, sizeof report));
    for (int run = 0; run < RUNS; run++)
        KWI_TRY(run_once(state, run));
    KWI_TRY(kwi_buffer_move(context, KWI_DOWNLOAD, &kernel->call.report, &report, sizeof report));
    if (!report.happened)
        return KW_OK;
    const int64_t cell[3] = {report.cell[0], report.cell[1], report.cell[2]};
    const kwi_token *name = kernel->cell.signature.function->name;
    return kwi_fail(KW_ERROR_CHECK,
                    "%s:%d: in '%s', the cell %s calls kw_at(c, %d, %d, %d), which is past the "
                    "ghost width: make "
                    "the ghosts wider, or look less far",
                    name->file, name->line, kernel->cell.name,
                    kwi_label_cell(&kernel->task.layout, cell).text, report.offset[0],
                    report.offset[1], report.offset[2]);
}

/* What is wrong with one value, or NULL. */
static const char *find_fault(const examination *state, const watch *watched, size_t at)
{
    uint64_t left[RUNS];
    bool is_changed = false;
    for (int run = 0; run < RUNS; run++) {
        left[run] = get(watched->left[run], watched->size, at);
        is_changed |= left[run] != get(watched->given[run], watched->size, at);
    }
    if (!is_changed)
        return must_be_written(state, watched, at)
                   ? "is KW_OUT, but was left unwritten; write every cell, or mark it KW_INOUT"
                   : NULL;
    if (watched->role == KW_ROLE_IN || watched->role == KW_ROLE_SCALAR)
        return "is an input, but was changed; mark it KW_INOUT";
    if (watched->is_on_grid && watched->role != KW_ROLE_SCATTER &&
        !state->is_launched[cell_of(watched, at)])
        return "was written outside the launch; write only at c.id, or mark it KW_SCATTER";
    if (left[0] != left[1])
        return "got a value that depends on data that was never written, such as level 0 after a "
               "cycle, or on "
               "what another cell wrote in the same launch";
    return NULL;
}

/* A result that also feeds one of the kernel's own scalars has changed by right. */
static bool is_own_result(const examination *state, const watch *watched)
{
    for (size_t i = 0; i < kwi_argument_count(state->kernel); i++)
        if (state->watches[i].field == watched->field && kwi_role_is_result(state->watches[i].role))
            return !kwi_role_is_result(watched->role);
    return false;
}

static kw_status examine(const examination *state, size_t index)
{
    const watch *watched = &state->watches[index];
    for (size_t at = 0; at < watched->count && !is_own_result(state, watched); at++) {
        const char *fault = find_fault(state, watched, at);
        if (!fault)
            continue;
        int64_t cell[3];
        kwi_layout_locate(&watched->field->layout, (int64_t)cell_of(watched, at), cell);
        for (int axis = 0; axis < 3; axis++)
            cell[axis] += kwi_field_whole(watched->field)->own.first[axis];
        return kwi_blame_argument(state->kernel, index,
                                  kwi_fail(KW_ERROR_CHECK, "at the %s %s %s",
                                           watched->field->info.grid ? "cell" : "place",
                                           kwi_label_cell(&watched->field->layout, cell).text,
                                           fault));
    }
    return KW_OK;
}

kw_status kwi_debug_launch(kw_kernel *kernel)
{
    const size_t count = kwi_argument_count(kernel);
    KWI_SCOPED(free_examination)
    examination state = {kernel, .watches = calloc(count + 1, sizeof(watch))};
    KWI_TRY(state.watches ? mark_launched_cells(&state) : kwi_out_of_memory());
    for (size_t i = 0; i < count; i++)
        if (kernel->bindings[i].field)
            KWI_TRY(start_watch(&state, i));
    KWI_TRY(run_twice(&state));
    for (size_t i = 0; i < count; i++)
        KWI_TRY(examine(&state, i));
    return KW_OK;
}
