/* One operation of a skeleton, with every type and length known and checked. */
#ifndef KWM_JOB_H
#define KWM_JOB_H

#include <stdint.h>

#include "skeleton/kernels/pass.h"
#include "skeleton/skeleton.h"

typedef struct kwm_job {
    kw_skeleton *skeleton;
    kw_operation operation;
    kw_field *fields[KW_MAX_SKELETON_ARGUMENTS]; /* NULL for a scalar */
    kw_field *output;
    kw_type precision;
    kwm_element value;
    kw_grid *grid;       /* of those element-wise arguments, and of the output, that have one */
    bool is_all_on_grid; /* the element-wise arguments */
    int64_t length, results;
    kw_pass pass; /* over all elements as one line */

    bool is_split;      /* its grid, among ranks */
    bool is_plain;      /* it has no marks and no strides, and writes all of its output */
    bool is_transposed; /* the columns of pairs are taken as rows */
    kw_field *partials; /* if set, it reduces or scans these, not the mapped elements */

    /* For a map. */
    int radius[3];
    int edge_rule;
    /* It leaves out the elements within `rim` of an edge, and with a `colour` of 1 or 2 the odd or
     * the even ones. Those take the first argument's value, unless it `keeps_output`. */
    int rim[3], colour;
    bool keeps_output;
} kwm_job;

/* `output` is NULL for a reduction whose result the skeleton will hold. */
kw_status kwm_job_make(kwm_job *job, kw_skeleton *skeleton, kw_operation operation,
                       kw_field *output);

/* The kernel gets its whole array, and the map one value that is picked from it. */
static inline bool kwm_is_picked(const kwm_job *job, size_t index)
{
    const kwm_argument *argument = &job->skeleton->arguments[index];
    return job->fields[index] && (argument->mark <= KWM_VERTICAL || argument->taken.stride);
}

static inline bool kwm_is_further_output(const kwm_job *job, size_t index)
{
    return job->skeleton->arguments[index].mark == KWM_OUTPUT;
}

static inline bool kwm_is_element_wise(const kwm_job *job, size_t index)
{
    return job->fields[index] && !job->skeleton->arguments[index].is_whole &&
           !kwm_is_picked(job, index);
}

static inline bool kwm_is_on_grid(const kw_field *field)
{
    return field && kw_field_describe(field)->grid;
}

static inline bool kwm_has_radius(const int radius[3])
{
    return radius[0] || radius[1] || radius[2];
}

static inline int64_t kwm_count_tiles(int64_t count, int64_t tile)
{
    return count > tile ? (count + tile - 1) / tile : 1;
}

/* The values of the scratch type that hold so many results. */
static inline int64_t kwm_job_words(const kwm_job *job, int64_t results)
{
    return results * (int64_t)(job->value.size / kw_type_size(job->value.type));
}

/* Runs a job whose grid is split, where no cell function can. It waits, unless it is a map. */
kw_status kwm_run_in_pieces(const kwm_job *job);

/* Each enqueues the job on its own device. */
kw_status kwm_map(const kwm_job *job);
kw_status kwm_reduce(const kwm_job *job);
kw_status kwm_scan(const kwm_job *job);
kw_status kwm_job_enqueue(const kwm_job *job);

#endif
