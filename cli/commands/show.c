/* kernwise show: prints the plan of a job's step, or the code of its kernels. */
#include <string.h>

#include "base/suggest.h"
#include "jobs.h"

typedef struct showing {
    const cli_call *call;
    kw_listing listing;
    kwi_suggestion wanted; /* the name given to --kernel, or NULL */
    json_t *kernels;
} showing;

static kw_status show_kernel(showing *state, kw_kernel *kernel)
{
    const kw_kernel_info *info = NULL;
    const char *text = NULL;
    KWI_TRY(kw_kernel_describe(kernel, &info));
    const char *name = info->name;
    if (state->wanted.unknown) {
        kwi_suggestion_offer(&state->wanted, name);
        if (strcmp(state->wanted.unknown, name) != 0)
            return KW_OK;
    }
    KWI_TRY(kw_kernel_show(kernel, state->listing, &text));
    KWI_TRY(kw_kernel_describe(kernel, &info));
    json_array_append_new(
        state->kernels,
        json_pack("{s:s, s:o, s:o}", "name", name, "config", kwi_json_config(info),
                  state->listing == KW_LISTING_SOURCE ? "source" : "asm", kwi_json_text(text)));
    if (!state->call->json)
        printf("/* %s, with a shape by %s */\n%s\n", name, info->chosen_by, text);
    return KW_OK;
}

static kw_status show_kernels(const cli_call *call, kw_job *job, kw_step *step)
{
    json_auto_t *kernels = json_array();
    showing state = {call,
                     cli_flag_value(call, "source") ? KW_LISTING_SOURCE : KW_LISTING_ASSEMBLY,
                     {cli_flag_value(call, "kernel")},
                     kernels};
    kw_kernel *kernel = NULL;
    const bool shows_setup = state.wanted.unknown || !kw_step_kernel(step, 0);
    for (size_t i = 0; shows_setup && (kernel = kw_job_setup_kernel(job, i)); i++)
        KWI_TRY(show_kernel(&state, kernel));
    kw_step *part = NULL;
    for (size_t p = 0; (part = kw_job_step_before_solve(job, p)); p++)
        for (size_t i = 0; (kernel = kw_step_kernel(part, i)); i++)
            KWI_TRY(show_kernel(&state, kernel));
    for (size_t i = 0; (kernel = kw_step_kernel(step, i)); i++)
        KWI_TRY(show_kernel(&state, kernel));
    json_object_set(call->json, "kernels", kernels);
    if (json_array_size(kernels) || !state.wanted.unknown)
        return KW_OK;
    return kwi_fail(KW_ERROR_INPUT, "the job runs no kernel '%s'%s", state.wanted.unknown,
                    kwi_suggestion_hint(&state.wanted));
}

static kw_status show_plan(const cli_call *call, kw_job *job, kw_step *step)
{
    const kw_step_info *info = NULL;
    KWI_TEXT(plan);
    kw_step *part = NULL;
    for (size_t p = 0; (part = kw_job_step_before_solve(job, p)); p++) {
        KWI_TRY(kw_step_describe(part, &info));
        kwi_text_printf(
            &plan, "%s%sThen a solve, which waits for its sums, so nothing is fused across it.\n",
            info->plan, kwi_ends_with(info->plan, "\n") ? "" : "\n");
    }
    KWI_TRY(kw_step_describe(step, &info));
    kwi_text_add(&plan, info->plan);
    KWI_TRY(kwi_text_status(&plan));
    json_object_update_new(call->json,
                           json_pack("{s:o, s:i}", "plan", kwi_json_text(kwi_text_string(&plan)),
                                     "steps_per_pass", info->steps_per_pass));
    if (!call->json)
        printf("%s%s", kwi_text_string(&plan), kwi_ends_with(info->plan, "\n") ? "" : "\n");
    return KW_OK;
}

static kw_status run(const cli_call *call)
{
    const bool wants_plan = cli_flag_value(call, "plan");
    if (wants_plan + !!cli_flag_value(call, "source") + !!cli_flag_value(call, "asm") != 1)
        return kwi_fail(KW_ERROR_INPUT, "show needs one of --plan, --source and --asm");
    KWI_SCOPED(cli_job_close) kw_job *job = NULL;
    kw_step *step = NULL;
    KWI_TRY(cli_job_read(call, (kw_job_params){call->operands[0], .kind = KW_JOB_KERNELS}, &job));
    /* It shows what a run would use now, and leaves tuning to the run. */
    KWI_TRY(kw_settings_set(kw_job_settings(job), "tune", "off"));
    KWI_TRY(kw_job_step(job, &step));
    return wants_plan ? show_plan(call, job, step) : show_kernels(call, job, step);
}

const cli_command cli_show = {
    .name = "show",
    .operands = "JOB.yaml",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Prints the plan of a job's step, or its generated text or machine code.",
    .example = "kernwise show examples/wave/wave.yaml --asm --set unroll_size_z=4",
    .uses_device = true,
    .spans_ranks = true,
    .flags = {CLI_CONST_FLAG,
              {"plan", NULL, "What a step runs, what is fused, and what prevents more."},
              {"source", NULL, "The whole text that the device's compiler is given."},
              {"asm", NULL, "The machine code."},
              {"kernel", "NAME", "Only this kernel. By default, those of 'step'."}},
    .run = run,
};
