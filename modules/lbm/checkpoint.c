/* A checkpoint: a header, each cell's arriving populations in the order of the cells, the
 * extra fields of its case, and a checksum of all that. docs/formats.md describes it. */
#include "lbm/checkpoint.h"

#include <errno.h>
#include <inttypes.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "io/field_files.h"
#include "lbm/fingerprint.h"
#include "lbm/solver.h"

enum { VERSION = 2, BLOCK_BYTES = 1 << 20 };
static const char magic[16] = "kernwise lbm\n";

typedef struct header {
    char magic[16];
    int64_t version;
    int64_t axes, directions, rest_density, size[3];
    int64_t type, step;
    uint64_t fingerprint;

    /* Version 1 ends here. */
    uint64_t method;
    int64_t exponent, ramp, extras; /* a bit for each that follows */
    double mass;
    int64_t samples;
} header;

enum { SETTLED, WARMTH, BUOYANCY, MEANS, EXTRA_COUNT };

static kw_field *extra_of(const kw_lbm *lbm, int extra)
{
    kw_field *const fields[] = {lbm->settled, lbm->warmth, lbm->warmth ? lbm->carrier : NULL,
                                lbm->info.samples ? lbm->means : NULL};
    return fields[extra];
}

static size_t size_of(const header *head)
{
    return head->version == 1 ? offsetof(header, method) : sizeof *head;
}

/* The type of what follows the populations. */
static kw_type real_of(const header *head)
{
    return head->type == KW_F64 ? KW_F64 : KW_F32;
}

/* Where an extra field starts, or with EXTRA_COUNT the checksum. */
static int64_t place_of(const header *head, int extra)
{
    const int64_t components[] = {1, 2 * head->axes + 1, head->axes, 2 * head->axes + 1};
    int64_t more = 0;
    for (int earlier = 0; earlier < extra; earlier++)
        more += components[earlier] * (head->extras >> earlier & 1);
    const int64_t cells = head->size[0] * head->size[1] * head->size[2];
    return (int64_t)size_of(head) +
           cells * (head->directions * (int64_t)kw_type_size((kw_type)head->type) +
                    more * (int64_t)kw_type_size(real_of(head)));
}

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
                   lbm->info.fingerprint,
                   kwm_lbm_method_print(lbm),
                   lbm->exponent,
                   lbm->info.ramp,
                   0,
                   lbm->mass,
                   lbm->info.samples};
    for (int extra = 0; extra < EXTRA_COUNT; extra++)
        head.extras |= (extra_of(lbm, extra) != NULL) << extra;
    memcpy(head.magic, magic, sizeof magic);
    return head;
}

static kw_status blame_system(kw_status status)
{
    return errno == ENOMEM ? kwi_out_of_memory() : kwi_fail(status, "%s", strerror(errno));
}

/* Reads no further than the version, since that decides what follows. */
static kw_status refuse_newer(FILE *stream, header *found)
{
    if (fread(found, offsetof(header, axes), 1, stream) != 1 ||
        memcmp(found->magic, magic, sizeof magic) != 0 || found->version <= VERSION)
        return KW_OK;
    return kwi_fail(KW_ERROR_INPUT,
                    "it has version %" PRId64 ", from a newer Kernwise, and is left as it is: "
                    "upgrade to read it",
                    found->version);
}

static kw_status refuse_damage(void)
{
    return kwi_fail(KW_ERROR_INPUT, "it is damaged or cut short");
}

/* Of all before the checksum, at which the stream then stands. */
static kw_status find_sum(FILE *stream, const header *head, uint64_t *sum)
{
    KWI_FREED char *block = malloc(BLOCK_BYTES);
    if (!block)
        return kwi_out_of_memory();
    size_t left = (size_t)place_of(head, EXTRA_COUNT);
    rewind(stream);
    *sum = 0;
    for (size_t bytes; left; left -= bytes) {
        bytes = left < BLOCK_BYTES ? left : BLOCK_BYTES;
        if (fread(block, 1, bytes, stream) != bytes)
            return refuse_damage();
        *sum = XXH3_64bits_withSeed(block, bytes, *sum);
    }
    return KW_OK;
}

