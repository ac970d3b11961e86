/* Host loops over fields that kernels use too.
 *
 * Each time level knows whether the host's values, the device's, or both are current, and moves
 * data only when a stale side is about to be read. Host code says what it is about to do, gets
 * the array, in the grid's layout, and may use it until the field next goes to a kernel or to
 * another call that takes it. Arrays rotate with kw_field_cycle, so ask again after each cycle.
 * The `memory_model` setting decides how data moves. All calls here wait for the device. */
#ifndef KERNWISE_COHERENCE_H
#define KERNWISE_COHERENCE_H

#include "field.h"

typedef enum kw_intent {
    KW_READ = 1,
    KW_WRITE = 2, /* every value that matters will be written, so nothing is fetched */
    KW_READ_WRITE = 3,
} kw_intent;

/* Access to one level. `array` may be NULL if the caller knows it. */
KW_API kw_status kw_field_access_level(kw_field *field, int level, kw_intent intent, void **array);

/* Access to a field as Cactus declares it: to all levels, or to level 0 alone under the settings
 * only_reads_current_timelevel and only_writes_current_timelevel. Past levels keep their values
 * even under KW_WRITE. `arrays`, unless NULL, gets an entry for each level: NULL if not covered. */
KW_API kw_status kw_field_access(kw_field *field, kw_intent intent, void **arrays);

/* A ghost exchange that the caller does itself. `faces` has the bit 1 << face for each face that
 * borders another patch or process. After `begin`, the interior layers next to those faces, as
 * deep as the ghosts are wide, are current in `array`. `end` takes the ghost layers of the same
 * faces to the device. Only those slabs move, unless sync_copy_whole_buffer is set. */
KW_API kw_status kw_field_exchange_begin(kw_field *field, int level, unsigned faces, void **array);
KW_API kw_status kw_field_exchange_end(kw_field *field, int level);

#endif
