/* The team's table in MPI. This is all of libkernwise_mpi. */
#include "base/team.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

#include "kernwise/mpi.h"

/* MPI counts in ints, so long runs go in pieces. */
enum { PIECE = 1 << 30 };

typedef struct state {
    MPI_Comm ranks;
    MPI_Request *requests;
    size_t request_count, request_room;
    MPI_File file;
} state;

static const char out_of_memory[] = "the host is out of memory";

static const char *explain(int code)
{
    static _Thread_local char text[MPI_MAX_ERROR_STRING];
    return code == MPI_SUCCESS                       ? NULL
           : MPI_Error_string(code, text, &(int){0}) ? "an unknown error"
                                                     : text;
}

#define TRY(call)                                                                                  \
    do {                                                                                           \
        const char *failure = explain(call);                                                       \
        if (failure)                                                                               \
            return failure;                                                                        \
    } while (0)

static const char *open_team(int64_t handle, void **opened, int *rank, int *size, int *node_rank,
                             int *node_size)
{
    int is_started = 0;
    MPI_Comm ranks = MPI_COMM_NULL, node = MPI_COMM_NULL;
    if (MPI_Initialized(&is_started) || !is_started)
        return "it was not started: call MPI_Init first";
    TRY(MPI_Comm_dup(MPI_Comm_f2c((MPI_Fint)handle), &ranks));
    TRY(MPI_Comm_rank(ranks, rank));
    TRY(MPI_Comm_size(ranks, size));
    TRY(MPI_Comm_split_type(ranks, MPI_COMM_TYPE_SHARED, *rank, MPI_INFO_NULL, &node));
    TRY(MPI_Comm_rank(node, node_rank));
    TRY(MPI_Comm_size(node, node_size));
    TRY(MPI_Comm_free(&node));
    state *own = *opened = malloc(sizeof *own);
    if (own)
        *own = (state){ranks, .file = MPI_FILE_NULL};
    return own ? NULL : out_of_memory;
}

static void close_team(void *opened)
{
    state *own = opened;
    MPI_Comm_free(&own->ranks);
    free(own->requests);
    free(own);
}

static const char *gather(void *opened, const void *bytes, size_t size, void *all)
{
    return explain(MPI_Allgather(bytes, (int)size, MPI_BYTE, all, (int)size, MPI_BYTE,
                                 ((state *)opened)->ranks));
}

static const char *broadcast(void *opened, void *bytes, size_t size, int root)
{
    for (size_t at = 0; at < size; at += PIECE)
        TRY(MPI_Bcast((char *)bytes + at, (int)KWI_MIN(size - at, PIECE), MPI_BYTE, root,
                      ((state *)opened)->ranks));
    return NULL;
}

static const char *merge(void *opened, void *bytes, size_t size)
{
    for (size_t at = 0; at < size; at += PIECE)
        TRY(MPI_Allreduce(MPI_IN_PLACE, (char *)bytes + at, (int)KWI_MIN(size - at, PIECE),
                          MPI_BYTE, MPI_BOR, ((state *)opened)->ranks));
    return NULL;
}

static const char *least(void *opened, int *value, double patience)
{
    MPI_Request request = MPI_REQUEST_NULL;
    TRY(MPI_Iallreduce(MPI_IN_PLACE, value, 1, MPI_INT, MPI_MIN, ((state *)opened)->ranks,
                       &request));
    int is_done = isinf(patience) && MPI_Wait(&request, MPI_STATUS_IGNORE) == MPI_SUCCESS;
    for (const double end = MPI_Wtime() + patience; !is_done && MPI_Wtime() < end;)
        TRY(MPI_Test(&request, &is_done, MPI_STATUS_IGNORE));
    return is_done ? NULL : "the other ranks did not answer";
}

