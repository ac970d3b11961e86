/* What the tests of skeletons share. */
#ifndef TEST_SKELETON_HELP_H
#define TEST_SKELETON_HELP_H

#include <string.h>

#include "support/test.h"

static inline kw_skeleton *make_skeleton(kw_context *context, kw_skeleton_params params)
{
    kw_skeleton *skeleton = NULL;
    check_ok(kw_skeleton_create(context, &params, &skeleton));
    return skeleton;
}

static inline uint32_t *draw_words(uint64_t seed, int64_t count)
{
    kwi_random random = {seed};
    uint32_t *words = temporary((size_t)count + 1, sizeof *words);
    for (int64_t i = 0; i < count; i++)
        words[i] = (uint32_t)kwi_random_bits(&random);
    return words;
}

/* The field holds exactly these 32-bit words. */
static inline void check_words(kw_field *field, const void *expected, const char *what)
{
    const kw_field_info *info = kw_field_describe(field);
    const size_t count = (size_t)info->cells * kw_type_size(info->type) / sizeof(uint32_t);
    uint32_t *found = temporary(count + 1, sizeof *found);
    check_ok(kw_field_read(field, found));
    for (size_t i = 0; i < count; i++) {
        uint32_t word = 0;
        memcpy(&word, (const char *)expected + i * sizeof word, sizeof word);
        check(found[i] == word, "%s: word %zu of %zu is %#x, not %#x", what, i, count, found[i],
              word);
    }
}

#endif
