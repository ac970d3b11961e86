/* A context's settings, as the modules read them through the public API. */
#ifndef KWM_SETTING_H
#define KWM_SETTING_H

#include <kernwise/context.h>
#include <string.h>

/* The name must be that of a setting. */
static inline const char *kwm_setting(kw_context *context, const char *name)
{
    const char *value = "";
    kw_settings_get(kw_context_settings(context), name, &value);
    return value;
}

static inline bool kwm_is_set(kw_context *context, const char *name)
{
    return strcmp(kwm_setting(context, name), "yes") == 0;
}

#endif
