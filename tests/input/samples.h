/* A small file of each kind that the product reads as text, and what reading it gives. */
#ifndef TEST_SAMPLES_H
#define TEST_SAMPLES_H

#include "support/test.h"

/* In a sample's texts, `word` is a keyword, @ is one thousandth, ~ is free text such as a comment,
 * and ^ is a blank between two items. */
typedef struct sample {
    const char *name, *text;
    /* Appends all that was read. */
    kw_status (*read)(const char *path, kwi_text *result);
    const char *expected;
    bool needs_unicode;                  /* by the rules of its format */
    const char *other_name, *other_text; /* of a file that it refers to */
} sample;

extern const sample samples[];
extern const size_t sample_count;

/* The one with that name. */
const sample *sample_named(const char *name);

#endif
