/* The library's own kernels. Their workers never wait for each other, so one text serves all
 * back ends. The user's compiler options do not reach them. */
#ifndef KWI_SERVICE_H
#define KWI_SERVICE_H

#include "context/context.h"
#include "kernwise/type.h"
#include "launch/service_params.h"

/* The workers in a group. */
int kwi_service_workers(const kwi_device *device);

/* Builds the file for values of `type`, if it must. */
kw_status kwi_service_entry(kw_context *context, const kw_source *source, const char *name,
                            kw_type type, kwi_entry **entry);

/* The same for a kernel that only moves values, so that only their size matters. All ranks call it.
 */
kw_status kwi_service_entry_for_bits(kw_context *context, const kw_source *source, const char *name,
                                     kw_type type, kwi_entry **entry);

#endif
