#include "base/system.h"

#include "base/cgroup.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <omp.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

double kwi_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void *kwi_calloc_huge(size_t count, size_t size)
{
    const size_t page = 2 << 20;
    char *memory = calloc(count, size);
    const size_t lead = -(uintptr_t)memory % page;
    if (memory && count * size >= 2 * page)
        madvise(memory + lead, (count * size - lead) / page * page, MADV_HUGEPAGE);
    return memory;
}

int kwi_core_count(void)
{
    /* OpenMP counts them before it pins this thread to one, as OMP_PROC_BIND makes it do. */
    const uint64_t quota = kwi_cgroup_cores("");
    return (int)KWI_MIN((uint64_t)omp_get_num_procs(), quota);
}

bool kwi_program_find(const char *name, kwi_text *path)
{
    if (strchr(name, '/')) {
        kwi_text_add(path, name);
        return access(name, X_OK) == 0;
    }
    const size_t start = path->size;
    for (const char *folders = getenv("PATH"); folders && *folders;) {
        const size_t length = strcspn(folders, ":");
        kwi_text_printf(path, "%.*s/%s", (int)length, folders, name);
        if (length && access(kwi_text_string(path) + start, X_OK) == 0)
            return true;
        kwi_text_truncate(path, start);
        folders += length + (folders[length] == ':');
    }
    return false;
}

static int spawn(const char *const *arguments, int output, pid_t *child)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    const int error =
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0) ||
                posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO) ||
                posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO)
            ? ENOMEM
            : posix_spawnp(child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static void drain(int descriptor, kwi_text *output)
{
    char block[4096];
    for (ssize_t got; (got = TEMP_FAILURE_RETRY(read(descriptor, block, sizeof block))) > 0;)
        kwi_text_append(output, block, (size_t)got);
}

kw_status kwi_program_run(const char *const *arguments, kwi_text *output, int *exit_code)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC))
        return kwi_fail(KW_ERROR_DEVICE, "cannot run %s: %s", arguments[0], strerror(errno));
    pid_t child = 0;
    const int error = spawn(arguments, ends[1], &child);
    close(ends[1]);
    drain(ends[0], output);
    close(ends[0]);
    if (error)
        return error == ENOMEM ? kwi_out_of_memory()
                               : kwi_fail(KW_ERROR_UNSUPPORTED, "cannot run %s: %s", arguments[0],
                                          strerror(error));
    /* If the application ignores SIGCHLD there is no status to collect, and 0 stands. */
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
    *exit_code = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    return kwi_text_status(output);
}

static bool resolve(void *library, const kwi_symbol *symbols, size_t count, void *functions)
{
    for (size_t i = 0; i < count; i++) {
        void *address = dlsym(library, symbols[i].name);
        if (!address)
            return false;
        memcpy((char *)functions + symbols[i].offset, &address, sizeof address);
    }
    return true;
}

kw_status kwi_library_load(const char *const *files, const kwi_symbol *symbols, size_t count,
                           void *functions)
{
    for (size_t i = 0; files[i]; i++) {
        void *library = dlopen(files[i], RTLD_NOW | RTLD_LOCAL);
        if (library && resolve(library, symbols, count, functions))
            return KW_OK;
        if (i == 0 || library)
            kwi_error_format("%s", dlerror());
    }
    return KW_ERROR_UNSUPPORTED;
}
