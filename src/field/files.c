/* A field's interior as packed values in a file. Each rank moves its own part, a slab at a time. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/list.h"
#include "base/type.h"
#include "field/field.h"
#include "kernwise/team.h"

enum { SLAB_BYTES = 32 << 20 };

typedef struct file_transfer {
    kw_field *field;
    int level;
    bool writes;
    kw_type type;   /* in the file */
    kwi_team *team; /* NULL unless the ranks share the work */
    FILE *stream;   /* else this, on the ranks that have work */
    kwi_file_part part;
    void *converted; /* the values in the field's type, if that differs */
} file_transfer;

static void free_file_transfer(file_transfer *state)
{
    kwi_stream_close(&state->stream);
    free(state->part.values);
    free(state->converted);
}

static kw_status file_status(const file_transfer *state, const char *failure)
{
    return failure ? kw_set_error(state->writes ? KW_ERROR_FILE : KW_ERROR_INPUT, failure) : KW_OK;
}

/* A rank on its own takes whole slabs, so they follow each other in the file. */
static kw_status move_in_file(const file_transfer *state, size_t cells)
{
    const kwi_file_part *part = &state->part;
    if (state->team)
        return file_status(
            state, state->team->functions->move_part(state->team->state, part, state->writes));
    const size_t moved = state->writes
                             ? fwrite(part->values, part->cell_bytes, cells, state->stream)
                             : fread(part->values, part->cell_bytes, cells, state->stream);
    return file_status(state, moved == cells ? NULL : strerror(errno));
}

static kw_status move_on_device(const file_transfer *state, const kw_box *slab)
{
    const kw_field_info *info = &state->field->info;
    const size_t count = (size_t)(kwi_box_cells(slab) * info->components);
    if (state->converted && !state->writes)
        KWI_TRY(
            kw_type_convert(state->type, state->part.values, info->type, state->converted, count));
    KWI_TRY(kwi_field_move(state->field, state->level, state->writes ? KWI_DOWNLOAD : KWI_UPLOAD,
                           slab, state->converted ? state->converted : state->part.values));
    return state->converted && state->writes
               ? kw_type_convert(info->type, state->converted, state->type, state->part.values,
                                 count)
               : KW_OK;
}

static kw_status agree(const file_transfer *state, kw_status status)
{
    return state->team ? kwi_team_agree(state->team, status) : status;
}

static kw_status move_slab(file_transfer *state, const kw_box *slab)
{
    const kw_layout *whole = kwi_field_whole(state->field);
    for (int axis = 0; axis < 3; axis++) {
        state->part.whole[axis] = whole->size[axis];
        state->part.first[axis] = whole->own.first[axis] + slab->first[axis];
        state->part.count[axis] = slab->count[axis];
    }
    KWI_TRY(agree(state, state->writes ? move_on_device(state, slab) : KW_OK));
    KWI_TRY(move_in_file(state, (size_t)kwi_box_cells(slab)));
    return state->writes ? KW_OK : move_on_device(state, slab);
}

/* All ranks take as many slabs as the one with the largest part. */
static kw_status move_slabs(file_transfer *state)
{
    const kw_field *field = state->field;
    const int last = field->layout.axes - 1;
    const int64_t *largest = field->info.grid ? field->info.grid->largest_part : field->layout.size;
    const size_t layer = (size_t)((last > 0 ? largest[0] : 1) * (last > 1 ? largest[1] : 1) *
                                  field->info.components);
    const int64_t layers = (int64_t)KWI_MAX(SLAB_BYTES / sizeof(double) / layer, 1);
    const size_t count = layer * (size_t)KWI_MIN(layers, largest[last]) + 1;
    if (!(state->part.values = malloc(count * kw_type_size(state->type))) ||
        (state->type != field->info.type &&
         !(state->converted = malloc(count * kw_type_size(field->info.type)))))
        return kwi_out_of_memory();
    kw_box slab = kwi_interior(&field->layout);
    for (; slab.first[last] < largest[last]; slab.first[last] += layers) {
        slab.count[last] = KWI_MAX(KWI_MIN(layers, field->layout.size[last] - slab.first[last]), 0);
        KWI_TRY(move_slab(state, &slab));
    }
    return KW_OK;
}

