/* kernwise-tests [--device D] [SUITE | SUITE/FILE | TEST]...
 *
 * Run it in the checkout. The device `none`, the default, runs the tests that need no device;
 * `oclgrind` is OpenCL on that simulator. It exits with 77 if it has nothing to run. */
#include "support/runner.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/times.h>
#include <unistd.h>

#include "base/file.h"
#include "base/list.h"

enum { SKIPPED = 77 };

typedef struct entry {
    const char *file, *name;
    test_kind kind;
    void (*body)(kw_context *);
} entry;

static entry *entries;
static size_t entry_count;
static const char *device = "none";
static kwi_text scratch;
static int complaints = -1; /* Oclgrind's log */

void register_test(const char *file, const char *name, test_kind kind, void (*body)(kw_context *))
{
    *(entry *)KWI_APPEND(entries, entry_count) = (entry){file, name, kind, body};
}

bool is_simulated(void)
{
    return strcmp(device, "oclgrind") == 0;
}

static bool is_wanted(const entry *test, char **names, int count)
{
    if ((test->kind == TEST_PLAIN) != (strcmp(device, "none") == 0) ||
        (test->kind == TEST_ON_HARDWARE && is_simulated()))
        return false;
    for (int i = 0; i < count; i++)
        if (strcmp(test->name, names[i]) == 0 ||
            strstr(test->file, text_of("/tests/%s/", names[i])) ||
            kwi_ends_with(test->file, text_of("/tests/%s.c", names[i])))
            return true;
    return !count;
}

static void set_environment(void)
{
    const char *cache = getenv("KERNWISE_TEST_CACHE");
    cache = cache ? cache : build_path("test-cache");
    /* A kernel from the cache would not be shown to NVRTC. */
    setenv("KERNWISE_CACHE_DIR", is_simulated() ? scratch.data : cache, true);
    setenv("KERNWISE_DEVICE",
           is_simulated()           ? "opencl"
           : strcmp(device, "none") ? device
                                    : "host",
           true);
    setenv("KERNWISE_TUNE", "off", true);
    /* PoCL would compile each kernel a second time, at its first launch. */
    setenv("POCL_WORK_GROUP_SPECIALIZATION", "0", false);
}

/* Includes compilers and commands. Unlike the wall clock, it ignores the machine's other work. */
static double processor_seconds(void)
{
    struct tms used;
    times(&used);
    return (double)(used.tms_utime + used.tms_stime + used.tms_cutime + used.tms_cstime) /
           (double)sysconf(_SC_CLK_TCK);
}

static void run_entry(void **state)
{
    const entry *test = *state;
    const char *folder = text_of("%s/%s", scratch.data, test->name);
    check_ok(kwi_folder_create(folder, true));
    check(chdir(folder) == 0, "cannot enter %s", folder);
    set_environment();
    setenv("KERNWISE_WISDOM_DIR", text_of("%s/wisdom", folder), true);
    const double start = processor_seconds();
    test->body(test->kind == TEST_PLAIN ? NULL : open_context(""));
    const double seconds = processor_seconds() - start;
    if (seconds > 1)
        printf("%s took %.1f s of processor time\n", test->name, seconds);
}

static int end_test(void **state)
{
    (void)state;
    release_all();
    char text[8192];
    int failures = 0;
    for (ssize_t size; complaints >= 0 && (size = read(complaints, text, sizeof text)) > 0;)
        failures += fprintf(stderr, "%.*s", (int)size, text) > 0;
    return failures;
}

/* Its wrapper program is bypassed by one that loads OpenCL itself, so it goes in as a driver. */
static void register_oclgrind(void)
{
    write_file(text_of("%s/oclgrind.icd", scratch.data),
               "/usr/lib/oclgrind/liboclgrind-rt-icd.so\n");
    setenv("OCL_ICD_VENDORS", scratch.data, true);
    /* It exits with 0 whatever it finds, and empties its log for each context. A pipe keeps all. */
    const char *log = text_of("%s/oclgrind.log", scratch.data);
    check(mkfifo(log, 0600) == 0, "cannot make %s", log);
    complaints = open(log, O_RDWR | O_NONBLOCK | O_CLOEXEC);
    fcntl(complaints, F_SETPIPE_SZ, 1 << 20);
    setenv("OCLGRIND_LOG", log, true);
    setenv("OCLGRIND_MAX_ERRORS", "4", true);
    setenv("OCLGRIND_DATA_RACES", "1", true);
    setenv("OCLGRIND_NUM_THREADS", "1", true);
    setenv("TEST_SHADOW", "yes", true);
}

/* It stays open through the run, since a GPU's driver is slow to start again. */
static kw_context *open_device(void)
{
    kw_context *context = NULL;
    if (kw_context_create(&context, NULL)) {
        printf("skipped: %s\n", kw_last_error());
        return NULL;
    }
    const kw_device_info *info = kw_context_device(context);
    printf("on %s: %s\n", info->id, info->name);
    if (is_simulated() && !strstr(info->name, "Oclgrind"))
        exit(EXIT_FAILURE);
    return context;
}

static int run_chosen(char **names, int count)
{
    KWI_FREED struct CMUnitTest *tests = calloc(entry_count + 1, sizeof *tests);
    size_t chosen = 0;
    for (entry *test = entries; test < entries + entry_count; test++)
        if (is_wanted(test, names, count))
            tests[chosen++] = (struct CMUnitTest){test->name, run_entry, NULL, end_test, test};
    kw_context *context = chosen ? open_device() : NULL;
    if (!context)
        return SKIPPED;
    const int failures = _cmocka_run_group_tests(device, tests, chosen, NULL, NULL);
    kw_context_destroy(context);
    return failures != 0;
}

int main(int count, char **words)
{
    const int first = count > 2 && strcmp(words[1], "--device") == 0 ? 3 : 1;
    device = first == 3 ? words[2] : device;
    find_folders();
    check_ok(kwi_scratch_folder_create(&scratch));
    set_environment();
    if (is_simulated())
        register_oclgrind();
    const int status = run_chosen(words + first, count - first);
    release_all();
    kwi_scratch_folder_remove(&scratch);
    free(entries);
    return status;
}
