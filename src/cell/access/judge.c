#include "cell/access/judge.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/list.h"
#include "cell/access/races.h"
#include "cell/access/reach.h"

static kwi_argument_facts facts_of(const kw_kernel *kernel, size_t index, bool takes_scalars)
{
    const kwi_binding *binding = &kernel->bindings[index];
    const kw_argument_info *argument = kwi_argument(kernel, index);
    const kwi_slot *slot = &kernel->slots[index];
    const kw_other_grid *grid = &kernel->arguments[index].other_grid;
    kwi_argument_facts facts = {.is_pointer = kwi_role_is_pointer(argument->role)};
    if (facts.is_pointer) {
        facts.components = slot->components;
        facts.value = slot->components ? 0 : slot->length;
    } else if (argument->role == KW_ROLE_GRID) {
        facts = (kwi_argument_facts){.size = {grid->nx, grid->ny, grid->nz}};
    } else if (!kwi_type_is_floating(slot->type) &&
               (argument->role == KW_ROLE_CONST ||
                ((takes_scalars || kernel->arguments[index].is_relied_on) &&
                 argument->role == KW_ROLE_SCALAR && !binding->field && !binding->bytes.size))) {
        facts.is_constant =
            (binding->has_value || binding->counts_steps) && !binding->number.is_real;
        facts.value = binding->number.integer;
    }
    return facts;
}

/* A column kernel is handed the first cell of each column. */
static void find_cells(const kw_kernel *kernel, kwi_range *cells)
{
    const kw_box *box = kernel->cells ? &kernel->cells->bounds : &kernel->task.launch;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t count = axis == kernel->cell.column_axis ? 1 : KWI_MAX(box->count[axis], 1);
        cells[axis] = (kwi_range){box->first[axis], box->first[axis] + count - 1};
    }
    cells[KWI_COORDINATE_N] = (kwi_range){0, KWI_MAX(kwi_box_cells(&kernel->task.launch) - 1, 0)};
}

static kw_status analyse(kw_kernel *kernel, bool takes_scalars, kwi_analyses *analyses,
                         const kwi_analysis **analysis)
{
    const kwi_task *task = &kernel->task;
    const size_t count = kwi_argument_count(kernel);
    KWI_FREED kwi_argument_facts *arguments = calloc(count + 1, sizeof *arguments);
    if (!arguments)
        return kwi_out_of_memory();
    for (size_t i = 0; i < count; i++)
        arguments[i] = facts_of(kernel, i, takes_scalars);
    kwi_launch_facts facts = {task->layout.axes,
                              {task->grid_size[0], task->grid_size[1], task->grid_size[2]},
                              .arguments = arguments,
                              .count = count};
    find_cells(kernel, facts.cells);
    return kwi_analyses_find(analyses, task, &facts, analysis);
}

kw_status kwi_kernel_analysis(kw_kernel *kernel, const kwi_analysis **analysis)
{
    return analyse(kernel, false, &(kernel->original ? kernel->original : kernel)->analyses,
                   analysis);
}

kw_status kwi_kernel_analysis_of_launch(kw_kernel *kernel, kwi_analyses *analyses,
                                        const kwi_analysis **analysis)
{
    return analyse(kernel, true, analyses, analysis);
}

/* All that the marks allow. */
static kwi_touch touch_by_marks(const kw_argument_info *argument, bool is_trusted)
{
    const bool reads = argument->role != KW_ROLE_OUT && argument->role != KW_ROLE_ADD;
    return (kwi_touch){
        .reads_old_values = reads || argument->role == KW_ROLE_ADD,
        .is_written = kwi_role_is_written(argument->role),
        .may_skip_writes = !is_trusted || argument->role != KW_ROLE_OUT,
        .leaves_cell =
            argument->role >= KW_ROLE_SCATTER || (reads && !(argument->is_own_cell && is_trusted)),
        .crossing = {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX}};
}

static kw_status judge_argument(kw_kernel *kernel, size_t index, const kwi_analysis *analysis)
{
    const kw_argument_info *argument = kwi_argument(kernel, index);
    const kwi_footprint *footprint = &analysis->footprints[index];
    kwi_touch *touch = &kernel->arguments[index].touch;
    const bool is_alone = kwi_box_cells(&kernel->task.launch) <= 1;
    const bool may_race =
        kwi_role_is_written(argument->role) && argument->role != KW_ROLE_ADD && !is_alone;
    unsigned guard = 0;
    if (analysis->reason) {
        *touch = touch_by_marks(argument, argument->is_trusted || !analysis->can_be_guarded);
        touch->may_skip_writes |= !argument->is_trusted;
        touch->may_race = may_race;
        guard = KW_GUARD_RANGE | KW_GUARD_PADDING | KW_GUARD_WRITES;
    } else {
        *touch = (kwi_touch){.reads_old_values = footprint->reads_old_values,
                             .may_skip_writes = footprint->may_skip_writes,
                             .is_by_offsets = true};
        for (size_t i = 0; i < footprint->count && kwi_box_cells(&kernel->task.launch); i++)
            KWI_TRY(kwi_judge_reach(kernel, index, &footprint->accesses[i], touch, &guard));
        if (may_race)
            KWI_TRY(kwi_judge_races(kernel, index, footprint, &touch->may_race));
        if (argument->is_trusted && (guard || touch->may_race))
            *touch = touch_by_marks(argument, true);
    }
    const bool is_checked = analysis->can_be_guarded && !argument->is_trusted;
    touch->may_race &= is_checked;
    if (guard & KW_GUARD_WRITES && argument->role == KW_ROLE_IN)
        guard |= KW_GUARD_INPUT;
    if (argument->role == KW_ROLE_IN || argument->role >= KW_ROLE_SCATTER ||
        !kernel->slots[index].is_on_grid || kernel->cell.column_axis >= 0)
        guard &= ~(unsigned)KW_GUARD_WRITES;
    kernel->slots[index].guard = is_checked ? (int)guard : 0;
    return KW_OK;
}

