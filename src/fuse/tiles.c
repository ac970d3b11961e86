#include "fuse/tiles.h"

#include <math.h>

#include "context/fault_record.h"
#include "context/memory.h"
#include "fuse/deep.h"
#include "fuse/spares.h"
#include "launch/step_number.h"

enum { MOST_PASSED = 400, REGISTERS_OF_UNIT = 65536 };

static size_t most_shared_bytes(const kwi_device *device)
{
    const kw_property *size = kw_device_property(&device->record.info, "DEVICE_LOCAL_MEM_SIZE");
    /* A device that can be asked for more says, when it is asked, whether it has so much. */
    return device->backend->allow_local ? 200 << 10 : size ? (size_t)size->numbers[0] - 64 : 0;
}

kwi_rim kwi_rim_of(const kwi_survey *survey, const kwi_pass *pass, const kwi_tiling *tiling,
                   const kwi_version *version)
{
    const int *cells = &pass->shape.values[KWI_CELLS];
    kwi_rim rim = {.ring = 1};
    if (!version->is_shared)
        return rim;
    rim.front_rows = (int)KWI_MIN(version->reach[1].most, cells[1]);
    rim.back_rows = (int)KWI_MIN(-version->reach[1].least, cells[1] - rim.front_rows);
    rim.front_ends = tiling->shuffles ? 0 : (int)KWI_MIN(version->reach[0].most, cells[0]);
    rim.back_ends =
        tiling->shuffles ? 0 : (int)KWI_MIN(-version->reach[0].least, cells[0] - rim.front_ends);
    const int rows = rim.front_rows + rim.back_rows;
    rim.ring = (int)(version->shared_ages.most - version->shared_ages.least) + 2;
    rim.values = (rows * cells[0] + (cells[1] - rows) * (rim.front_ends + rim.back_ends)) *
                 (tiling->threads + 2 * tiling->margin);
    rim.bytes =
        (size_t)kwi_round_up((int64_t)((size_t)rim.ring * (size_t)rim.values *
                                       kwi_cell_bytes(survey->fields[version->field].field)),
                             16);
    return rim;
}

static int scratch_words(const kwi_survey *survey)
{
    int most = 0;
    for (const kwi_member *member = survey->members; member < survey->members + survey->flow.count;
         member++) {
        int words = 0;
        for (size_t i = 0;
             member->kernel && member->kernel->cells && i < kwi_argument_count(member->kernel); i++)
            words += member->kernel->slots[i].components;
        most = KWI_MAX(most, member->is_tapped ? 0 : words);
    }
    return most;
}

bool kwi_tiling_find(const kwi_survey *survey, const kwi_pass *pass, kwi_tiling *tiling)
{
    const kwi_device *device = &survey->context->device;
    const kwi_schedule *schedule = &pass->schedule;
    const int *cells = &pass->shape.values[KWI_CELLS], *threads = &pass->shape.values[KWI_THREADS];
    if (cells[0] < 1 || cells[0] > 8 || cells[0] & (cells[0] - 1) || cells[1] < 1 || cells[1] > 8 ||
        threads[0] < 1 || threads[1] < 1 ||
        (int64_t)threads[0] * threads[1] > device->record.max_group ||
        (survey->task->layout.axes < 3 && cells[1] * threads[1] > 1))
        return false;
    *tiling = (kwi_tiling){threads[0] * threads[1], KWI_MIN(cells[0], 4),
                           .scratch_words = scratch_words(survey)};
    tiling->shuffles =
        device->backend->has_shuffles && 32 % threads[0] == 0 && tiling->threads % 32 == 0;
    tiling->margin =
        (int)kwi_round_up(kwi_divide_up(schedule->most_reach[1], cells[1]) * threads[0] +
                              kwi_divide_up(schedule->most_reach[0], cells[0]),
                          4);
    tiling->margin += (4 - tiling->threads % 4) % 4 / 2;
    for (int axis = 0; axis < 2; axis++) {
        const int multiple = axis ? 1 : tiling->chunk;
        tiling->halo[axis] = (int)kwi_round_up(-schedule->halo[axis].least, multiple);
        tiling->tile[axis] = cells[axis] * threads[axis] - tiling->halo[axis] -
                             (int)kwi_round_up(schedule->halo[axis].most, multiple);
        if (tiling->tile[axis] <= 0 || tiling->threads % 2)
            return false;
        tiling->tiles[axis] = kwi_divide_up(survey->size[axis], tiling->tile[axis]);
    }
    KWI_EACH_VERSION(schedule, version)
    {
        const int words =
            (int)kwi_divide_up((int64_t)kwi_cell_bytes(survey->fields[version->field].field), 4);
        tiling->rim_bytes += kwi_rim_of(survey, pass, tiling, version).bytes;
        tiling->registers +=
            words * cells[0] * cells[1] * (version->oldest + (version->stage == KWI_NONE));
    }
    const size_t room = survey->reduces ? 128 * kwi_task_partial_bytes(survey->task) : 0;
    return tiling->rim_bytes + room <= most_shared_bytes(device) &&
           schedule->turns.most - schedule->turns.least < 2048;
}

