/* A native kernel: one with its own thread ids, local memory, atomics and barriers. It is existing
 * OpenCL C or CUDA C++, unchanged, or one portable text for all back ends. See
 * docs/native-kernels.md.
 *
 * Kernels of one source that agree in macros, tunables and precision share one build. */
#ifndef KERNWISE_NATIVE_H
#define KERNWISE_NATIVE_H

#include "kernel.h"

typedef struct kw_native kw_native;

typedef enum kw_language {
    KW_LANGUAGE_BY_PATH = 0, /* .cl is OpenCL, .cu is CUDA, .c is C, and all else is portable */
    KW_LANGUAGE_PORTABLE,    /* gets the prelude, and its maths and literals follow `real` */
    KW_LANGUAGE_OPENCL,
    KW_LANGUAGE_CUDA,
    KW_LANGUAGE_C, /* for host alone: a function that does a whole launch, with its own OpenMP */
} kw_language;

typedef struct kw_native_params {
    kw_language language;
    /* Declares the arguments, such as "KW_IN float *x, KW_OUT float *y, int n". NULL reads the
     * kernel's own signature, where a pointer with no mark is KW_IN if const, else KW_INOUT. */
    const char *arguments;
    /* What host runs instead: C, with a function of the same name and arguments. */
    const kw_source *host_source;
    const char *options; /* for the device's compiler, after those of the settings */
    /* No candidate can crash or hang, so it is tuned in this process, with no worker. */
    bool is_trusted;
    double tolerance; /* of the tuner's comparisons, in place of the setting tune_tolerance */
    /* Files that stand before the kernel's own in one program, so that it may call their functions.
     * The list ends with NULL. */
    const kw_source *const *earlier;
    uint64_t reserved[7];
} kw_native_params;

/* Reads the entry point `name` and the file's pragmas. Nothing is built until the first launch. */
KW_API kw_status kw_native_create(kw_context *context, const kw_source *source, const char *name,
                                  const kw_native_params *params, kw_native **native);
KW_API void kw_native_destroy(kw_native *native);

/* ---- Arguments: any of them can change between launches, at no cost ---- */

/* Binds an array, or a level of a field in its grid's layout, to a pointer. The binding follows
 * kw_field_cycle. Types must agree, unless the pointer's is none that we know, such as a struct.
 * One array may be bound twice. What a launch does not write keeps its value. NULL unbinds. */
KW_API kw_status kw_native_bind(kw_native *native, const char *name, kw_field *field);
KW_API kw_status kw_native_bind_level(kw_native *native, const char *name, kw_field *field,
                                      int level);

/* As kw_native_bind, but it also takes a field that is split among ranks. The pointer is then this
 * rank's part, and the layout's index holds for the cells of its box `own`. */
KW_API kw_status kw_native_bind_part(kw_native *native, const char *name, kw_field *field);

/* On CUDA, copies the array to the __constant__ or __device__ variable `name` before each launch.
 */
KW_API kw_status kw_native_bind_symbol(kw_native *native, const char *name, kw_field *array);

/* Sets a scalar. An integer argument refuses a value that it cannot hold. */
KW_API kw_status kw_native_set(kw_native *native, const char *name, double value);
KW_API kw_status kw_native_set_integer(kw_native *native, const char *name, int64_t value);
/* The same for one of a type that we do not know, such as a struct or a macro. */
KW_API kw_status kw_native_set_bytes(kw_native *native, const char *name, const void *bytes,
                                     size_t size);

/* ---- The build: a new value means another one ---- */

/* Defines a macro ahead of the kernel's text. For one of its tunables, this pins the value. */
KW_API kw_status kw_native_define(kw_native *native, const char *name, const char *value);

/* Makes `real` KW_F32 or KW_F64 in portable text. Without this it follows the fields bound to
 * `real` pointers, and failing those is KW_F32. */
KW_API kw_status kw_native_set_precision(kw_native *native, kw_type precision);

/* As `#pragma kernwise tune` and `require`, for a file that must stay unchanged. `values` are
 * separated by spaces or commas. A tunable of that name gets these values instead of its own.
 * The default configuration is the legal one nearest to each tunable's first value. */
KW_API kw_status kw_native_add_tunable(kw_native *native, const char *name, const char *values);
KW_API kw_status kw_native_require(kw_native *native, const char *expression);

/* ---- Geometry ---- */

/* Each member is an expression in C's syntax, or NULL. It may use the tunables, macros that were
 * defined as numbers, scalar arguments, size_x, size_y, size_z and compute_units. */
