/* The ways in which a T1 problem compares values with their reference. */
#ifndef KWI_VALIDATION_H
#define KWI_VALIDATION_H

#include "base/type.h"

typedef enum kwi_method {
    KWI_BY_NORM,     /* ours: the largest error over the largest value, within the tolerance */
    KWI_BY_SUM,      /* AbsoluteDifference */
    KWI_BY_ELEMENT,  /* SideBySideComparison */
    KWI_BY_RELATIVE, /* SideBySideRelativeComparison */
} kwi_method;

/* Stands for a threshold that follows the reference. */
#define KWI_USUAL_THRESHOLD (-1.0)

typedef struct kwi_validation {
    kwi_method method;
    double threshold;
} kwi_validation;

/* For any method but the norm. KW_ERROR_CHECK says where they differ. */
kw_status kwi_validate(const kwi_validation *validation, kw_type type, const void *values,
                       const void *reference, size_t count);

#endif
