/* The parameter table that is in force in a context. */
#ifndef KWI_LAUNCH_TABLE_H
#define KWI_LAUNCH_TABLE_H

#include "context/context.h"
#include "formats/sheet.h"
#include "kernwise/table.h"

/* Its column for this device, or NULL if there is no table. Reads the one that the settings name,
 * if they have changed. Borrowed until another is loaded. */
kw_status kwi_launch_table(kw_context *context, const kwi_sheet **column);

kw_status kwi_table_bounds(const kwi_sheet *column, const char *kernel, kw_table_bounds *bounds);

/* The column that is named after the device; else default_cpu for a CPU, or default. NULL for want
 * of memory. */
const char *kwi_table_column_for(const kwi_sheet *table, const kw_device_info *device);

#endif
