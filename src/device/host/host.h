/* The parts of the host back end. */
#ifndef KWI_HOST_H
#define KWI_HOST_H

#include "device/backend.h"

typedef struct kwi_host_state {
    char *compiler;
    bool is_clang;
    unsigned allocations;
    kwi_text vector_maths; /* the flag that names the functions with vector forms, or empty */
} kwi_host_state;

kw_status kwi_host_list(const kw_settings *settings, kwi_records *records);

kw_status kwi_host_find_compiler(kwi_device *device, const char *name);
kw_status kwi_host_find_vector_maths(kwi_text *flag);
kw_status kwi_host_compile(const kwi_device *device, const char *text,
                           const kwi_build_options *options, kwi_program *program);
kw_status kwi_host_load(kwi_device *device, kwi_program *program);
void kwi_host_unload(kwi_device *device, kwi_program *program);
kw_status kwi_host_find_entry(kwi_device *device, kwi_program *program, kwi_entry *entry);

#define KWI_NO_COMPILER                                                                            \
    "the C compiler '%s' was not found: install gcc, or name another in the setting host_compiler"

#endif
