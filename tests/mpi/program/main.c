/* mpirun -n N kernwise-rank-tests [TEST]... ends at the first failure. */
#include <kernwise/mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "mpi/program/ranks.h"
#include "support/runner.h"

static struct {
    const char *name;
    void (*body)(kw_context *);
} tests[64];
static size_t test_count;

void register_test(const char *file, const char *name, test_kind kind, void (*body)(kw_context *))
{
    (void)file, (void)kind;
    tests[test_count].name = name;
    tests[test_count++].body = body;
}

bool is_simulated(void)
{
    return false;
}

bool next_split(const kw_context *context, int axes, int split[3])
{
    const int ranks = kw_context_rank_count(context);
    for (int code = split[0] ? split[0] + (split[1] - 1) * ranks : 0; code < ranks * ranks;
         code++) {
        split[0] = 1 + code % ranks;
        split[1] = 1 + code / ranks;
        split[2] = ranks / (split[0] * split[1]);
        if (split[0] * split[1] * split[2] == ranks && (axes > 2 || split[2] == 1) &&
            (axes > 1 || split[1] == 1))
            return true;
    }
    return false;
}

int main(int count, char **words)
{
    MPI_Init_thread(&count, &words, MPI_THREAD_FUNNELED, &(int){0});
    team_under_test = kw_mpi_team(MPI_COMM_WORLD);
    setenv("KERNWISE_DETERMINISTIC", "yes", true);
    setenv("KERNWISE_SPECIALIZE", "no", true);
    for (size_t i = 0; i < test_count; i++) {
        bool is_wanted = count == 1;
        for (int word = 1; word < count; word++)
            is_wanted |= strcmp(words[word], tests[i].name) == 0;
        if (!is_wanted)
            continue;
        kw_context *context = open_context("");
        const bool speaks = kw_context_rank(context) == 0;
        tests[i].body(context);
        release_all();
        if (speaks)
            printf("passed %s\n", tests[i].name);
    }
    MPI_Finalize();
}
