/* What a container or a batch system allows this process, by control groups of version 1 or 2.
 * `root` stands before /proc and /sys, and is "" but in tests. */
#ifndef KWI_CGROUP_H
#define KWI_CGROUP_H

#include <stdint.h>

/* The bytes that are left, or UINT64_MAX. Page cache gives way, so it counts as free. */
uint64_t kwi_cgroup_room(const char *root);

/* The quota of processor time in whole cores, rounded up, or UINT64_MAX. */
uint64_t kwi_cgroup_cores(const char *root);

/* The number after `label` in a small file of the system, or UINT64_MAX. */
uint64_t kwi_read_labelled(const char *path, const char *label);

#endif