static void close_folder(const int *folder)
{
    if (*folder >= 0)
        close(*folder);
}

static kw_status move_together(file_transfer *state, const char *path)
{
    const kwi_team *team = &state->field->object.context->team;
    /* ROMIO takes all that precedes a colon for the name of a file system. So a folder that has one
     * in its path is named by a descriptor, and so is a file that has one in its own name. */
    const char *last = kwi_path_name(path);
    last += strchr(last, ':') ? strlen(last) : 0;
    KWI_TEXT(name);
    kwi_text_append(&name, path, (size_t)(last - path));
    KWI_SCOPED(close_folder)
    const int folder =
        strchr(kwi_text_string(&name), ':') ? open(name.data, O_PATH | O_CLOEXEC) : -1;
    if (folder >= 0) {
        kwi_text_truncate(&name, 0);
        kwi_text_printf(&name, "/proc/self/fd/%d%s", folder, *last ? "/" : "");
    }
    kwi_text_add(&name, last);
    KWI_TRY(agree(state, kwi_text_status(&name)));
    kw_status status = agree(state, file_status(state, team->functions->open_file(
                                                           team->state, name.data, state->writes)));
    status = agree(state, status ? status : move_slabs(state));
    const char *failure = team->functions->close_file(team->state);
    return status ? status : file_status(state, failure);
}

static kw_status move_alone(file_transfer *state, const char *path)
{
    if (state->writes && kw_context_rank(state->field->object.context) > 0)
        return KW_OK;
    if (!(state->stream = fopen(path, state->writes ? "r+be" : "rbe")) ||
        fseeko(state->stream, state->part.offset, SEEK_SET))
        return errno == ENOMEM ? kwi_out_of_memory() : file_status(state, strerror(errno));
    KWI_TRY(move_slabs(state));
    /* A network's disk may tell only at the closing that it is full. */
    const bool is_closed = fclose(state->stream) == 0;
    state->stream = NULL;
    return file_status(state, is_closed ? NULL : strerror(errno));
}

static kw_status check_length(const file_transfer *state, const char *path)
{
    struct stat file;
    if (stat(path, &file))
        return file_status(state, strerror(errno));
    const int64_t end =
        state->part.offset + state->field->info.cells * (int64_t)state->part.cell_bytes;
    return file_status(state, !state->writes && file.st_size < end ? "it is cut short" : NULL);
}

static kw_status move(kw_field *field, int level, kw_type type, const char *path, int64_t offset,
                      bool writes)
{
    KWI_REQUIRE(field);
    KWI_REQUIRE(path);
    KWI_TRY(kw_context_refuse_recording(field->object.context,
                                        writes ? "kw_field_save" : "kw_field_load"));
    KWI_TRY(kwi_field_check_level(field, level));
    KWI_TRY(kwi_type_check(type));
    kwi_team *team = &field->object.context->team;
    KWI_SCOPED(free_file_transfer)
    file_transfer state = {
        field,
        level,
        writes,
        type,
        kwi_field_is_split(field) ? team : NULL,
        .part = {offset, .cell_bytes = kw_type_size(type) * (size_t)field->info.components}};
    /* The first agreement waits for the rank that makes the file. */
    kw_status status = kwi_team_agree(team, KW_OK);
    status = kwi_team_agree(team, status ? status : check_length(&state, path));
    status = kwi_team_agree(team, status                      ? status
                                  : kwi_field_is_split(field) ? move_together(&state, path)
                                                              : move_alone(&state, path));
    return status ? kwi_fail(status, "cannot %s %s: %s", writes ? "write" : "read", path,
                             kw_last_error())
                  : KW_OK;
}

kw_status kw_field_save(kw_field *field, int level, kw_type type, const char *path, int64_t offset)
{
    return move(field, level, type, path, offset, true);
}

kw_status kw_field_load(kw_field *field, int level, kw_type type, const char *path, int64_t offset)
{
    return move(field, level, type, path, offset, false);
}
