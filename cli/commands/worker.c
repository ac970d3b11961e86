/* kernwise worker: the process in which the tuner builds and runs candidates. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command.h"
#include "tools/tools.h"

/* Ends this process and its compilers when the tuner is gone, even while a kernel hangs. */
static void *watch(void *unused)
{
    TEMP_FAILURE_RETRY(poll(&(struct pollfd){KWI_WORKER_SOCKET, POLLRDHUP, 0}, 1, -1));
    kill(getpgrp() == getpid() ? 0 : getpid(), SIGKILL);
    return unused;
}

static kw_status run(const cli_call *call)
{
    (void)call;
    struct stat socket;
    if (fstat(KWI_WORKER_SOCKET, &socket) || !S_ISSOCK(socket.st_mode))
        return kwi_fail(KW_ERROR_INPUT, "only the tuner starts a worker; see kernwise tune --help");
    fcntl(KWI_WORKER_SOCKET, F_SETFD, FD_CLOEXEC);
    /* Crashes are expected here, and a core of each would fill the disk. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    pthread_t watcher;
    if (pthread_create(&watcher, NULL, watch, NULL))
        return kwi_fail(KW_ERROR_MEMORY, "cannot start a thread");
    return kwi_serve(KWI_WORKER_SOCKET);
}

const cli_command cli_worker = {
    .name = "worker",
    .operands = "",
    .summary = "Builds and runs candidates for the tuner, which starts it.",
    .example = "kernwise tune problem.json    # starts its workers itself",
    .run = run,
};
