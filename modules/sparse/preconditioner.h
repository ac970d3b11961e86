/* What all preconditioners share. preconditioner.c checks the calls, and hands them to a family. */
#ifndef KWM_SPARSE_PRECONDITIONER_H
#define KWM_SPARSE_PRECONDITIONER_H

#include "sparse/matrix.h"

/* A family's own struct, of `size` bytes, starts with a kw_preconditioner. */
typedef struct kwm_family {
    size_t size;
    kw_status (*set_up)(kw_preconditioner *self);
    kw_status (*factor)(kw_preconditioner *self);
    kw_status (*apply)(kw_preconditioner *self, kw_field *r, kw_field *z); /* z may be r */
} kwm_family;

struct kw_preconditioner {
    kwm_resources resources;
    const kwm_family *family;
    kw_matrix *callers;
    kw_matrix *matrix;               /* the one that is factored: the caller's, or a copy in f32 */
    kw_preconditioner_params params; /* with the defaults filled in */
    kw_preconditioner_info info;
    kw_native *narrow, *widen; /* to and from f32 */
    kw_field *single;          /* a vector in f32 */
    bool is_factored;
};

extern const kwm_family kwm_ilu_family, kwm_amg_family, kwm_cpr_family;

/* Runs `narrow` or `widen` on two arrays of one length. */
static inline kw_status kwm_convert(kw_native *kernel, kw_field *from, kw_field *to)
{
    return KWM_LAUNCH(kernel, kw_field_describe(from)->cells, {"from", from}, {"to", to});
}

kw_status kwm_check_factored(const kw_preconditioner *preconditioner);

#endif