int kwi_tile_shell(const kwi_survey *survey, const kwi_pass *pass, int face)
{
    return pass->overlaps ? kwi_deep_width(survey, &pass->schedule, face) : 0;
}

/* Those that lie between the slabs of the shell. */
static int64_t inner_planes(const kwi_survey *survey, const kwi_pass *pass)
{
    return survey->size[KWI_ALONG] - kwi_tile_shell(survey, pass, KW_Z_LOW) -
           kwi_tile_shell(survey, pass, KW_Z_HIGH);
}

int64_t kwi_tile_length(const kwi_survey *survey, const kwi_pass *pass, const kwi_tiling *tiling,
                        int resident, double *turns)
{
    const int64_t size = inner_planes(survey, pass),
                  at_once = (int64_t)survey->context->device.record.info.compute_units *
                            KWI_MAX(resident, 1);
    const int64_t extra = pass->schedule.turns.most - pass->schedule.turns.least + 1;
    int64_t best = size;
    *turns = INFINITY;
    for (int64_t parts = 1; parts <= size; parts += 1 + parts / 64) {
        const int64_t length = kwi_divide_up(size, parts),
                      groups = tiling->tiles[0] * tiling->tiles[1] * kwi_divide_up(size, length);
        const double taken = (double)kwi_divide_up(groups, at_once) * (double)(length + extra);
        best = taken < *turns ? length : best;
        *turns = fmin(*turns, taken);
    }
    return best;
}

bool kwi_version_meets(const kwi_survey *survey, const kwi_version *version, kw_edge edge)
{
    bool meets = false;
    for (int face = 0; face < KW_FACE_COUNT; face++)
        meets |= survey->fields[version->field].edges[face] == edge && !survey->room[face] &&
                 (face % 2 ? version->reach[face / 2].most : version->reach[face / 2].least);
    return meets;
}

static int64_t length_of(const kwi_survey *survey, const kwi_pass *pass, const kwi_tiling *tiling)
{
    const int64_t registers = kwi_round_up(
        pass->entry->registers > 0 ? pass->entry->registers : KWI_MIN(tiling->registers + 40, 255),
        8);
    const int64_t threads = kwi_round_up(tiling->threads, 32);
    int64_t resident =
        KWI_MIN(KWI_MIN(REGISTERS_OF_UNIT / (registers * threads), 2048 / threads), 32);
    resident = KWI_MIN(resident, (220 << 10) / ((int64_t)tiling->rim_bytes + 1024));
    double turns = 0;
    const int given = pass->shape.values[KWI_SIDES + KWI_ALONG];
    return given ? given : kwi_tile_length(survey, pass, tiling, (int)resident, &turns);
}

kw_status kwi_tiles_adopt(kwi_fused *fused, kwi_pass *pass, kwi_program *program)
{
    const kwi_survey *survey = &fused->survey;
    kwi_device *device = &survey->context->device;
    kwi_tiling tiling = {0};
    kwi_tiling_find(survey, pass, &tiling);
    KWI_TRY(kwi_program_entry(device, program, "kw_pass", &pass->entry));
    if (pass->entry->max_group < tiling.threads)
        return kwi_fail(KW_ERROR_UNSUPPORTED, "its tiles need more registers than the device has");
    pass->shared_bytes = device->backend->allow_local ? tiling.rim_bytes : 0;
    KWI_TRY(pass->shared_bytes
                ? device->backend->allow_local(device, pass->entry, pass->shared_bytes)
                : KW_OK);
    pass->length = (int)length_of(survey, pass, &tiling);
    pass->groups = tiling.tiles[0] * tiling.tiles[1] *
                   (kwi_divide_up(inner_planes(survey, pass), pass->length) +
                    (kwi_tile_shell(survey, pass, KW_Z_LOW) > 0) +
                    (kwi_tile_shell(survey, pass, KW_Z_HIGH) > 0));
    KWI_TRY(kwi_buffer_reserve(
        survey->context,
        sizeof(kw_fault) + (size_t)(8 * pass->groups * tiling.threads * tiling.scratch_words),
        &fused->scratch));
    for (size_t at = 0; at < pass->schedule.stage_count; at++)
        pass->partials[at].count = pass->groups;
    return kwi_spares_make(fused, &pass->schedule);
}

/* The arguments of kw_pass, in the order in which tile_text.c declares them. */
typedef struct passing {
    void *arguments[MOST_PASSED];
    size_t sizes[MOST_PASSED], count;
} passing;

