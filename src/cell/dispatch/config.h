/* Configurations: which ones a device can run, and a good one to start from. */
#ifndef KWI_CONFIG_H
#define KWI_CONFIG_H

#include "cell/dispatch/task.h"
#include "tune/search/conditions.h"

/* What narrows the configurations of a task. Starts from zeros. */
typedef struct kwi_rules {
    const kwi_task *task;
    int pins[KWI_SIZE_COUNT];  /* KWI_UNSET where the tuner chooses */
    kwi_conditions conditions; /* the kernel's own requirements */
    int share, shares; /* this rank searches one of so many parts of the space; 0 is all of it */
} kwi_rules;

/* Borrows the task. It must be freed after a failure too. */
kw_status kwi_rules_make(kwi_rules *rules, const kwi_task *task, const kw_settings *settings);
void kwi_rules_free(kwi_rules *rules);

/* Says why the device cannot run it, or which of the kernel's requirements it breaks. */
kw_status kwi_config_check(const kwi_rules *rules, const kwi_config *config);

/* The lanes of the device's preferred vector, in the task's precision. */
int kwi_preferred_vector(const kwi_task *task);

/* The size that counts a CPU thread's steps through its block along an axis. */
int kwi_cpu_steps_size(const kwi_task *task, int axis);

/* A configuration that is usually near the best, and keeps to the pins. */
kw_status kwi_config_guess(const kwi_rules *rules, kwi_config *config);

/* One cell a step and no pins, with the tunables of `guess`: what the tuner checks against. */
kwi_config kwi_config_plain(const kwi_task *task, const kwi_config *guess);

/* Its sizes, then the kernel's tunables. The value is borrowed from `room` or from the task. */
size_t kwi_config_choice_count(const kwi_task *task);
kw_choice kwi_config_choice(const kwi_task *task, const kwi_config *config, size_t index,
                            kwi_label *room);

/* Appends "name=value ..." for the choices that are not 1, or 0 for the band. */
void kwi_config_describe(const kwi_task *task, const kwi_config *config, kwi_text *text);

#endif
