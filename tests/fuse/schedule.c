/* The scheduler alone, on dataflows that are written out by hand. */
#include "fuse/schedule.h"
#include "support/test.h"

static const kwi_range none = {0, 0}, both_ways = {-1, 1};

static kwi_field_use star(int field, int level, kwi_range reach)
{
    return (kwi_field_use){field, level, true, false, {reach, reach, reach}, !kwi_is_zero(reach)};
}

static kwi_field_use output(int field, bool is_read)
{
    return (kwi_field_use){field, 0, is_read, true};
}

static int count_stored(const kwi_schedule *schedule, bool is_dead, bool overwrites_input)
{
    int count = 0;
    for (const kwi_version *version = schedule->versions;
         version < schedule->versions + schedule->version_count; version++)
        count += version->is_stored && version->is_dead == is_dead &&
                 version->overwrites_input == overwrites_input;
    return count;
}

TEST(a_wave_lags_one_plane_a_step_and_stores_two_levels)
{
    kwi_action actions[] = {
        {0}, {KWI_NONE, {output(0, false), star(0, 1, both_ways), star(0, 2, none)}, 3}};
    KWI_SCOPED(kwi_schedule_free) kwi_schedule schedule = {0};
    check_ok(
        kwi_schedule_make(&schedule, &(kwi_dataflow){actions, 2, (int[]){3}, .field_count = 1}, 3));
    assert_int_equal(schedule.stage_count, 3);
    assert_int_equal(schedule.version_count, 2 + 3);
    for (int step = 0; step < 3; step++) {
        assert_int_equal(schedule.stages[step].lag, step);
        assert_int_equal(schedule.stages[step].shift[1], step);
        assert_int_equal(schedule.stages[step].buffers[0], 2 - step);
    }
    assert_int_equal(schedule.stages[2].inputs[2], schedule.stages[0].outputs[0]);
    assert_true(schedule.halo[0].least == -3 && schedule.halo[0].most == 3);
    assert_int_equal(count_stored(&schedule, false, true), 2);
    assert_int_equal(count_stored(&schedule, true, false), 1);
}

TEST(one_sided_kernels_in_place_need_one_cell_of_halo_a_step)
{
    kwi_action actions[] = {{KWI_NONE, {output(0, true), star(1, 0, (kwi_range){0, 1})}, 2},
                            {KWI_NONE, {output(1, true), star(0, 0, (kwi_range){-1, 0})}, 2}};
    KWI_SCOPED(kwi_schedule_free) kwi_schedule schedule = {0};
    check_ok(kwi_schedule_make(&schedule,
                               &(kwi_dataflow){actions, 2, (int[]){1, 1}, .field_count = 2}, 4));
    assert_true(schedule.halo[1].least == -4 && schedule.halo[1].most == 4);
    assert_int_equal(schedule.most_shift[0], 7);
    assert_int_equal(count_stored(&schedule, false, true), 2);
}

TEST(a_box_stencil_waits_one_more_turn_for_its_corners)
{
    kwi_action actions[] = {{0}, {KWI_NONE, {output(0, false), star(0, 1, both_ways)}, 2}};
    actions[1].uses[1].aside = both_ways;
    KWI_SCOPED(kwi_schedule_free) kwi_schedule schedule = {0};
    check_ok(
        kwi_schedule_make(&schedule, &(kwi_dataflow){actions, 2, (int[]){2}, .field_count = 1}, 2));
    const kwi_version *middle = &schedule.versions[schedule.stages[0].outputs[0]];
    assert_int_equal(schedule.stages[1].lag, 2);
    assert_true(middle->shared_ages.least == 1 && middle->shared_ages.most == 3 &&
                middle->oldest == 3);
}

TEST(a_temporary_is_dead_unless_something_else_reads_it)
{
    kwi_action actions[] = {{KWI_NONE, {output(1, false), star(0, 0, both_ways)}, 2},
                            {KWI_NONE, {output(0, true), star(1, 0, both_ways)}, 2}};
    for (uint64_t watched = 0; watched <= 2; watched += 2) {
        KWI_SCOPED(kwi_schedule_free) kwi_schedule schedule = {0};
        check_ok(kwi_schedule_make(
            &schedule,
            &(kwi_dataflow){actions, 2, (int[]){1, 1}, .field_count = 2, .watched = watched}, 1));
        assert_int_equal(count_stored(&schedule, true, false), !watched);
    }
}
