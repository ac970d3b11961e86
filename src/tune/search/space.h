/* A search space: parameters with a few values each, and which combinations are legal.
 * It knows nothing of devices or kernels. */
#ifndef KWI_SPACE_H
#define KWI_SPACE_H

#include "base/error.h"
#include "base/random.h"

enum { KWI_MAX_PARAMETERS = 48, KWI_MAX_VALUES = UINT16_MAX };

/* For each parameter, the place of its value. The places of unused parameters are zero. */
typedef struct kwi_point {
    uint16_t at[KWI_MAX_PARAMETERS];
} kwi_point;

typedef struct kwi_parameter {
    size_t count;
    const double *values; /* in any order; NULL if they are not numbers */
} kwi_parameter;

typedef struct kwi_space {
    kwi_parameter parameters[KWI_MAX_PARAMETERS];
    size_t count;
    bool (*is_legal)(void *user, const kwi_point *point);
    /* Optional, to prune by: false if no legal point has these values of the parameters up to
     * `last`. It is asked only where the answer for `last - 1` was true. */
    bool (*is_possible)(void *user, const kwi_point *point, size_t last);
    void *user;
} kwi_space;

/* All combinations, legal or not. */
double kwi_space_size(const kwi_space *space);

/* Steps to the next combination, legal or not. False when it has come round to the first. */
bool kwi_space_advance(const kwi_space *space, kwi_point *point);

/* A legal point at random, even where those are rare. False if this try found none. */
bool kwi_space_draw_legal(const kwi_space *space, kwi_random *random, kwi_point *point);

/* Visits the legal points in order. False if `visit` or the limit stopped it before the last. */
bool kwi_space_list(const kwi_space *space, int64_t most_steps,
                    bool (*visit)(void *user, const kwi_point *point), void *user);

/* A legal point that differs from `start` in few parameters. False if none was found. */
bool kwi_space_find_near(const kwi_space *space, const kwi_point *start, kwi_point *point);

#endif
