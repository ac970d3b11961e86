/* The space of configurations that the tuner searches for a cell function. */
#ifndef KWI_SHAPES_H
#define KWI_SHAPES_H

#include "cell/dispatch/config.h"
#include "tune/search/space.h"

enum { KWI_MAX_SEEDS = 12, KWI_MAX_SIZE_VALUES = 24 };

/* The space points into it, so it must not move. */
typedef struct kwi_shapes {
    kwi_space space; /* the sizes, then the kernel's tunables */
    const kwi_rules *rules;
    double values[KWI_SIZE_COUNT][KWI_MAX_SIZE_VALUES];
    kwi_point seeds[KWI_MAX_SEEDS]; /* to be tried first */
    size_t seed_count, guess;
} kwi_shapes;

/* `first` are configurations that pass kwi_config_check, the guess last. They become seeds. */
void kwi_shapes_make(kwi_shapes *shapes, const kwi_rules *rules, const kwi_config *first,
                     size_t count);

kwi_config kwi_shapes_config(const kwi_shapes *shapes, const kwi_point *point);

/* The copies of the cell function in its text, which is what its build time follows. */
int64_t kwi_config_copies(const kwi_task *task, const kwi_config *config);

#endif
