/* Saving a checkpoint while the run goes on. The first rank starts a draft. Each rank copies its
 * share to the host, and a thread of its own writes that into the draft. The thread touches neither
 * the device nor MPI, so the draft gets its header and its name only when the ranks next meet. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/list.h"
#include "device/pages.h"
#include "io/checkpoint/checkpoint.h"

static void join(kw_checkpoint *checkpoint)
{
    if (checkpoint->has_thread)
        pthread_join(checkpoint->thread, NULL);
    checkpoint->has_thread = checkpoint->is_saving = false;
}

static void destroy(void *object)
{
    kw_checkpoint *checkpoint = object;
    kwi_device *device = &checkpoint->context->device;
    join(checkpoint);
    kw_context_detach(checkpoint->context, checkpoint);
    kwi_output_discard(&checkpoint->draft);
    if (checkpoint->pin)
        device->backend->unpin(device, checkpoint->pin);
    for (size_t i = 0; i < checkpoint->field_count; i++)
        kwi_object_release(checkpoint->fields[i]);
    kwi_object_release(checkpoint->step);
    kwi_pieces_free(&checkpoint->pieces);
    json_decref(checkpoint->contents);
    free(checkpoint->values);
    free(checkpoint->fields);
    free(checkpoint->path);
    free(checkpoint);
}

kw_status kw_checkpoint_create(kw_context *context, const kw_checkpoint_params *params,
                               kw_checkpoint **checkpoint)
{
    KWI_REQUIRE(checkpoint);
    *checkpoint = NULL;
    KWI_REQUIRE(context);
    KWI_REQUIRE(params);
    kw_checkpoint *made = calloc(1, sizeof *made);
    if (!made)
        return kwi_out_of_memory();
    made->context = context;
    kw_status status = kwi_checkpoint_take_params(made, params);
    status =
        kwi_team_agree(&context->team, status ? status : kw_context_attach(context, made, destroy));
    if (status)
        destroy(made);
    *checkpoint = status ? NULL : made;
    return status;
}

void kw_checkpoint_destroy(kw_checkpoint *checkpoint)
{
    if (checkpoint)
        destroy(checkpoint);
}

/* ---- Beginning ---- */

/* The first rank writes what every rank holds whole. The memory is kept for later saves, since to
 * fault it in and pin it takes longer than the copy does. */
static kw_status make_room(kw_checkpoint *checkpoint, int64_t offset)
{
    kw_context *context = checkpoint->context;
    kwi_pieces *pieces = &checkpoint->pieces;
    if (checkpoint->values)
        return KW_OK;
    kwi_pieces_free(pieces);
    for (size_t i = 0; i < checkpoint->field_count; i++) {
        kw_field *field = checkpoint->fields[i];
        const kw_box box = kwi_checkpoint_box(field);
        if (context->team.rank == 0 || kwi_field_is_split(field))
            KWI_TRY(kwi_pieces_add(pieces, field, &box, &box, offset));
        offset += kwi_box_cells(&box) * field->info.components * field->info.levels *
                  (int64_t)kw_type_size(field->info.type);
    }
    checkpoint->holds_all =
        2 * pieces->bytes * (size_t)KWI_MAX(context->team.node_size, 1) < kwi_pages_available();
    const size_t size = checkpoint->holds_all ? pieces->bytes : pieces->largest;
    if (!(checkpoint->values = malloc(size + 1)))
        return kwi_out_of_memory();
    if (size >= KWI_PIECE_BYTES && context->device.backend->pin)
        checkpoint->pin = context->device.backend->pin(&context->device, checkpoint->values, size);
    return KW_OK;
}

static kw_status start_draft(kw_checkpoint *checkpoint, const char *contents)
{
    kwi_checkpoint_header old = {""};
    KWI_CLOSED FILE *stream = fopen(checkpoint->path, "rbe");
    if (stream && fread(&old, 1, sizeof old, stream) && old.version > KWI_CHECKPOINT_VERSION &&
        memcmp(old.magic, KWI_CHECKPOINT_MAGIC, sizeof old.magic) == 0)
        return kwi_fail(KW_ERROR_INPUT,
                        "%s is from a newer Kernwise, and is left as it is: save to another path",
                        checkpoint->path);
    KWI_TRY(kwi_output_open(&checkpoint->draft, checkpoint->path));
    fwrite(&checkpoint->header, sizeof checkpoint->header, 1, checkpoint->draft.stream);
    fputs(contents, checkpoint->draft.stream);
    checkpoint->sum = kwi_sum_contents(&checkpoint->header, contents);
    return kwi_output_flush(&checkpoint->draft);
}

static void write_piece(kw_checkpoint *checkpoint, const kwi_piece *piece, char *values)
{
    if (!checkpoint->error)
        checkpoint->error = kwi_piece_move(piece, checkpoint->file, values, &checkpoint->sum);
}

static void *write_and_close(void *object)
{
    kw_checkpoint *checkpoint = object;
    char *values = checkpoint->values;
    for (size_t i = 0; checkpoint->holds_all && i < checkpoint->pieces.count; i++) {
        write_piece(checkpoint, &checkpoint->pieces.items[i], values);
        values += checkpoint->pieces.items[i].bytes;
    }
    if (!checkpoint->error && fsync(checkpoint->file))
        checkpoint->error = errno;
    if (close(checkpoint->file) && !checkpoint->error)
        checkpoint->error = errno;
    checkpoint->is_written = true;
    return NULL;
}

