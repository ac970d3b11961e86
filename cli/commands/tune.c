/* kernwise tune: tunes a job or a T1 problem ahead of time, and reports on the search. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/list.h"
#include "base/plain.h"
#include "base/system.h"
#include "console.h"
#include "jobs.h"
#include "tools/tools.h"
#include "tuning/outcome.h"
#include "tuning/report.h"
#include "tuning/t4.h"

/* For a problem that has no budget, from its file or from the caller. */
enum { USUAL_EVALUATIONS = 200 };

typedef struct tuning {
    const cli_call *call;
    kw_native_tune_params params;
    journal book;
    kwi_text device;
    int rank;
    const char *checking, *reference;
} tuning;

static void free_tuning(tuning *state)
{
    journal_free(&state->book);
    kwi_text_free(&state->device);
}

/* A search can take hours, so an output that cannot be written is refused before it. */
static kw_status read_flags(tuning *state)
{
    const cli_call *call = state->call;
    int64_t seed = 0;
    const kwi_strategy *strategy = NULL;
    KWI_TRY(cli_flag_integer(call, "evaluations", 1, 1000000000, &state->params.evaluations));
    KWI_TRY(cli_flag_real(call, "seconds", 1e-3, 1e6, &state->params.seconds));
    KWI_TRY(cli_flag_real(call, "timeout", 1e-3, 1e6, &state->params.timeout));
    KWI_TRY(cli_flag_integer(call, "seed", 0, INT64_MAX, &seed));
    state->params.seed = (uint64_t)seed;
    if ((state->params.strategy = cli_flag_value(call, "strategy")))
        KWI_TRY(kwi_strategy_find(state->params.strategy, &strategy));
    state->book.is_fresh = cli_flag_value(call, "fresh");
    for (int i = 0; i < 2; i++) {
        const char *path = cli_flag_value(call, i ? "report" : "t4");
        KWI_OUTPUT(trial);
        if (path)
            KWI_TRY(kwi_output_open(&trial, path));
    }
    return KW_OK;
}

static kw_status observe(tuning *state, kw_context *context)
{
    const kw_device_info *device = kw_context_device(context);
    state->rank = kw_context_rank(context);
    kwi_text_printf(&state->device, "%s (%s)", device->name, device->id);
    return journal_attach(&state->book, context);
}

/* Flags replace the file's budget, and that replaces the settings'. */
static kw_status choose_budget(tuning *state, const kwi_t1 *problem, const kw_native *native)
{
    kw_native_tune_params *params = &state->params;
    const kw_settings *settings = native->object.context->settings;
    params->strategy = params->strategy ? params->strategy : problem->strategy;
    if (params->seconds > 0 || params->evaluations)
        return KW_OK;
    double count = problem->evaluations > 0 ? problem->evaluations : INFINITY, valid = 0;
    if (problem->fraction > 0) {
        KWI_TRY(kwi_tunables_count(&native->tunables, &valid));
        count = fmin(count, problem->fraction * valid);
    }
    params->seconds = problem->seconds;
    params->evaluations = count < 1e15 ? (int64_t)ceil(count) : 0;
    if (params->seconds > 0 || params->evaluations || settings->tune > KWI_TUNE_QUICK)
        return KW_OK;
    const bool wants_all = params->strategy && kwi_same_word(params->strategy, "exhaustive");
    params->seconds = fmax(settings->tune_seconds, 0);
    params->evaluations = settings->tune_evaluations > 0     ? settings->tune_evaluations
                          : wants_all || params->seconds > 0 ? INT64_MAX
                                                             : USUAL_EVALUATIONS;
    return KW_OK;
}

static kw_status open_for(const tuning *state, const kwi_t1 *problem, kw_context **context)
{
    KWI_SCOPED(kwi_settings_drop) kw_settings *settings = NULL;
    KWI_TRY(kw_settings_create(&settings));
    KWI_TRY(cli_apply_flags(state->call, settings));
    if (kwi_same_word(settings->device, "auto"))
        KWI_TRY(kw_settings_set(settings, "device", problem->backend));
    KWI_TRY(kw_settings_set(settings, "parameter_table", ""));
    KWI_FREED char *self = realpath("/proc/self/exe", NULL);
    if (self && !*settings->worker)
        KWI_TRY(kw_settings_set(settings, "worker", self));
    const cli_call without_flags = {state->call->command};
    return cli_open_context(&without_flags, settings, context);
}

