/* kernwise show */
#include <string.h>

#include "base/suggest.h"
#include "job/job.h"

static kw_status show_kernel(const cli_call *call, kw_kernel *kernel, kw_listing listing,
                             json_t *kernels)
{
    const kw_kernel_info *info = NULL;
    const char *text = NULL;
    /* It shows what a run would use now, and leaves tuning to the run. */
    kw_kernel_set_tuning(kernel, false);
    KWI_TRY(kw_kernel_show(kernel, listing, &text));
    KWI_TRY(kw_kernel_describe(kernel, &info));
    if (call->json)
        json_array_append_new(kernels, json_pack("{s:s, s:o, s:o}", "name", info->name, "config",
                                                 cli_json_config(info),
                                                 listing == KW_LISTING_SOURCE ? "source" : "asm",
                                                 kwi_json_text(text)));
    else
        printf("/* %s, with a shape by %s */\n%s\n", info->name, info->chosen_by, text);
    return KW_OK;
}

static kw_status run(const cli_call *call)
{
    const bool wants_source = cli_flag_value(call, "source");
    if (wants_source == (cli_flag_value(call, "asm") != NULL))
        return kwi_fail(KW_ERROR_INPUT, "show needs either --source or --asm");
    KWI_SCOPED(job_free) job work = {0};
    KWI_TRY(job_load(&work, call, call->operands[0]));
    const char *wanted = cli_flag_value(call, "kernel");
    const bool has_steps = !work.stages[work.stage_count - 1].is_setup;
    kwi_suggestion suggestion = {.unknown = wanted ? wanted : ""};
    json_auto_t *kernels = json_array();
    size_t shown = 0;
    for (const job_stage *stage = work.stages; stage < work.stages + work.stage_count; stage++) {
        kwi_suggestion_offer(&suggestion, stage->name);
        if (wanted ? strcmp(wanted, stage->name) != 0 : stage->is_setup && has_steps)
            continue;
        KWI_TRY(show_kernel(call, stage->kernel,
                            wants_source ? KW_LISTING_SOURCE : KW_LISTING_ASSEMBLY, kernels));
        shown++;
    }
    json_object_set(call->json, "kernels", kernels);
    return shown ? KW_OK
                 : kwi_fail(KW_ERROR_INPUT, "the job runs no kernel '%s'%s", suggestion.unknown,
                            kwi_suggestion_hint(&suggestion));
}

const cli_command cli_show = {
    .name = "show",
    .operands = "JOB.yaml",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Prints the generated text, or the machine code, of a job's kernels.",
    .example = "kernwise show examples/wave/wave.yaml --asm --set unroll_size_z=4",
    .uses_device = true,
    .spans_ranks = true,
    .flags = {{"source", NULL, "The whole text that the device's compiler is given."},
              {"asm", NULL, "The machine code."},
              {"kernel", "NAME", "Only this kernel. By default, those of 'step'."}},
    .run = run,
};
