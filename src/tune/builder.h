/* Compiles on threads of its own while the caller goes on. Each thread has a lane, which is a
 * worker where the compiler may crash or hang, and for a GPU, whose compilers get in each other's
 * way within one process. */
#ifndef KWI_BUILDER_H
#define KWI_BUILDER_H

#include <pthread.h>

#include "context/programs.h"
#include "tune/worker.h"

enum { KWI_MAX_LANES = 32 };

typedef struct kwi_lane {
    kwi_worker worker;
    bool has_worker, is_busy;
} kwi_lane;

typedef struct kwi_build {
    /* Set by the caller. A worker gives up at the deadline, which is on the clock of kwi_now. */
    kwi_text text;
    double deadline;

    kwi_program program;
    kw_status status;
    kwi_text message; /* of a failure */
    unsigned causes;  /* its kwi_cause bits, which would stay behind on the thread that built */
    double seconds;
    bool is_abandoned; /* for the deadline */

    /* The builder's own. */
    struct kwi_builder *builder;
    kwi_lane *lane;
    kwi_text worker_fault; /* why it had to be made here */
    struct kwi_build *next;
    pthread_t thread;
} kwi_build;

/* Starts from zeros, with the first four members set. */
typedef struct kwi_builder {
    kw_context *context;
    const char *name;
    kwi_build_options options;
    double timeout; /* of one build. Unless it is 0, all are made by workers. */

    int width;   /* how many builds are worth running at once */
    int running; /* submitted, and not yet collected */
    bool has_warned;
    kwi_lane lanes[KWI_MAX_LANES];
    pthread_mutex_t lock, own_compiler;
    pthread_cond_t has_finished;
    kwi_build *finished;
} kwi_builder;

/* `most` bounds the width. */
void kwi_builder_start(kwi_builder *builder, int64_t most);
/* All builds must have been collected. */
void kwi_builder_stop(kwi_builder *builder);

/* Borrows the build until it is collected. Fewer than `width` must be running. */
kw_status kwi_builder_submit(kwi_builder *builder, kwi_build *build);

/* The one that finished first. NULL if none is running, or without `waits` if none has finished. */
kwi_build *kwi_builder_collect(kwi_builder *builder, bool waits);

void kwi_build_free(kw_context *context, kwi_build *build);

#endif
