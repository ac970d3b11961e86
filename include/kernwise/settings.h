/* Settings: named values that choose the device and steer the library. See docs/settings.md.
 *
 * Values are text, as a user types them. A later assignment beats an earlier one. */
#ifndef KERNWISE_SETTINGS_H
#define KERNWISE_SETTINGS_H

#include "status.h"

typedef struct kw_settings kw_settings;

/* The defaults, overridden by the environment's KERNWISE_<NAME> variables. The caller owns it. */
KW_API kw_status kw_settings_create(kw_settings **settings);
KW_API void kw_settings_destroy(kw_settings *settings);

/* Names and keywords ignore case. A failure changes nothing. */
KW_API kw_status kw_settings_set(kw_settings *settings, const char *name, const char *value);

/* Gives the value in its one proper spelling, such as "yes" for ON, or "" if it is unset. It is
 * borrowed until that setting changes. */
KW_API kw_status kw_settings_get(const kw_settings *settings, const char *name, const char **value);

/* Applies a Cactus parameter file. Other thorns' lines are ignored. A failure changes nothing. */
KW_API kw_status kw_settings_load(kw_settings *settings, const char *path);

typedef struct kw_setting_info {
    const char *name;
    const char *values;        /* what it accepts, in words */
    const char *default_value; /* "" if unset */
    const char *help;
    const char *fixed_because; /* why it cannot change while running, or NULL if it can */
} kw_setting_info;

/* Describes the setting at `index`, from 0; NULL past the last. */
KW_API const kw_setting_info *kw_settings_describe(size_t index);

#endif
