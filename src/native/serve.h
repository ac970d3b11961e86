/* The worker's side of tune/worker.h. */
#ifndef KWI_SERVE_H
#define KWI_SERVE_H

#include "base/error.h"

/* Answers requests until the socket closes. */
kw_status kwi_serve(int socket);

#endif
