/* debug=yes: each launch runs twice, and the host compares all buffers before and after.
 *
 * Outputs start with another pattern in each run, which shows those left unwritten.
 * What a kernel must not read differs between the runs too: the ghosts of a KW_OWN field, and a
 * guard zone after each array. */
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "cell/kernel.h"
#include "cell/poison.h"
#include "context/memory.h"

enum { RUNS = 2, MARKED_RUN = 1, GUARD_BYTES = 64 << 10 };

/* One argument's values: before the launch, then given to each run and left by it. */
typedef struct watch {
    const kw_field *field;
    kw_role role;
    bool is_on_grid, is_own_cell;
    bool must_be_whole;        /* an output whose unwritten cells have no past level to go by */
    size_t size, count, bytes; /* the last includes an array's guard zone */
    char *before, *given[RUNS], *left[RUNS];
    kwi_buffer guarded; /* stands in for an array's own */
    void **argument;    /* its place in the launch */
} watch;

typedef struct examination {
    kw_kernel *kernel;
    watch *watches;
    bool *is_launched; /* by cell index */
} examination;

static void free_examination(examination *state)
{
    kw_kernel *kernel = state->kernel;
    for (size_t i = 0; state->watches && i < kwi_argument_count(kernel); i++) {
        watch *watched = &state->watches[i];
        if (watched->argument)
            *watched->argument = kernel->values[i];
        kwi_buffer_free(kernel->object.context, &watched->guarded);
        free(watched->before);
    }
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
        state->is_launched[kwi_bits_at(indices, size, n)] = true;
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
    return watched->must_be_whole && state->is_launched[cell_of(watched, place)];
}

static bool must_not_be_read(const examination *state, const watch *watched, size_t place)
{
    if (place >= watched->count)
        return true;
    if (!watched->is_own_cell || !watched->is_on_grid ||
        state->is_launched[cell_of(watched, place)])
        return false;
    const kw_layout *layout = &watched->field->layout;
    kw_box cell = {.count = {1, 1, 1}};
    kwi_layout_locate(layout, (int64_t)cell_of(watched, place), cell.first);
    return !kwi_box_contains(&layout->own, &cell);
}

static void prepare_values(const examination *state, watch *watched, int run)
{
    const kw_type type = watched->field->info.type;
    const uint64_t ordinary = kwi_ordinary_bits(type);
    char *given = watched->given[run];
    memcpy(given, watched->before, watched->bytes);
    for (size_t at = 0; at < watched->bytes / watched->size; at++) {
        const uint64_t bits = kwi_bits_at(given, watched->size, at);
        if (must_be_written(state, watched, at))
            kwi_set_bits(given, watched->size, at, kwi_unwritten_mark(watched->size, run));
        else if (run != MARKED_RUN && watched->role != KW_ROLE_ADD &&
                 must_not_be_read(state, watched, at))
            kwi_set_bits(given, watched->size, at, bits == ordinary ? 0 : ordinary);
    }
}

/* Makes the launch use a longer copy of an array. */
static kw_status guard(kw_kernel *kernel, size_t index, watch *watched)
{
    const kwi_launch *launch = kernel->call.launches;
    for (size_t i = 0; kernel->call.groups && i < launch->count && !watched->argument; i++)
        if (launch->arguments[i] == kernel->values[index])
            *(watched->argument = &launch->arguments[i]) = &watched->guarded.handle;
    watched->bytes += GUARD_BYTES;
    return kwi_buffer_create(kernel->object.context, watched->bytes, NULL, &watched->guarded);
}

/* The field that the launch is given for an argument, and its buffer. */
static kwi_binding given_binding(const kw_kernel *kernel, size_t index)
{
    kw_field *exact = kernel->arguments[index].sums.exact;
    return exact ? (kwi_binding){exact} : kernel->bindings[index];
}

static kw_status start_watch(examination *state, size_t index)
{
    const kwi_binding given = given_binding(state->kernel, index), *binding = &given;
    const kw_argument_info *argument = kwi_argument(state->kernel, index);
    const kw_field *field = binding->field;
    const size_t size = kw_type_size(field->info.type);
    watch *watched = &state->watches[index];
    *watched =
        (watch){field,
                argument->role,
                state->kernel->slots[index].is_on_grid,
                argument->is_own_cell && !binding->needs_ghosts,
                argument->role == KW_ROLE_OUT && state->kernel->slots[index].is_on_grid &&
                    !binding->is_read && (field->info.levels == 1 || binding->replaces_cells),
                size,
                field->bytes / size,
                field->bytes};
    if (!field->info.grid && kwi_role_is_pointer(argument->role))
        KWI_TRY(guard(state->kernel, index, watched));
    if (!(watched->before = calloc((1 + 2 * RUNS) * watched->bytes + 1, 1)))
        return kwi_out_of_memory();
    KWI_TRY(kwi_buffer_move(field->object.context, KWI_DOWNLOAD, &kwi_bound_level(binding)->buffer,
                            watched->before, field->bytes));
    for (int run = 0; run < RUNS; run++) {
        watched->given[run] = watched->before + (size_t)(1 + 2 * run) * watched->bytes;
        watched->left[run] = watched->given[run] + watched->bytes;
        prepare_values(state, watched, run);
    }
    return KW_OK;
}

static kw_status move_all(examination *state, kwi_direction direction, int run)
{
    kw_context *context = state->kernel->object.context;
    for (size_t i = 0; i < kwi_argument_count(state->kernel); i++) {
        const watch *watched = &state->watches[i];
        if (!watched->field)
            continue;
        const kwi_binding given = given_binding(state->kernel, i);
        const kwi_buffer *own = &kwi_bound_level(&given)->buffer;
        char *values = direction == KWI_UPLOAD ? watched->given[run] : watched->left[run];
        KWI_TRY(kwi_buffer_move(context, direction,
                                watched->guarded.handle ? &watched->guarded : own, values,
                                watched->bytes));
        if (watched->guarded.handle && direction == KWI_DOWNLOAD && run == MARKED_RUN &&
            kwi_role_is_written(watched->role))
            KWI_TRY(kwi_buffer_move(context, KWI_UPLOAD, own, values, watched->field->bytes));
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
                    "ghost width: make the ghosts wider, or look less far",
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
        left[run] = kwi_bits_at(watched->left[run], watched->size, at);
        is_changed |= left[run] != kwi_bits_at(watched->given[run], watched->size, at);
    }
    if (!is_changed)
        return must_be_written(state, watched, at)
                   ? "is KW_OUT, but was left unwritten; write every cell, or mark it KW_INOUT"
                   : NULL;
    if (at >= watched->count)
        return "was written past its end; make the array longer";
    if (watched->role == KW_ROLE_IN || watched->role == KW_ROLE_SCALAR)
        return "is an input, but was changed; mark it KW_INOUT";
    if (watched->is_on_grid && watched->role != KW_ROLE_SCATTER &&
        !state->is_launched[cell_of(watched, at)])
        return "was written outside the launch; write only at c.id, or mark it KW_SCATTER";
    if (left[0] != left[1])
        return "got a value that depends on a KW_OUT argument, a ghost of a KW_OWN one, a place "
               "past the end of "
               "an array, or what another cell wrote in the same launch";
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
    if (!watched->field || watched->role == KW_ROLE_ADD || is_own_result(state, watched))
        return KW_OK;
    for (size_t at = 0; at < watched->bytes / watched->size; at++) {
        const char *fault = find_fault(state, watched, at);
        if (!fault)
            continue;
        int64_t cell[3] = {(int64_t)at};
        if (watched->field->info.grid)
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
