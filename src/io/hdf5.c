/* The few calls of HDF5 that we need, as its releases from 1.10 on declare them. */
#include "io/hdf5.h"

#include <pthread.h>
#include <unistd.h>

#include "base/file.h"
#include "base/system.h"
#include "base/type.h"

typedef int64_t hid;

/* The values of HDF5's own constants. */
enum {
    DEFAULT = 0,
    READ_ONLY = 0,
    TRUNCATE = 2,
    ALLOCATE_EARLY = 1,
    FILL_NEVER = 1,
    INTEGER = 0,
    FLOATING = 1
};

#define FUNCTIONS(F)                                                                               \
    F(int, open, (void))                                                                           \
    F(int, Eset_auto2, (hid, void *, void *))                                                      \
    F(int, Idec_ref, (hid))                                                                        \
    F(hid, Fcreate, (const char *, unsigned, hid, hid))                                            \
    F(hid, Fopen, (const char *, unsigned, hid))                                                   \
    F(int, Fflush, (hid, int))                                                                     \
    F(hid, Pcreate, (hid))                                                                         \
    F(int, Pset_alloc_time, (hid, int))                                                            \
    F(int, Pset_fill_time, (hid, int))                                                             \
    F(int, Pset_obj_track_times, (hid, unsigned))                                                  \
    F(hid, Screate_simple, (int, const int64_t *, const int64_t *))                                \
    F(int, Sget_simple_extent_ndims, (hid))                                                        \
    F(int, Sget_simple_extent_dims, (hid, int64_t *, int64_t *))                                   \
    F(hid, Dcreate2, (hid, const char *, hid, hid, hid, hid, hid))                                 \
    F(hid, Dopen2, (hid, const char *, hid))                                                       \
    F(hid, Dget_space, (hid))                                                                      \
    F(hid, Dget_type, (hid))                                                                       \
    F(int64_t, Dget_offset, (hid))                                                                 \
    F(int, Dread, (hid, hid, hid, hid, hid, void *))                                               \
    F(int, Tequal, (hid, hid))                                                                     \
    F(int, Tget_class, (hid))                                                                      \
    F(int, Tget_sign, (hid))                                                                       \
    F(hid, Acreate2, (hid, const char *, hid, hid, hid, hid))                                      \
    F(int, Awrite, (hid, hid, const void *))

typedef struct library {
// NOLINTNEXTLINE(bugprone-macro-parentheses): these are parts of a declaration
#define DECLARE(result, name, parameters) result(*name) parameters;
    FUNCTIONS(DECLARE)
    const hid *types[KWI_TYPE_COUNT], *dataset_properties;
} library;

static library h5;
static bool is_loaded;

/* Most builds of HDF5 take one thread at a time. */
static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;

static void load(void)
{
    static const char *const files[] = {
        "libhdf5_serial.so.103", "libhdf5_serial.so.310", "libhdf5.so.103", "libhdf5.so.200",
        "libhdf5.so.310",        "libhdf5.so.320",        "libhdf5.so",     NULL};
#define SYMBOL(result, name, parameters) {"H5" #name, offsetof(library, name)},
#define TYPE(type, name)                                                                           \
    {                                                                                              \
        "H5T_NATIVE_" name "_g", offsetof(library, types[type])                                    \
    }
    static const kwi_symbol symbols[] = {
        TYPE(KW_F32, "FLOAT"),
        TYPE(KW_F64, "DOUBLE"),
        TYPE(KW_I8, "INT8"),
        TYPE(KW_U8, "UINT8"),
        TYPE(KW_I16, "INT16"),
        TYPE(KW_U16, "UINT16"),
        TYPE(KW_I32, "INT32"),
        TYPE(KW_U32, "UINT32"),
        TYPE(KW_I64, "INT64"),
        TYPE(KW_U64, "UINT64"),
        {"H5P_CLS_DATASET_CREATE_ID_g", offsetof(library, dataset_properties)},
        FUNCTIONS(SYMBOL)};
    is_loaded = !kwi_library_load(files, symbols, KWI_COUNT(symbols), &h5) && h5.open() >= 0;
}

kw_status kwi_hdf5_load(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return is_loaded
               ? KW_OK
               : kwi_fail(KW_ERROR_UNSUPPORTED, "HDF5 files need its library, 1.10 or later: "
                                                "install it (Debian: libhdf5-103-1), or use npy");
}

static void release(const hid *id)
{
    if (*id >= 0)
        h5.Idec_ref(*id);
}
#define HELD KWI_SCOPED(release) const hid

/* HDF5 would print each failure itself. */
static void take_turn(void)
{
    pthread_mutex_lock(&turn);
    h5.Eset_auto2(DEFAULT, NULL, NULL);
}

static kw_status end_turn(kw_status status)
{
    pthread_mutex_unlock(&turn);
    return status;
}

/* ---- Writing ---- */

static bool add_attribute(hid dataset, const char *name, const double *values, int64_t count)
{
    HELD space = h5.Screate_simple(1, &count, NULL);
    HELD attribute = h5.Acreate2(dataset, name, *h5.types[KW_F64], space, DEFAULT, DEFAULT);
    return h5.Awrite(attribute, *h5.types[KW_F64], values) >= 0;
}

