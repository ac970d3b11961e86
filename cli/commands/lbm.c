/* kernwise lbm: runs a lattice Boltzmann case and prints its report, or generates source. */
#include <limits.h>
#include <string.h>

#include "base/suggest.h"

#include "jobs.h"
#include "lbm_generate.h"

static const struct {
    const char *name, *flags; /* with a space around each */
} actions[] = {
    {"run", " steps out checkpoint fresh resume device set par json "},
    {"generate", " lattice precision layout streaming geometry tau model index disable-cse "
                 "functions extras json "},
};

static kw_status announce(kw_job *job)
{
    json_auto_t *report = NULL;
    KWI_TRY(cli_job_report(job, &report));
    const json_t *reference = json_object_get(report, "reference");
    fprintf(stderr, "%s, %.0f cells on %s: %s, tau %.6g, Mach number %.3g",
            cli_word(report, "lattice"), cli_number(report, "cells"), cli_word(report, "device"),
            cli_word(report, "collision"), cli_number(report, "tau"), cli_number(report, "mach"));
    if (cli_number(report, "time_step") != 1)
        fprintf(stderr, ", time step %.4g s", cli_number(report, "time_step"));
    if (cli_number(report, "reynolds") > 0)
        fprintf(stderr, ", Reynolds number %.6g by length %.6g and velocity %.6g",
                cli_number(report, "reynolds"), cli_number(reference, "length"),
                cli_number(reference, "velocity"));
    fputc('\n', stderr);
    return KW_OK;
}

/* What is not known is left out. `spread` may be NULL. */
static void print_vector(const char *lead, const json_t *vector, const json_t *spread)
{
    for (size_t axis = 0; json_is_number(json_array_get(vector, axis)); axis++) {
        printf("%s %.6g", axis ? "," : lead, json_number_value(json_array_get(vector, axis)));
        if (json_is_number(json_array_get(spread, axis)))
            printf(" +- %.2g", json_number_value(json_array_get(spread, axis)));
    }
}

static void print_obstacle(const json_t *obstacle)
{
    static const char *const lines[][3] = {
        {"\n  mean force", "mean_force", "force_uncertainty"},
        {"\n  mean coefficients", "mean_coefficients", "coefficient_uncertainty"},
        {"\n  mean torque", "mean_torque", "torque_uncertainty"}};
    printf("obstacle %s: %.0f cells, frontal area %.6g", cli_word(obstacle, "name"),
           cli_number(obstacle, "cells"), cli_number(obstacle, "frontal_area"));
    print_vector(", from", json_object_get(obstacle, "from"), NULL);
    print_vector(" to", json_object_get(obstacle, "to"), NULL);
    for (size_t i = 0; i < KWI_COUNT(lines); i++)
        print_vector(lines[i][0], json_object_get(obstacle, lines[i][1]),
                     json_object_get(obstacle, lines[i][2]));
    if (json_is_number(json_object_get(obstacle, "strouhal")))
        printf("\n  Strouhal number %.4g", cli_number(obstacle, "strouhal"));
    putchar('\n');
}

static void print_report(const json_t *report)
{
    printf("%.0f steps in %.3g s: %.1f MLUPS%s%s\n",
           cli_number(report, "steps") - cli_number(report, "first_step"),
           cli_number(report, "seconds"), cli_number(report, "mlups"),
           cli_number(report, "steps_per_pass") > 1 ? ", with two steps in a pass" : "",
           json_is_true(json_object_get(report, "steady")) ? ", and the flow is steady" : "");
    const json_t *obstacles = json_object_get(report, "obstacles");
    for (size_t i = 0; i < json_array_size(obstacles); i++)
        print_obstacle(json_array_get(obstacles, i));
    const json_t *heat = json_object_get(report, "heat");
    for (size_t i = 0; i < json_array_size(heat); i++) {
        const json_t *surface = json_array_get(heat, i);
        printf("heat flow from %s: %.6g", cli_word(surface, "name"),
               cli_number(surface, "heat_flow"));
        if (json_is_number(json_object_get(surface, "nusselt")))
            printf(", Nusselt number %.6g", cli_number(surface, "nusselt"));
        putchar('\n');
    }
    if (json_array_size(obstacles) && json_is_number(json_object_get(report, "permeability")))
        printf("porosity %.6g, permeability %.6g\n", cli_number(report, "porosity"),
               cli_number(report, "permeability"));
}

static kw_status run_case(const cli_call *call)
{
    const kw_job_params params = {call->operands[1], .kind = KW_JOB_CASE};
    KWI_SCOPED(cli_job_close) kw_job *job = NULL;
    json_auto_t *report = NULL;
    KWI_TRY(cli_job_read_to_run(call, params, &job));
    KWI_TRY(announce(job));
    KWI_TRY(cli_job_run(job));
    KWI_TRY(cli_job_report(job, &report));
    if (!call->json)
        print_report(report);
    cli_job_conclude(call, report);
    return cli_job_print_profile(call, job);
}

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
        return cli_lbm_generate(call);
    return call->operand_count == 2
               ? run_case(call)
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
              {"fresh", NULL, "run: Starts from step 0, and moves the checkpoint to DIR/previous."},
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
