/* Moving a rank's share of a checkpoint's values. They lie in the order of the whole grid, so the
 * file does not tell how that was split. The checksum is a sum of one term for each value, so each
 * rank can add its own in any order. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

#include "base/list.h"
#include "io/checkpoint/checkpoint.h"

static size_t cell_bytes(const kw_field *field)
{
    return kw_type_size(field->info.type) * (size_t)field->info.components;
}

kw_status kwi_pieces_add(kwi_pieces *pieces, kw_field *field, const kw_box *stored,
                         const kw_box *wanted, int64_t offset)
{
    const kw_box own = kwi_split_clip(kwi_field_whole(field), wanted);
    const int last = field->layout.axes - 1;
    if (!kwi_box_cells(&own))
        return KW_OK;
    const size_t layer = (size_t)(kwi_box_cells(&own) / own.count[last]) * cell_bytes(field);
    const int64_t layers = (int64_t)KWI_MAX(KWI_PIECE_BYTES / layer, 1),
                  level_bytes = kwi_box_cells(stored) * (int64_t)cell_bytes(field);
    for (int level = 0; level < field->info.levels; level++)
        for (int64_t done = 0; done < own.count[last]; done += layers) {
            kwi_piece *piece = KWI_APPEND(pieces->items, pieces->count);
            if (!piece)
                return kwi_out_of_memory();
            *piece = (kwi_piece){field, level, *stored, offset + level * level_bytes, own};
            piece->box.first[last] += done;
            piece->box.count[last] = KWI_MIN(layers, own.count[last] - done);
            pieces->bytes += piece->bytes = layer * (size_t)piece->box.count[last];
            pieces->largest = KWI_MAX(pieces->largest, piece->bytes);
        }
    return KW_OK;
}

void kwi_pieces_free(kwi_pieces *pieces)
{
    free(pieces->items);
    *pieces = (kwi_pieces){0};
}

int kwi_move_bytes(int file, bool writes, void *bytes, size_t size, int64_t offset)
{
    for (size_t done = 0; done < size;) {
        const ssize_t moved =
            writes ? pwrite(file, (char *)bytes + done, size - done, offset + (off_t)done)
                   : pread(file, (char *)bytes + done, size - done, offset + (off_t)done);
        if (moved == 0 || (moved < 0 && errno != EINTR))
            return moved ? errno : EIO;
        done += (size_t)KWI_MAX(moved, 0);
    }
    return 0;
}

static inline uint64_t sum_of_size(const char *values, size_t count, size_t size, uint64_t offset)
{
    const uint64_t odd = 0x9e3779b97f4a7c15;
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t term = 0;
        memcpy(&term, values + i * size, size);
        term = (term ^ (offset + i * size) * odd) * odd;
        term = (term ^ term >> 32) * odd;
        sum += term ^ term >> 32;
    }
    return sum;
}

/* With a constant size, each copy is one load. */
uint64_t kwi_sum_values(const void *values, size_t count, size_t size, int64_t offset)
{
    return size == 4   ? sum_of_size(values, count, 4, (uint64_t)offset)
           : size == 8 ? sum_of_size(values, count, 8, (uint64_t)offset)
                       : sum_of_size(values, count, size, (uint64_t)offset);
}

uint64_t kwi_sum_contents(const kwi_checkpoint_header *header, const char *contents)
{
    return XXH3_64bits_withSeed(contents, (size_t)header->contents_bytes, (uint64_t)header->step);
}

kw_status kwi_sum_ranks(kw_context *context, uint64_t *sum)
{
    KWI_FREED uint64_t *parts = calloc((size_t)context->team.size, sizeof *parts);
    KWI_TRY(kwi_team_agree(&context->team, parts ? KW_OK : kwi_out_of_memory()));
    KWI_TRY(kwi_team_gather(&context->team, sum, sizeof *sum, parts));
    *sum = 0;
    for (int rank = 0; parts && rank < context->team.size; rank++)
        *sum += parts[rank];
    return KW_OK;
}

/* Whole rows follow each other in the file, and so do whole planes. Those move as one run. */
int kwi_piece_move(const kwi_piece *piece, int file, char *values, uint64_t *sum)
{
    const int64_t *count = piece->box.count, *whole = piece->stored.count;
    const int64_t rows = count[0] < whole[0] ? 1 : count[1] * (count[1] < whole[1] ? 1 : count[2]);
    const size_t cell = cell_bytes(piece->field), size = kw_type_size(piece->field->info.type),
                 bytes = (size_t)(rows * count[0]) * cell;
    int64_t first[3];
    for (int axis = 0; axis < 3; axis++)
        first[axis] = kwi_field_whole(piece->field)->own.first[axis] + piece->box.first[axis] -
                      piece->stored.first[axis];
    int error = 0;
    for (int64_t row = 0; !error && row < count[1] * count[2]; row += rows, values += bytes) {
        const int64_t j = first[1] + row % count[1], k = first[2] + row / count[1],
                      offset = piece->offset +
                               ((k * whole[1] + j) * whole[0] + first[0]) * (int64_t)cell;
        if (sum)
            *sum += kwi_sum_values(values, bytes / size, size, offset);
        error = kwi_move_bytes(file, sum, values, bytes, offset);
    }
    return error;
}
