/* A context: one open device with its queue, its settings, and all that was made on it. */
#ifndef KERNWISE_CONTEXT_H
#define KERNWISE_CONTEXT_H

#include "device.h"
#include "settings.h"

typedef struct kw_context kw_context;

typedef enum kw_log_level {
    KW_LOG_WARNING,
    KW_LOG_INFO,  /* only under `verbose` */
    KW_LOG_TRACE, /* only under `veryverbose` */
} kw_log_level;

/* How far the tuning of one kernel has come. Made by the library, which may append members. */
typedef struct kw_progress {
    const char *kernel;
    double fraction;     /* of the budget, from 0 to 1 */
    int64_t candidates;  /* tried so far */
    double best_seconds; /* of one launch; 0 before the first is timed */
    bool is_done;        /* the last call for this kernel */
} kw_progress;

/* The processes that share a context: kernwise/mpi.h makes one. Zeros are this process alone. */
typedef struct kw_team {
    const struct kw_team_functions *functions;
    int64_t handle;
} kw_team;

typedef struct kw_context_params {
    /* NULL: the defaults and the environment. */
    const kw_settings *settings;
    /* Receives one message a call. Without it, messages go to standard error under `verbose` or
     * `veryverbose`, and nowhere otherwise. Callbacks run on the calling thread. */
    void (*log)(void *user, kw_log_level level, const char *message);
    void (*progress)(void *user, const kw_progress *progress);
    void *user;
    kw_team team; /* see team.h; only rank 0 gets messages and progress */
    /* Is asked some 20 times a second while kernels are tuned or launched one by one, as in a
     * solve. With true, the call ends with KW_ERROR_STOPPED. It is not asked on several ranks. */
    bool (*should_stop)(void *user);
    uint64_t reserved[7];
} kw_context_params;

/* Opens the device that the settings choose: by default the fastest present. */
KW_API kw_status kw_context_create(kw_context **context, const kw_context_params *params);

/* Waits for the device, then destroys the context and everything that was made in it. */
KW_API void kw_context_destroy(kw_context *context);

/* Steers a setting: it takes effect at the next launch. A new value for one that cannot change
 * is refused with the reason. */
KW_API kw_status kw_context_set(kw_context *context, const char *name, const char *value);

/* The settings in force, and the device. Both are borrowed from the context. */
KW_API const kw_settings *kw_context_settings(const kw_context *context);
KW_API const kw_device_info *kw_context_device(const kw_context *context);

/* The bytes that can still be allocated on the device. */
KW_API uint64_t kw_context_free_memory(kw_context *context);

/* Waits until all enqueued work is done. */
KW_API kw_status kw_context_wait(kw_context *context);

#endif
