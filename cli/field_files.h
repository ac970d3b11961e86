/* Level 0 of fields, to and from files. Every rank calls these. A file appears whole or not at all,
 * and no rank holds more of a grid than its own part and one plane. */
#ifndef CLI_FIELD_FILES_H
#define CLI_FIELD_FILES_H

#include <kernwise.h>

#include "document.h"
#include "io/npy.h"

/* The formats as bits, and their extensions in that order. */
enum { CLI_NPY = 1, CLI_PNG = 2, CLI_VTI = 4 };
extern const char *const cli_format_names[3];

/* Reads a list of them. Leaves *formats alone if the node is absent. */
kw_status cli_read_formats(cli_node list, unsigned *formats);

/* A field's type and its shape in files: (z, y, x) less unused axes, and components last. */
kwi_tensor cli_field_shape(const kw_field *field);

/* `shape` has no values. A file in Fortran order, or big-endian, is read whole on every rank. */
kw_status cli_read_npy(const char *path, kw_field *field, const kwi_tensor *shape);
kw_status cli_write_npy(const char *path, kw_field *field, const kwi_tensor *shape);

/* The fields are of one grid, and go by their names. Its first cell lies at `start` on each axis
 * that it has. */
kw_status cli_write_vti(const char *path, kw_field *const *fields, size_t count, double start);

/* A picture of the plane at that coordinate along that axis. */
kw_status cli_write_slice(const char *path, kw_field *field, int axis, int64_t at);

#endif
