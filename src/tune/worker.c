/* Starts, asks and stops a worker process, so that a crash or a hang costs only one candidate. */
#include "tune/worker.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/system.h"

static bool find_beside(const char *file, const char *relative, kwi_text *path)
{
    char real[PATH_MAX];
    struct stat found;
    kwi_text_truncate(path, 0);
    if (realpath(file, real))
        kwi_path_beside(path, real, relative);
    const char *name = kwi_text_string(path);
    return !stat(name, &found) && S_ISREG(found.st_mode) && !access(name, X_OK);
}

kw_status kwi_worker_find(const kw_settings *settings, kwi_text *path)
{
    Dl_info library = {0};
    const char *ours = dladdr(kwi_setting_table, &library) ? library.dli_fname : "";
    if (!*settings->worker &&
        (find_beside("/proc/self/exe", "kernwise", path) || find_beside(ours, "kernwise", path) ||
         find_beside(ours, "../bin/kernwise", path) ||
         find_beside(ours, "../../bin/kernwise", path)))
        return kwi_text_status(path);
    kwi_text_truncate(path, 0);
    const char *name = *settings->worker ? settings->worker : "kernwise";
    if (kwi_program_find(name, path) || path->failed)
        return kwi_text_status(path);
    return kwi_fail(KW_ERROR_UNSUPPORTED,
                    "the tuner needs the command '%s' as its worker: put it on the PATH, or name "
                    "it in the setting worker",
                    name);
}

/* What a kernel or a driver prints would spoil the application's own output. */
static int spawn(const char *path, int socket, pid_t *process)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    int error = posix_spawn_file_actions_adddup2(&actions, socket, KWI_WORKER_SOCKET);
    for (int stream = 0; stream < KWI_WORKER_SOCKET && !error; stream++)
        error = posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    if (!error)
        error = posix_spawn(process, path, &actions, &attributes,
                            (char *[]){(char *)path, "worker", NULL}, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static void write_opening(const kw_context *context, bool only_builds, kwi_message *request)
{
    const kwi_device *device = &context->device;
    kwi_message_put_number(request, KWI_OPEN);
    kwi_message_put_number(request, KWI_WORKER_PROTOCOL);
    const char *const texts[] = {kw_version(), device->backend->name,
                                 only_builds && device->backend->cross_compile ? device->target
                                                                               : "",
                                 device->record.info.name};
    for (size_t i = 0; i < KWI_COUNT(texts); i++)
        kwi_message_put_text(request, texts[i]);
    for (size_t i = 0; i < kwi_setting_count; i++) {
        const char *name = kwi_setting_table[i].info.name;
        kwi_message_put_text(request, name);
        kwi_message_put_text(request, strcmp(name, "device") ? context->settings->texts[i]
                                                             : device->record.info.id);
    }
}

kw_status kwi_worker_start(kwi_worker *worker, const kw_context *context, bool only_builds)
{
    KWI_TEXT(path);
    KWI_TRY(kwi_worker_find(context->settings, &path));
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends))
        return kwi_fail(KW_ERROR_UNSUPPORTED, "cannot connect to a worker: %s", strerror(errno));
    pid_t process = 0;
    const int error = spawn(kwi_text_string(&path), ends[1], &process);
    close(ends[1]);
    if (error) {
        close(ends[0]);
        return error == ENOMEM ? kwi_out_of_memory()
                               : kwi_fail(KW_ERROR_UNSUPPORTED, "cannot start the worker %s: %s",
                                          path.data, strerror(error));
    }
    *worker = (kwi_worker){process, ends[0], false};
    KWI_MESSAGE(request);
    write_opening(context, only_builds, &request);
    return kwi_worker_tell(worker, &request);
}

kw_status kwi_worker_tell(kwi_worker *worker, const kwi_message *request)
{
    if (kwi_message_send(worker->socket, request) != KW_ERROR_MEMORY)
        return KW_OK;
    kwi_worker_stop(worker);
    return KW_ERROR_MEMORY;
}

void kwi_worker_kill(const kwi_worker *worker)
{
    if (worker->process)
        kill(-worker->process, SIGKILL);
}

static int reap(kwi_worker *worker)
{
    int status = 0;
    kwi_worker_kill(worker);
    TEMP_FAILURE_RETRY(waitpid(worker->process, &status, 0));
    close(worker->socket);
    *worker = (kwi_worker){0};
    return status;
}

void kwi_worker_stop(kwi_worker *worker)
{
    if (worker->process)
        reap(worker);
}

kw_status kwi_worker_receive(kwi_worker *worker, double deadline, kwi_message *reply)
{
    const double start = kwi_now();
    const kw_status status = kwi_message_receive(worker->socket, deadline, reply);
    if (!status) {
        const kw_status answer = (kw_status)kwi_message_take_number(reply);
        const char *message = kwi_message_take_text(reply);
        const unsigned causes = (unsigned)kwi_message_take_number(reply);
        return answer ? kwi_because(causes, kw_set_error(answer, message)) : KW_OK;
    }
    const int end = reap(worker);
    if (status == KW_ERROR_MEMORY)
        return status;
    if (status == KWI_TIMED_OUT)
        return kwi_fail(status, "it was stopped after %.3g s", kwi_now() - start);
    return WIFSIGNALED(end)
               ? kwi_fail(status, "it crashed: %s", strsignal(WTERMSIG(end)))
               : kwi_fail(status, "it ended its process, with status %d", WEXITSTATUS(end));
}

bool kwi_worker_has_replied(const kwi_worker *worker)
{
    return !worker->process || poll(&(struct pollfd){worker->socket, POLLIN, 0}, 1, 0);
}

kw_status kwi_worker_await(kwi_worker *worker, double deadline)
{
    KWI_MESSAGE(reply);
    const kw_status status =
        worker->is_ready ? KW_OK : kwi_worker_receive(worker, deadline, &reply);
    if (status) {
        kwi_worker_stop(worker);
        return kwi_fail(status == KW_ERROR_MEMORY ? status : KW_ERROR_UNSUPPORTED,
                        "the worker did not start: %s", kw_last_error());
    }
    worker->is_ready = true;
    return KW_OK;
}

kw_status kwi_worker_ask(kwi_worker *worker, const kwi_message *request, double timeout,
                         kwi_message *reply)
{
    KWI_TRY(kwi_worker_tell(worker, request));
    return kwi_worker_receive(worker, kwi_now() + timeout, reply);
}
