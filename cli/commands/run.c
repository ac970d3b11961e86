/* kernwise run: runs a job, and prints its rates, its results and its files. */
#include <inttypes.h>

#include "jobs.h"

static void print_kernel(const json_t *kernel)
{
    printf("%s: %.1f million cells/s, %.1f GB/s", cli_word(kernel, "name"),
           1e-6 * cli_number(kernel, "cells_per_second"),
           1e-9 * cli_number(kernel, "bytes_per_second"));
    if (json_is_number(json_object_get(kernel, "fraction_of_copy")))
        printf(", %.0f%% of copy", 100 * cli_number(kernel, "fraction_of_copy"));
    printf(" (shape by %s)\n", cli_word(kernel, "chosen_by"));
}

static void print_result(const char *name, const json_t *value)
{
    if (json_is_integer(value))
        printf("%s = %" PRId64 "\n", name, (int64_t)json_integer_value(value));
    else if (json_is_string(value))
        printf("%s = %s\n", name, json_string_value(value));
    else if (json_is_real(value))
        printf("%s = %.9g\n", name, json_real_value(value));
    else
        printf("%s is not finite\n", name);
}

static void print_report(json_t *report)
{
    printf("%s: %s", cli_word(report, "device"), cli_word(report, "device_name"));
    if (cli_number(report, "copy_bytes_per_second") > 0)
        printf(", copying at %.1f GB/s", 1e-9 * cli_number(report, "copy_bytes_per_second"));
    putchar('\n');
    if (cli_number(report, "ranks") > 1)
        printf("on %.0f ranks; GB/s and shares of copy are those of the first\n",
               cli_number(report, "ranks"));
    printf("%.0f steps in %.3g s, after %.0f builds and %.0f candidates\n",
           cli_number(report, "steps") - cli_number(report, "first_step"),
           cli_number(report, "seconds"), cli_number(report, "builds"),
           cli_number(report, "candidates"));
    printf("the whole step: %.1f million cells/s", 1e-6 * cli_number(report, "cells_per_second"));
    if (cli_number(report, "steps_per_pass") > 1)
        printf(", with %.0f steps in a pass", cli_number(report, "steps_per_pass"));
    putchar('\n');
    const json_t *kernels = json_object_get(report, "kernels"), *value = NULL;
    for (size_t i = 0; i < json_array_size(kernels); i++)
        print_kernel(json_array_get(kernels, i));
    const json_t *solves = json_object_get(report, "solves");
    for (size_t i = 0; (value = json_array_get(solves, i)); i++)
        printf("the last solve for %s: %.0f iterations, true residual %.3g\n",
               json_string_value(json_object_get(value, "field")), cli_number(value, "iterations"),
               cli_number(value, "residual"));
    const char *name = NULL;
    json_object_foreach(json_object_get(report, "results"), name, value)
    {
        print_result(name, value);
    }
}

static kw_status run(const cli_call *call)
{
    KWI_SCOPED(cli_job_close) kw_job *job = NULL;
    json_auto_t *report = NULL;
    KWI_TRY(cli_job_read_to_run(call, (kw_job_params){call->operands[0], .kind = KW_JOB_KERNELS},
                                &job));
    KWI_TRY(cli_job_run(job));
    KWI_TRY(cli_job_report(job, &report));
    if (!call->json)
        print_report(report);
    cli_job_conclude(call, report);
    return cli_job_print_profile(call, job);
}

const cli_command cli_run = {
    .name = "run",
    .operands = "JOB.yaml",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Runs a job: a kernel file on a grid, tuned on first use.",
    .example = "kernwise run examples/wave/wave.yaml --steps 100 --device host --set tune=off",
    .uses_device = true,
    .spans_ranks = true,
    .flags = {{"steps", "N", "Runs this many steps, not the job's."},
              CLI_CONST_FLAG,
              {"checkpoint", "N", "Saves DIR/checkpoint every N steps. A later run resumes there."},
              {"fresh", NULL, "Starts from step 0, and moves the checkpoint to DIR/previous."},
              {"resume", NULL, "Goes on from the checkpoint, even if the job has changed."},
              {"out", "DIR", "Where the files go. By default the setting out_dir, else out."}},
    .run = run,
};
