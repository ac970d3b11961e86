#include "sweep.h"

#include <dirent.h>
#include <link.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "allocator.h"
#include "faults/helpers.h"

#ifdef __SANITIZE_ADDRESS__
enum { PATH_STRIDE = 5 };
#else
enum { PATH_STRIDE = 1 };
#endif

static size_t refused;

/* Threads would only wait for each other. */
__attribute__((constructor)) static void use_one_thread(void)
{
    omp_set_num_threads(1);
    setenv("OMP_NUM_THREADS", "1", true);
}

static size_t count_entries(const char *folder)
{
    size_t count = 0;
    DIR *listing = opendir(folder);
    check(listing, "cannot list %s", folder);
    while (readdir(listing))
        count++;
    closedir(listing);
    return count;
}

static int count_library(struct dl_phdr_info *library, size_t size, void *count)
{
    (void)library, (void)size;
    ++*(size_t *)count;
    return 0;
}

holdings count_holdings(void)
{
    holdings held = {count_entries("/proc/self/fd"), count_entries("/proc/self/task")};
    dl_iterate_phdr(count_library, &held.libraries);
    return held;
}

void check_same_holdings(holdings before)
{
    /* A thread that has been joined may stay listed for a moment. */
    for (int wait = 0; wait < 1000 && count_holdings().threads > before.threads; wait++)
        usleep(1000);
    const holdings now = count_holdings();
    assert_int_equal(now.descriptors, before.descriptors);
    assert_int_equal(now.libraries, before.libraries);
    check(now.threads <= before.threads, "%zu threads were left", now.threads - before.threads);
}

bool is_excused(kw_status status, const char *call, const char *file, int line)
{
    const size_t refusals = allocator_take_refusals();
    if (!status)
        return false;
    allocator_relent();
    if (!refusals || status != KW_ERROR_MEMORY || !strstr(kw_last_error(), "memory"))
        fail_at(file, line, "with allocation %zu refused, %s gave status %d: %s", refused, call,
                (int)status, kw_last_error());
    return true;
}

static void live(const char *const *assignments, void (*run)(kw_context *))
{
    kw_settings *settings = NULL;
    kw_context *context = NULL;
    MUST(kw_settings_create(&settings));
    for (; *assignments; assignments += 2)
        MUST(kw_settings_set(settings, assignments[0], assignments[1]));
    MUST(kw_context_create(&context, &(kw_context_params){settings}));
    kw_settings_destroy(settings);
    run(context);
    kw_context_destroy(context);
}

static size_t finish(void (*after)(void))
{
    const size_t count = allocator_relent();
    if (after)
        after();
    return count;
}

void sweep(const char *const *settings, void (*run)(kw_context *), void (*after)(void))
{
    /* Workers that are stopped leave their folders. */
    use_scratch_folder("scratch");
    allocator_relent();
    live(settings, run);
    finish(after);
    allocator_survey();
    live(settings, run);
    const size_t count = finish(after);
    const holdings before = count_holdings();
    const bool takes_all = getenv("KERNWISE_TEST_EVERY_ALLOCATION");
    size_t paths = 0, tried = 0;
    for (refused = 0; refused < count; refused++) {
        if (!takes_all && (!allocator_was_new_path(refused) || paths++ % PATH_STRIDE))
            continue;
        /* Memory is short for a moment, and every so often also until the call has failed. */
        for (int lasts = 0; lasts < (takes_all || tried % 5 == 0 ? 2 : 1); lasts++) {
            allocator_refuse(refused, lasts ? SIZE_MAX : refused);
            live(settings, run);
            finish(after);
        }
        tried++;
    }
    check_same_holdings(before);
    check(tried > 0, "no allocation was seen");
    printf("refused %zu of %zu allocations\n", tried, count);
}
