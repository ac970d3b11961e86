#include "device/pages.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "base/file.h"

enum { HUGE_PAGE = 2 << 20 };

/* The number after `label` in a small file, or UINT64_MAX. */
static uint64_t read_number(const char *path, const char *label)
{
    KWI_TEXT(text);
    const char *found =
        kwi_file_read(path, 1 << 20, &text) ? NULL : strstr(kwi_text_string(&text), label);
    char *end = NULL;
    const uint64_t number = found ? strtoull(found + strlen(label), &end, 10) : 0;
    return found && end != found + strlen(label) ? number : UINT64_MAX;
}

/* The least room in the process's control group and those above it. Page cache gives way. */
static uint64_t room_in_control_groups(void)
{
    KWI_TEXT(groups);
    kwi_file_read("/proc/self/cgroup", 1 << 20, &groups);
    char *group = groups.data ? strstr(groups.data, "0::/") : NULL;
    uint64_t room = UINT64_MAX;
    for (char *end = group ? strchrnul(group, '\n') : NULL; end; end = strrchr(group, '/')) {
        *end = '\0';
        char path[4096];
        kwi_format(path, sizeof path, "/sys/fs/cgroup%s/memory.max", group + 3);
        const uint64_t limit = read_number(path, "");
        kwi_format(path, sizeof path, "/sys/fs/cgroup%s/memory.stat", group + 3);
        if (limit != UINT64_MAX)
            room = KWI_MIN(room, limit - KWI_MIN(limit, read_number(path, "anon ")));
    }
    return room;
}

uint64_t kwi_pages_available(void)
{
    const uint64_t kibibytes = read_number("/proc/meminfo", "MemAvailable:");
    const uint64_t room = room_in_control_groups();
    return kibibytes < room / 1024 ? kibibytes * 1024 : room;
}

void *kwi_pages_allocate(size_t size, unsigned turn, void **pages)
{
    /* Fields that start at the same place in a page fight over the same sets of each cache. */
    const bool is_large = size >= 2 * (size_t)HUGE_PAGE;
    const size_t stagger = is_large ? (size_t)(turn % 16) * (3 * 4096 + 640) : 0;
    if (posix_memalign(pages, is_large ? HUGE_PAGE : 128, size + stagger)) {
        *pages = NULL;
        return NULL;
    }
    if (is_large)
        madvise(*pages, size + stagger, MADV_HUGEPAGE);
    return (char *)*pages + stagger;
}

void kwi_pages_copy(void *target, const void *source, size_t size)
{
    const size_t block = 1 << 17;
#pragma omp parallel for schedule(static) if (size > 4 * block)
    for (size_t at = 0; at < size; at += block) {
        if (source)
            memcpy((char *)target + at, (const char *)source + at, KWI_MIN(block, size - at));
        else
            memset((char *)target + at, 0, KWI_MIN(block, size - at));
    }
}

void kwi_pages_transfer(kwi_direction direction, void *buffer, const kwi_region *region, void *host)
{
    for (size_t plane = 0; plane < region->planes; plane++)
        for (size_t row = 0; row < region->rows; row++) {
            char *ours = (char *)buffer + region->offset + plane * region->plane_pitch +
                         row * region->row_pitch;
            char *theirs =
                (char *)host + plane * region->host_plane_pitch + row * region->host_row_pitch;
            memcpy(direction == KWI_UPLOAD ? ours : theirs, direction == KWI_UPLOAD ? theirs : ours,
                   region->width);
        }
}
