/* 128-bit keys for the cache, wisdom and tables in memory. Stored wisdom is found by them, so
 * what they give must never change. */
#ifndef KWI_HASH_H
#define KWI_HASH_H

#include "base/number.h"

typedef struct kwi_hash {
    uint64_t low, high;
} kwi_hash;

/* Each folds one more item into a key, which starts from zeros. Items cannot run together. */
void kwi_hash_bytes(kwi_hash *hash, const void *bytes, size_t size);
void kwi_hash_string(kwi_hash *hash, const char *string);
void kwi_hash_integer(kwi_hash *hash, int64_t value);

static inline bool kwi_hash_equal(kwi_hash a, kwi_hash b)
{
    return a.low == b.low && a.high == b.high;
}

enum { KWI_HASH_DIGITS = 32 };

/* In hexadecimal. */
kwi_label kwi_hash_label(kwi_hash hash);

/* Whether the text is such a label and then `suffix`. */
bool kwi_is_hash_label(const char *text, const char *suffix);

#endif
