/* Starting and ending MPI when a launcher has started the command. */
#include "ranks.h"

#include <fcntl.h>
#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/number.h"
#include "base/system.h"
#include "base/team.h"

static kw_team world;
static kwi_team team = {.size = 1};
static int own_errors = STDERR_FILENO; /* where standard error led before it was silenced */

/* How many ranks the launcher of Open MPI, of MPICH or of Slurm started; 0 if none did. */
static int64_t launched_ranks(void)
{
    static const char *const names[] = {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"};
    int64_t count = 0;
    for (size_t i = 0; i < KWI_COUNT(names); i++)
        if (getenv(names[i]) && kwi_parse_integer(getenv(names[i]), &count))
            return count;
    return 0;
}

static kw_status load(void)
{
    static const char *const files[] = {"libkernwise_mpi.so.0", NULL};
    static const kwi_symbol table = {"kwi_mpi_functions", 0};
    if (kwi_library_load(files, &table, 1, &world.functions))
        return kwi_fail(KW_ERROR_UNSUPPORTED,
                        "running on several ranks needs %s and the MPI that it was built with: "
                        "install libopenmpi-dev, and build Kernwise again",
                        files[0]);
    return KW_OK;
}

/* Ranks that are not bound to cores would each start a thread on all of them. */
static void share_cores(void)
{
    if (!getenv("OMP_NUM_THREADS"))
        omp_set_num_threads(KWI_MIN(
            kwi_core_count(), (int)KWI_MAX(sysconf(_SC_NPROCESSORS_ONLN) / team.node_size, 1)));
}

static void fall_silent(void)
{
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    own_errors = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
}

kw_status cli_ranks_start(void)
{
    const int64_t count = launched_ranks();
    /* Slurm starts single tasks too, which need no MPI. */
    if (count < 1 || (count == 1 && getenv("SLURM_STEP_NUM_TASKS")))
        return KW_OK;
    KWI_TRY(load());
    KWI_TRY(kwi_team_check(world.functions->start(&world.handle)));
    KWI_TRY(kwi_team_open(&team, world));
    if (team.rank > 0)
        fall_silent();
    share_cores();
    if (team.size == count)
        return KW_OK;
    return kwi_fail(KW_ERROR_UNSUPPORTED,
                    "%lld ranks were started, but MPI sees %d: use the launcher of the MPI that "
                    "Kernwise was built with, or srun --mpi=pmix",
                    (long long)count, team.size);
}

kw_team cli_team(void)
{
    return world;
}

kw_status cli_ranks_finish(kw_status status)
{
    if (!team.functions)
        return status;
    /* Of several ranks that wait in vain, the first speaks and ends the others. */
    bool is_agreed = false;
    status = kwi_team_agree_within(&team, status, status ? 3 + 2 * log2(1 + team.rank) : INFINITY,
                                   &is_agreed);
    if (!is_agreed) {
        dprintf(own_errors, "kernwise: on rank %d: %s\n", team.rank, kw_last_error());
        world.functions->abort(cli_exit_status(status));
    }
    return status;
}

void cli_ranks_stop(void)
{
    if (team.functions) {
        kwi_team_close(&team);
        world.functions->stop();
    }
}
