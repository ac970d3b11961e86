/* Level 0 of fields, to and from files. Every rank calls these. A file appears whole or not at all,
 * and no rank holds more of a grid than its own part and one plane. */
#ifndef KWI_FIELD_FILES_H
#define KWI_FIELD_FILES_H

#include "base/file.h"
#include "io/npy.h"
#include "kernwise/field.h"

/* A field's type and its shape in files: (z, y, x) less unused axes, and components last. */
kwi_tensor kwi_field_shape(const kw_field *field);

/* `shape` has no values. A file in Fortran order, or big-endian, is read whole on every rank.
 * Values are refused if one would become infinite in the field's type, or all would become 0. */
kw_status kwi_field_read_npy(const char *path, kw_field *field, const kwi_tensor *shape);
kw_status kwi_field_write_npy(const char *path, kw_field *field, const kwi_tensor *shape);

/* The same for a dataset of an HDF5 file. One that is chunked is read whole on every rank. */
kw_status kwi_field_read_hdf5(const char *path, const char *name, kw_field *field,
                              const kwi_tensor *shape);
/* Fields and arrays go by their names. f16 is written as f32. */
kw_status kwi_field_write_hdf5(const char *path, kw_field *const *fields, const kwi_tensor *shapes,
                               size_t count);

/* The fields are of one grid, and go by their names. `start` is added to its origin on each axis
 * that it has. */
kw_status kwi_field_write_vti(const char *path, kw_field *const *fields, size_t count,
                              double start);

/* A picture of the plane at that coordinate along that axis; of an array, with `shape`, a
 * row for each of its first dimension. Rank 0 gets the range of the colours. */
kw_status kwi_field_write_slice(const char *path, kw_field *field, const kwi_tensor *shape,
                                int axis, int64_t at, double range[2]);

/* For other formats: writes the fields into the output that rank 0 has open, each with the type of
 * its shape, at the offsets that rank 0 gives. The caller commits the output. */
kw_status kwi_fields_fill(kwi_output *output, kw_field *const *fields, const kwi_tensor *shapes,
                          const int64_t *offsets, size_t count);

#endif
