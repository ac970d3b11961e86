/* A Gaussian process over a pool of points. Each observation updates every point's prediction in
 * time linear in the observations so far. */
#ifndef KWI_GAUSSIAN_H
#define KWI_GAUSSIAN_H

#include "search/space.h"

enum { KWI_GAUSSIAN_MAX_OBSERVATIONS = 256 };

typedef struct kwi_gaussian_member {
    kwi_point point;
    float variance;
    /* The row that it would add to the Cholesky factor of the observations' covariance. */
    float row[KWI_GAUSSIAN_MAX_OBSERVATIONS];
} kwi_gaussian_member;

/* Starts from zeros, with `space` set. */
typedef struct kwi_gaussian {
    const kwi_space *space;
    kwi_gaussian_member *members;
    size_t count;
    size_t observed[KWI_GAUSSIAN_MAX_OBSERVATIONS]; /* members, in order */
    float pivots[KWI_GAUSSIAN_MAX_OBSERVATIONS];    /* the factor's diagonal */
    float weights[KWI_GAUSSIAN_MAX_OBSERVATIONS];
    size_t observation_count;
} kwi_gaussian;

kw_status kwi_gaussian_add(kwi_gaussian *process, const kwi_point *point);

/* There must be room for one more observation. */
void kwi_gaussian_observe(kwi_gaussian *process, size_t member);

/* Takes a value for each observation, with a mean of 0 and a variance of 1. */
void kwi_gaussian_fit(kwi_gaussian *process, const double *values);
double kwi_gaussian_mean(const kwi_gaussian *process, size_t member);

#endif
