/* A small job, and looking at the files that runs leave. */
#ifndef TEST_FAULTS_HELPERS_H
#define TEST_FAULTS_HELPERS_H

#include "support/test.h"

/* Writes job.yaml, whose tuning has two candidates, and has its commands use the cache `cache`.
 * It leaves no room to measure the copy rate, which would take longer than all else. */
void write_job(void);
/* The --json of its run has the right result. */
void check_job_result(outcome run);

/* The files under a folder whose names match, in order of their paths. The list ends with NULL. */
char **find_files(const char *folder, const char *pattern);
size_t count_files(const char *folder, const char *pattern);
void remove_folder(const char *path);

/* In the environment, until the test ends. */
void set_variable(const char *name, const char *value);

/* Until the test ends, scratch folders go into this new one. */
void use_scratch_folder(const char *path);

/* For a test that starts many processes, each of which takes ten times as long there. */
void skip_if_sanitized(void);

/* Sets the time of the last change. */
void make_older(const char *path, double hours);

#endif
