/* A Gaussian process over a pool of points. Each observation updates every point's prediction in
 * time linear in the observations so far. */
#ifndef KWI_GAUSSIAN_H
#define KWI_GAUSSIAN_H

#include "tune/search/covariance.h"

enum { KWI_TILE_WIDTH = 32, KWI_MAX_OBSERVATIONS = 256 };

/* Points of the pool, side by side for SIMD. */
typedef struct kwi_tile {
    float mean[KWI_TILE_WIDTH], variance[KWI_TILE_WIDTH];
    bool is_out[KWI_TILE_WIDTH]; /* the caller's own */
    uint16_t at[KWI_MAX_PARAMETERS][KWI_TILE_WIDTH];
    size_t conditioned; /* on so many observations */
    /* The rows that they would add to the factor. */
    float rows[KWI_MAX_OBSERVATIONS][KWI_TILE_WIDTH];
} kwi_tile;

/* Starts from zeros, with its covariance made. */
typedef struct kwi_gaussian {
    kwi_covariance covariance;
    kwi_tile **tiles;
    size_t tile_count, count;
    kwi_point observed[KWI_MAX_OBSERVATIONS];
    float factor[KWI_MAX_OBSERVATIONS][KWI_MAX_OBSERVATIONS]; /* Cholesky's, of their covariance */
    /* Of each to a parameter's values, if those are few. */
    float likeness[KWI_MAX_OBSERVATIONS][KWI_MAX_PARAMETERS][KWI_RANKS];
    size_t observation_count;
} kwi_gaussian;

void kwi_gaussian_free(kwi_gaussian *process);

kw_status kwi_gaussian_add(kwi_gaussian *process, const kwi_point *point);
kwi_point kwi_gaussian_point(const kwi_gaussian *process, size_t member);

/* There must be room for one more observation. */
void kwi_gaussian_observe(kwi_gaussian *process, const kwi_point *point);
void kwi_gaussian_forget(kwi_gaussian *process);

/* Sets each tile's means and variances. It takes a value for each observation, with a mean of 0 and
 * a variance of 1; one that is NaN is taken to be as those before it predict. */
void kwi_gaussian_predict(kwi_gaussian *process, const double *values);

#endif