static const char *post(void *opened, bool sends, int peer, int tag, void *bytes, size_t size)
{
    state *own = opened;
    for (size_t at = 0; at < size; at += PIECE) {
        if (own->request_count == own->request_room) {
            MPI_Request *more =
                reallocarray(own->requests, 2 * own->request_room + 64, sizeof(MPI_Request));
            if (!more)
                return out_of_memory;
            own->requests = more;
            own->request_room = 2 * own->request_room + 64;
        }
        MPI_Request *request = &own->requests[own->request_count++];
        const int count = (int)KWI_MIN(size - at, PIECE);
        TRY(sends ? MPI_Isend((char *)bytes + at, count, MPI_BYTE, peer, tag, own->ranks, request)
                  : MPI_Irecv((char *)bytes + at, count, MPI_BYTE, peer, tag, own->ranks, request));
    }
    return NULL;
}

static const char *wait_for_messages(void *opened)
{
    state *own = opened;
    const int count = (int)own->request_count;
    own->request_count = 0;
    /* GCC takes MPICH's MPI_STATUSES_IGNORE for an array that is too short. */
    MPI_Status *volatile ignored = MPI_STATUSES_IGNORE;
    return explain(MPI_Waitall(count, own->requests, ignored));
}

static const char *open_file(void *opened, const char *path, bool writes)
{
    state *own = opened;
    return explain(MPI_File_open(own->ranks, path, writes ? MPI_MODE_WRONLY : MPI_MODE_RDONLY,
                                 MPI_INFO_NULL, &own->file));
}

static const char *move_part(void *opened, const kwi_file_part *part, bool writes)
{
    const state *own = opened;
    int whole[3], first[3], count[3], moved = 0;
    for (int axis = 0; axis < 3; axis++) {
        whole[axis] = (int)part->whole[axis];
        first[axis] = (int)part->first[axis];
        count[axis] = (int)part->count[axis];
    }
    const int cells = count[0] * count[1] * count[2];
    MPI_Datatype cell = MPI_DATATYPE_NULL, view = MPI_DATATYPE_NULL;
    MPI_Status status;
    TRY(MPI_Type_contiguous((int)part->cell_bytes, MPI_BYTE, &cell));
    TRY(MPI_Type_commit(&cell));
    TRY(cells ? MPI_Type_create_subarray(3, whole, count, first, MPI_ORDER_FORTRAN, cell, &view)
              : MPI_Type_dup(cell, &view));
    TRY(MPI_Type_commit(&view));
    int code = MPI_File_set_view(own->file, part->offset, MPI_BYTE, view, "native", MPI_INFO_NULL);
    if (code == MPI_SUCCESS)
        code = writes ? MPI_File_write_all(own->file, part->values, cells, cell, &status)
                      : MPI_File_read_all(own->file, part->values, cells, cell, &status);
    if (code == MPI_SUCCESS)
        code = MPI_Get_count(&status, cell, &moved);
    MPI_Type_free(&view);
    MPI_Type_free(&cell);
    return code == MPI_SUCCESS && moved != cells ? "only a part of it was moved" : explain(code);
}

static const char *close_file(void *opened)
{
    state *own = opened;
    return own->file == MPI_FILE_NULL ? NULL : explain(MPI_File_close(&own->file));
}

static const char *start(int64_t *handle)
{
    TRY(MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &(int){0}));
    *handle = MPI_Comm_c2f(MPI_COMM_WORLD);
    return NULL;
}

static void stop(void)
{
    MPI_Finalize();
}

static void abort_all(int exit_status)
{
    MPI_Abort(MPI_COMM_WORLD, exit_status);
}

/* The command finds it by this name. */
KW_API const struct kw_team_functions kwi_mpi_functions;
const struct kw_team_functions kwi_mpi_functions = {
    .version = KWI_TEAM_VERSION,
    .open = open_team,
    .close = close_team,
    .gather = gather,
    .broadcast = broadcast,
    .merge = merge,
    .least = least,
    .post = post,
    .wait = wait_for_messages,
    .open_file = open_file,
    .move_part = move_part,
    .close_file = close_file,
    .start = start,
    .stop = stop,
    .abort = abort_all,
};

kw_team kw_mpi_team(MPI_Comm communicator)
{
    return (kw_team){&kwi_mpi_functions, MPI_Comm_c2f(communicator)};
}

kw_team kw_mpi_team_of_fortran(int communicator)
{
    return (kw_team){&kwi_mpi_functions, communicator};
}
