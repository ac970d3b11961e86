/* Kernwise over MPI. Not part of kernwise.h: link libkernwise_mpi too. See team.h for the rules.
 *
 *     kw_context_create(&context, &(kw_context_params){.team = kw_mpi_team(MPI_COMM_WORLD)});
 */
#ifndef KERNWISE_MPI_H
#define KERNWISE_MPI_H

#include <mpi.h>

#include "team.h"

/* A context works on a duplicate of the communicator, and must be destroyed before MPI_Finalize.
 * Only the thread that uses it calls MPI, so MPI_THREAD_FUNNELED is enough. */
KW_API kw_team kw_mpi_team(MPI_Comm communicator);

/* The same for the handle that Fortran has, and that mpi4py gives as py2f(). */
KW_API kw_team kw_mpi_team_of_fortran(int communicator);

#endif