static kw_status start_file(kwi_output *output, const header *head, const char *path)
{
    KWI_CLOSED FILE *old = fopen(path, "rbe");
    if (!old && errno != ENOENT)
        return kwi_file_fail("write", path, KW_ERROR_FILE);
    if (old && refuse_newer(old, &(header){0}))
        return kwi_fail(KW_ERROR_INPUT, "cannot write %s: %s", path, kw_last_error());
    KWI_TRY(kwi_output_open(output, path));
    fwrite(head, sizeof *head, 1, output->stream);
    return KW_OK;
}

/* The ranks have written the populations side by side, so the checksum comes from the file. */
static kw_status finish_file(kwi_output *output, const header *head)
{
    KWI_CLOSED FILE *written = fopen(kwi_text_string(&output->temporary), "rbe");
    uint64_t sum = 0;
    if (!written || fseek(output->stream, 0, SEEK_END))
        return kwi_file_fail("write", output->path.data, KW_ERROR_FILE);
    KWI_TRY(find_sum(written, head, &sum));
    fwrite(&sum, sizeof sum, 1, output->stream);
    KWI_TRY(kwi_output_sync(output));
    return kwi_output_commit(output);
}

kw_status kw_lbm_save(kw_lbm *lbm, const char *path)
{
    KWI_REQUIRE(lbm);
    KWI_REQUIRE(path);
    KWI_TRY(kw_context_refuse_recording(lbm->context, __func__));
    KWI_TRY(kw_lbm_measure(lbm, NULL, &(kw_lbm_totals){0}));
    KWI_TRY(kwm_lbm_check_whole(lbm));
    KWI_TRY(kwm_lbm_place(lbm, true));
    const header head = header_of(lbm);
    const bool is_first = kw_context_rank(lbm->context) == 0;
    KWI_OUTPUT(output);
    KWI_TRY(kw_context_agree(lbm->context, is_first ? start_file(&output, &head, path) : KW_OK));
    kw_field *fields[1 + EXTRA_COUNT] = {lbm->populations};
    kwi_tensor shapes[1 + EXTRA_COUNT] = {{lbm->params.precision}};
    int64_t offsets[1 + EXTRA_COUNT] = {sizeof head};
    size_t count = 1;
    for (int extra = 0; extra < EXTRA_COUNT; extra++)
        if ((fields[count] = extra_of(lbm, extra))) {
            shapes[count].type = lbm->real;
            offsets[count++] = place_of(&head, extra);
        }
    KWI_TRY(kwi_fields_fill(&output, fields, shapes, offsets, count));
    return kw_context_agree(lbm->context, is_first ? finish_file(&output, &head) : KW_OK);
}

static kw_status check_header(const header *found, const header *own)
{
    if (memcmp(found->magic, magic, sizeof magic) != 0)
        return kwi_fail(KW_ERROR_INPUT, "it is no lattice Boltzmann checkpoint");
    if (found->type < KW_F32 || found->type > KW_F16 || found->step < 0 ||
        found->step > INT64_MAX / 2 || found->version < 1 || found->ramp < 0 ||
        found->exponent < -64 || found->exponent > 64 || (uint64_t)found->extras >> EXTRA_COUNT ||
        found->samples < 0 || found->samples > INT64_MAX / 2)
        return refuse_damage();
    /* Version 1 held a concentration on any lattice. */
    const bool converts = found->version == 1 && !own->rest_density && found->directions > 0 &&
                          found->directions <= KWM_MOST_DIRECTIONS;
    if (found->axes != own->axes || (found->directions != own->directions && !converts) ||
        found->rest_density != own->rest_density ||
        memcmp(found->size, own->size, sizeof own->size) != 0)
        return kwi_fail(KW_ERROR_INPUT,
                        "it holds %s on D%" PRId64 "Q%" PRId64 " with %" PRId64 " x %" PRId64
                        " x %" PRId64 " cells, which this case does not",
                        found->rest_density ? "a flow" : "advection-diffusion", found->axes,
                        found->directions, found->size[0], found->size[1], found->size[2]);
    return KW_OK;
}

static kw_status check_file(const kw_lbm *lbm, const char *path, header *found)
{
    const header own = header_of(lbm);
    uint64_t sum = 0, stored = 0;
    KWI_CLOSED FILE *stream = fopen(path, "rbe");
    if (!stream)
        return blame_system(KW_ERROR_INPUT);
    KWI_TRY(refuse_newer(stream, found));
    rewind(stream);
    found->mass = NAN;
    if (fread(found, size_of(found), 1, stream) != 1)
        return refuse_damage();
    KWI_TRY(check_header(found, &own));
    KWI_TRY(find_sum(stream, found, &sum));
    if (fread(&stored, sizeof stored, 1, stream) != 1 || stored != sum)
        return refuse_damage();
    return KW_OK;
}

