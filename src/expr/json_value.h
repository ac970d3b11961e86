/* The values of tunables in JSON, where numbers and strings differ, while we keep all as text. */
#ifndef KWI_JSON_VALUE_H
#define KWI_JSON_VALUE_H

#include "base/json.h"

/* A tunable's value: a number if that reads back as the same text, else a string. */
json_t *kwi_json_value(const char *text);
/* The inverse, which also takes true and false. False for any other kind. */
bool kwi_json_value_text(const json_t *value, kwi_text *text);

#endif
