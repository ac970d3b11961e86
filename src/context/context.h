/* The context as the library sees it, and the objects that it owns. */
#ifndef KWI_CONTEXT_H
#define KWI_CONTEXT_H

#include "base/map.h"
#include "base/team.h"
#include "context/faults.h"
#include "context/profile.h"
#include "device/device.h"
#include "kernwise/step.h"
#include "settings/log.h"

/* The first member of each grid, field, list and kernel. The caller holds one reference, and
 * objects hold references to each other. */
typedef struct kwi_object {
    kw_context *context;
    size_t references;
    bool is_held; /* by the caller */
    struct kwi_object *older, *newer;
    void (*finish)(void *object); /* frees what the object holds, but not the object */
    uint64_t serial;              /* tells it from all others that the context has had */
} kwi_object;

struct kw_context {
    kw_settings *settings;
    uint64_t generation; /* rises when launches must be planned anew, as when a setting changes */
    kwi_log log;
    void (*progress)(void *user, const kw_progress *progress);
    kwi_team team;
    kw_context *own; /* of kw_context_own, once that was called */
    bool is_own;     /* of another context, which destroys it */
    void *queue;     /* the caller's, if that was adopted */
    kwi_device device;
    kw_counters counters;
    kwi_profile profile;
    kwi_faults faults;
    uint64_t objects_made;
    uint64_t bytes_allocated;
    size_t field_count;
    kwi_object *newest;
    struct kwi_attachment *attachments; /* the latest first */
    kwi_map programs;                   /* by their cache key */
    kwi_map memos;                      /* whatever higher layers keep for the context's life */
    struct kwi_listing *listings;
    bool has_warned_of_store;

    bool is_adopted;            /* it works on the caller's queue */
    bool has_shared;            /* some field has had a view, or the caller's memory */
    size_t views;               /* that exist */
    bool awaits_views;          /* it was destroyed, and goes with the last of them */
    kwi_buffer exchange_buffer; /* see launch/sharing.c */

    struct kwi_operation_list *recording; /* between kw_step_begin and kw_step_end */
    uint64_t recordings;                  /* how many have begun */
    int pauses;                           /* of the recording, while a kernel is prepared */
    int64_t step_number;                  /* of the step whose operations are running */
    struct kwi_step_table {               /* see launch/step_number.h */
        kwi_buffer numbers;
        kwi_entry *filler;
        int64_t first;
        void *entry;
    } step_table;
};

/* Creates a context on the caller's queue of that back end, or with NULL as kw_context_create. */
kw_status kwi_context_create(kw_context **context, const kw_context_params *params,
                             const kwi_backend *backend, void *queue);

/* A cache or wisdom that cannot be written costs one warning, not the run. */
void kwi_context_note_store(kw_context *context, kw_status status);

/* Returns a zeroed object of `size` bytes that the caller holds, or NULL. */
void *kwi_object_create(kw_context *context, size_t size, void (*finish)(void *));

/* Each takes NULL too. `destroy` drops the caller's own reference. */
void *kwi_object_retain(void *object);
void kwi_object_release(void *pointer);
void kwi_object_destroy(void *pointer);

/* Destroys what is attached, and then all objects. */
void kwi_objects_destroy(kw_context *context);

#endif
