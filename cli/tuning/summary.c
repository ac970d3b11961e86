/* Picks out of one kernel's trials what the report and the final lines both need. */
#include "tuning/summary.h"

#include <math.h>
#include <stdlib.h>

kw_status summary_make(summary *search, json_t *kernel)
{
    json_t *results = json_object_get(kernel, "results");
    *search = (summary){json_string_value(json_object_get(kernel, "name")), results,
                        .count = json_array_size(results), .least = INFINITY};
    if (!(search->trials = calloc(search->count + 1, sizeof *search->trials)))
        return kwi_out_of_memory();
    for (size_t i = 0; i < search->count; i++) {
        kwi_trial *trial = &search->trials[i];
        t4_trial(json_array_get(results, i), trial);
        search->verdicts[trial->verdict]++;
        search->best = trial->is_winner ? trial : search->best;
        search->by_default = trial->is_default ? trial : search->by_default;
        search->least = fmin(search->least, trial->seconds);
        search->most = trial->verdict ? search->most : fmax(search->most, trial->seconds);
        search->elapsed = fmax(search->elapsed, trial->elapsed);
    }
    return KW_OK;
}

void summary_free(summary *search)
{
    free(search->trials);
}

json_t *summary_configuration(const summary *search, const kwi_trial *trial)
{
    return trial
               ? json_object_get(json_array_get(search->results, (size_t)(trial - search->trials)),
                                 "configuration")
               : NULL;
}

double summary_gain(const summary *search)
{
    return search->best && search->by_default && search->by_default->is_finalist &&
                   !search->by_default->verdict
               ? search->by_default->seconds / search->best->seconds
               : 0;
}
