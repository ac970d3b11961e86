/* A checkpoint: a header, each cell's arriving populations in the order of the cells, and a
 * checksum of all that. Numbers are little-endian. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>
#include <xxhash.h>

#include "lbm/solver.h"

enum { VERSION = 1, BLOCK_BYTES = 1 << 20 };
static const char magic[16] = "kernwise lbm\n";

typedef struct header {
    char magic[16];
    int64_t version;
    int64_t axes, directions, rest_density, size[3];
    int64_t type, step;
    uint64_t fingerprint;
} header;

typedef struct archive {
    const kw_lbm *lbm;
    FILE *stream;
    XXH3_state_t *sum;
    header head;
} archive;

static void close_archive(archive *file)
{
    if (file->stream)
        fclose(file->stream);
    XXH3_freeState(file->sum);
}
#define ARCHIVE(name) __attribute__((cleanup(close_archive))) archive name

static header header_of(const kw_lbm *lbm)
{
    const int64_t *size = lbm->params.size;
    header head = {"",
                   VERSION,
                   lbm->info.axes,
                   lbm->info.directions,
                   !kwm_lbm_is_advected(&lbm->params),
                   {size[0], size[1], size[2]},
                   lbm->params.precision,
                   lbm->info.step,
                   lbm->info.fingerprint};
    memcpy(head.magic, magic, sizeof magic);
    return head;
}

static size_t bytes_of(const archive *file, int64_t cells)
{
    return (size_t)(cells * file->head.directions) * kw_type_size((kw_type)file->head.type);
}

static kw_status start_sum(archive *file)
{
    if (!(file->sum = XXH3_createState()))
        return kwm_out_of_memory();
    XXH3_64bits_reset(file->sum);
    XXH3_64bits_update(file->sum, &file->head, sizeof file->head);
    return KW_OK;
}

static kw_status cannot_write(void)
{
    return kwm_fail(KW_ERROR_FILE, "%s", strerror(errno));
}

static kw_status write_slab(void *user, const kw_box *slab, void *values)
{
    const archive *file = user;
    const size_t bytes = bytes_of(file, kwm_box_cells(slab));
    XXH3_64bits_update(file->sum, values, bytes);
    return fwrite(values, 1, bytes, file->stream) == bytes ? KW_OK : cannot_write();
}

/* The draft has one name, so that killed runs leave no pile of them, and so it needs a lock. */
static kw_status open_draft(archive *file, const char *draft)
{
    if (!(file->stream = fopen(draft, "abe")))
        return cannot_write();
    if (flock(fileno(file->stream), LOCK_EX | LOCK_NB) && errno == EWOULDBLOCK)
        return kwm_fail(KW_ERROR_FILE, "another run is writing it: give each its own folder");
    return KW_OK;
}

static kw_status write_draft(archive *file)
{
    KWM_TRY(start_sum(file));
    if (ftruncate(fileno(file->stream), 0) ||
        fwrite(&file->head, sizeof file->head, 1, file->stream) != 1)
        return cannot_write();
    KWM_TRY(kwm_field_download(file->lbm->populations, write_slab, file));
    const uint64_t sum = XXH3_64bits_digest(file->sum);
    return fwrite(&sum, sizeof sum, 1, file->stream) != 1 || fflush(file->stream) ||
                   fsync(fileno(file->stream))
               ? cannot_write()
               : KW_OK;
}

static kw_status save(kw_lbm *lbm, const char *path)
{
    KWM_FREED char *draft = NULL;
    if (asprintf(&draft, "%s.part", path) < 0)
        return kwm_out_of_memory();
    ARCHIVE(file) = {lbm, .head = header_of(lbm)};
    KWM_TRY(open_draft(&file, draft));
    kw_status status = write_draft(&file);
    if (!status && rename(draft, path))
        status = cannot_write();
    if (status)
        remove(draft);
    return status;
}

kw_status kw_lbm_save(kw_lbm *lbm, const char *path)
{
    KWM_REQUIRE(path);
    kw_lbm_totals totals;
    KWM_TRY(kw_lbm_measure(lbm, NULL, &totals));
    KWM_TRY(kwm_lbm_place(lbm, true));
    const kw_status status = save(lbm, path);
    return status ? kwm_fail(status, "cannot write %s: %s", path, kw_last_error()) : KW_OK;
}

