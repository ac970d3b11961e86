/* Summaries of measured times. */
#ifndef KWI_STATISTICS_H
#define KWI_STATISTICS_H

#include <stddef.h>

/* Sorts the values, and returns the one at `fraction` of the way from least to greatest. */
double kwi_quantile(double *values, size_t count, double fraction);

static inline double kwi_median(double *values, size_t count)
{
    return kwi_quantile(values, count, 0.5);
}

#endif
