/* A kernel: a cell function, its arguments, and the cells that it runs on. */
#ifndef KERNWISE_KERNEL_H
#define KERNWISE_KERNEL_H

#include "field.h"
#include "source.h"

typedef struct kw_kernel kw_kernel;

/* Reads the signature of the KW_CELL function `name`. Nothing is built until the first launch. */
KW_API kw_status kw_kernel_create(kw_context *context, const kw_source *source, const char *name,
                                  kw_kernel **kernel);
KW_API void kw_kernel_destroy(kw_kernel *kernel);

/* ---- Arguments ---- */

/* Binds a field or an array to the pointer `name`, and its past levels to name_p, name_p_p and
 * so on. The binding follows kw_field_cycle. An array of length 1 can also receive a reduced
 * result, or feed a plain scalar on the device, with no wait. NULL unbinds. */
KW_API kw_status kw_kernel_bind(kw_kernel *kernel, const char *name, kw_field *field);

/* Binds one level to exactly the argument `name`. */
KW_API kw_status kw_kernel_bind_level(kw_kernel *kernel, const char *name, kw_field *field,
                                      int level);

/* Sets a scalar. An integer argument refuses a value that it cannot hold. */
KW_API kw_status kw_kernel_set(kw_kernel *kernel, const char *name, double value);
KW_API kw_status kw_kernel_set_integer(kw_kernel *kernel, const char *name, int64_t value);

/* The reduced result `name` of the latest launch. Waits. A result needs no binding for this. */
KW_API kw_status kw_kernel_get(kw_kernel *kernel, const char *name, double *value);

/* Defines a macro ahead of the kernel's text. For one of its tunables, this pins the value. */
KW_API kw_status kw_kernel_define(kw_kernel *kernel, const char *name, const char *value);

/* Makes `real` KW_F32 or KW_F64. Without this it follows the fields bound to `real` pointers. */
KW_API kw_status kw_kernel_set_precision(kw_kernel *kernel, kw_type precision);

/* ---- Where it runs: by default, on the interior of the grid of its fields ---- */

/* NULL returns to the interior. */
KW_API kw_status kw_kernel_set_box(kw_kernel *kernel, const kw_box *box);
KW_API kw_status kw_kernel_set_cells(kw_kernel *kernel, kw_cells *cells);

/* Names the grid, for a kernel that has no field on it. */
KW_API kw_status kw_kernel_set_grid(kw_kernel *kernel, kw_grid *grid);

/* ---- Running ---- */

/* With false, the kernel acts as under tune=off: for one that runs too seldom to repay tuning. */
KW_API void kw_kernel_set_tuning(kw_kernel *kernel, bool tuning);

/* Checks the arguments, then builds and tunes if it must, which waits. No field changes. */
KW_API kw_status kw_kernel_prepare(kw_kernel *kernel);

/* Prepares if it must, fills the stale ghosts that the kernel reads, and enqueues it. */
KW_API kw_status kw_kernel_run(kw_kernel *kernel);

/* ---- Looking at it ---- */

typedef enum kw_role {
    KW_ROLE_IN,
    KW_ROLE_OUT,
    KW_ROLE_INOUT,
    KW_ROLE_SCATTER,
    KW_ROLE_SUM,
    KW_ROLE_MIN,
    KW_ROLE_MAX,
    KW_ROLE_SCALAR,
    KW_ROLE_CONST,
    KW_ROLE_GRID, /* the layout of a field of another grid, which the library supplies */
    KW_ROLE_ADD,
} kw_role;

/* Made by the library, which may append members. */
typedef struct kw_argument_info {
    const char *name;
    kw_role role;
    kw_type type;     /* unless is_real or is_stored */
    bool is_real;     /* declared `real` */
    bool is_stored;   /* declared `kw_stored`: real, or half */
    bool is_own_cell; /* marked KW_OWN */
    const char *file;
    int line;
    bool is_trusted; /* marked KW_TRUSTED */
} kw_argument_info;

/* The argument at `index`, from 0 for the one after the cell; NULL past the last. Borrowed. */
KW_API const kw_argument_info *kw_kernel_argument(const kw_kernel *kernel, size_t index);

typedef struct kw_choice {
    const char *name; /* a setting such as unroll_size_z, or one of the kernel's tunables */
    const char *value;
} kw_choice;

/* Made by the library, which may append members. */
typedef struct kw_kernel_info {
    const char *name;
    int64_t cells; /* in one launch */
    double bytes;  /* the least that one launch must move */
    const kw_choice *choices;
    size_t choice_count;
    const char *chosen_by; /* "tuning", "wisdom", "nearest wisdom", "settings" or "guess" */
} kw_kernel_info;

/* Prepares the kernel and describes its launch. Borrowed until the kernel's next call. */
KW_API kw_status kw_kernel_describe(kw_kernel *kernel, const kw_kernel_info **info);

typedef enum kw_listing {
    KW_LISTING_SOURCE,   /* the whole text that the device's compiler is given */
    KW_LISTING_ASSEMBLY, /* the machine code: x86 or Arm, SASS, or else PTX */
} kw_listing;

/* Prepares the kernel and lists it. The text is borrowed until the kernel's next call. */
KW_API kw_status kw_kernel_show(kw_kernel *kernel, kw_listing listing, const char **text);

#endif