static void pass_on(passing *all, const void *value, size_t size)
{
    all->arguments[all->count % MOST_PASSED] = (void *)value;
    all->sizes[all->count++ % MOST_PASSED] = size;
}

static void pass_member(const kwi_fused *fused, size_t at, passing *all)
{
    const kw_kernel *kernel = fused->survey.members[at].kernel;
    const bool is_tapped = fused->survey.members[at].is_tapped;
    if (kernel->cells)
        pass_on(all, &fused->members[at].list.buffer.handle, sizeof(void *));
    for (size_t i = 0; i < kwi_argument_count(kernel); i++) {
        const kwi_slot *slot = &kernel->slots[i];
        if (is_tapped && slot->is_on_grid)
            pass_on(all, &fused->members[at].taps[i].handle, sizeof(void *));
        if (is_tapped || !kwi_is_passed_to_tiles(kernel, i))
            continue;
        pass_on(all,
                fused->survey.members[at].clocks >> i & 1 ? &fused->members[at].taps[i].handle
                                                          : kernel->values[i],
                kernel->bindings[i].field ? sizeof(void *) : kw_type_size(slot->type));
        if (slot->guard)
            pass_on(all, &slot->bounds, sizeof slot->bounds);
    }
}

kw_status kwi_tiles_run(kwi_fused *fused, kwi_pass *pass, int64_t first_step, bool stores_dead,
                        kwi_zone zone)
{
    const kwi_survey *survey = &fused->survey;
    const kwi_schedule *schedule = &pass->schedule;
    kw_context *context = survey->context;
    const int flag = stores_dead, takes_shell = zone == KWI_SHELL,
              *threads = &pass->shape.values[KWI_THREADS];
    passing all;
    all.count = 0;
    /* A graph has fixed arguments, so there the number of the step comes from a table. */
    const bool has_table = survey->counts_steps && kwi_step_number_is_on_device(&context->device);
    const int64_t number = has_table ? -1 : first_step;
    context->step_number = first_step;
    kwi_step_table_seek(context);
    pass_on(&all, &number, sizeof number);
    pass_on(&all, has_table ? &context->step_table.entry : &fused->scratch.handle, sizeof(void *));
    pass_on(&all, &pass->length, sizeof pass->length);
    pass_on(&all, &takes_shell, sizeof takes_shell);
    pass_on(&all, &flag, sizeof flag);
    pass_on(&all, &fused->scratch.handle, sizeof(void *));
    pass_on(&all,
            &(context->faults.record.handle ? &context->faults.record : &fused->scratch)->handle,
            sizeof(void *));
    for (size_t field = 0; field < survey->flow.field_count; field++)
        for (int level = 0; level < survey->flow.levels[field]; level++)
            pass_on(&all, &survey->fields[field].field->levels[level].buffer.handle,
                    sizeof(void *));
    for (size_t i = 0; i < survey->flow.field_count; i++) {
        const kwi_buffer *terms = &survey->fields[i].field->edge_terms;
        pass_on(&all, &(terms->handle ? terms : &fused->scratch)->handle, sizeof(void *));
    }
    KWI_EACH_VERSION(schedule, version)
    if (kwi_spare_of(fused, schedule, version))
        pass_on(&all, &kwi_spare_of(fused, schedule, version)->handle, sizeof(void *));
    for (size_t at = 0; at < survey->flow.count; at++)
        if (survey->members[at].kernel)
            pass_member(fused, at, &all);
    for (size_t at = 0; at < schedule->stage_count; at++)
        if (pass->partials[at].buffer.handle)
            pass_on(&all, &pass->partials[at].buffer.handle, sizeof(void *));
    if (all.count > MOST_PASSED)
        return kwi_fail(KW_ERROR_UNSUPPORTED,
                        "a pass would take more than %d arguments: set fuse=no", MOST_PASSED);
    KWI_TRY(
        context->device.backend->launch(&context->device, &(kwi_launch){pass->entry,
                                                                        {pass->groups, 1, 1},
                                                                        {threads[0], threads[1], 1},
                                                                        all.arguments,
                                                                        all.sizes,
                                                                        all.count,
                                                                        pass->shared_bytes}));
    KWI_EACH_VERSION(schedule, version)
    {
        kw_field *field = survey->fields[version->field].field;
        kwi_level *level = &field->levels[version->buffer];
        kwi_buffer *spare = kwi_spare_of(fused, schedule, version);
        if (version->stage == KWI_NONE || zone == KWI_INNER_CELLS)
            continue;
        level->agrees_outside = false;
        level->ghosts = field->has_filled_edge ? KWI_GHOSTS_STALE : level->ghosts;
        if (spare && (stores_dead || !version->is_dead))
            KWI_TRY(kwi_spare_swap(field, level, spare));
    }
    return KW_OK;
}
