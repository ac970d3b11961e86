/* What the examples of skeletons share. */
#ifndef EXAMPLE_H
#define EXAMPLE_H

#include <kernwise.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static inline void check(kw_status status)
{
    if (status) {
        fprintf(stderr, "%s\n", kw_last_error());
        exit(1);
    }
}

static inline kw_field *make_array(kw_context *context, kw_type type, int64_t length)
{
    kw_field *array;
    check(kw_array_create(context, &(kw_array_params){.type = type, .length = length}, &array));
    return array;
}

/* Fills an array from an expression of the index. */
static inline kw_field *generate(kw_field *array, const char *expression)
{
    kw_skeleton *skeleton;
    check(kw_skeleton_create(kw_field_describe(array)->context,
                             &(kw_skeleton_params){.arguments = "", .map = expression}, &skeleton));
    check(kw_skeleton_run(skeleton, KW_MAP, array));
    kw_skeleton_destroy(skeleton);
    return array;
}

/* Gives the program's exit status. */
static inline int report(const char *what, double found, double expected, double tolerance)
{
    printf("%s: %.7g, expected %.7g\n", what, found, expected);
    return !(fabs(found - expected) <= tolerance);
}

#endif
