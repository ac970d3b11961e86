/* A preconditioner as its two halves see it: one sets it up, and one runs it. */
#ifndef KWM_SPARSE_PRECONDITIONER_H
#define KWM_SPARSE_PRECONDITIONER_H

#include "sparse/matrix.h"

/* One launch: a wide level that many groups share, or a run of narrow ones for a single group. */
typedef struct kwm_stage {
    int32_t first, count;
    int32_t places; /* that its groups share */
} kwm_stage;

struct kw_preconditioner {
    kwm_resources resources;
    kw_matrix *matrix;
    kw_preconditioner_params params; /* with the defaults filled in */
    kw_preconditioner_info info;
    kwm_stage *stages;
    kwm_stage all_rows; /* as if they were independent, for the sweeps of Chow and Patel */
    int32_t stage_count, places, widest;
    int64_t factor_length; /* values in one set of factors; Chow-Patel has a second after it */
    kw_native *factor, *substitute;
    int stamp;
    bool is_factored;
};

kw_status kwm_check_factored(const kw_preconditioner *preconditioner);

#endif
