/* Starting and ending MPI when a launcher has started the command. */
#include "ranks.h"

#include <fcntl.h>
#include <math.h>
#include <omp.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/list.h"
#include "base/number.h"
#include "base/system.h"
#include "base/team.h"

static kw_team world;
static kwi_team team = {.size = 1};
static int own_errors = STDERR_FILENO; /* where standard error led before it was silenced */

/* The number in the first of these variables that is set, or -1. */
static int64_t number_in(const char *const *names)
{
    int64_t number = 0;
    for (; *names; names++)
        if (getenv(*names) && kwi_parse_integer(getenv(*names), &number))
            return number;
    return -1;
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

/* Ranks that may run on the same cores would each start a thread on all of them. */
static kw_status share_cores(void)
{
    struct place {
        char node[256];
        cpu_set_t cores;
    } own = {0};
    gethostname(own.node, sizeof own.node - 1);
    sched_getaffinity(0, sizeof own.cores, &own.cores);
    KWI_FREED struct place *all = calloc((size_t)team.size, sizeof own);
    KWI_TRY(all ? kwi_team_gather(&team, &own, sizeof own, all) : kwi_out_of_memory());
    int sharers = 0;
    for (struct place *other = all; other < all + team.size; other++) {
        CPU_AND(&other->cores, &other->cores, &own.cores);
        sharers += strcmp(other->node, own.node) == 0 && CPU_COUNT(&other->cores);
    }
    if (!getenv("OMP_NUM_THREADS"))
        omp_set_num_threads(KWI_MAX(kwi_core_count() / KWI_MAX(sharers, 1), 1));
    return KW_OK;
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
    /* Open MPI, MPICH and Slurm say how many ranks they start. Others say only which this is. */
    const int64_t count = number_in(
        (const char *[]){"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS", NULL});
    const int64_t rank = number_in((const char *[]){"PMIX_RANK", "PALS_RANKID", "PMI_RANK", NULL});
    /* Slurm starts single tasks too, which need no MPI. */
    if ((count < 1 && rank < 0) || (count == 1 && getenv("SLURM_STEP_NUM_TASKS")))
        return share_cores();
    KWI_TRY(load());
    KWI_TRY(kwi_team_check(world.functions->start(&world.handle)));
    KWI_TRY(kwi_team_open(&team, world));
    if (team.rank > 0)
        fall_silent();
    if (count < 1 ? rank < team.size : count == team.size)
        return share_cores();
    return kwi_fail(KW_ERROR_UNSUPPORTED,
                    "%s%lld ranks were started, but MPI sees %d: use the launcher of the MPI that "
                    "Kernwise was built with, or srun --mpi=pmix",
                    count < 1 ? "at least " : "", (long long)(count < 1 ? rank + 1 : count),
                    team.size);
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
