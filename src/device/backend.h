/* A back end: one table of functions, and one prelude. Everything above it is written once.
 *
 * Callers check arguments first. Work is enqueued in order, unless a comment says that it waits. */
#ifndef KWI_BACKEND_H
#define KWI_BACKEND_H

#include "base/stop.h"
#include "device/record.h"
#include "kernwise/coherence.h"
#include "kernwise/native.h"
#include "kernwise/source.h"
#include "settings/settings.h"

/* An open device. */
typedef struct kwi_device {
    const struct kwi_backend *backend;
    kwi_record record;
    kwi_text compiler;    /* tells its compiler from any other; empty if it has none */
    kwi_text passed_over; /* a GPU that was not chosen since it cannot build kernels, and why */
    char target[16];      /* what `cross_compile` needs to know of it, such as sm_90 */
    void *queue;          /* the cl_command_queue or CUstream */
    void *state;          /* the back end's own */
    kwi_stop stop;        /* whether the caller wants long work on it to end */
} kwi_device;

typedef struct kwi_buffer {
    void *handle; /* what a kernel takes: an address or a cl_mem; NULL if there is no buffer */
    size_t size;
    void *pages;   /* host memory that is the buffer's own, or NULL */
    bool borrowed; /* the memory is the caller's */
} kwi_buffer;

/* Rows of bytes in a buffer, and their spacing on the host. A plane's pitch is a whole number of
 * rows on both sides. */
typedef struct kwi_region {
    size_t offset, width, rows, planes;
    size_t row_pitch, plane_pitch;
    size_t host_row_pitch, host_plane_pitch;
} kwi_region;

static inline kwi_region kwi_run_of_bytes(size_t offset, size_t size)
{
    return (kwi_region){offset, size, 1, 1, size, size, size, size};
}

typedef enum kwi_direction { KWI_UPLOAD, KWI_DOWNLOAD } kwi_direction;

typedef struct kwi_build_options {
    bool deterministic, flush_denormals;
    const char *extra; /* the user's, separated by spaces */
} kwi_build_options;

enum { KWI_MAX_ENTRIES = 64 };

typedef struct kwi_entry {
    char name[128];
    void *handle;
    int64_t max_group; /* the most work items that this kernel allows in a group */
    int64_t registers, local_bytes, private_bytes; /* each -1 if unknown */
    size_t local_bytes_allowed;                    /* the back end's own */
} kwi_entry;

/* Starts from zeros. */
typedef struct kwi_program {
    kwi_text binary, log;
    void *handle; /* NULL until it is loaded */
    kwi_entry entries[KWI_MAX_ENTRIES];
    size_t entry_count;
} kwi_program;

typedef struct kwi_launch {
    kwi_entry *entry;
    int64_t groups[3];
    int group[3];
    /* Each points at a value; for a buffer, at its handle. For OpenCL's local memory it is NULL. */
    void **arguments;
    const size_t *sizes;
    size_t count;
    size_t local_bytes; /* CUDA's dynamic shared memory */
} kwi_launch;

/* Measures, on the device, the work that is enqueued between its start and its stop. */
typedef struct kwi_timer {
    void *first, *last;
    double seconds;
} kwi_timer;

