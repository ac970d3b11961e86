/* Loading a checkpoint. The ranks first share out the checking of the whole file, and compare what
 * it holds with what they have. Only then does each read its own cells. */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/list.h"
#include "io/checkpoint/checkpoint.h"
#include "kernwise/team.h"

/* A field in the file. */
typedef struct stored_field {
    const char *name;
    kw_type type;
    int levels, components;
    kw_box box;
    int64_t offset, values;
    bool is_taken;
} stored_field;

typedef struct reader {
    FILE *stream;
    kwi_checkpoint_header header;
    json_t *contents;
    stored_field *fields;
    size_t field_count;
    uint64_t sum;
    kwi_pieces pieces;
    kwi_text changes;
} reader;

static void free_reader(reader *in)
{
    kwi_stream_close(&in->stream);
    json_decref(in->contents);
    free(in->fields);
    kwi_pieces_free(&in->pieces);
    kwi_text_free(&in->changes);
}

static kw_status refuse_damage(void)
{
    return kwi_fail(KW_ERROR_INPUT, "it is damaged or cut short");
}

static kw_status check_errno(int error)
{
    return !error            ? KW_OK
           : error == ENOMEM ? kwi_out_of_memory()
                             : kwi_fail(KW_ERROR_INPUT, "%s", strerror(error));
}

/* ---- Is it whole? ---- */

static kw_status list_field(reader *in, json_t *entry, int64_t *offset, int64_t end)
{
    stored_field *field = KWI_APPEND(in->fields, in->field_count);
    if (!field)
        return kwi_out_of_memory();
    const char *type = "";
    json_int_t first[3], count[3];
    if (json_unpack(entry, "{s:s, s:s, s:i, s:i, s:[III], s:[III]}", "name", &field->name, "type",
                    &type, "levels", &field->levels, "components", &field->components, "first",
                    &first[0], &first[1], &first[2], "count", &count[0], &count[1], &count[2]) ||
        kw_type_parse(type, &field->type) || field->levels < 1 || field->components < 1)
        return refuse_damage();
    const int64_t size = (int64_t)kw_type_size(field->type);
    field->values = (int64_t)field->levels * field->components;
    for (int axis = 0; axis < 3; axis++) {
        field->box.first[axis] = first[axis];
        if ((field->box.count[axis] = count[axis]) < 0 ||
            __builtin_mul_overflow(field->values, count[axis], &field->values))
            return refuse_damage();
    }
    if (field->values > (end - *offset) / size)
        return refuse_damage();
    field->offset = *offset;
    *offset += field->values * size;
    return KW_OK;
}

static kw_status read_contents(reader *in, const char *path)
{
    enum { MOST_CONTENTS_BYTES = 64 << 20 };
    kwi_checkpoint_header *header = &in->header;
    struct stat file;
    if (!(in->stream = fopen(path, "rbe")) || fstat(fileno(in->stream), &file))
        return check_errno(errno);
    const size_t length = fread(header, 1, sizeof *header, in->stream);
    if (memcmp(header->magic, KWI_CHECKPOINT_MAGIC, KWI_MIN(length, sizeof header->magic)) != 0)
        return kwi_fail(KW_ERROR_INPUT, "it is no checkpoint of a job or a step");
    if (header->version > KWI_CHECKPOINT_VERSION)
        return kwi_fail(KW_ERROR_INPUT,
                        "it has version %" PRId64
                        ", from a newer Kernwise, and is left as it is: upgrade to read it",
                        header->version);
    if (length < sizeof *header || header->version < 1 || header->step < 0 ||
        header->step > INT64_MAX / 4 || header->contents_bytes < 1 ||
        header->contents_bytes > MOST_CONTENTS_BYTES)
        return refuse_damage();
    KWI_FREED char *text = malloc((size_t)header->contents_bytes);
    if (!text)
        return kwi_out_of_memory();
    if (fread(text, (size_t)header->contents_bytes, 1, in->stream) != 1)
        return refuse_damage();
    const kw_status status =
        kwi_json_parse(text, (size_t)header->contents_bytes, path, &in->contents);
    KWI_TRY(status == KW_ERROR_INPUT ? refuse_damage() : status);
    in->sum = kwi_sum_contents(header, text);
    int64_t offset = (int64_t)sizeof *header + header->contents_bytes;
    const json_t *fields = json_object_get(in->contents, "fields");
    for (size_t i = 0; i < json_array_size(fields); i++)
        KWI_TRY(list_field(in, json_array_get(fields, i), &offset, file.st_size));
    return offset == file.st_size ? KW_OK : refuse_damage();
}

/* The ranks take the blocks of the file in turn. */
static kw_status sum_share(reader *in, const kwi_team *team)
{
    enum { BLOCK_VALUES = 1 << 17 };
    KWI_FREED uint64_t *block = malloc(BLOCK_VALUES * sizeof *block);
    if (!block)
        return kwi_out_of_memory();
    int64_t turn = 0;
    for (size_t i = 0; i < in->field_count; i++)
        for (int64_t done = 0; done < in->fields[i].values; done += BLOCK_VALUES) {
            const size_t size = kw_type_size(in->fields[i].type),
                         count = (size_t)KWI_MIN(BLOCK_VALUES, in->fields[i].values - done);
            const int64_t offset = in->fields[i].offset + done * (int64_t)size;
            if (turn++ % team->size != team->rank)
                continue;
            KWI_TRY(check_errno(
                kwi_move_bytes(fileno(in->stream), false, block, count * size, offset)));
            in->sum += kwi_sum_values(block, count, size, offset);
        }
    return KW_OK;
}