static kw_status take_populations(kw_lbm *lbm, const char *path, const header *head)
{
    const int64_t offset = (int64_t)size_of(head);
    if (head->directions != lbm->info.directions) {
        KWM_DROPPED kw_field *others = NULL;
        KWI_TRY(kwm_lbm_make_field(lbm, "stored populations", (int)head->directions, &others));
        KWI_TRY(kw_field_load(others, 0, (kw_type)head->type, path, offset));
        return kwm_lbm_start_from(lbm, others);
    }
    KWI_TRY(kw_field_load(lbm->populations, 0, (kw_type)head->type, path, offset));
    lbm->is_home = true;
    if (head->exponent == lbm->exponent)
        return KW_OK;
    kw_kernel *kernel = NULL;
    KWI_TRY(kwm_lbm_kernel(lbm, KWM_RESCALE, &kernel));
    KWI_TRY(kw_kernel_set(kernel, "factor", ldexp(1, lbm->exponent - (int)head->exponent)));
    return kw_kernel_run(kernel);
}

static kw_status take_state(kw_lbm *lbm, const char *path, const header *head)
{
    KWI_TRY(take_populations(lbm, path, head));
    lbm->info.samples = head->extras >> MEANS & 1 ? head->samples : 0;
    if (lbm->info.samples)
        KWI_TRY(kwm_lbm_make_means(lbm));
    for (int extra = 0; extra < EXTRA_COUNT; extra++)
        if (extra_of(lbm, extra) && head->extras >> extra & 1)
            KWI_TRY(
                kw_field_load(extra_of(lbm, extra), 0, real_of(head), path, place_of(head, extra)));
    if (lbm->settled && !(head->extras >> SETTLED & 1))
        KWI_TRY(kwm_lbm_run(lbm, KWM_SETTLE));
    lbm->info.step = head->step;
    lbm->mass = head->mass;
    /* A flow that is under way must not be started again. */
    if (lbm->params.ramp == KW_LBM_SMOOTH_START)
        lbm->info.ramp = head->ramp;
    return KW_OK;
}

static kw_status load(kw_lbm *lbm, const char *path, bool of_any_case, bool *is_of_another_case)
{
    header head = {0};
    const bool is_first = kw_context_rank(lbm->context) == 0;
    KWI_TRY(kw_context_agree(lbm->context, is_first ? check_file(lbm, path, &head) : KW_OK));
    KWI_TRY(kw_context_broadcast(lbm->context, &head, sizeof head));
    *is_of_another_case = head.fingerprint != lbm->info.fingerprint ||
                          (head.version > 1 && head.method != kwm_lbm_method_print(lbm));
    if (*is_of_another_case && !of_any_case)
        return kwi_fail(KW_ERROR_INPUT, "it comes from a case with another fluid, other faces, "
                                        "other obstacles, another method or another start");
    lbm->is_torn = true;
    KWI_TRY(take_state(lbm, path, &head));
    lbm->is_torn = false;
    return KW_OK;
}

kw_status kwm_lbm_load(kw_lbm *lbm, const char *path, bool of_any_case, bool *is_of_another_case)
{
    const kw_status status = load(lbm, path, of_any_case, is_of_another_case);
    return status ? kwi_fail(status, "cannot resume from %s: %s", path, kw_last_error()) : KW_OK;
}

kw_status kw_lbm_load(kw_lbm *lbm, const char *path, bool of_any_case)
{
    KWI_REQUIRE(lbm);
    KWI_REQUIRE(path);
    KWI_TRY(kw_context_refuse_recording(lbm->context, __func__));
    return kwm_lbm_load(lbm, path, of_any_case, &(bool){false});
}

bool kwm_lbm_is_checkpoint(const char *path)
{
    char found[sizeof magic];
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return false;
    const bool is_whole = fread(found, sizeof found, 1, stream) == 1;
    fclose(stream);
    return is_whole && memcmp(found, magic, sizeof magic) == 0;
}
