/* The devices of this machine, and their properties. */
#ifndef KERNWISE_DEVICE_H
#define KERNWISE_DEVICE_H

#include "status.h"

typedef enum kw_device_type { KW_DEVICE_CPU, KW_DEVICE_GPU, KW_DEVICE_ACCELERATOR } kw_device_type;

typedef enum kw_property_kind {
    KW_PROPERTY_NUMBER,  /* numbers[0] */
    KW_PROPERTY_BOOLEAN, /* numbers[0] is 0 or 1 */
    KW_PROPERTY_TRIPLE,  /* numbers[0..2] */
    KW_PROPERTY_TEXT,    /* text; bit fields are their names, joined by " | " */
} kw_property_kind;

typedef struct kw_property {
    const char *name; /* OpenCL's name without CL_, such as DEVICE_MAX_COMPUTE_UNITS */
    kw_property_kind kind;
    uint64_t numbers[3];
    const char *text;
} kw_property;

/* Made by the library alone, which may append members. */
typedef struct kw_device_info {
    const char *id;      /* "host", "opencl:0", "cuda:1": a value for the `device` setting */
    const char *backend; /* "host", "opencl" or "cuda" */
    const char *name;
    kw_device_type type;
    int compute_units;
    uint64_t memory;     /* bytes */
    bool has_double;     /* computes in f64 */
    bool shares_memory;  /* works in the host's memory */
    const char *warning; /* what keeps it from building kernels, or NULL */
    /* A property that has no meaning for the device is absent. */
    const kw_property *properties;
    size_t property_count;
    bool runs_in_caller;  /* a launch is a call on the program's own OpenMP threads */
    bool groups_progress; /* a group may wait for one that started before it */
    bool items_progress;  /* a work item may wait for any other that has started */
} kw_device_info;

/* The property of that name, or NULL. */
KW_API const kw_property *kw_device_property(const kw_device_info *device, const char *name);

typedef struct kw_device_list kw_device_list;

/* Loads every driver that is installed and asks for its devices. The caller owns the list. */
KW_API kw_status kw_device_list_create(kw_device_list **list);
KW_API void kw_device_list_destroy(kw_device_list *list);

/* The device at `index`, from 0, borrowed from the list; NULL past the last. */
KW_API const kw_device_info *kw_device_list_get(const kw_device_list *list, size_t index);

typedef struct kw_absent_backend {
    const char *backend;
    const char *reason; /* why it has no device here, and how to get one */
} kw_absent_backend;

/* The back end at `index` of those that have no device; NULL past the last. */
KW_API const kw_absent_backend *kw_device_list_absent(const kw_device_list *list, size_t index);

#endif