static kw_status download(kw_checkpoint *checkpoint)
{
    char *values = checkpoint->values;
    for (size_t i = 0; i < checkpoint->pieces.count; i++) {
        const kwi_piece *piece = &checkpoint->pieces.items[i];
        KWI_TRY(kwi_field_move(piece->field, piece->level, KWI_DOWNLOAD, &piece->box, values));
        if (checkpoint->holds_all)
            values += piece->bytes;
        else
            write_piece(checkpoint, piece, values);
    }
    return KW_OK;
}

static kw_status start_writing(kw_checkpoint *checkpoint, const char *draft)
{
    if ((checkpoint->file = open(draft, O_WRONLY | O_CLOEXEC)) < 0)
        return kwi_file_fail("write", checkpoint->path, KW_ERROR_FILE);
    const kw_status status = download(checkpoint);
    checkpoint->error = status ? ECANCELED : checkpoint->error;
    checkpoint->is_written = false;
    checkpoint->has_thread =
        !status && !pthread_create(&checkpoint->thread, NULL, write_and_close, checkpoint);
    if (!checkpoint->has_thread)
        write_and_close(checkpoint);
    return status;
}

/* Reading a level may first need work of all ranks, so each reads none of its cells. */
static kw_status settle_levels(const kw_checkpoint *checkpoint)
{
    for (size_t i = 0; i < checkpoint->field_count; i++)
        for (int level = 0; level < checkpoint->fields[i]->info.levels; level++) {
            KWI_TRY(kwi_field_check_level(checkpoint->fields[i], level));
            KWI_TRY(
                kwi_field_move(checkpoint->fields[i], level, KWI_DOWNLOAD, &(kw_box){{0}}, NULL));
        }
    return kw_context_wait(checkpoint->context);
}

static kw_status begin(kw_checkpoint *checkpoint, int64_t step_number)
{
    kwi_team *team = &checkpoint->context->team;
    KWI_FREED char *contents = json_dumps(checkpoint->contents, JSON_COMPACT);
    if (!contents)
        return kwi_out_of_memory();
    checkpoint->header = (kwi_checkpoint_header){KWI_CHECKPOINT_MAGIC, KWI_CHECKPOINT_VERSION,
                                                 step_number, (int64_t)strlen(contents)};
    checkpoint->sum = 0;
    checkpoint->error = 0;
    KWI_TRY(settle_levels(checkpoint));
    KWI_TRY(make_room(checkpoint,
                      (int64_t)sizeof checkpoint->header + checkpoint->header.contents_bytes));
    KWI_TRY(kwi_team_agree(team, team->rank == 0 ? start_draft(checkpoint, contents) : KW_OK));
    char draft[PATH_MAX] = "";
    kwi_format(draft, sizeof draft, "%s", kwi_text_string(&checkpoint->draft.temporary));
    KWI_TRY(kwi_team_broadcast(team, draft, sizeof draft, 0));
    return start_writing(checkpoint, draft);
}

kw_status kw_checkpoint_save(kw_checkpoint *checkpoint, int64_t step_number)
{
    KWI_REQUIRE(checkpoint);
    KWI_TRY(kw_context_refuse_recording(checkpoint->context, __func__));
    if (step_number < 0 || step_number > INT64_MAX / 4)
        return kwi_fail(KW_ERROR_INPUT, "a checkpoint's step number is negative, or too large");
    KWI_TRY(kw_checkpoint_wait(checkpoint));
    const kw_status status =
        kwi_team_agree(&checkpoint->context->team, begin(checkpoint, step_number));
    checkpoint->is_saving = true;
    if (status) {
        join(checkpoint);
        kwi_output_discard(&checkpoint->draft);
    }
    return status;
}

/* ---- Ending ---- */

static kw_status commit(kw_checkpoint *checkpoint)
{
    errno = checkpoint->error;
    KWI_TRY(
        kwi_team_agree(&checkpoint->context->team,
                       errno ? kwi_file_fail("write", checkpoint->path, KW_ERROR_FILE) : KW_OK));
    KWI_TRY(kwi_sum_ranks(checkpoint->context, &checkpoint->sum));
    FILE *stream = checkpoint->draft.stream;
    if (!stream)
        return KW_OK;
    checkpoint->header.sum = checkpoint->sum;
    if (fseek(stream, 0, SEEK_SET))
        return kwi_file_fail("write", checkpoint->path, KW_ERROR_FILE);
    fwrite(&checkpoint->header, sizeof checkpoint->header, 1, stream);
    KWI_TRY(kwi_output_sync(&checkpoint->draft));
    return kwi_output_commit(&checkpoint->draft);
}

kw_status kw_checkpoint_wait(kw_checkpoint *checkpoint)
{
    KWI_REQUIRE(checkpoint);
    if (!checkpoint->is_saving)
        return KW_OK;
    join(checkpoint);
    const kw_status status = kwi_team_agree(&checkpoint->context->team, commit(checkpoint));
    kwi_output_discard(&checkpoint->draft);
    return status;
}

kw_status kw_checkpoint_poll(kw_checkpoint *checkpoint)
{
    KWI_REQUIRE(checkpoint);
    uint8_t is_busy = !checkpoint->is_written;
    if (checkpoint->is_saving)
        KWI_TRY(kwi_team_merge(&checkpoint->context->team, &is_busy, sizeof is_busy));
    return is_busy ? KW_OK : kw_checkpoint_wait(checkpoint);
}
