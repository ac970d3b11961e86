/* What `kernwise tune` says at its end. */
#ifndef CLI_OUTCOME_H
#define CLI_OUTCOME_H

#include "tuning/journal.h"

/* Fills `json`, at whose top stands the kernel that takes the longest; or prints, if it is NULL. */
kw_status outcome_tell(const journal *book, double seconds, json_t *json);

#endif
