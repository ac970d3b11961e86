/* Jobs and lattice Boltzmann cases. Neither builds a kernel. */
#include "fuzz.h"
#include "job/job.h"
#include "lbm/case.h"
#include "settings/settings.h"

/* Flags beat a job's own settings, which could otherwise name any device, program or folder. */
static const cli_call *pinning_call(void)
{
    static char assignments[KWI_MAX_SETTINGS][512];
    static cli_given given[KWI_MAX_SETTINGS];
    static cli_call call = {.given = given};
    for (const kw_setting_info *info; (info = kw_settings_describe(call.given_count));
         call.given_count++) {
        const char *value = NULL;
        require(!kw_settings_get(kw_context_settings(fuzz_context()), info->name, &value));
        kwi_format(assignments[call.given_count], sizeof *assignments, "%s=%s", info->name, value);
        given[call.given_count] = (cli_given){"set", assignments[call.given_count]};
    }
    return &call;
}

FUZZ(job)
{
    KWI_SCOPED(job_free) job work = {0};
    KWI_TRY(fuzz_check_paths(input, size));
    return job_load(&work, pinning_call(), write_input("job.yaml", "k.kw", "a.npy"));
}

FUZZ(case)
{
    KWI_SCOPED(lbm_case_free) lbm_case setup = {0};
    KWI_TRY(fuzz_check_paths(input, size));
    return lbm_case_read(&setup, write_input("case.yaml", "a.stl", "a.npy"));
}
