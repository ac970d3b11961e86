/* Launches the kernel of sums.kw. Exact sums are all zeros between launches. */
#include "halo/sums.h"

#include <stdlib.h>

#include "base/list.h"
#include "context/memory.h"
#include "halo/exchange.h"
#include "halo/ghosts.h"
#include "launch/service.h"
#include "source/unit.h"

extern const kw_source kwi_halo_atomic, kwi_halo_sums, kwi_halo_exchange;

enum { EXACT_WORDS = 4 };

static kw_status make_exact(kwi_sums *sums, kw_field *field)
{
    const kw_field_info *info = &field->info;
    kw_field_params params = {KW_U64, .components = info->grid ? EXACT_WORDS * info->components : 1,
                              .name = "the exact sums of KW_ADD"};
    for (int face = 0; face < KW_FACE_COUNT; face++)
        params.edges[face] = field->edges[face];
    KWI_TRY(kwi_field_create(info->context, info->grid, info->grid ? 0 : EXACT_WORDS * info->cells,
                             &params, NULL, &sums->exact));
    kwi_object_destroy(kwi_object_retain(sums->exact));
    kwi_field_want_ghosts(sums->exact, NULL, true);
    return kwi_level_to_device(sums->exact, sums->exact->levels, KWI_KEEP_VALUES);
}

kw_status kwi_sums_prepare(kwi_sums *sums, kw_field *field, bool is_exact, bool is_split)
{
    kw_context *context = field->object.context;
    kwi_sums_free(context, sums);
    sums->is_shared = is_split && !field->info.grid;
    KWI_TRY(is_exact ? make_exact(sums, field) : KW_OK);
    KWI_TRY(field->remote_faces ? kwi_ghosts_prepare(is_exact ? sums->exact : field) : KW_OK);
    KWI_TEXT(text);
    kwi_text_printf(&text, "#define KW_EXACT %d\n", is_exact);
    kwi_emit_source(&text, &kwi_halo_atomic);
    kwi_emit_source(&text, &kwi_halo_sums);
    kwi_emit_source(&text, &kwi_halo_exchange);
    KWI_TRY(kwi_text_status(&text));
    const kw_source source = {kwi_halo_sums.path, text.data, text.size};
    KWI_TRY(kwi_service_entry(context, &source, "kw_sums", field->info.type, &sums->entry));
    return kwi_service_entry(context, &source, "kw_move_halo", field->info.type, &sums->halo_entry);
}

void kwi_sums_free(kw_context *context, kwi_sums *sums)
{
    kwi_object_release(sums->exact);
    kwi_buffer_free(context, &sums->arrived);
    *sums = (kwi_sums){0};
}

static kw_status run(const kwi_sums *sums, const kw_field *field, kwi_level *level, int mode,
                     kwi_buffer *other)
{
    kw_context *context = field->object.context;
    const kw_layout *layout = &field->layout;
    const int components = field->info.components, workers = kwi_service_workers(&context->device);
    kw_sum_params params = {.count = layout->extent * components,
                            .chunk = workers > 1 ? workers : 1 << 13,
                            .origin = layout->origin,
                            .cell_step = kwi_layout_place(layout, 1, 0, components),
                            .component_step = kwi_layout_place(layout, 0, 1, components),
                            .components = components,
                            .mode = mode,
                            .remote_faces = (int)field->remote_faces};
    for (size_t axis = 0; axis < 3; axis++) {
        params.size[axis] = layout->size[axis];
        params.ghost[axis] = layout->ghost[axis];
        params.stride[axis] = layout->stride[axis];
        if (field->edges[2 * axis] == KW_EDGE_PERIODIC && !(field->remote_faces >> 2 * axis & 1))
            params.wrapped_axes |= 1 << axis;
    }
    const kw_box all = kwi_interior_and_ghosts(layout);
    if (mode == KW_SUMS_SETTLE)
        params.count /= EXACT_WORDS;
    else if (mode == KW_SUMS_CLEAR_GHOSTS || mode == KW_SUMS_FOLD_GHOSTS)
        params.count = params.wrapped_axes || (params.remote_faces && mode == KW_SUMS_CLEAR_GHOSTS)
                           ? kwi_box_cells(&all) - kwi_box_cells(&layout->own)
                           : 0;
    void *arguments[] = {&params, &level->buffer.handle, &(other ? other : &level->buffer)->handle};
    static const size_t sizes[] = {sizeof params, sizeof(void *), sizeof(void *)};
    const kwi_launch launch = {sums->entry,     {kwi_divide_up(params.count, params.chunk), 1, 1},
                               {workers, 1, 1}, arguments,
                               sizes,           KWI_COUNT(sizes)};
    return params.count ? kwi_profile_launch(context, &(kwi_work){"(sums)", (double)params.count},
                                             &launch, 1)
                        : KW_OK;
}

kw_status kwi_sums_begin(kwi_sums *sums, kw_field *field, kwi_level *level)
{
    if (sums->exact)
        return KW_OK;
    /* What the array holds already must count once, so only the first rank keeps it. */
    const bool starts_empty = sums->is_shared && field->object.context->team.rank > 0;
    return run(sums, field, level, starts_empty ? KW_SUMS_CLEAR : KW_SUMS_CLEAR_GHOSTS, NULL);
}

/* Every rank adds all copies in the same order, and so gets the same bits. */
static kw_status share(kwi_sums *sums, kw_field *array, kwi_level *level)
{
    kw_context *context = array->object.context;
    const size_t ranks = (size_t)context->team.size, size = array->bytes;
    KWI_FREED char *copies = malloc((1 + ranks) * size + 1);
    KWI_TRY(copies ? kwi_buffer_move(context, KWI_DOWNLOAD, &level->buffer, copies, size)
                   : kwi_out_of_memory());
    KWI_TRY(kwi_team_gather(&context->team, copies, size, copies + size));
    KWI_TRY(kwi_buffer_reserve(context, size, &sums->arrived));
    KWI_TRY(kwi_buffer_move(context, KWI_UPLOAD, &level->buffer, copies + size, size));
    for (size_t rank = 1; rank < ranks; rank++) {
        KWI_TRY(
            kwi_buffer_move(context, KWI_UPLOAD, &sums->arrived, copies + (1 + rank) * size, size));
        KWI_TRY(run(sums, array, level, KW_SUMS_ADD, &sums->arrived));
    }
    return KW_OK;
}

kw_status kwi_sums_finish(kwi_sums *sums, kw_field *field, kwi_level *level)
{
    kw_field *target = sums->exact ? sums->exact : field;
    kwi_level *added = sums->exact ? target->levels : level;
    KWI_TRY(run(sums, target, added, KW_SUMS_FOLD_GHOSTS, NULL));
    if (target->remote_faces)
        KWI_TRY(kwi_exchange_return(target, added, sums->halo_entry));
    if (sums->is_shared)
        KWI_TRY(share(sums, target, added));
    if (!sums->exact)
        return KW_OK;
    KWI_TRY(run(sums, target, added, KW_SUMS_CLEAR_GHOSTS, NULL));
    return run(sums, target, added, KW_SUMS_SETTLE, &level->buffer);
}
