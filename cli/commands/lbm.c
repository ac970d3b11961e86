/* kernwise lbm */
#include <limits.h>
#include <string.h>

#include "base/suggest.h"
#include "lbm/case.h"

static const struct {
    const char *name, *flags; /* with a space around each */
} actions[] = {
    {"run", " steps out checkpoint fresh resume device set par json "},
    {"generate", " lattice precision layout streaming geometry tau model index disable-cse "
                 "functions extras json "},
};

static kw_status run(const cli_call *call)
{
    size_t action = 0;
    KWI_TRY(KWI_CHOOSE_ROW("action", call->operands[0], actions, &action));
    for (size_t i = 0; i < call->given_count; i++) {
        char word[32];
        kwi_format(word, sizeof word, " %s ", call->given[i].name);
        if (!strstr(actions[action].flags, word))
            return kwi_fail(KW_ERROR_INPUT, "--%s belongs to lbm %s, not to lbm %s",
                            call->given[i].name, actions[!action].name, actions[action].name);
    }
    if (action)
        return lbm_generate(call);
    return call->operand_count == 2
               ? lbm_run_case(call, call->operands[1])
               : kwi_fail(KW_ERROR_INPUT, "expected: kernwise lbm run CASE.yaml");
}

static void print_more(void)
{
    puts("  kernwise lbm generate cl --lattice D3Q19 --geometry 128:128:128 --tau 0.6 --streaming "
         "AA\n"
         "\nA case, in lattice units:\n"
         "  lattice: D2Q9\n"
         "  size: [128, 128]\n"
         "  reynolds: 100\n"
         "  faces: {x-: wall, x+: wall, y-: wall, y+: {wall: [0.1, 0]}}\n"
         "  steps: 40000");
}

const cli_command cli_lbm = {
    .name = "lbm",
    .operands = "run CASE.yaml | generate cl|cpp|cuda",
    .least_operands = 1,
    .most_operands = INT_MAX,
    .summary = "Runs a lattice Boltzmann case, or prints stand-alone kernels.",
    .example = "kernwise lbm run examples/lbm/cavity.yaml --out cavity",
    .uses_device = true,
    .spans_ranks = true,
    .flags = {{"steps", "N", "run: Runs up to this step, not the case's."},
              {"out", "DIR", "run: Where the files go. By default the setting out_dir, else out."},
              {"checkpoint", "N",
               "run: Saves DIR/checkpoint every N steps. A later run resumes there."},
              {"fresh", NULL, "run: Starts from step 0, and removes the checkpoint."},
              {"resume", NULL, "run: Goes on from the checkpoint, even if the case has changed."},
              {"lattice", "L", "generate: D2Q9, D3Q7, D3Q19 or D3Q27."},
              {"geometry", "X:Y[:Z]", "generate: The cells, with the outermost layer."},
              {"tau", "T", "generate: The relaxation time."},
              {"precision", "P", "generate: single (the default) or double."},
              {"layout", "L", "generate: SOA (the default) or AOS."},
              {"streaming", "S", "generate: AB (the default), AA or SSS."},
              {"model", "M", "generate: BGK (the default) or TRT."},
              {"index", "I", "generate: XYZ (the default; the last axis is fastest) or ZYX."},
              {"functions", "F...", "generate: Only these. By default all."},
              {"extras", "E", "generate: cell_list_dispatch adds NAME_cells for each function."},
              {"disable-cse", NULL, "generate: Changes nothing: that is left to the compiler."}},
    .run = run,
    .help = print_more,
};
