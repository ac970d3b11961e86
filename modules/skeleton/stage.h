/* A stage is one kernel of a skeleton, made for one combination of types. */
#ifndef KWM_STAGE_H
#define KWM_STAGE_H

#include "skeleton/job.h"

/* Which of our kernels. Recipes are told apart by their address. */
typedef struct kwm_recipe {
    const kw_source *file;
    const char *entry;
    bool is_cell;
    const char *result_mark; /* of a cell function that reduces */
    /* Gives a native one its tunables and geometry. */
    kw_status (*set_up)(kw_native *native, const kwm_job *job);
} kwm_recipe;

/* Runs a cell function over the job's grid. */
kw_status kwm_run_cells(const kwm_job *job, const kwm_recipe *recipe);

/* Finds or makes the native kernel, and gives it the job's arguments. It is the skeleton's. */
kw_status kwm_stage_find(const kwm_job *job, const kwm_recipe *recipe, kw_native **native);

/* Gives it the rest. `partials` is NULL for a pass over the mapped elements. */
kw_status kwm_stage_aim(const kwm_job *job, kw_native *native, kw_pass pass, kw_field *partials,
                        kw_field *out);

/* As kw_native_prepare and kw_native_run, with errors in the user's terms. */
kw_status kwm_stage_prepare(const kwm_job *job, kw_native *native);
kw_status kwm_stage_run(const kwm_job *job, kw_native *native);

/* Gives a new value to each kernel that takes the scalar at `index`, for the steps that have
 * recorded its launch. */
kw_status kwm_stages_pass_scalar(const kw_skeleton *skeleton, size_t index);

void kwm_stages_destroy(struct kwm_stage *stages);

/* For set_up. */
kw_status kwm_add_prefetching(kw_native *native, const kwm_job *job);

/* The elements that take up to `bytes`: a power of two, and at least `least`. */
int64_t kwm_tile_of(const kwm_job *job, int64_t bytes, int64_t least);

typedef struct kwm_name {
    char text[32];
} kwm_name;

/* What kernels call the argument at `index`. */
kwm_name kwm_argument_name(ptrdiff_t index);

#endif
