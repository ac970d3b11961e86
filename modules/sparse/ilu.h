/* The family of incomplete factors, of which block Jacobi is the least: ilu.c sets one up, and
 * factors.c runs it. */
#ifndef KWM_SPARSE_ILU_H
#define KWM_SPARSE_ILU_H

#include "sparse/preconditioner.h"

/* One launch: a wide level that many groups share, or a run of narrow ones for a single group. */
typedef struct kwm_stage {
    int32_t first, count;
    int32_t places; /* that its groups share */
} kwm_stage;

typedef struct kwm_ilu {
    kw_preconditioner base;
    kwm_stage *stages;
    kwm_stage all_rows; /* as if they were independent, for the sweeps of Chow and Patel */
    int32_t stage_count, places, widest;
    int64_t factor_length; /* values in one set of factors; Chow-Patel and ISAI have a second */
    kw_native *factor, *substitute, *invert;
    int stamp;
} kwm_ilu;

kw_status kwm_ilu_factor(kw_preconditioner *base);
kw_status kwm_ilu_apply(kw_preconditioner *base, kw_field *r, kw_field *z);
/* As kw_preconditioner_read. */
kw_status kwm_ilu_read(kw_preconditioner *base, void *values);

#endif
