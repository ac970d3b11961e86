/* What ghosts hold, worked out one cell at a time. */
#ifndef TEST_GHOST_MODEL_H
#define TEST_GHOST_MODEL_H

#include "support/test.h"

/* Ghosts that are kept count as zero. */
typedef struct ghost_model {
    const int64_t *size; /* three, with 1 on unused axes */
    const kw_edge *edges;
    double *values;                /* of the interior */
    double numbers[KW_FACE_COUNT]; /* the value on each face, or its gradient times the spacing */
} ghost_model;

double model_at(const ghost_model *model, int64_t i, int64_t j, int64_t k);

/* Two edges that can face each other. */
void draw_edges(kwi_random *random, kw_edge *edges);

/* The same from all kinds, for a floating field that is longer than its ghosts are wide. */
void draw_any_edges(kwi_random *random, kw_edge *edges);

/* From -1 to 1, and exact in f32. */
double *draw_values(uint64_t seed, size_t count);

#endif
