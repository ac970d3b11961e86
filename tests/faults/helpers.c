#include "faults/helpers.h"

#include <fnmatch.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <utime.h>

#include "base/file.h"
#include "support/runner.h"

enum { MOST_FILES = 256 };

typedef struct variable {
    const char *name, *value;
} variable;

static void restore(void *pointer)
{
    const variable *before = pointer;
    if (before->value)
        setenv(before->name, before->value, true);
    else
        unsetenv(before->name);
}

void set_variable(const char *name, const char *value)
{
    variable *before = temporary(1, sizeof *before);
    const char *old = getenv(name);
    *before = (variable){name, old ? text_of("%s", old) : NULL};
    release_later(before, restore);
    setenv(name, value, true);
}

void write_job(void)
{
    write_file("job.kw", "#pragma kernwise tune WAY 0 1\n"
                         "KW_CELL void add(kw_cell c, KW_INOUT real *u, KW_SUM real *total) {\n"
                         "    u[c.id] += c.i;\n"
                         "    *total += u[c.id];\n"
                         "}\n");
    write_file("job.yaml", "source: job.kw\ngrid: {size: [8]}\nfields: [u]\nstep: [add]\nsteps: 3\n"
                           "output: {formats: [npy, vti]}\n"
                           "settings: {vector_size_x: 1, unroll_size_x: 1, group_size_x: 8,\n"
                           "           tile_size_x: 1, tune: exhaustive, memory_limit: 1e5}\n");
    setenv("KERNWISE_CACHE_DIR", "cache", true);
    unsetenv("KERNWISE_WISDOM_DIR");
    /* Threads would only wait for each other. */
    set_variable("OMP_NUM_THREADS", "1");
}

void check_job_result(outcome run)
{
    check_near(number_at(check_status(run, 0).json, "results.total"), 3 * 28, 0);
}

static struct {
    const char *pattern;
    char **paths;
    size_t count;
} finding;

static int visit(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status;
    if (kind == FTW_F && finding.count < MOST_FILES &&
        !fnmatch(finding.pattern, path + walk->base, 0))
        finding.paths[finding.count++] = text_of("%s", path);
    return 0;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

char **find_files(const char *folder, const char *pattern)
{
    finding.pattern = pattern;
    finding.paths = temporary(MOST_FILES + 1, sizeof(char *));
    finding.count = 0;
    nftw(folder, visit, 8, FTW_PHYS);
    qsort(finding.paths, finding.count, sizeof(char *), compare_paths);
    return finding.paths;
}

size_t count_files(const char *folder, const char *pattern)
{
    find_files(folder, pattern);
    return finding.count;
}

void remove_folder(const char *path)
{
    kwi_text text = {0};
    kwi_text_add(&text, path);
    kwi_scratch_folder_remove(&text);
}

void use_scratch_folder(const char *path)
{
    check_ok(kwi_folder_create(path, true));
    set_variable("TMPDIR", path);
}

void make_older(const char *path, double hours)
{
    const time_t then = time(NULL) - (time_t)(3600 * hours);
    check(utime(path, &(struct utimbuf){then, then}) == 0, "cannot change the time of %s", path);
}

void skip_if_sanitized(void)
{
    if (is_sanitized())
        skip();
}
