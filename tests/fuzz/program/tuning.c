/* Tuning problems and recordings. */
#include <stdlib.h>

#include "base/list.h"
#include "fuzz.h"
#include "tune/formats/t1.h"
#include "tune/search/replay.h"
#include "tune/search/tunables.h"

enum { MOST_FILLED = 4096 };

static kw_status fill(const kwi_t1_argument *argument, const kwi_part *part)
{
    if (!part->json || argument->memory == KWI_T1_LOCAL || argument->count > MOST_FILLED)
        return KW_OK;
    KWI_FREED void *values = malloc((size_t)argument->count * kw_type_size(argument->type));
    return kwi_t1_fill(argument, part, values);
}

FUZZ(t1)
{
    KWI_SCOPED(kwi_t1_free) kwi_t1 problem = {0};
    KWI_SCOPED(kwi_tunables_free) kwi_tunables tunables = {0};
    KWI_TRY(fuzz_check_paths(input, size));
    KWI_TRY(kwi_t1_read(&problem, write_input("problem.json", "k.cl", "a.bin")));
    for (size_t i = 0; i < problem.argument_count; i++) {
        KWI_TRY(fill(&problem.arguments[i], &problem.arguments[i].part));
        KWI_TRY(fill(&problem.arguments[i], &problem.arguments[i].reference));
    }
    KWI_TRY(kwi_tunables_make(&tunables, &problem.pragmas, 0));
    double count = 0;
    const double all = kwi_space_size(&tunables.space);
    KWI_TRY(all < MOST_FILLED ? kwi_tunables_count(&tunables, &count) : KW_OK);
    require(count <= all);
    return KW_OK;
}

FUZZ(recording)
{
    KWI_SCOPED(kwi_recording_free) kwi_recording recording = {0};
    KWI_SCOPED(kwi_replay_free) kwi_replay replay = {0};
    const kwi_strategy *strategy = NULL;
    size_t rows[16], count = KWI_COUNT(rows);
    KWI_TRY(kwi_recording_read(&recording, write_input("recording")));
    KWI_TRY(kwi_replay_make(&replay, &recording));
    require(!kwi_strategy_find("model", &strategy));
    KWI_TRY(kwi_replay_search(&replay, strategy, 0, rows, &count));
    require(count > 0);
    for (size_t i = 0; i < count; i++)
        require(rows[i] < recording.count);
    return KW_OK;
}
