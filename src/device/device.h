/* Choosing, opening and closing a device, and the programs on it. */
#ifndef KWI_DEVICE_H
#define KWI_DEVICE_H

#include "device/backend.h"

/* All back ends, the likely fastest first. Ends with NULL. */
extern const kwi_backend *const kwi_backends[];

/* Opens the one that the settings choose. Where several of one back end are as good, `turn` counts
 * through them. It must be closed after a failure too. */
kw_status kwi_device_open(kwi_device *device, const kw_settings *settings, int turn);
void kwi_device_close(kwi_device *device);

static inline bool kwi_device_is_cpu(const kwi_device *device)
{
    return device->record.info.type == KW_DEVICE_CPU;
}

/* Loads the program if it must, and finds an entry point, which lives as long as the program. */
kw_status kwi_program_entry(kwi_device *device, kwi_program *program, const char *name,
                            kwi_entry **entry);
void kwi_program_free(kwi_device *device, kwi_program *program);

#endif
