/* A case's density and velocity, as files, and the collection that lists a series for ParaView. */
#include <inttypes.h>
#include <unistd.h>

#include "job/case/case.h"

static const char collection_name[] = "flow.pvd";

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
    return job->formats & KWJ_VTI && job->output_every
               ? kwj_folder_expect(&job->folder, collection_name, false)
               : KW_OK;
}

/* It lists the frames so far, with those of the runs that this one resumes. */
static kw_status write_collection(const kw_job *job, const char *path)
{
    KWI_TEXT(text);
    kwi_text_add(&text, "<?xml version=\"1.0\"?>\n<VTKFile type=\"Collection\" version=\"0.1\">\n"
                        "  <Collection>\n");
    for (int64_t step = 0; step <= job->step; step += job->output_every) {
        KWI_TEXT(name);
        KWI_TEXT(member);
        KWI_TRY(kwj_output_name("flow", KWJ_VTI, step, &name));
        KWI_TRY(kwj_folder_path(&job->folder, name.data, &member));
        if (access(member.data, F_OK) == 0)
            kwi_text_printf(&text, "    <DataSet timestep=\"%" PRId64 "\" file=\"%s\"/>\n", step,
                            name.data);
    }
    kwi_text_add(&text, "  </Collection>\n</VTKFile>\n");
    KWI_TRY(kwi_text_status(&text));
    return kwi_file_write(path, text.data, text.size);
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
    if (frame == KWJ_FINAL)
        return KW_OK;
    KWI_TEXT(path);
    KWI_TRY(kwj_folder_claim(&job->folder, collection_name, false, &path));
    const bool is_first = kw_context_rank(job->context) == 0;
    return kw_context_agree(job->context, is_first ? write_collection(job, path.data) : KW_OK);
}

kw_status kwj_write_flow(kw_job *job, int64_t frame)
{
    if (formats_apart(job, frame))
        KWI_TRY(write_apart(job->state, frame));
    return job->formats & KWJ_VTI ? write_together(job->state, frame) : KW_OK;
}
