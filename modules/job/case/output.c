/* A case's fields, as files. */
#include "job/case/case.h"
#include "job/series.h"

/* Fields exist only while they are written. */
typedef struct snapshot {
    const char *names[KWJ_MOST_FIELDS];
    kw_field *fields[KWJ_MOST_FIELDS];
    size_t count;
} snapshot;

static void free_snapshot(snapshot *state)
{
    for (size_t i = 0; i < state->count; i++)
        kw_field_destroy(state->fields[i]);
}

/* The fields that get files of their own, or those that are `together` in one for ParaView. */
static snapshot choose_fields(const kwj_case *flow, bool together, int64_t frame)
{
    const bool is_flow = flow->params.diffusivity == 0,
               has_means = flow->average_from >= 0 && frame == KWJ_FINAL;
    const struct {
        const char *name;
        bool is_wanted;
    } all[] = {{"density", !kwj_has_pascals(flow)},
               {"velocity", true},
               {"pressure", kwj_has_pascals(flow) || (together && is_flow)},
               {"temperature", flow->params.heat},
               {"vorticity", together && is_flow},
               {"solid", together},
               {"mean_velocity", has_means},
               {"rms_velocity", has_means},
               {"mean_pressure", has_means && !together}};
    snapshot state = {0};
    for (size_t i = 0; i < KWI_COUNT(all); i++)
        if (all[i].is_wanted)
            state.names[state.count++] = all[i].name;
    return state;
}

/* A run must not find at its end that there is no room for them all. The solver has seen to the
 * density and the velocity. */
static kw_status check_room(const kwj_case *flow)
{
    const double real = flow->params.precision == KW_F64 ? 8 : 4;
    const int means = flow->average_from >= 0 ? 2 * flow->axes + 1 : 0;
    const int values =
        means + (flow->job->formats & KWJ_VTI ? 14 + (means ? 6 : 0) : flow->axes + 1);
    const double needed =
        values * real * (double)kw_grid_layout(kw_lbm_describe(flow->solver)->grid)->extent;
    const double room = (double)kw_context_free_memory(flow->job->context);
    return needed <= room
               ? KW_OK
               : kwi_fail(KW_ERROR_MEMORY,
                          "the output needs %.0f MiB on the device, and %.0f MiB are free: drop "
                          "the format vti or 'average', or use a smaller size",
                          needed / 0x1p20, room / 0x1p20);
}

/* The final state is a run's result, unless the case asks for no files at all. */
static unsigned formats_apart(const kw_job *job, int64_t frame)
{
    return (job->formats & ~(unsigned)KWJ_VTI) | (frame == KWJ_FINAL && job->formats ? KWJ_NPY : 0);
}

kw_status kwj_expect_flow(const kwj_case *flow)
{
    kw_job *job = flow->job;
    const snapshot apart = choose_fields(flow, false, KWJ_FINAL);
    KWI_TRY(kw_context_agree(job->context, check_room(flow)));
    for (size_t i = 0; i < apart.count; i++)
        KWI_TRY(kwj_expect_output(job, apart.names[i], formats_apart(job, KWJ_FINAL)));
    KWI_TRY(kwj_expect_output(job, "flow", job->formats & KWJ_VTI));
    return kwj_expect_series(job, "flow", KWJ_VTI);
}

static kw_status write_apart(const kwj_case *flow, int64_t frame)
{
    const snapshot all = choose_fields(flow, false, frame);
    for (size_t i = 0; i < all.count; i++) {
        KWI_SCOPED(free_snapshot) snapshot state = {.count = 1};
        kw_field **field = state.fields;
        KWI_TRY(kwm_lbm_field(flow->solver, all.names[i], false, &flow->units, field));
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
    KWI_SCOPED(free_snapshot) snapshot state = choose_fields(flow, true, frame);
    for (size_t i = 0; i < state.count; i++)
        KWI_TRY(kwm_lbm_field(flow->solver, state.names[i], true, &flow->units, &state.fields[i]));
    const kwj_output output = {"flow", state.fields, state.count};
    KWI_TRY(kwj_write_output(job, &output, KWJ_VTI, frame));
    return kwj_write_series(job, &output, KWJ_VTI, frame);
}

kw_status kwj_write_flow(kw_job *job, int64_t frame)
{
    const kwj_case *flow = job->state;
    /* A flow that has become steady is its own mean. So is one that has ended before any sample. */
    if (frame == KWJ_FINAL && flow->watch.is_steady)
        kwm_lbm_forget_samples(flow->solver);
    if (frame == KWJ_FINAL && flow->average_from >= 0 && !kw_lbm_describe(flow->solver)->samples) {
        if (!flow->watch.is_steady)
            kw_context_warn(
                job->context,
                "the run has ended before its means began: they are those of its last step");
        KWI_TRY(kw_lbm_add_to_means(flow->solver));
    }
    if (formats_apart(job, frame))
        KWI_TRY(write_apart(job->state, frame));
    return job->formats & KWJ_VTI ? write_together(job->state, frame) : KW_OK;
}
