/* Running the command and the examples as a user does. */
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/runner.h"

const char *command_path(void)
{
    return build_path(is_simulated() ? "kernwise-shadow" : "kernwise");
}

static void release_json(void *json)
{
    json_decref(json);
}

outcome run_words(const char *const *words)
{
    static const char *const files[] = {NULL, ".output", ".errors"};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++)
        posix_spawn_file_actions_addopen(&actions, stream, files[stream],
                                         O_WRONLY | O_CREAT | O_TRUNC, 0600);
    pid_t child = 0;
    int status = 0;
    const int error = posix_spawnp(&child, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    check(!error && waitpid(child, &status, 0) == child, "cannot run %s: %s", words[0],
          strerror(error));

    outcome result = {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                      read_file(files[STDOUT_FILENO]), read_file(files[STDERR_FILENO])};
    result.json = release_later(json_loads(result.output, 0, NULL), release_json);
    return result;
}

outcome run_words_on_ranks(int ranks, const char *const *words)
{
    if (!file_exists(build_path("libkernwise_mpi.so.0")))
        skip();
#ifdef __SANITIZE_ADDRESS__
    /* The sanitizer's dlopen does not look beside the command. */
    setenv("LD_LIBRARY_PATH", build_path("."), true);
#endif
    /* Open MPI leaks by design, and is slow to look for networks. Its ranks must not spin, since
     * there may be more of them than cores. */
    const char *line[64] = {"env",
                            "ASAN_OPTIONS=detect_leaks=0",
                            "OMP_NUM_THREADS=1",
                            "POCL_MAX_PTHREAD_COUNT=1",
                            "OMPI_MCA_mpi_yield_when_idle=1",
                            "OMPI_MCA_pml=ob1",
                            "OMPI_MCA_btl=self,vader",
                            "OMPI_MCA_btl_vader_single_copy_mechanism=none",
                            "mpirun",
                            "--allow-run-as-root",
                            "--oversubscribe",
                            "--bind-to",
                            "none",
                            "--timeout",
                            "400",
                            "-n",
                            text_of("%d", ranks)};
    const char **end = line;
    while (*end)
        end++;
    while (*words)
        *end++ = *words++;
    return run_words(line);
}

json_t *json_at(json_t *json, const char *path)
{
    char *rest = text_of("%s", path);
    for (const char *key; (key = strsep(&rest, "."));)
        json = json_is_array(json) ? json_array_get(json, strtoul(key, NULL, 10))
                                   : json_object_get(json, key);
    check(json, "the JSON has no %s", path);
    return json;
}

double number_at(json_t *json, const char *path)
{
    check(json_is_number(json_at(json, path)), "%s is no number", path);
    return json_number_value(json_at(json, path));
}
