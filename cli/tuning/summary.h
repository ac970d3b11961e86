/* One kernel's search, as the report and the command's output need it. */
#ifndef CLI_SUMMARY_H
#define CLI_SUMMARY_H

#include "tuning/t4.h"

/* Borrows from the kernel's entry in the journal. */
typedef struct summary {
    const char *name;
    json_t *results;
    kwi_trial *trials; /* one for each result */
    size_t count;
    const kwi_trial *best, *by_default; /* each may be NULL */
    int64_t verdicts[KWI_VERDICT_COUNT];
    double least, most; /* seconds, of those that passed */
    double elapsed;
} summary;

kw_status summary_make(summary *search, json_t *kernel);
void summary_free(summary *search);

json_t *summary_configuration(const summary *search, const kwi_trial *trial);

/* The default's time over the best, or 0 unless both were timed in the finals. */
double summary_gain(const summary *search);

#endif
