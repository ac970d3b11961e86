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
    const double *values; /* in rising order; NULL if they are not numbers */
} kwi_parameter;

typedef struct kwi_space {
    kwi_parameter parameters[KWI_MAX_PARAMETERS];
    size_t count;
    bool (*is_legal)(void *user, const kwi_point *point);
    void *user;
} kwi_space;

/* All combinations, legal or not. */
double kwi_space_size(const kwi_space *space);

/* Steps to the next combination, legal or not. False when it has come round to the first. */
bool kwi_space_advance(const kwi_space *space, kwi_point *point);

/* Any combination, legal or not. */
kwi_point kwi_space_draw(const kwi_space *space, kwi_random *random);

#endif
