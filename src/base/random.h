/* Seeded pseudo-random numbers (SplitMix64): the same on every machine. */
#ifndef KWI_RANDOM_H
#define KWI_RANDOM_H

#include <stdint.h>

typedef struct kwi_random {
    uint64_t state;
} kwi_random;

static inline uint64_t kwi_random_bits(kwi_random *random)
{
    uint64_t bits = random->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

/* From 0 to bound - 1. */
static inline uint64_t kwi_random_below(kwi_random *random, uint64_t bound)
{
    return bound ? kwi_random_bits(random) % bound : 0;
}

/* From 0 up to, but not including, 1. */
static inline double kwi_random_real(kwi_random *random)
{
    return (double)(kwi_random_bits(random) >> 11) * 0x1p-53;
}

#endif
