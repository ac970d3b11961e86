/* Compiles on threads of its own, while the caller goes on. */
#ifndef KWI_BUILDER_H
#define KWI_BUILDER_H

#include <pthread.h>

#include "context/programs.h"

typedef struct kwi_build {
    kwi_text text; /* set by the caller */
    kwi_program program;
    kw_status status;
    kwi_text message; /* of a failure */
    double seconds;
    /* The builder's own. */
    struct kwi_builder *builder;
    struct kwi_build *next;
    pthread_t thread;
} kwi_build;

typedef struct kwi_builder {
    kw_context *context;
    const char *name;
    kwi_build_options options;
    int running; /* submitted, and not yet collected */
    pthread_mutex_t lock;
    pthread_cond_t has_finished;
    kwi_build *finished;
} kwi_builder;

void kwi_builder_start(kwi_builder *builder, kw_context *context, const char *name);

/* All builds must have been collected. */
void kwi_builder_stop(kwi_builder *builder);

/* How many builds are worth running at once. */
int kwi_builder_width(const kwi_builder *builder);

/* Borrows the build until it is collected. */
kw_status kwi_builder_submit(kwi_builder *builder, kwi_build *build);

/* Waits for the one that finishes first. NULL if none is running. */
kwi_build *kwi_builder_collect(kwi_builder *builder);

void kwi_build_free(kw_context *context, kwi_build *build);

#endif
