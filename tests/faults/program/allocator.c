#include "allocator.h"

#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifdef __SANITIZE_ADDRESS__
#define NEXT(name) __interceptor_##name
#else
#define NEXT(name) __libc_##name
#endif
void *NEXT(malloc)(size_t size);
void *NEXT(calloc)(size_t count, size_t size);
void *NEXT(realloc)(void *pointer, size_t size);
void *NEXT(memalign)(size_t alignment, size_t size);

/* These run before the sanitizer has started. */
#define EARLY __attribute__((no_sanitize("address", "undefined")))
#define REPLACING EARLY __attribute__((visibility("default")))

/* The sanitizer leaves the loader's blocks alone if that calls it directly, which here it does not.
 * Libraries that stay loaded are counted apart. */
const char *__lsan_default_suppressions(void);
REPLACING const char *__lsan_default_suppressions(void)
{
    return "leak:ld-linux\n";
}

enum { MOST_ALLOCATIONS = 1 << 20, PATH_SLOTS = 1 << 20, PATH_DEPTH = 3, MOST_FRAMES = 10 };

static atomic_bool is_counting, is_surveying;
static atomic_size_t count, refusals, first_refused, last_refused;
static atomic_bool is_known_path[PATH_SLOTS], is_new_path[MOST_ALLOCATIONS];

static _Thread_local bool is_starting;

static void note_path(size_t index, const void *caller)
{
    void *frames[MOST_FRAMES];
    uint64_t hash = 0;
    const int found = backtrace(frames, MOST_FRAMES);
    for (int i = 0, depth = 0; i < found && depth < PATH_DEPTH; i++)
        if ((depth += depth || frames[i] == caller))
            hash = (hash ^ (uintptr_t)frames[i]) * 0x9e3779b97f4a7c15;
    is_new_path[index] = !atomic_exchange(&is_known_path[(hash >> 32) % PATH_SLOTS], true);
}

/* OpenMP's library ends the process if it gets no memory, and its callers cannot prevent that. */
static bool is_spared(const void *caller)
{
    Dl_info found;
    return dladdr(caller, &found) && strstr(found.dli_fname, "omp.so");
}

EARLY static bool refuses(const void *caller)
{
    if (!is_counting || is_starting)
        return false;
    const size_t index = count++;
    if (is_surveying && index < MOST_ALLOCATIONS)
        note_path(index, caller);
    if (index < first_refused || index > last_refused || is_spared(caller))
        return false;
    refusals++;
    errno = ENOMEM;
    return true;
}
#define REFUSES() refuses(__builtin_return_address(0))

void allocator_refuse(size_t first, size_t last)
{
    count = refusals = 0;
    first_refused = first;
    last_refused = last;
    is_counting = true;
}

void allocator_survey(void)
{
    /* The first use of backtrace allocates. */
    note_path(0, NULL);
    is_surveying = true;
    allocator_refuse(SIZE_MAX, SIZE_MAX);
}

bool allocator_was_new_path(size_t index)
{
    return index < MOST_ALLOCATIONS && is_new_path[index];
}

size_t allocator_relent(void)
{
    is_counting = is_surveying = false;
    return count;
}

size_t allocator_take_refusals(void)
{
    return atomic_exchange(&refusals, 0);
}

/* The C library's headers give these parameters reserved names. */
/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
REPLACING void *malloc(size_t size)
{
    return REFUSES() ? NULL : NEXT(malloc)(size);
}

REPLACING void *calloc(size_t items, size_t size)
{
    return REFUSES() ? NULL : NEXT(calloc)(items, size);
}

REPLACING void *realloc(void *pointer, size_t size)
{
    return REFUSES() ? NULL : NEXT(realloc)(pointer, size);
}

REPLACING int posix_memalign(void **pointer, size_t alignment, size_t size)
{
    return !REFUSES() && (*pointer = NEXT(memalign)(alignment, size)) ? 0 : ENOMEM;
}

/* The sanitizer's own versions of the rest would pass by those above. */
REPLACING void *reallocarray(void *pointer, size_t items, size_t size)
{
    return realloc(pointer, items * size);
}

REPLACING char *strndup(const char *text, size_t most)
{
    const size_t length = strnlen(text, most);
    char *copy = calloc(length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

REPLACING char *strdup(const char *text)
{
    return strndup(text, strlen(text));
}

/* The sanitizer calls this as a thread starts, and gives up if it fails. */
REPLACING int pthread_getattr_np(pthread_t thread, pthread_attr_t *attributes)
{
    int (*next)(pthread_t, pthread_attr_t *) = NULL;
    is_starting = true;
    *(void **)&next = dlsym(RTLD_NEXT, __func__);
    const int error = next(thread, attributes);
    is_starting = false;
    return error;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
