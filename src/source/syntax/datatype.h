/* The types of the kernel language, and C's rules for them. */
#ifndef KWI_DATATYPE_H
#define KWI_DATATYPE_H

#include "base/error.h"

typedef enum kwi_datatype_kind {
    KWI_TYPE_UNKNOWN, /* of the compiler's own names */
    KWI_TYPE_VOID,
    KWI_TYPE_INTEGER,
    KWI_TYPE_FLOATING,
    KWI_TYPE_POINTER,
    KWI_TYPE_ARRAY,
    KWI_TYPE_STRUCT, /* or union */
} kwi_datatype_kind;

/* From KWI_MARK_IN on, they stand for a field or an array. */
typedef enum kwi_mark {
    KWI_MARK_NONE,
    KWI_MARK_RESULT, /* KW_SUM, KW_MIN or KW_MAX */
    KWI_MARK_IN,
    KWI_MARK_OUT,
    KWI_MARK_INOUT,
    KWI_MARK_SCATTER,
    KWI_MARK_ADD,
    KWI_MARK_GLOBAL,
} kwi_mark;

typedef struct kwi_aggregate {
    struct kwi_node **members; /* of kw_cell: id, i, j, k, n; of kw_grid: nx, ny, nz */
    size_t count;
    bool is_union, is_cell, is_grid;
} kwi_aggregate;

typedef struct kwi_datatype {
    kwi_datatype_kind kind;
    int bytes; /* of a number */
    bool is_signed, is_bool;
    bool is_loose;  /* the build chooses its width, of which `bytes` is the most: real, kw_index */
    bool is_stored; /* kw_stored */
    kwi_mark mark;  /* of a pointer */
    kwi_mark home;  /* the mark that a pointer to it has */
    const struct kwi_datatype *target; /* of a pointer or an array */
    int64_t length;                    /* of an array, or -1 if that is not known */
    kwi_aggregate *record;
} kwi_datatype;

extern const kwi_datatype kwi_unknown_type, kwi_void_type, kwi_bool_type, kwi_float_type,
    kwi_double_type, kwi_real_type, kwi_stored_type, kwi_index_type;

const kwi_datatype *kwi_integer_type(int bytes, bool is_signed);

static inline bool kwi_is_marked_pointer(const kwi_datatype *type)
{
    return type->kind == KWI_TYPE_POINTER && type->mark >= KWI_MARK_IN;
}

/* C's usual arithmetic conversions. With one type twice, its promotion. */
const kwi_datatype *kwi_common_type(const kwi_datatype *a, const kwi_datatype *b);

/* What an integer type makes of a value. Those of uint64_t above INT64_MAX are negative here. */
int64_t kwi_wrap(const kwi_datatype *type, int64_t value);

/* What sizeof gives, or -1 if the build decides that. */
int64_t kwi_size_of(const kwi_datatype *type);

#endif
