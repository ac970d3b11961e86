/* Wisdom: the remembered winner for a kernel, its build, a device and a shape.
 *
 * Each entry is one JSON file, FOLDER/BUILD/KEY.json, so all entries of one build are found by
 * listing a folder. docs/formats.md describes the format. */
#ifndef KWI_WISDOM_H
#define KWI_WISDOM_H

#include "base/hash.h"
#include "kernwise/device.h"
#include "settings/log.h"
#include "store/folders.h"

enum { KWI_WISDOM_VERSION = 1 };

typedef struct kwi_wisdom_key {
    const char *kernel;
    kwi_hash build;     /* the kernel's tokens, types, macros and options */
    const char *device; /* such as "cuda NVIDIA H100 80GB HBM3 x132" */
    int64_t size[3];    /* of the launch */
    const char *detail; /* all else that the winner depends on, such as ghosts and pins */
} kwi_wisdom_key;

/* Appends what a key calls the device. */
void kwi_wisdom_name_device(const kw_device_info *info, kwi_text *name);

typedef struct kwi_wisdom_choice {
    char *name, *value;
} kwi_wisdom_choice;

/* Starts from zeros. */
typedef struct kwi_wisdom {
    int effort; /* the KWI_TUNE level that found it */
    double seconds;
    bool is_same_device;
    kwi_wisdom_choice *choices;
    size_t count;
    int64_t group;   /* a native kernel's work items in a group, for parameter tables; else 0 */
    bool supersedes; /* its search has seen the stored entry, which therefore goes */
} kwi_wisdom;

kw_status kwi_wisdom_add(kwi_wisdom *wisdom, const char *name, const char *value);

/* NULL if it has no such choice. */
const char *kwi_wisdom_value(const kwi_wisdom *wisdom, const char *name);
void kwi_wisdom_free(kwi_wisdom *wisdom);

/* False if there is no entry, or none that this version can read, which the log is told. */
bool kwi_wisdom_get(const kwi_log *log, const kwi_wisdom_key *key, kwi_wisdom *wisdom);

/* The entry of the same build and back end whose device and size are nearest, the device counting
 * first. */
bool kwi_wisdom_nearest(const kw_settings *settings, const kwi_wisdom_key *key, kwi_wisdom *wisdom);

/* An entry that the search has not seen, since it came meanwhile or could not be read, stays if it
 * is the better. One that a newer version wrote always stays. */
kw_status kwi_wisdom_put(const kw_settings *settings, const kwi_wisdom_key *key,
                         const kwi_wisdom *wisdom);

#endif
