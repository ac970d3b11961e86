/* What a checkpoint holds: its fields, and the JSON object that describes them in the file. */
#include "base/list.h"
#include "io/checkpoint/checkpoint.h"
#include "step/step.h"

kw_box kwi_checkpoint_box(const kw_field *field)
{
    const kw_layout *whole = kwi_field_whole(field);
    kw_box box = kwi_interior(whole);
    for (int face = 0; face < KW_FACE_COUNT; face++) {
        const int64_t width = field->edges[face] == KW_EDGE_KEEP ? whole->ghost[face / 2] : 0;
        box.first[face / 2] -= face % 2 ? 0 : width;
        box.count[face / 2] += width;
    }
    return box;
}

static kw_status add_field(kw_checkpoint *checkpoint, kw_field *field)
{
    if (!field || field->info.context != checkpoint->context)
        return kwi_fail(KW_ERROR_INPUT, "a field of the checkpoint is NULL, or of another context");
    for (size_t i = 0; i < checkpoint->field_count; i++)
        if (checkpoint->fields[i] == field)
            return KW_OK;
    if (!KWI_APPEND(checkpoint->fields, checkpoint->field_count))
        return kwi_out_of_memory();
    checkpoint->fields[checkpoint->field_count - 1] = kwi_object_retain(field);
    const kw_field_info *info = &field->info;
    const kw_box box = kwi_checkpoint_box(field);
    json_t *entry = json_pack(
        "{s:o, s:s, s:i, s:i, s:[III], s:[III]}", "name", kwi_json_text(info->name), "type",
        kw_type_name(info->type), "levels", info->levels, "components", info->components, "first",
        (json_int_t)box.first[0], (json_int_t)box.first[1], (json_int_t)box.first[2], "count",
        (json_int_t)box.count[0], (json_int_t)box.count[1], (json_int_t)box.count[2]);
    return json_array_append_new(json_object_get(checkpoint->contents, "fields"), entry)
               ? kwi_out_of_memory()
               : KW_OK;
}

static kw_status add_step(kw_checkpoint *checkpoint, const kw_step *step)
{
    for (size_t i = 0; i < step->operations.count; i++) {
        const kwi_operation *operation = step->operations.items[i];
        for (const kwi_binding *at = operation->bindings;
             at < operation->bindings + operation->count; at++)
            if (at->field && (at->is_written || at->field->info.levels > 1))
                KWI_TRY(add_field(checkpoint, at->field));
    }
    return KW_OK;
}

kw_status kwi_checkpoint_take_params(kw_checkpoint *checkpoint, const kw_checkpoint_params *params)
{
    KWI_CHECK_RESERVED(params, "kw_checkpoint_params");
    KWI_REQUIRE(params->path);
    if ((params->field_count && !params->fields) || (params->note_count && !params->notes))
        return kwi_fail(KW_ERROR_INPUT,
                        "kw_checkpoint_params counts fields or notes that are NULL");
    KWI_TRY(kwi_string_set(&checkpoint->path, params->path));
    checkpoint->arrays_may_grow = params->arrays_may_grow;
    if (!(checkpoint->contents = json_pack("{s:{}, s:[]}", "notes", "fields")))
        return kwi_out_of_memory();
    for (size_t i = 0; i < params->note_count; i++) {
        const kw_checkpoint_note *note = &params->notes[i];
        KWI_REQUIRE(note->name && note->value);
        json_auto_t *name = kwi_json_text(note->name);
        if (json_object_set_new(json_object_get(checkpoint->contents, "notes"),
                                json_string_value(name), kwi_json_text(note->value)))
            return kwi_out_of_memory();
    }
    for (size_t i = 0; i < params->field_count; i++)
        KWI_TRY(add_field(checkpoint, params->fields[i]));
    checkpoint->step = kwi_object_retain(params->step);
    return params->step ? add_step(checkpoint, params->step) : KW_OK;
}