static bool is_same_memory(const kwi_binding *a, const kwi_binding *b)
{
    const kwi_level *first = kwi_bound_level(a), *second = kwi_bound_level(b);
    return first->buffer.handle == second->buffer.handle ||
           (first->host && first->host == second->host);
}

static bool keeps_to_own_cell(const kw_kernel *kernel, size_t index)
{
    const kwi_touch *touch = &kernel->arguments[index].touch;
    return kernel->slots[index].is_on_grid && touch->is_by_offsets && !touch->leaves_cell &&
           kwi_argument(kernel, index)->role <= KW_ROLE_INOUT && !kernel->task.debug;
}

/* One buffer may be both read and written through two arguments if each cell keeps to itself. */
static kw_status judge_aliases(kw_kernel *kernel, size_t index)
{
    const kw_role role = kwi_argument(kernel, index)->role;
    for (size_t other = 0; other < index && kernel->bindings[index].field; other++) {
        const kw_role other_role = kwi_argument(kernel, other)->role;
        const bool clashes = kwi_role_is_written(role) || kwi_role_is_written(other_role) ||
                             (kwi_role_is_result(role) && kwi_role_is_result(other_role));
        if (!clashes || !kernel->bindings[other].field ||
            !is_same_memory(&kernel->bindings[index], &kernel->bindings[other]))
            continue;
        if (!keeps_to_own_cell(kernel, index) || !keeps_to_own_cell(kernel, other))
            return kwi_fail_argument(
                kernel, index,
                "and '%s' are the same buffer, level %d of %s, as both input and output, so one "
                "cell could overwrite what another still needs: use two fields or time levels",
                kwi_argument(kernel, other)->name, kernel->bindings[index].level,
                kernel->bindings[index].field->label);
        kernel->slots[index].is_aliased = kernel->slots[other].is_aliased = true;
    }
    return KW_OK;
}

/* A cell that is listed twice would be written by two threads at once. */
static kw_status judge_repeats(const kw_kernel *kernel, size_t index)
{
    const kw_role role = kwi_argument(kernel, index)->role;
    if (!kernel->cells || !kernel->cells->has_repeats || !kernel->slots[index].components ||
        !kwi_role_is_written(role) || role == KW_ROLE_ADD)
        return KW_OK;
    return kwi_fail_argument(kernel, index,
                             "is written, but the cell %s is in the list twice: list each cell "
                             "once, or mark the argument KW_ADD and write it with +=",
                             kwi_label_cell(&kernel->task.layout, kernel->cells->repeated).text);
}

static kw_status judge_overrun(const kw_kernel *kernel, const kwi_overrun *overrun)
{
    if (!overrun->file || !kwi_box_cells(&kernel->task.launch))
        return KW_OK;
    if (overrun->is_result)
        return kwi_fail(KW_ERROR_INPUT,
                        "%s:%d: '%s' in '%s' is a reduced result, which is one number, but is used "
                        "at index %" PRId64 ": write *%s; or for several sums, use a KW_ADD array",
                        overrun->file, overrun->line, overrun->name, kernel->cell.name,
                        overrun->index, overrun->name);
    return kwi_fail(KW_ERROR_INPUT,
                    "%s:%d: '%s' in '%s' is used at index %" PRId64 ", but has %" PRId64
                    " values, counted from 0: make it longer, or keep the index within it",
                    overrun->file, overrun->line, overrun->name, kernel->cell.name, overrun->index,
                    overrun->length);
}

kw_status kwi_kernel_judge(kw_kernel *kernel)
{
    const kwi_analysis *analysis = NULL;
    KWI_TRY(kwi_kernel_analysis(kernel, &analysis));
    for (size_t i = 0; i < kwi_argument_count(kernel); i++) {
        kernel->arguments[i].touch = (kwi_touch){0};
        KWI_TRY(judge_repeats(kernel, i));
        if (kwi_role_is_pointer(kwi_argument(kernel, i)->role))
            KWI_TRY(judge_argument(kernel, i, analysis));
        KWI_TRY(judge_aliases(kernel, i));
    }
    kernel->can_be_guarded = analysis->can_be_guarded;
    bool is_trusted = false;
    for (size_t i = 0; i < kwi_argument_count(kernel); i++)
        is_trusted |= kwi_argument(kernel, i)->is_trusted;
    kernel->task.may_overrun_locals =
        analysis->can_be_guarded && analysis->overrun.is_possible && !is_trusted;
    return judge_overrun(kernel, &analysis->overrun);
}
