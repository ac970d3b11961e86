/* What a case asks of the run: how long it goes on, and what it writes when. */
#include <math.h>
#include <stdlib.h>

#include "lbm/case.h"

enum { LOG_EVERY = 100, STEADY_EVERY = 1000 };

static kw_status read_every(cli_node map, int64_t *every)
{
    return cli_integer(cli_get(map, "every"), 1, INT64_MAX / 2, every);
}

static kw_status read_steady(lbm_case *setup)
{
    const cli_node node = cli_get(setup->root, "steady");
    if (!node.yaml)
        return KW_OK;
    setup->steady_every = STEADY_EVERY;
    if (!cli_is_map(node))
        return lbm_read_positive(node, &setup->steady_tolerance);
    KWI_TRY(CLI_CHECK_MAP(node, "tolerance", "every"));
    KWI_TRY(cli_require(cli_get(node, "tolerance"), "1e-5"));
    KWI_TRY(lbm_read_positive(cli_get(node, "tolerance"), &setup->steady_tolerance));
    return read_every(node, &setup->steady_every);
}

static kw_status read_slice(lbm_case *setup, cli_node node)
{
    KWI_TRY(CLI_CHECK_MAP(node, "axis", "at"));
    if (node.yaml && setup->axes == 2)
        return cli_fail(node, "a two-dimensional case is pictured whole: drop 'slice'");
    setup->slice_axis = 2;
    KWI_TRY(lbm_read_axis(cli_get(node, "axis"), &setup->slice_axis));
    const int64_t size = setup->params.size[setup->slice_axis];
    setup->slice_at = size / 2;
    return cli_integer(cli_get(node, "at"), 0, size - 1, &setup->slice_at);
}

static kw_status read_output(lbm_case *setup)
{
    const cli_node node = cli_get(setup->root, "output");
    KWI_TRY(CLI_CHECK_MAP(node, "formats", "every", "slice"));
    setup->formats = CLI_NPY | CLI_PNG;
    KWI_TRY(cli_read_formats(cli_get(node, "formats"), &setup->formats));
    KWI_TRY(read_every(node, &setup->output_every));
    return read_slice(setup, cli_get(node, "slice"));
}

static kw_status read_probe(const lbm_case *setup, cli_node node, kw_box *probe)
{
    double place[3] = {0};
    KWI_TRY(cli_require(node, "[[10, 20], [30, 20]]"));
    node.name = "each probe";
    KWI_TRY(lbm_read_vector(setup, node, place));
    for (int axis = 0; axis < setup->axes; axis++) {
        const double size = (double)setup->params.size[axis];
        if (place[axis] < 0 || place[axis] >= size)
            return cli_fail(node, "this probe lies outside: %c must be from 0 to below %g",
                            "xyz"[axis], size);
        probe->first[axis] = (int64_t)floor(place[axis]);
        probe->count[axis] = 1;
    }
    return KW_OK;
}

static kw_status read_log(lbm_case *setup)
{
    const cli_node node = cli_get(setup->root, "log"), probes = cli_get(setup->root, "probes");
    KWI_TRY(CLI_CHECK_MAP(node, "every"));
    setup->log_every = LOG_EVERY;
    KWI_TRY(read_every(node, &setup->log_every));
    setup->probe_count = cli_count(probes);
    if (!(setup->probes = calloc(setup->probe_count + 1, sizeof *setup->probes)))
        return kwi_out_of_memory();
    for (size_t i = 0; i < setup->probe_count; i++)
        KWI_TRY(read_probe(setup, cli_item(probes, i), &setup->probes[i]));
    return KW_OK;
}

kw_status lbm_read_schedule(lbm_case *setup)
{
    const cli_node checkpoint = cli_get(setup->root, "checkpoint");
    setup->steps = -1;
    KWI_TRY(cli_integer(cli_get(setup->root, "steps"), 0, INT64_MAX / 2, &setup->steps));
    KWI_TRY(CLI_CHECK_MAP(checkpoint, "every"));
    KWI_TRY(read_every(checkpoint, &setup->checkpoint_every));
    KWI_TRY(read_steady(setup));
    KWI_TRY(read_output(setup));
    return read_log(setup);
}
