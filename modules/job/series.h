/* The files that list a run's frames, so that ParaView opens them as one series. */
#ifndef KWJ_SERIES_H
#define KWJ_SERIES_H

#include "job/output.h"

/* `format` is KWJ_VTI, whose list is NAME.pvd; or KWJ_H5, whose list is NAME.xdmf. */
kw_status kwj_expect_series(kw_job *job, const char *name, unsigned format);

/* Lists the frames up to this one, with those of the runs that this one resumes. A run with no
 * frames lists its final HDF5 file, which ParaView cannot open by itself. */
kw_status kwj_write_series(kw_job *job, const kwj_output *output, unsigned format, int64_t frame);

#endif
