/* The points that the model chooses from: the whole space if that is small, else a sample that
 * grows where the search needs it to. */
#ifndef KWI_POOL_H
#define KWI_POOL_H

#include "base/map.h"
#include "tune/search/gaussian.h"

/* Starts from zeros. */
typedef struct kwi_pool {
    kwi_gaussian process; /* holds the members */
    kwi_map members;      /* from a point to its flag is_out */
    kwi_random *random;
    bool is_whole;
} kwi_pool;

/* Borrows both. It must be freed after a failure too. */
kw_status kwi_pool_make(kwi_pool *pool, const kwi_space *space, kwi_random *random);
void kwi_pool_free(kwi_pool *pool);

/* Adds the point if it is new, and gives its flag. */
kw_status kwi_pool_admit(kwi_pool *pool, const kwi_point *point, bool **is_out);

/* Neither does anything to a pool that is whole. */
kw_status kwi_pool_admit_neighbours(kwi_pool *pool, const kwi_point *centre);
kw_status kwi_pool_admit_sample(kwi_pool *pool);

#endif
