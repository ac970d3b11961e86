/* The settings as the library reads them. settings_table.c declares each one. */
#ifndef KWI_SETTINGS_H
#define KWI_SETTINGS_H

#include "base/error.h"
#include "kernwise/settings.h"

/* Each enum follows the order of its keywords in the table. */
enum { KWI_TUNE_OFF, KWI_TUNE_QUICK, KWI_TUNE_THOROUGH, KWI_TUNE_EXHAUSTIVE };
enum { KWI_SPECIALIZE_AUTO, KWI_SPECIALIZE_YES, KWI_SPECIALIZE_NO };
enum { KWI_MEMORY_COPY, KWI_MEMORY_MAP, KWI_MEMORY_ALWAYS_MAPPED };
enum { KWI_WANT_CPU, KWI_WANT_GPU, KWI_WANT_ACCELERATOR, KWI_WANT_ANY };

/* The value of a number or keyword that is left empty. */
enum { KWI_UNSET = -1 };

/* The sizes that shape a dispatch. Those of one kind follow each other: x, y, z. */
enum {
    KWI_VECTOR,
    KWI_UNROLL,
    KWI_GROUP = KWI_UNROLL + 3,
    KWI_TILE = KWI_GROUP + 3,
    KWI_BAND = KWI_TILE + 3,
    KWI_SIZE_COUNT
};

enum { KWI_MAX_SETTINGS = 64 };

struct kw_settings {
    char *texts[KWI_MAX_SETTINGS]; /* by row of the table; the strings below point at these */

    const char *device, *cache_dir, *wisdom_dir, *out_dir, *trace_file;
    const char *parameter_table, *table_architecture;
    const char *host_compiler, *host_options, *opencl_options, *cuda_options;
    const char *worker, *wisdom_file, *fuse_shape;
    int fuse; /* steps in a pass: 0 is no, and KWI_UNSET is auto */
    int tune, tune_evaluations, tune_builders, specialize, memory_model, opencl_device_type;
    int sizes[KWI_SIZE_COUNT], vector_size_y, vector_size_z;
    double tune_seconds, tune_tolerance, memory_limit, cache_limit;
    bool deterministic, debug, flush_denormals, profile, verbose, veryverbose;
    bool sync_copy_whole_buffer, only_reads_current_timelevel, only_writes_current_timelevel;
    bool disassemble_kernels, disassemble_in_background;
    bool overlap_exchange, exchange_with_self;

    /* These are no settings. */
    bool stores_nothing;         /* keeps all ranks but the first from the cache and wisdom */
    bool retunes;                /* wisdom only seeds a search */
    struct json_t *added_wisdom; /* of a context: an array of entries, or NULL */
};

typedef enum kwi_setting_kind {
    KWI_SETTING_TEXT,
    KWI_SETTING_BOOLEAN,
    KWI_SETTING_KEYWORD, /* one of info.values, which are separated by ", " */
    KWI_SETTING_INTEGER,
    KWI_SETTING_REAL,
    KWI_SETTING_AMOUNT, /* auto, which is KWI_UNSET; no, which is 0; or an integer */
} kwi_setting_kind;

typedef struct kwi_setting {
    kw_setting_info info;
    kwi_setting_kind kind;
    size_t offset;
    double least, most;
} kwi_setting;

/* Why a setting is fixed that may still change while no field exists. */
#define KWI_FIELDS_EXIST "fields that exist depend on it"

extern const kwi_setting kwi_setting_table[];
extern const size_t kwi_setting_count;

kw_status kwi_setting_find(const char *name, const kwi_setting **setting);

/* The name of the setting behind sizes[size]. */
const char *kwi_size_name(int size);

kw_status kwi_settings_copy(const kw_settings *settings, kw_settings **copy);

/* kw_settings_destroy(*settings), for KWI_SCOPED. */
void kwi_settings_drop(kw_settings **settings);

#endif
