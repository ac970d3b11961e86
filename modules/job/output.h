/* The `output` of a job or a case: fields as files in the run's folder. */
#ifndef KWJ_OUTPUT_H
#define KWJ_OUTPUT_H

#include "io/field_files.h"
#include "job/state.h"

/* The formats, as bits of a set. */
enum { KWJ_NPY = 1, KWJ_PNG = 2, KWJ_VTI = 4, KWJ_H5 = 8 };

/* Reads `formats` and `every`. The job's formats stay if the file names none. */
kw_status kwj_read_output(kw_job *job, kwj_node output);
kw_status kwj_read_formats(kw_job *job, kwj_node output);

/* Tells the folder that the run will write NAME in these formats. */
kw_status kwj_expect_output(kw_job *job, const char *name, unsigned formats);

/* Appends the name of a file, such as u.npy for KWJ_FINAL and u_000100.npy for the frame 100. */
kw_status kwj_output_name(const char *name, unsigned format, int64_t frame, kwi_text *file);

/* What goes into the files of one name. */
typedef struct kwj_output {
    const char *name;
    kw_field *const *fields; /* npy and png take the first alone */
    size_t field_count;
    kwi_tensor shape; /* of the npy file */
    int slice_axis;   /* the picture shows the plane at `slice_at` along this */
    int64_t slice_at;
    double origin; /* of the first cell along each axis, in the vti file, beside the grid's */
    const kwi_tensor
        *shapes;        /* of each field in an HDF5 file; by default there is one, of `shape` */
    int64_t row_period; /* in the picture of an array: the steps to a row */
} kwj_output;

kw_status kwj_write_output(kw_job *job, const kwj_output *output, unsigned formats, int64_t frame);

#endif
