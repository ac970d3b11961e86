/* A case's density and velocity, as files. */
#include "job/case/case.h"
#include "job/series.h"

/* The density and the velocity exist only while they are written. */
typedef struct snapshot {
    kw_field *fields[2];
} snapshot;

static void free_snapshot(snapshot *state)
{
    kw_field_destroy(state->fields[0]);
    kw_field_destroy(state->fields[1]);
}

/* The final state is a run's result, unless the case asks for no files at all. */
static unsigned formats_apart(const kw_job *job, int64_t frame)
{
    return (job->formats & ~(unsigned)KWJ_VTI) | (frame == KWJ_FINAL && job->formats ? KWJ_NPY : 0);
}

kw_status kwj_expect_flow(const kwj_case *flow)
{
    kw_job *job = flow->job;
    KWI_TRY(kwj_expect_output(job, "density", formats_apart(job, KWJ_FINAL)));
    KWI_TRY(kwj_expect_output(job, "velocity", formats_apart(job, KWJ_FINAL)));
    KWI_TRY(kwj_expect_output(job, "flow", job->formats & KWJ_VTI));
    return kwj_expect_series(job, "flow", KWJ_VTI);
}

static kw_status write_apart(const kwj_case *flow, int64_t frame)
{
    KWI_SCOPED(free_snapshot) snapshot state = {0};
    KWI_TRY(kw_lbm_fields(flow->solver, false, &state.fields[0], &state.fields[1]));
    for (kw_field **field = state.fields; field < state.fields + KWI_COUNT(state.fields); field++) {
        const kwj_output output = {kw_field_describe(*field)->name,
                                   field,
                                   1,
                                   kwi_field_shape(*field),
                                   flow->slice_axis,
                                   flow->slice_at};
        KWI_TRY(kwj_write_output(flow->job, &output, formats_apart(flow->job, frame), frame));
    }
    return KW_OK;
}

/* ParaView draws arrows and streamlines only of vectors with three components. The points lie at
 * the centres of the cells, in the coordinates of obstacles and probes. */
static kw_status write_together(const kwj_case *flow, int64_t frame)
{
    kw_job *job = flow->job;
    KWI_SCOPED(free_snapshot) snapshot state = {0};
    KWI_TRY(kw_lbm_fields(flow->solver, true, &state.fields[0], &state.fields[1]));
    const kwj_output output = {"flow", state.fields, KWI_COUNT(state.fields), .origin = 0.5};
    KWI_TRY(kwj_write_output(job, &output, KWJ_VTI, frame));
    return kwj_write_series(job, &output, KWJ_VTI, frame);
}

kw_status kwj_write_flow(kw_job *job, int64_t frame)
{
    if (formats_apart(job, frame))
        KWI_TRY(write_apart(job->state, frame));
    return job->formats & KWJ_VTI ? write_together(job->state, frame) : KW_OK;
}
