/* What we wrote ourselves, after any damage. */
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "base/file.h"
#include "base/list.h"
#include "fuzz.h"
#include "io/checkpoint/checkpoint.h"
#include "store/cache.h"
#include "store/wisdom_entries.h"
#include "tune/worker.h"
#include "tuning/journal.h"
#include "tuning/report.h"
#include "tuning/t4.h"

FUZZ(wisdom)
{
    json_auto_t *entries = json_array();
    KWI_TRY(kwi_wisdom_parse(input, size, "wisdom.json", entries));
    for (size_t i = 0; i < json_array_size(entries); i++) {
        kwi_wisdom_entry entry;
        KWI_TEXT(path);
        require(!kwi_wisdom_unpack(json_array_get(entries, i), &entry));
        require(!kwi_wisdom_path(kw_context_settings(fuzz_context()), &entry, &path));
        require(!strstr(path.data, ".."));
    }
    return KW_OK;
}

FUZZ(cache)
{
    KWI_TEXT(binary);
    KWI_TEXT(log);
    kwi_cache_key key;
    return kwi_cache_entry_key(input, size, &key) &&
                   kwi_cache_entry_unpack(input, size, &binary, &log)
               ? KW_OK
               : kw_set_error(KW_ERROR_INPUT, "a miss");
}

FUZZ(message)
{
    KWI_MESSAGE(message);
    kwi_text_append(&message.bytes, input, size);
    KWI_TEXT(bytes);
    kwi_message_take_number(&message);
    require(strlen(kwi_message_take_text(&message)) <= size);
    kwi_message_take_into(&message, &bytes);
    return kwi_text_status(&bytes);
}

/* Its checksum is made right, so that the header's other values count. */
FUZZ(checkpoint)
{
    static kw_lbm *solver;
    if (!solver)
        require(!kw_lbm_create(
            fuzz_context(), &(kw_lbm_params){.lattice = "D2Q9", .size = {2, 2}, .viscosity = 0.1},
            &solver));
    const uint64_t sum = XXH3_64bits(input, size);
    KWI_TEXT(file);
    kwi_text_append(&file, input, size);
    kwi_text_append(&file, &sum, sizeof sum);
    KWI_TRY(kw_lbm_load(
        solver, fuzz_write(file.data, file.size, (const char *const[]){"checkpoint", NULL}), true));
    require(kw_lbm_describe(solver)->step >= 0);
    return KW_OK;
}

/* The same for the state of a step, whose checksum is made right for values of four bytes. */
FUZZ(state)
{
    static kw_checkpoint *checkpoint;
    if (!checkpoint) {
        kw_grid *grid = NULL;
        kw_field *fields[2];
        require(!kw_grid_create(fuzz_context(), &(kw_grid_params){{2, 2}, 1}, &grid));
        require(!kw_field_create(grid, &(kw_field_params){KW_F32, 2, .name = "u"}, &fields[0]));
        require(!kw_array_create(fuzz_context(),
                                 &(kw_array_params){.type = KW_I32, .length = 3, .name = "a"},
                                 &fields[1]));
        require(!kw_checkpoint_create(
            fuzz_context(),
            &(kw_checkpoint_params){"state", NULL, fields, 2, .arrays_may_grow = true},
            &checkpoint));
    }
    KWI_TEXT(file);
    kwi_text_append(&file, input, size);
    kwi_checkpoint_header *header = (kwi_checkpoint_header *)file.data;
    if (size >= sizeof *header && (uint64_t)header->contents_bytes <= size - sizeof *header) {
        const size_t start = sizeof *header + (size_t)header->contents_bytes;
        KWI_TEXT(values);
        kwi_text_append(&values, input + start, size - start);
        header->sum = kwi_sum_contents(header, input + sizeof *header) +
                      kwi_sum_values(values.data, values.size / 4, 4, (int64_t)start);
    }
    int64_t step = 0;
    fuzz_write(kwi_text_string(&file), size, (const char *const[]){"state", NULL});
    KWI_TRY(kw_checkpoint_load(checkpoint, true, &step));
    require(step >= 0);
    return KW_OK;
}

static void close_context(kw_context **context)
{
    kw_context_destroy(*context);
}

/* Where the journal of the contest lies, which an empty one shows. */
static const char *journal_path(kwi_tuning *contest, const journal *book)
{
    static char *path;
    if (!path) {
        char link[64];
        require(!kwi_tuning_recall(contest, (kwi_hash){0}) && book->stream);
        kwi_format(link, sizeof link, "/proc/self/fd/%d", fileno(book->stream));
        require((path = realpath(link, NULL)));
    }
    return path;
}

/* From the file to the trials of a search, and to the reports on it. */
FUZZ(journal)
{
    static const kwi_space space = {{{3}, {2}}, 2};
    KWI_SCOPED(close_context) kw_context *context = NULL;
    KWI_SCOPED(journal_free) journal book = {0};
    require(!kw_context_create(&context, NULL) && !journal_attach(&book, context));
    kwi_tuning contest = {.context = context, .name = "k", .space = &space, .options.extra = ""};
    write_input(journal_path(&contest, &book));
    KWI_TRY(kwi_tuning_recall(&contest, (kwi_hash){0}));
    for (size_t i = 0; i < contest.known_count; i++)
        for (size_t at = 0; at < KWI_MAX_PARAMETERS; at++)
            require(contest.known[i].point.at[at] < KWI_MAX(space.parameters[at].count, 1));
    remove("report.html");
    remove("t4.json");
    KWI_TRY(report_write("report.html", "host", "", book.kernels));
    return t4_write("t4.json", "host", book.kernels);
}