typedef struct kw_native_geometry {
    const char *group[3];  /* work items in a group. NULL is 1; with all three NULL, 128 x 1 x 1 */
    const char *groups[3]; /* how many groups, or else... */
    const char *items[3];  /* ...how many work items, rounded up to whole groups. NULL: the size */
    const char *local_bytes; /* CUDA's dynamic shared memory */
    /* Compiles the group in, as launch bounds or the required work-group size, in place of the
     * kernel's own. It must then depend on tunables and macros alone. */
    bool is_bounded;
    const char *min_groups; /* with is_bounded: CUDA's least groups a multiprocessor, or 0 */
    uint64_t reserved[8];
} kw_native_geometry;

KW_API kw_status kw_native_set_geometry(kw_native *native, const kw_native_geometry *geometry);

/* The bytes behind a __local pointer argument of OpenCL, as such an expression. */
KW_API kw_status kw_native_set_local(kw_native *native, const char *name, const char *bytes);

/* The size of the problem, 1 x 1 x 1 at first. It can change at each launch. Wisdom is kept for
 * each power of two. A launch of no groups does nothing. */
KW_API kw_status kw_native_set_size(kw_native *native, int64_t x, int64_t y, int64_t z);

/* ---- Running ---- */

/* Checks the arguments, takes the configuration from wisdom or else the default, and builds if it
 * must, which waits. */
KW_API kw_status kw_native_prepare(kw_native *native);

/* Prepares if it must, brings stale arguments to the device, fills the stale ghosts of fields that
 * are read and not marked KW_OWN, and enqueues the kernel. */
KW_API kw_status kw_native_run(kw_native *native);

/* Made by the library, which may append members. */
typedef struct kw_native_info {
    const char *name;
    const kw_choice *choices; /* one for each tunable */
    size_t choice_count;
    const char *chosen_by; /* "tuning", "wisdom", "nearest wisdom" or "default" */
    int64_t group[3], groups[3];
    /* Each is -1 where the driver does not tell. */
    int64_t registers;     /* of a work item */
    int64_t local_bytes;   /* of a group: CUDA's shared memory */
    int64_t private_bytes; /* of a work item: its stack and spills */
} kw_native_info;

/* Prepares the kernel and describes its next launch. Borrowed until the kernel's next call. */
KW_API kw_status kw_native_describe(kw_native *native, const kw_native_info **info);

/* Prepares the kernel, and evaluates an expression as in kw_native_geometry, such as a tunable's
 * name. */
KW_API kw_status kw_native_evaluate(kw_native *native, const char *expression, int64_t *value);

/* As kw_kernel_show. */
KW_API kw_status kw_native_show(kw_native *native, kw_listing listing, const char **text);

/* ---- Tuning: on copies of the arguments, so no field changes ---- */

/* With true, preparing tunes as it does for a cell function: by the setting `tune`, where there is
 * no wisdom for the size, and that is at least 32,768. */
KW_API void kw_native_set_tuning(kw_native *native, bool tuning);

/* What the written pointer `name` must hold after a launch. The array is of the same size as the
 * one bound. Without any, candidates are compared with the default configuration. */
KW_API kw_status kw_native_expect(kw_native *native, const char *name, kw_field *expected);

typedef struct kw_native_tune_params {
    /* The search ends at the first of these. With both 0, the setting `tune` gives them. */
    double seconds;
    int64_t evaluations;
    double timeout;       /* for one build or launch in a worker; 0 is 60 seconds */
    const char *strategy; /* "model", "random" or "exhaustive"; NULL is the first */
    uint64_t seed;
    /* The configuration to compare with, as "NAME=VALUE NAME=VALUE", in place of the default. */
    const char *reference_configuration;
    /* Or computes the reference: called once for each written pointer, with a copy of its bytes
     * before the launch, which it changes to those after it. */
    kw_status (*reference)(void *user, const char *name, void *values);
    void *user;
    uint64_t reserved[8];
} kw_native_tune_params;

/* Tunes now, for the present size and arguments, and remembers the winner as wisdom. Waits. Unless
 * the kernel is trusted, candidates run in a worker, which is the kernwise command. */
KW_API kw_status kw_native_tune(kw_native *native, const kw_native_tune_params *params);

/* Writes the next launch, with its text and the values of its arguments, as FOLDER/NAME.json: a T1
 * problem. `kernwise tune` on that file leaves wisdom which this kernel then finds. Waits. */
KW_API kw_status kw_native_capture(kw_native *native, const char *folder);

#endif