static kw_status tune_problem(tuning *state, const char *path)
{
    KWI_SCOPED(kwi_t1_free) kwi_t1 problem = {0};
    KWI_SCOPED(cli_close_context) kw_context *context = NULL;
    kw_native *native = NULL;
    KWI_TRY(kwi_t1_read(&problem, path));
    for (const char *line = kwi_text_string(&problem.warnings); *line;
         line = strchr(line, '\n') + 1)
        cli_warn("%.*s", (int)strcspn(line, "\n"), line);
    KWI_TRY(open_for(state, &problem, &context));
    if (kw_context_rank_count(context) > 1)
        return kwi_fail(KW_ERROR_INPUT,
                        "a T1 problem is tuned on one device: run this without mpirun");
    KWI_TRY(kwi_problem_make(context, &problem, &native));
    KWI_TRY(choose_budget(state, &problem, native));
    KWI_TRY(observe(state, context));
    state->reference = problem.has_reference ? "problem" : "default";
    state->checking = problem.has_reference
                          ? "Each candidate was compared with the problem's reference."
                          : "The problem has no reference, so each candidate was compared with the "
                            "default configuration, or with the first that ran.";
    if (!problem.has_reference)
        cli_warn("%s has no ReferenceArguments, so candidates are compared with the default "
                 "configuration",
                 path);
    return kwi_native_retune(&(kwi_native_tuning){
        native, &state->params, path, problem.has_reference, kwi_problem_hash(&problem, native)});
}

static kw_status tune_job(tuning *state, const char *path)
{
    KWI_SCOPED(cli_job_close) kw_job *job = NULL;
    const kw_native_tune_params *params = &state->params;
    if (params->strategy || params->seed)
        return kwi_fail(
            KW_ERROR_INPUT,
            "--strategy and --seed are for T1 problems; for a job, see the setting tune");
    /* With no count of steps, the length of the job does not bound the tuning. */
    KWI_TRY(cli_job_read(state->call,
                         (kw_job_params){path, .kind = KW_JOB_KERNELS, .has_steps = true}, &job));
    KWI_TRY(kw_job_open(job));
    kw_context *context = kw_job_context(job);
    KWI_TRY(observe(state, context));
    if (params->seconds > 0 || params->evaluations) {
        KWI_TRY(kw_context_set(context, "tune_seconds",
                               kwi_real_label(params->seconds > 0 ? params->seconds : 1e6).text));
        KWI_TRY(kw_context_set(
            context, "tune_evaluations",
            kwi_real_label(params->evaluations ? (double)params->evaluations : 1e9).text));
    } else if (context->settings->tune != KWI_TUNE_EXHAUSTIVE) {
        KWI_TRY(kw_context_set(context, "tune", "thorough"));
    }
    if (context->settings->tune == KWI_TUNE_OFF)
        KWI_TRY(kw_context_set(context, "tune", "quick"));
    context->settings->retunes = true;
    state->reference = "plain variant";
    state->checking = "Each candidate was compared with the cell function's plain variant.";
    return kw_job_prepare(job);
}

static kw_status conclude(const tuning *state, double seconds)
{
    const char *t4 = cli_flag_value(state->call, "t4"),
               *report = cli_flag_value(state->call, "report");
    KWI_TRY(outcome_tell(&state->book, seconds, state->call->json));
    json_object_update_new(state->call->json,
                           json_pack("{s:o, s:s}", "device",
                                     kwi_json_text(kwi_text_string(&state->device)), "reference",
                                     state->reference));
    if (t4)
        KWI_TRY(t4_write(t4, kwi_text_string(&state->device), state->book.kernels));
    return report ? report_write(report, kwi_text_string(&state->device), state->checking,
                                 state->book.kernels)
                  : KW_OK;
}

static kw_status run(const cli_call *call)
{
    KWI_SCOPED(free_tuning) tuning state = {call};
    const char *path = call->operands[0];
    const double start = kwi_now();
    KWI_TRY(read_flags(&state));
    const bool is_job = kwi_has_extension(path, "yaml") || kwi_has_extension(path, "yml");
    const kw_status status = is_job ? tune_job(&state, path) : tune_problem(&state, path);
    /* Under mpirun each rank tries a share of the candidates, and the first reports its own. */
    if (state.rank > 0 || (status && !state.book.evaluated && !state.book.resumed))
        return status;
    /* What became of the candidates matters most when none of them works. */
    const kwi_failure failure = kwi_error_save();
    KWI_TRY(conclude(&state, kwi_now() - start));
    return status ? kwi_error_restore(&failure, status) : KW_OK;
}

const cli_command cli_tune = {
    .name = "tune",
    .operands = "JOB.yaml|T1.json",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Tunes a job or a T1 problem ahead of time. The same command resumes it.",
    .example = "kernwise tune examples/tuning/matmul.json --seconds 30 --report matmul.html",
    .uses_device = true,
    .spans_ranks = true,
    .flags = {CLI_CONST_FLAG,
              {"evaluations", "N", "Stops at this many configurations, resumed ones included."},
              {"seconds", "S", "Stops after this long, builds included."},
              {"timeout", "S", "Gives up on a launch of a T1 problem after this long."},
              {"strategy", "NAME", "model, which is the default, random or exhaustive."},
              {"seed", "N", "Of the search."},
              {"fresh", NULL, "Forgets the trials of earlier runs."},
              {"t4", "FILE", "Writes every trial in the format T4.", .is_output = true},
              {"report", "FILE.html", "Writes a page on the search.", .is_output = true}},
    .run = run,
};
