/* Prints the winners and the failures of a journal, as text or as JSON. */
#include "tuning/outcome.h"

#include <math.h>

#include "command.h"
#include "expr/json_value.h"
#include "tuning/summary.h"

static void print_search(const summary *search)
{
    printf("%s: %.4g ms a launch", search->name, 1e3 * search->best->seconds);
    if (summary_gain(search) > 0)
        printf(", %.2f times as fast as the default", summary_gain(search));
    printf(", with\n");
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(summary_configuration(search, search->best), name, value)
    {
        KWI_TEXT(text);
        kwi_json_value_text(value, &text);
        printf("  %s = %s\n", name, kwi_text_string(&text));
    }
}

static json_t *describe_search(const summary *search)
{
    json_t *best = summary_configuration(search, search->best);
    return json_pack("{s:s, s:o, s:o, s:o}", "kernel", search->name, "best",
                     best ? json_incref(best) : json_object(), "best_seconds",
                     kwi_json_number(search->best ? search->best->seconds : NAN), "default_seconds",
                     kwi_json_number(search->by_default ? search->by_default->seconds : NAN));
}

kw_status outcome_tell(const journal *book, double seconds, json_t *json)
{
    json_auto_t *kernels = json_array(), *failures = json_object();
    int64_t verdicts[KWI_VERDICT_COUNT] = {0};
    double longest = 0;
    json_object_set_new(json, "best", json_object());
    for (size_t i = 0; i < json_array_size(book->kernels); i++) {
        KWI_SCOPED(summary_free) summary search = {0};
        KWI_TRY(summary_make(&search, json_array_get(book->kernels, i)));
        json_array_append_new(kernels, describe_search(&search));
        for (size_t verdict = 0; verdict < KWI_VERDICT_COUNT; verdict++)
            verdicts[verdict] += search.verdicts[verdict];
        if (search.best && !json)
            print_search(&search);
        if (search.best && search.best->seconds > longest) {
            longest = search.best->seconds;
            json_object_update(json, json_array_get(kernels, i));
        }
    }
    KWI_TEXT(failed);
    for (size_t verdict = KWI_CORRECT + 1; verdict < KWI_VERDICT_COUNT; verdict++) {
        json_object_set_new(failures, kwi_verdict_names[verdict], json_integer(verdicts[verdict]));
        if (verdicts[verdict])
            kwi_text_printf(&failed, "%s %lld %s",
                            failed.size ? "," : "; failures:", (long long)verdicts[verdict],
                            kwi_verdict_names[verdict]);
    }
    if (!json)
        printf("%lld evaluated in %.1f s, %lld resumed%s\n", (long long)book->evaluated, seconds,
               (long long)book->resumed, kwi_text_string(&failed));
    json_object_update_new(json, json_pack("{s:I, s:I, s:O, s:f, s:O}", "evaluated",
                                           (json_int_t)book->evaluated, "resumed",
                                           (json_int_t)book->resumed, "failures", failures,
                                           "seconds", seconds, "kernels", kernels));
    return KW_OK;
}
