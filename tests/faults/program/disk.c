/* Faults of the disk, on cue. Each call that changes a file is an event, counted from 0. With
 * TEST_FULL_AT=N, event N fails for want of room, and with TEST_KILL_AT=N the process is killed in
 * the middle of it. Either first prints "struck". The linker puts these in front of the real ones.
 */
#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define WRAPPED(name) __typeof__(name) __real_##name, __wrap_##name
WRAPPED(fopen);
WRAPPED(fflush);
WRAPPED(fsync);
WRAPPED(fclose);
WRAPPED(ftruncate);
WRAPPED(rename);
WRAPPED(mkdir);

static bool is_cue(const char *variable, long event)
{
    const char *cue = getenv(variable);
    return cue && strtol(cue, NULL, 10) == event;
}

/* Of what `stream` still had to write, half reaches the disk. */
static bool strikes(FILE *stream)
{
    static atomic_long events;
    const long event = events++;
    const bool kills = is_cue("TEST_KILL_AT", event);
    if (!kills && !is_cue("TEST_FULL_AT", event))
        return false;
    fputs("struck\n", stderr);
    const off_t lost = stream ? (off_t)(__fpending(stream) + 1) / 2 : 0;
    if (lost && !__real_fflush(stream))
        __real_ftruncate(fileno(stream), ftello(stream) - lost);
    if (kills)
        raise(SIGKILL);
    errno = ENOSPC;
    return true;
}

/* What has reached the disk cannot be lost at the closing. */
static bool is_synced[1024];

static bool strikes_stream(FILE *stream)
{
    if (!__fpending(stream) && is_synced[fileno(stream)])
        return false;
    is_synced[fileno(stream)] = false;
    return fileno(stream) > STDERR_FILENO && __fwritable(stream) && strikes(stream);
}

FILE *__wrap_fopen(const char *path, const char *mode)
{
    return *mode != 'r' && strikes(NULL) ? NULL : __real_fopen(path, mode);
}

int __wrap_fflush(FILE *stream)
{
    return stream && strikes_stream(stream) ? EOF : __real_fflush(stream);
}

int __wrap_fclose(FILE *stream)
{
    const bool is_struck = strikes_stream(stream);
    is_synced[fileno(stream)] = false;
    const int result = __real_fclose(stream);
    errno = is_struck ? ENOSPC : errno;
    return is_struck ? EOF : result;
}

int __wrap_fsync(int descriptor)
{
    is_synced[descriptor] = !strikes(NULL);
    return is_synced[descriptor] ? __real_fsync(descriptor) : -1;
}

int __wrap_ftruncate(int descriptor, off_t size)
{
    return strikes(NULL) ? -1 : __real_ftruncate(descriptor, size);
}

int __wrap_rename(const char *from, const char *to)
{
    return strikes(NULL) ? -1 : __real_rename(from, to);
}

int __wrap_mkdir(const char *path, mode_t mode)
{
    return access(path, F_OK) && strikes(NULL) ? -1 : __real_mkdir(path, mode);
}