/* ---- Is it of this run? ---- */

static void compare_notes(reader *in, json_t *own)
{
    json_t *stored = json_object_get(in->contents, "notes"), *value = NULL;
    const char *name = NULL;
    json_object_foreach(own, name, value)
    {
        const char *was = json_string_value(json_object_get(stored, name)),
                   *is = json_string_value(value);
        if (!was)
            kwi_text_printf(&in->changes, "; %s is new", name);
        else if (strcmp(was, is) != 0 && strlen(was) < KWI_HASH_DIGITS &&
                 strlen(is) < KWI_HASH_DIGITS)
            kwi_text_printf(&in->changes, "; %s was %s and is %s", name, was, is);
        else if (strcmp(was, is) != 0)
            kwi_text_printf(&in->changes, "; %s has changed", name);
    }
    json_object_foreach(stored, name, value)
    {
        if (!json_object_get(own, name))
            kwi_text_printf(&in->changes, "; %s is gone", name);
    }
}

static kw_status match(reader *in, const kw_checkpoint *checkpoint, size_t index)
{
    kw_field *field = checkpoint->fields[index];
    const kw_field_info *info = &field->info;
    const char *name = json_string_value(json_object_get(
        json_array_get(json_object_get(checkpoint->contents, "fields"), index), "name"));
    size_t at = 0;
    while (at < in->field_count &&
           (in->fields[at].is_taken || strcmp(in->fields[at].name, name) != 0))
        at++;
    if (at == in->field_count) {
        kwi_text_printf(&in->changes, "; %s is new", field->label);
        return KW_OK;
    }
    stored_field *stored = &in->fields[at];
    stored->is_taken = true;
    kw_box box = kwi_checkpoint_box(field), same = box;
    if (checkpoint->arrays_may_grow && !info->grid) {
        same.count[0] = stored->box.count[0];
        box.count[0] = KWI_MIN(box.count[0], same.count[0]);
    }
    if (stored->type == info->type && stored->levels == info->levels &&
        stored->components == info->components && memcmp(&same, &stored->box, sizeof same) == 0)
        return kwi_pieces_add(&in->pieces, field, &stored->box, &box, stored->offset);
    return kwi_fail(KW_ERROR_INPUT,
                    "%s has changed its type, shape or levels: it was %s, %" PRId64 " x %" PRId64
                    " x %" PRId64 " cells with any kept ghosts, %d components and %d levels",
                    field->label, kw_type_name(stored->type), stored->box.count[0],
                    stored->box.count[1], stored->box.count[2], stored->components, stored->levels);
}

static kw_status compare(reader *in, const kw_checkpoint *checkpoint, bool despite_changes)
{
    compare_notes(in, json_object_get(checkpoint->contents, "notes"));
    for (size_t i = 0; i < checkpoint->field_count; i++) {
        KWI_TRY(kwi_field_check_level(checkpoint->fields[i], 0));
        KWI_TRY(match(in, checkpoint, i));
    }
    KWI_TRY(kwi_text_status(&in->changes));
    return in->changes.size && !despite_changes
               ? kwi_fail(KW_ERROR_INPUT, "since it was saved,%s", in->changes.data + 1)
               : KW_OK;
}

/* ---- Loading ---- */

static kw_status upload(const reader *in, const kw_checkpoint *checkpoint)
{
    KWI_FREED char *values = malloc(in->pieces.largest + 1);
    KWI_TRY(kw_context_agree(checkpoint->context, values ? KW_OK : kwi_out_of_memory()));
    for (size_t i = 0; i < in->pieces.count; i++) {
        const kwi_piece *piece = &in->pieces.items[i];
        KWI_TRY(check_errno(kwi_piece_move(piece, fileno(in->stream), values, NULL)));
        KWI_TRY(kwi_field_move(piece->field, piece->level, KWI_UPLOAD, &piece->box, values));
        piece->field->levels[piece->level].ghosts = KWI_GHOSTS_STALE;
    }
    return KW_OK;
}

static kw_status load(kw_checkpoint *checkpoint, bool despite_changes, int64_t *step_number)
{
    kwi_team *team = &checkpoint->context->team;
    KWI_SCOPED(free_reader) reader in = {0};
    KWI_TRY(read_contents(&in, checkpoint->path));
    in.sum = team->rank ? 0 : in.sum;
    KWI_TRY(sum_share(&in, team));
    KWI_TRY(kwi_sum_ranks(checkpoint->context, &in.sum));
    if (in.sum != in.header.sum)
        return refuse_damage();
    KWI_TRY(compare(&in, checkpoint, despite_changes));
    KWI_TRY(upload(&in, checkpoint));
    *step_number = in.header.step;
    return checkpoint->step ? kw_step_set_number(checkpoint->step, *step_number) : KW_OK;
}

kw_status kw_checkpoint_load(kw_checkpoint *checkpoint, bool despite_changes, int64_t *step_number)
{
    KWI_REQUIRE(checkpoint);
    KWI_REQUIRE(step_number);
    KWI_TRY(kw_context_refuse_recording(checkpoint->context, __func__));
    KWI_TRY(kw_checkpoint_wait(checkpoint));
    const kw_status status =
        kw_context_agree(checkpoint->context, load(checkpoint, despite_changes, step_number));
    return status ? kwi_fail(status, "cannot resume from %s: %s", checkpoint->path, kw_last_error())
                  : KW_OK;
}
