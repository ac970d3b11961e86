/* Jobs and lattice Boltzmann cases. Neither builds a kernel. */
#include "fuzz.h"
#include "jobs.h"

/* A job's own settings could otherwise name any device, program or folder. */
static void pin_settings(kw_settings *settings)
{
    const kw_setting_info *info = NULL;
    for (size_t i = 0; (info = kw_settings_describe(i)); i++) {
        const char *value = NULL;
        require(!kw_settings_get(kw_context_settings(fuzz_context()), info->name, &value));
        require(!kw_settings_set(settings, info->name, value));
    }
}

FUZZ(job)
{
    KWI_SCOPED(cli_job_close) kw_job *job = NULL;
    KWI_TRY(fuzz_check_paths(input, size));
    KWI_TRY(kw_job_create(
        &job, &(kw_job_params){write_input("job.yaml", "k.kw", "a.npy"), .kind = KW_JOB_KERNELS}));
    pin_settings(kw_job_settings(job));
    return kw_job_open(job);
}

FUZZ(case)
{
    KWI_SCOPED(cli_job_close) kw_job *job = NULL;
    KWI_TRY(fuzz_check_paths(input, size));
    return kw_job_create(
        &job, &(kw_job_params){write_input("case.yaml", "a.stl", "a.npy"), .kind = KW_JOB_CASE});
}
