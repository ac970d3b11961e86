#include "device/pages.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "base/cgroup.h"

enum { HUGE_PAGE = 2 << 20 };

uint64_t kwi_pages_available(void)
{
    const uint64_t kibibytes = kwi_read_labelled("/proc/meminfo", "MemAvailable:");
    const uint64_t room = kwi_cgroup_room("");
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
