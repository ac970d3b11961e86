/* The command under mpirun or srun. Only rank 0 prints, and a failure on any rank ends them all
 * with one message. */
#ifndef CLI_RANKS_H
#define CLI_RANKS_H

#include <kernwise.h>

/* Starts MPI if a launcher started this process. */
kw_status cli_ranks_start(void);

/* What contexts are made with: zeros unless MPI was started. */
kw_team cli_team(void);

/* Takes this rank's outcome, and returns that of all. If the others are stuck, it prints the
 * failure itself and aborts them. */
kw_status cli_ranks_finish(kw_status status);

/* Ends MPI. A launcher may kill all ranks once one has left, so all printing comes first. */
void cli_ranks_stop(void);

static inline int cli_exit_status(kw_status status)
{
    return status == KW_OK ? 0 : status <= KW_ERROR_MEMORY ? 2 : 1;
}

#endif
