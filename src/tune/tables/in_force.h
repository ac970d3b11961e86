/* The parameter table that is in force in a context. */
#ifndef KWI_IN_FORCE_H
#define KWI_IN_FORCE_H

#include "context/context.h"
#include "kernwise/table.h"
#include "tune/tables/table.h"

/* Its column for this device, or NULL if there is no table. Reads the one that the settings name,
 * if they have changed. Borrowed until another is loaded. */
kw_status kwi_table_in_force(kw_context *context, const kwi_table **column);

kw_status kwi_table_bounds(const kwi_table *column, const char *kernel, kw_table_bounds *bounds);

/* The column that is named after the device; else default_cpu for a CPU, or default. NULL for want
 * of memory. */
const char *kwi_table_column_for(const kwi_table *table, const kw_device_info *device);

#endif