static bool add_dataset(hid file, hid properties, kwi_dataset *added)
{
    HELD space = h5.Screate_simple(added->shape.dimensions, added->shape.shape, NULL);
    HELD dataset = h5.Dcreate2(file, added->name, *h5.types[added->shape.type], space, DEFAULT,
                               properties, DEFAULT);
    added->offset = h5.Dget_offset(dataset);
    return dataset >= 0 && (added->offset > 0 || !kwi_tensor_count(&added->shape)) &&
           (!added->geometry ||
            (add_attribute(dataset, "origin", added->geometry->origin, added->axes) &&
             add_attribute(dataset, "spacing", added->geometry->spacing, added->axes)));
}

static kw_status frame(const char *draft, const char *path, kwi_dataset *datasets, size_t count)
{
    enum { THIS_FILE = 0 };
    HELD file = h5.Fcreate(draft, TRUNCATE, DEFAULT, DEFAULT);
    HELD properties = h5.Pcreate(*h5.dataset_properties);
    bool is_whole = file >= 0 && h5.Pset_alloc_time(properties, ALLOCATE_EARLY) >= 0 &&
                    h5.Pset_fill_time(properties, FILL_NEVER) >= 0 &&
                    h5.Pset_obj_track_times(properties, 0) >= 0;
    for (size_t i = 0; is_whole && i < count; i++)
        is_whole = add_dataset(file, properties, &datasets[i]);
    return is_whole && h5.Fflush(file, THIS_FILE) >= 0
               ? KW_OK
               : kwi_file_fail("write", path, KW_ERROR_FILE);
}

kw_status kwi_hdf5_frame(const char *draft, const char *path, kwi_dataset *datasets, size_t count)
{
    KWI_TRY(kwi_hdf5_load());
    take_turn();
    return end_turn(frame(draft, path, datasets, count));
}

/* ---- Reading ---- */

/* A foreign type is read as the widest of its kind. */
static kw_type choose_type(hid stored, bool *is_native)
{
    for (kw_type type = KW_F32; type <= KW_U64; type++)
        if ((*is_native = h5.types[type] && h5.Tequal(stored, *h5.types[type]) > 0))
            return type;
    return h5.Tget_class(stored) == FLOATING ? KW_F64 : h5.Tget_sign(stored) ? KW_I64 : KW_U64;
}

/* Reads the values if `offset` is NULL. */
static kw_status inspect(const char *path, const char *name, kwi_tensor *tensor, int64_t *offset)
{
    if (access(path, R_OK))
        return kwi_file_fail("read", path, KW_ERROR_INPUT);
    HELD file = h5.Fopen(path, READ_ONLY, DEFAULT);
    if (file < 0)
        return kwi_fail(KW_ERROR_INPUT, "%s is no HDF5 file, is damaged, or is being written",
                        path);
    HELD dataset = h5.Dopen2(file, name, DEFAULT);
    if (dataset < 0)
        return kwi_fail(KW_ERROR_INPUT, "%s has no dataset '%s': name one as in %s:NAME", path,
                        name, kwi_path_name(path));
    HELD space = h5.Dget_space(dataset);
    HELD stored = h5.Dget_type(dataset);
    bool is_native = false;
    *tensor = (kwi_tensor){choose_type(stored, &is_native), h5.Sget_simple_extent_ndims(space)};
    if ((h5.Tget_class(stored) != INTEGER && h5.Tget_class(stored) != FLOATING) ||
        tensor->dimensions < 0 || tensor->dimensions > KWI_MAX_DIMENSIONS ||
        h5.Sget_simple_extent_dims(space, tensor->shape, NULL) < 0)
        return kwi_fail(KW_ERROR_INPUT, "the dataset '%s' of %s is no array of plain numbers", name,
                        path);
    double count = 1;
    for (int i = 0; i < tensor->dimensions; i++)
        count *= (double)(uint64_t)tensor->shape[i];
    if (count > 0x1p50)
        return kwi_fail(KW_ERROR_INPUT, "the dataset '%s' of %s is too large for any device", name,
                        path);
    if (offset) {
        *offset = is_native ? KWI_MAX(h5.Dget_offset(dataset), 0) : 0;
        return KW_OK;
    }
    KWI_TRY(kwi_tensor_allocate(tensor));
    return h5.Dread(dataset, *h5.types[tensor->type], DEFAULT, DEFAULT, DEFAULT, tensor->values) >=
                   0
               ? KW_OK
               : kwi_fail(
                     KW_ERROR_INPUT,
                     "the dataset '%s' of %s is damaged, or needs a filter that HDF5 lacks here",
                     name, path);
}

kw_status kwi_hdf5_locate(const char *path, const char *name, kwi_tensor *shape, int64_t *offset)
{
    KWI_TRY(kwi_hdf5_load());
    take_turn();
    return end_turn(inspect(path, name, shape, offset));
}

kw_status kwi_hdf5_read(const char *path, const char *name, kwi_tensor *tensor)
{
    return kwi_hdf5_locate(path, name, tensor, NULL);
}