static kw_status refuse_damage(void)
{
    return kwm_fail(KW_ERROR_INPUT, "it is damaged or cut short");
}

static kw_status check_header(const header *found, const header *own)
{
    if (memcmp(found->magic, magic, sizeof magic) != 0)
        return kwm_fail(KW_ERROR_INPUT, "it is no lattice Boltzmann checkpoint");
    if (found->version > VERSION)
        return kwm_fail(KW_ERROR_INPUT,
                        "it has version %" PRId64 ", and this Kernwise reads up to %d: use a newer "
                        "one",
                        found->version, VERSION);
    if (found->type < KW_F32 || found->type > KW_F16)
        return refuse_damage();
    if (found->axes != own->axes || found->directions != own->directions ||
        found->rest_density != own->rest_density ||
        memcmp(found->size, own->size, sizeof own->size) != 0)
        return kwm_fail(KW_ERROR_INPUT,
                        "it holds %s on D%" PRId64 "Q%" PRId64 " with %" PRId64 " x %" PRId64
                        " x %" PRId64 " cells, which this case does not",
                        found->rest_density ? "a flow" : "advection-diffusion", found->axes,
                        found->directions, found->size[0], found->size[1], found->size[2]);
    return KW_OK;
}

static kw_status check_sum(archive *file)
{
    KWM_FREED char *block = malloc(BLOCK_BYTES);
    KWM_TRY(block ? start_sum(file) : kwm_out_of_memory());
    for (size_t left = bytes_of(file, file->lbm->info.cells), bytes; left; left -= bytes) {
        bytes = left < BLOCK_BYTES ? left : BLOCK_BYTES;
        if (fread(block, 1, bytes, file->stream) != bytes)
            return refuse_damage();
        XXH3_64bits_update(file->sum, block, bytes);
    }
    uint64_t sum = 0;
    return fread(&sum, sizeof sum, 1, file->stream) == 1 && sum == XXH3_64bits_digest(file->sum) &&
                   fseek(file->stream, sizeof file->head, SEEK_SET) == 0
               ? KW_OK
               : refuse_damage();
}

static kw_status read_slab(void *user, const kw_box *slab, void *values)
{
    const archive *file = user;
    const size_t bytes = bytes_of(file, kwm_box_cells(slab));
    const kw_type stored = (kw_type)file->head.type, wanted = file->lbm->params.precision;
    KWM_FREED void *other = stored == wanted ? NULL : malloc(bytes);
    if (stored != wanted && !other)
        return kwm_out_of_memory();
    if (fread(other ? other : values, 1, bytes, file->stream) != bytes)
        return refuse_damage();
    return other ? kw_type_convert(stored, other, wanted, values, bytes / kw_type_size(stored))
                 : KW_OK;
}

static kw_status load(kw_lbm *lbm, const char *path, bool of_any_case)
{
    const header own = header_of(lbm);
    ARCHIVE(file) = {lbm, fopen(path, "rbe")};
    if (!file.stream)
        return kwm_fail(KW_ERROR_INPUT, "%s", strerror(errno));
    if (fread(&file.head, sizeof file.head, 1, file.stream) != 1)
        return refuse_damage();
    KWM_TRY(check_header(&file.head, &own));
    KWM_TRY(check_sum(&file));
    if (file.head.fingerprint != own.fingerprint && !of_any_case)
        return kwm_fail(KW_ERROR_INPUT, "it comes from a case with another fluid, other faces, "
                                        "other obstacles or another start");
    KWM_TRY(kwm_field_upload(lbm->populations, read_slab, &file));
    lbm->is_home = true;
    lbm->info.step = file.head.step;
    return KW_OK;
}

kw_status kw_lbm_load(kw_lbm *lbm, const char *path, bool of_any_case)
{
    KWM_REQUIRE(lbm);
    KWM_REQUIRE(path);
    const kw_status status = load(lbm, path, of_any_case);
    return status ? kwm_fail(status, "cannot resume from %s: %s", path, kw_last_error()) : KW_OK;
}
