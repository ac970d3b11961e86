/* report.html: one page that needs no other file, for a first look at a run that wrote pictures. */
#ifndef KWJ_PAGE_H
#define KWJ_PAGE_H

#include "job/state.h"

kw_status kwj_expect_page(kw_job *job);

/* `report` is the JSON of kw_job_report. `plan` may be NULL. */
kw_status kwj_write_page(kw_job *job, const char *report, const char *plan);

#endif
