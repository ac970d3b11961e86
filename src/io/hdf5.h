/* HDF5 files. The library is loaded when one is first needed, and only lays a file out: the ranks
 * then move the values themselves, side by side, so a serial build of HDF5 is enough. */
#ifndef KWI_HDF5_H
#define KWI_HDF5_H

#include "io/tensor.h"
#include "kernwise/grid.h"

/* Fails, with the cure, if the machine has no HDF5. */
kw_status kwi_hdf5_load(void);

typedef struct kwi_dataset {
    const char *name;
    kwi_tensor shape;            /* with no values; not f16 */
    const kw_geometry *geometry; /* optional: becomes the attributes `origin` and `spacing` */
    int axes;
    int64_t offset; /* is set to where its values belong */
} kwi_dataset;

/* Writes all but the values over the file `draft`. Messages call it `path`. */
kw_status kwi_hdf5_frame(const char *draft, const char *path, kwi_dataset *datasets, size_t count);

/* Gives a dataset's type and shape, and where its values start; or an offset of 0 if they are
 * chunked or in a foreign type. */
kw_status kwi_hdf5_locate(const char *path, const char *name, kwi_tensor *shape, int64_t *offset);

/* Reads any dataset of numbers. Free it after a failure too. */
kw_status kwi_hdf5_read(const char *path, const char *name, kwi_tensor *tensor);

#endif
