/* What a series of equally spaced samples says: its mean, and its strongest frequency. */
#ifndef KWJ_CASE_STATISTICS_H
#define KWJ_CASE_STATISTICS_H

#include <stddef.h>

typedef struct kwj_series {
    const double *values;
    size_t count, stride;
} kwj_series;

double kwj_mean(kwj_series series);

/* The root mean square about the mean. */
double kwj_deviation(kwj_series series);

/* Half the width of the mean's 95% interval; NaN for too few samples. */
double kwj_uncertainty(kwj_series series);

/* In cycles a sample, up to `highest`; NaN unless the series holds three periods of it. */
double kwj_frequency(kwj_series series, double highest);

#endif
