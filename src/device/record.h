/* What is known of a device before it is opened. It is plain data, so the logic for a GPU can be
 * tested without one. */
#ifndef KWI_RECORD_H
#define KWI_RECORD_H

#include "base/text.h"
#include "kernwise/device.h"

typedef struct kwi_record {
    kw_device_info info; /* the record owns its strings and properties */
    kw_property *properties;
    bool out_of_memory;
    void *handle; /* the cl_device_id */
    int ordinal;  /* the CUdevice */
    int64_t max_group, max_group_axis[3];
    uint64_t max_allocation, max_parameter_bytes, cache_bytes;
    int vector_bytes;          /* the preferred width of a vector */
    size_t shared_alignment;   /* that a host array needs for the device to work in it in place */
    bool is_simulated;         /* by Oclgrind, a million times slower than any device */
    bool emulates_gpu;         /* a CPU that counts as a GPU, since its driver is made like one */
    bool has_denormals;        /* in f32 */
    bool exact_division;       /* can round f32 division and roots correctly */
    bool compiles_at_launch;   /* its driver compiles again at the first launch of each shape */
    bool prefers_wide_indices; /* its compiler makes better code of 64-bit indices */
    kwi_text version;          /* all besides the name that its binaries depend on */
} kwi_record;

typedef struct kwi_records {
    kwi_record *items;
    size_t count;
} kwi_records;

/* The FP_CONFIG of a device that follows IEEE 754. */
#define KWI_IEEE_CONFIG                                                                            \
    "CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_ROUND_TO_ZERO | "               \
    "CL_FP_ROUND_TO_INF"
#define KWI_EXACT_DIVISION " | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT"

/* Each appends a property. Names are borrowed. Running out of memory is remembered. */
void kwi_record_number(kwi_record *record, const char *name, uint64_t value);
void kwi_record_boolean(kwi_record *record, const char *name, bool value);
void kwi_record_triple(kwi_record *record, const char *name, const uint64_t values[3]);
void kwi_record_text(kwi_record *record, const char *name, const char *text);

/* The six DEVICE_PREFERRED_VECTOR_WIDTH properties, for vectors of so many bytes. */
void kwi_record_vector_widths(kwi_record *record, int bytes);

/* Derives the info and the limits from the properties. `index` is -1 for an only device, and
 * `warning` may be NULL. */
kw_status kwi_record_finish(kwi_record *record, const char *backend, int index,
                            const char *warning);

void kwi_record_free(kwi_record *record);
void kwi_records_free(kwi_records *records);

#endif
