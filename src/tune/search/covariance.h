/* How alike two points are expected to be in speed: a product over their parameters. Two values are
 * less alike if they differ at all, the further apart they lie in rank, and if only one is round.
 */
#ifndef KWI_COVARIANCE_H
#define KWI_COVARIANCE_H

#include "tune/search/space.h"

enum { KWI_RANKS = 64 };

/* Starts from zeros. */
typedef struct kwi_covariance {
    const kwi_space *space;
    /* For each value: its rank, scaled to below KWI_RANKS, plus KWI_RANKS if it is round. */
    uint8_t *codes[KWI_MAX_PARAMETERS];
    float by_rank[KWI_RANKS], unordered, unround; /* factors of likeness */
} kwi_covariance;

/* It must be freed after a failure too. */
kw_status kwi_covariance_make(kwi_covariance *covariance, const kwi_space *space);
void kwi_covariance_free(kwi_covariance *covariance);

/* Of two values of one parameter. */
float kwi_likeness(const kwi_covariance *covariance, size_t parameter, unsigned a, unsigned b);
float kwi_covariance_of(const kwi_covariance *covariance, const kwi_point *a, const kwi_point *b);

/* Whether the value is zero, a power of two, or no number: hardware is built around those. */
static inline bool kwi_is_round(const kwi_covariance *covariance, size_t parameter, unsigned value)
{
    return covariance->codes[parameter][value] >= KWI_RANKS;
}

#endif
