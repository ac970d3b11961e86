/* What a case asks of the run: how long it goes on, and what it writes when. */
#include <math.h>
#include <stdlib.h>

#include "job/case/case.h"

enum { LOG_EVERY = 100, STEADY_EVERY = 1000 };

static kw_status read_every(const kwj_case *flow, kwj_node map, int64_t *every)
{
    return kwj_read_steps(flow, kwj_get(map, "every"), 1, every);
}

static kw_status read_end(kwj_case *flow)
{
    const kwj_node steps = kwj_get(flow->root, "steps"), time = kwj_get(flow->root, "time");
    if (time.yaml && (steps.yaml || !flow->is_si))
        return kwj_fail(time, steps.yaml ? "'time' and 'steps' are both given: keep one"
                                         : "'time' is in seconds: give 'units', or 'steps'");
    flow->job->steps = -1;
    KWI_TRY(kwj_read_steps(flow, time, 0, &flow->job->steps));
    return kwj_integer(steps, 0, INT64_MAX / 2, &flow->job->steps);
}

static kw_status read_steady(kwj_case *flow)
{
    const kwj_node node = kwj_get(flow->root, "steady");
    if (!node.yaml)
        return KW_OK;
    flow->watch.steady_every = STEADY_EVERY;
    if (!kwj_is_map(node))
        return kwj_read_positive(node, &flow->watch.steady_tolerance);
    KWI_TRY(KWJ_CHECK_MAP(node, "tolerance", "every"));
    KWI_TRY(kwj_require(kwj_get(node, "tolerance"), "1e-5"));
    KWI_TRY(kwj_read_positive(kwj_get(node, "tolerance"), &flow->watch.steady_tolerance));
    return read_every(flow, node, &flow->watch.steady_every);
}

static kw_status read_slice(kwj_case *flow, kwj_node node)
{
    KWI_TRY(KWJ_CHECK_MAP(node, "axis", "at"));
    if (node.yaml && flow->axes == 2)
        return kwj_fail(node, "a two-dimensional case is pictured whole: drop 'slice'");
    flow->slice_axis = 2;
    KWI_TRY(kwj_read_axis(kwj_get(node, "axis"), &flow->slice_axis));
    const int64_t size = flow->params.size[flow->slice_axis];
    flow->slice_at = size / 2;
    const kwj_node at = kwj_get(node, "at");
    if (!flow->is_si || !at.yaml)
        return kwj_integer(at, 0, size - 1, &flow->slice_at);
    double place = 0;
    KWI_TRY(kwj_read_length(flow, at, &place));
    flow->slice_at = (int64_t)fmin(place, (double)size);
    return flow->slice_at < size ? KW_OK : kwj_fail(at, "this slice lies outside the domain");
}

static kw_status read_output(kwj_case *flow)
{
    const kwj_node node = kwj_get(flow->root, "output");
    KWI_TRY(KWJ_CHECK_MAP(node, "formats", "every", "slice"));
    flow->job->formats = KWJ_NPY | KWJ_PNG;
    KWI_TRY(kwj_read_formats(flow->job, node));
    KWI_TRY(read_every(flow, node, &flow->job->output_every));
    return read_slice(flow, kwj_get(node, "slice"));
}

static kw_status read_probe(const kwj_case *flow, kwj_node node, kw_box *probe)
{
    double place[3] = {0};
    KWI_TRY(kwj_require(node, "[[10, 20], [30, 20]]"));
    node.name = "each probe";
    KWI_TRY(kwj_read_place(flow, node, place));
    for (int axis = 0; axis < flow->axes; axis++) {
        const double size = (double)flow->params.size[axis];
        if (place[axis] < 0 || place[axis] >= size)
            return kwj_fail(node, "this probe lies outside: %c must be from 0 to below %g",
                            "xyz"[axis], size * flow -> units.length);
        probe->first[axis] = (int64_t)floor(place[axis]);
        probe->count[axis] = 1;
    }
    return KW_OK;
}

static kw_status read_log(kwj_case *flow)
{
    const kwj_node node = kwj_get(flow->root, "log"), probes = kwj_get(flow->root, "probes");
    KWI_TRY(KWJ_CHECK_MAP(node, "every"));
    flow->log_every = LOG_EVERY;
    KWI_TRY(read_every(flow, node, &flow->log_every));
    flow->probe_count = kwj_count(probes);
    if (!(flow->probes = calloc(flow->probe_count + 1, sizeof *flow->probes)))
        return kwi_out_of_memory();
    for (size_t i = 0; i < flow->probe_count; i++)
        KWI_TRY(read_probe(flow, kwj_item(probes, i), &flow->probes[i]));
    return KW_OK;
}

kw_status kwj_read_schedule(kwj_case *flow)
{
    const kwj_node checkpoint = kwj_get(flow->root, "checkpoint");
    flow->params.ramp = KW_LBM_SMOOTH_START;
    KWI_TRY(kwj_read_steps(flow, kwj_get(flow->root, "ramp"), 0, &flow->params.ramp));
    KWI_TRY(read_end(flow));
    KWI_TRY(KWJ_CHECK_MAP(checkpoint, "every"));
    KWI_TRY(read_every(flow, checkpoint, &flow->job->checkpoint_every));
    const kwj_node average = kwj_get(flow->root, "average");
    flow->average_from = -1;
    if (average.yaml && flow->params.diffusivity != 0)
        return kwj_fail(average, "advection-diffusion has no flow to take means of");
    KWI_TRY(KWJ_CHECK_MAP(average, "from"));
    KWI_TRY(average.yaml ? kwj_require(kwj_get(average, "from"), "5000") : KW_OK);
    KWI_TRY(kwj_read_steps(flow, kwj_get(average, "from"), 0, &flow->average_from));
    KWI_TRY(read_steady(flow));
    KWI_TRY(read_output(flow));
    return read_log(flow);
}
