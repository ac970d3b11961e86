#include "base/cgroup.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"

enum { LONGEST_PATH = 4096 };

uint64_t kwi_read_labelled(const char *path, const char *label)
{
    KWI_TEXT(text);
    const char *found =
        kwi_file_read(path, 1 << 20, &text) ? NULL : strstr(kwi_text_string(&text), label);
    char *end = NULL;
    const uint64_t number = found ? strtoull(found + strlen(label), &end, 10) : 0;
    return found && end != found + strlen(label) ? number : UINT64_MAX;
}

static uint64_t read_in(const char *folder, const char *file, const char *label)
{
    char path[LONGEST_PATH];
    kwi_format(path, sizeof path, "%s/%s", folder, file);
    return kwi_read_labelled(path, label);
}

static uint64_t room_in(const char *folder, bool is_first_version)
{
    const uint64_t limit =
        read_in(folder, is_first_version ? "memory.limit_in_bytes" : "memory.max", "");
    if (limit == UINT64_MAX)
        return limit;
    const uint64_t used = read_in(folder, "memory.stat", is_first_version ? "total_rss " : "anon ");
    return used == UINT64_MAX ? limit : limit - KWI_MIN(limit, used);
}

/* No quota is "max" or -1, and both read as UINT64_MAX. */
static uint64_t cores_in(const char *folder, bool is_first_version)
{
    const uint64_t quota = read_in(folder, is_first_version ? "cpu.cfs_quota_us" : "cpu.max", "");
    if (quota == UINT64_MAX)
        return quota;
    const uint64_t period = is_first_version ? read_in(folder, "cpu.cfs_period_us", "")
                                             : read_in(folder, "cpu.max", " ");
    return period && period != UINT64_MAX ? (quota + period - 1) / period : UINT64_MAX;
}

static bool is_listed(char *list, const char *word)
{
    for (const char *item; (item = strsep(&list, ","));)
        if (strcmp(item, word) == 0)
            return true;
    return false;
}

/* The least in the process's group and those above it. A line of /proc/self/cgroup reads
 * "4:cpu,cpuacct:/group", or with no controllers in version 2. */
static uint64_t least_limit(const char *root, const char *controller,
                            uint64_t (*limit_in)(const char *folder, bool is_first_version))
{
    char path[LONGEST_PATH];
    KWI_TEXT(groups);
    kwi_format(path, sizeof path, "%s/proc/self/cgroup", root);
    kwi_file_read(path, 1 << 20, &groups);
    uint64_t least = UINT64_MAX;
    for (char *rest = groups.data, *group; (group = strsep(&rest, "\n"));) {
        strsep(&group, ":");
        char *controllers = strsep(&group, ":");
        const bool is_first_version = group && *controllers;
        if (!group || (is_first_version && !is_listed(controllers, controller)))
            continue;
        for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
            *end = '\0';
            kwi_format(path, sizeof path, "%s/sys/fs/cgroup/%s%s", root,
                       is_first_version ? controller : "", group);
            const uint64_t limit = limit_in(path, is_first_version);
            least = KWI_MIN(least, limit);
        }
    }
    return least;
}

uint64_t kwi_cgroup_room(const char *root)
{
    return least_limit(root, "memory", room_in);
}

uint64_t kwi_cgroup_cores(const char *root)
{
    return least_limit(root, "cpu", cores_in);
}
