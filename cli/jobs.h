/* What the subcommands that take a job or a case share: its flags, its progress, and its report. */
#ifndef CLI_JOBS_H
#define CLI_JOBS_H

#include "command.h"

#define CLI_CONST_FLAG                                                                             \
    {                                                                                              \
        "const", "NAME=VALUE", "Replaces one of the job's constants. It may be repeated."          \
    }

/* Reads the file, and applies the call's settings over its own. `params` has the path, the kind and
 * what the subcommand alone knows. Destroy *job after a failure too. */
kw_status cli_job_read(const cli_call *call, kw_job_params params, kw_job **job);

/* kw_job_destroy(*job), for KWI_SCOPED. */
void cli_job_close(kw_job **job);

/* The same as cli_job_read, with --steps, --out, --checkpoint, --fresh and --resume. */
kw_status cli_job_read_to_run(const cli_call *call, kw_job_params params, kw_job **job);

/* Runs it with a progress bar. SIGINT and SIGTERM stop it cleanly. */
kw_status cli_job_run(kw_job *job);

/* The caller releases *report. */
kw_status cli_job_report(kw_job *job, json_t **report);

/* Prints the names of the files; or under --json, gives the report as the call's object. */
void cli_job_conclude(const cli_call *call, json_t *report);

/* Under profile=yes. */
kw_status cli_job_print_profile(const cli_call *call, kw_job *job);

static inline double cli_number(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static inline const char *cli_word(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

#endif
