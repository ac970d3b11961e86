#include "fuse/spares.h"

#include "context/memory.h"
#include "launch/inherit.h"

kwi_buffer *kwi_spare_of(const kwi_fused *fused, const kwi_schedule *schedule,
                         const kwi_version *version)
{
    kwi_buffer *spare = fused->spares[version->field];
    for (const kwi_version *other = schedule->versions; other < version; other++)
        spare += other->field == version->field && other->is_stored && other->overwrites_input;
    return version->is_stored && version->overwrites_input ? spare : NULL;
}

kw_status kwi_spares_make(kwi_fused *fused, const kwi_schedule *schedule)
{
    kw_context *context = fused->survey.context;
    KWI_EACH_VERSION(schedule, version)
    {
        kwi_buffer *spare = kwi_spare_of(fused, schedule, version);
        const size_t bytes = fused->survey.fields[version->field].field->levels->buffer.size;
        if (!spare || spare->handle)
            continue;
        KWI_TRY(kwi_check_room(context, "a spare buffer", (double)bytes, 1));
        KWI_TRY(kwi_buffer_create(context, bytes, NULL, spare));
        KWI_TRY(context->device.backend->zero(&context->device, spare));
    }
    return KW_OK;
}

void kwi_spares_free(kwi_fused *fused)
{
    for (size_t field = 0; fused->spares && field < fused->survey.flow.field_count; field++)
        for (int level = 0; level < KW_MAX_LEVELS; level++)
            kwi_buffer_free(fused->survey.context, &fused->spares[field][level]);
    kwi_buffer_free(fused->survey.context, &fused->scratch);
}

/* The level takes the spare's place, and brings its cells there but for those of a box. */
static kw_status move(kw_field *field, kwi_level *level, kwi_buffer *spare, const kw_box *except)
{
    const kwi_buffer old = level->buffer;
    const kw_box all = kwi_grid_room(field->info.grid);
    level->buffer = *spare;
    *spare = old;
    return except ? kwi_copy_cells(field, &level->buffer, spare, &all, except) : KW_OK;
}

/* Ghosts that no rule fills belong to the level, so they go with it to its new buffer. */
kw_status kwi_spare_swap(kw_field *field, kwi_level *level, kwi_buffer *spare)
{
    const kw_box interior = kwi_interior(&field->layout);
    bool keeps = false;
    for (int face = 0; face < KW_FACE_COUNT; face++)
        keeps |= field->edges[face] == KW_EDGE_KEEP && field->layout.ghost[face / 2];
    if (kwi_field_is_visible(field) && !level->home.handle)
        level->home = level->buffer;
    return move(field, level, spare, keeps ? &interior : NULL);
}

bool kwi_spares_leave_home(const kwi_fused *fused)
{
    for (size_t i = 0; i < fused->survey.flow.field_count; i++)
        if (fused->spares[i]->handle && kwi_field_is_visible(fused->survey.fields[i].field))
            return true;
    return false;
}

/* A level whose home another level holds must wait for that one to leave. If all wait for each
 * other, one steps aside into a spare. */
static kw_status bring_home(kw_field *field, kwi_buffer *spares)
{
    for (;;) {
        kwi_level *away = NULL;
        kwi_buffer *vacant = NULL;
        for (kwi_level *level = field->levels;
             level < field->levels + field->info.levels && !vacant; level++) {
            if (level->home.handle == level->buffer.handle)
                level->home = (kwi_buffer){0};
            if (!level->home.handle)
                continue;
            away = level;
            for (kwi_buffer *spare = spares; spare < spares + KW_MAX_LEVELS; spare++)
                vacant = spare->handle == level->home.handle ? spare : vacant;
        }
        if (!away)
            return KW_OK;
        KWI_TRY(move(field, away, vacant ? vacant : spares, &(kw_box){{0}, {0}}));
    }
}

kw_status kwi_spares_go_home(kwi_fused *fused)
{
    for (size_t i = 0; i < fused->survey.flow.field_count; i++)
        KWI_TRY(bring_home(fused->survey.fields[i].field, fused->spares[i]));
    return KW_OK;
}
