/* The C side of the Fortran module. It fills the library's parameter structs from plain arguments,
 * so that no struct's layout is repeated in Fortran, and it translates Fortran's indices.
 *
 * A Fortran handle points to a record that starts with a kwf_object. Records outlive their context,
 * so that a handle which is used too late gives an error. An argument that Fortran's caller has
 * left out arrives as 0, or as an empty string. */
#ifndef KWF_GLUE_H
#define KWF_GLUE_H

#include <kernwise.h>

typedef struct kwf_object {
    struct kwf_context *owner;
    void *handle;
} kwf_object;

typedef struct kwf_context {
    kwf_object object; /* its handle is NULL once it is closed */
    struct kwf_grid *grids;
} kwf_context;

typedef struct kwf_field {
    kwf_object object;
    int axes;     /* 0 for a flat array */
    int first[3]; /* the Fortran index of the first interior cell of the whole grid */
} kwf_field;

typedef struct kwf_kernel {
    kwf_object object;
    int box_axes; /* 0 with no box */
    int lower[3], upper[3];
    bool has_changed; /* since the box was last given to the library */
    size_t count;
    kwf_field bound[]; /* a copy of the record of each argument's field */
} kwf_kernel;

#define KWF_TRY(call)                                                                              \
    do {                                                                                           \
        const kw_status tried = (call);                                                            \
        if (tried)                                                                                 \
            return tried;                                                                          \
    } while (0)

/* Fails with KW_ERROR_INPUT. */
kw_status kwf_refuse(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Refuses a record that is NULL, or whose context is closed. */
kw_status kwf_check(const void *record);
/* Makes a record of zeros, of `size` bytes, in a context that it checks. */
kw_status kwf_allocate(kwf_context *owner, size_t size, void *record);
/* Frees the record if `status` is a failure, and returns that. */
kw_status kwf_conclude(kw_status status, void *record);
/* Finds a word among names that are separated by spaces. An empty one leaves `index` alone. */
kw_status kwf_choose(const char *what, const char *word, const char *names, int *index);
kw_status kwf_kernel_bind(kwf_kernel *kernel, const char *name, const kwf_field *field);
/* Checks the kernel's fields against each other, and gives the library its box. */
kw_status kwf_kernel_settle(kwf_kernel *kernel);

#endif
