/* A recorded step: its operations, and what has been prepared for running them. record.c makes it,
 * run.c runs it in fused passes or in blocks of plain steps, and graph.c replays blocks where the
 * device can. */
#ifndef KWI_STEP_H
#define KWI_STEP_H

#include "fuse/fusion.h"
#include "kernwise/step.h"
#include "launch/operation.h"
#include "step/graph.h"

struct kw_step {
    kwi_object object;
    kwi_operation_list operations;
    kw_field **fields; /* all that its operations take, each once */
    size_t field_count;
    int64_t number; /* of the next step */
    int64_t steps_run;
    int64_t expected_count; /* of steps in all, or 0 if that is unknown */

    uint64_t generation; /* the context's, when it was last prepared */
    int64_t block;       /* how many steps a graph holds */
    bool needs_host, reads_step_number;
    kwi_graphs graphs;
    kwi_fusion fusion;
    bool is_decided, stays_plain;
    int64_t decided_for; /* the steps that were expected when fusion was decided */
    bool has_run_plain;  /* since then; only plain launches refuse what the levels do not allow */

    kw_step_info info;
    kwi_text plan;
};

#endif