typedef struct kwi_backend {
    const char *name;
    const kw_source *prelude;
    const char *extension; /* of its source files */
    size_t options_offset; /* of its setting for compiler options, in kw_settings */

    /* Its capabilities. Code above this layer asks these, and never which back end it is. What
     * differs among the devices of one back end is in kwi_record. */
    kw_language language;      /* of the native kernels that it takes besides portable ones */
    const char *language_name; /* as messages and T1 files spell that */
    bool builds_in_parallel;   /* threads that compile at once gain from it */
    bool has_serial_groups;   /* one thread runs a whole group, so an entry point needs a wrapper */
    bool passes_local_memory; /* as an argument of a kernel */
    bool has_shuffles;        /* 32 threads that follow each other can pass values without memory */
    bool has_address_spaces;  /* a pointer is either to a buffer or to a thread's own values */
    bool has_cuda_pointers;   /* a buffer's handle is an address that CUDA code can use */
    bool has_portable_binaries; /* one runs on all devices of the same DEVICE_VERSION */
    int64_t max_groups[3];      /* of a launch, along each axis; 0 is no limit */

    /* Appends its devices. If it has none, it fails and says how to get one. */
    kw_status (*list)(const kw_settings *settings, kwi_records *records);
    /* Opens device->record. `close` follows even if this fails. */
    kw_status (*open)(kwi_device *device, const kw_settings *settings);
    /* Optional: the same for the caller's queue, whose device it describes in device->record. */
    kw_status (*adopt)(kwi_device *device, void *queue);
    void (*close)(kwi_device *device);

    /* `used` is what this context holds, for a driver that cannot tell what is free. */
    uint64_t (*free_memory)(kwi_device *device, uint64_t used);
    /* buffer->size is set. With `host`, which only a back end with `map` gets, it wraps that. */
    kw_status (*allocate)(kwi_device *device, kwi_buffer *buffer, void *host);
    /* Goes with `adopt`: the bytes of the caller's memory from `handle` on, or 0 if it is none. */
    size_t (*measure)(kwi_device *device, void *handle);
    /* Waits if the memory could still be in use. */
    void (*release)(kwi_device *device, kwi_buffer *buffer);
    kw_status (*zero)(kwi_device *device, kwi_buffer *buffer);
    kw_status (*copy)(kwi_device *device, kwi_buffer *target, size_t target_offset,
                      const kwi_buffer *source, size_t source_offset, size_t size);
    /* Waits. `host` is the region's first byte. */
    kw_status (*transfer)(kwi_device *device, kwi_direction direction, const kwi_buffer *buffer,
                          const kwi_region *region, void *host);
    /* Optional: hands a wrapping buffer to the host, which waits, and takes it back. */
    kw_status (*map)(kwi_device *device, kwi_buffer *buffer, kw_intent intent);
    kw_status (*unmap)(kwi_device *device, kwi_buffer *buffer, void *host);
    /* Optional: makes transfers of this memory faster. Returns what `unpin` needs, or NULL. */
    void *(*pin)(kwi_device *device, void *host, size_t size);
    void (*unpin)(kwi_device *device, void *pin);

    /* Optional, all or none, where kernels run beside the host: a staging buffer is pinned
     * memory, at its `pages`. A transfer aside moves all of one, and waits only for the work before
     * the latest mark. */
    kw_status (*make_staging)(kwi_device *device, size_t size, kwi_buffer *staging);
    void (*free_staging)(kwi_device *device, kwi_buffer *staging);
    kw_status (*mark)(kwi_device *device);
    kw_status (*transfer_aside)(kwi_device *device, kwi_direction direction,
                                const kwi_buffer *buffer, const kwi_buffer *staging);

    /* May run on many threads at once. Fills program->log, and the binary or the handle. A fault
     * in the text is KW_ERROR_BUILD. */
    kw_status (*compile)(const kwi_device *device, const char *text,
                         const kwi_build_options *options, kwi_program *program);
    /* Optional: the same for a device->target, with no device open. */
    kw_status (*cross_compile)(const char *target, const char *text,
                               const kwi_build_options *options, kwi_program *program);
    /* From program->binary to its handle, and optionally back. */
    kw_status (*load)(kwi_device *device, kwi_program *program);
    kw_status (*fetch_binary)(kwi_device *device, kwi_program *program);
    void (*unload)(kwi_device *device, kwi_program *program);
    /* entry->name is set. */
    kw_status (*find_entry)(kwi_device *device, kwi_program *program, kwi_entry *entry);
    /* Optional: a variable of a loaded program, as a borrowed buffer. */
    kw_status (*find_symbol)(kwi_device *device, kwi_program *program, const char *name,
                             kwi_buffer *buffer);
    /* Optional: lets launches of the entry have so much dynamic local memory. */
    kw_status (*allow_local)(kwi_device *device, kwi_entry *entry, size_t bytes);
    /* May run on any thread. Appends the machine code of a binary that was built from `text`. */
    kw_status (*disassemble)(const kwi_device *device, const char *text,
                             const kwi_build_options *options, const kwi_text *binary,
                             kwi_text *listing);

    kw_status (*launch)(kwi_device *device, const kwi_launch *launch);
    kw_status (*finish)(kwi_device *device);
    /* Optional: waits for the caller's own queues on the device, unless it has adopted one. */
    kw_status (*finish_others)(kwi_device *device);
    /* Optional, all or none. With a NULL graph, the launches and copies between `begin` and `end`
     * are captured as a new one, and enqueued at the end. With an earlier one, that is enqueued and
     * they are ignored. Nothing else may be asked of the device meanwhile. */
    kw_status (*begin_graph)(kwi_device *device, void *graph);
    kw_status (*end_graph)(kwi_device *device, void **graph);
    void (*free_graph)(kwi_device *device, void *graph);

    /* One timer runs at a time. Each that was started is stopped and read; reading waits. */
    void (*timer_start)(kwi_device *device, kwi_timer *timer);
    void (*timer_stop)(kwi_device *device, kwi_timer *timer);
    kw_status (*timer_read)(kwi_device *device, kwi_timer *timer);
} kwi_backend;

extern const kwi_backend kwi_host_backend, kwi_opencl_backend, kwi_cuda_backend;

#endif
