/* The parts that all tuning shares, driven by a client that is no kernel. */
#include "tune/ladder.h"

#include <stdlib.h>

#include "base/system.h"
#include "support/test.h"
#include "tune/finals.h"

typedef struct client {
    kwi_tunables tunables;
    int searches;
    const char *refused; /* a depth that cannot be adopted */
    const char *outcome;
} client;

static kw_status find_depth_4(void *user, kwi_search_request *request)
{
    client *self = user;
    self->searches++;
    assert_true(kwi_tunables_choose(&self->tunables, "depth", "4", request->winner));
    request->seconds = 1e-3;
    return KW_OK;
}

static kw_status adopt(void *user, const void *point, const char *chosen_by, bool has_won)
{
    (void)has_won;
    client *self = user;
    const char *depth = kwi_tunables_text(&self->tunables, point, 0);
    if (self->refused && *self->refused == *depth)
        return kwi_fail(KW_ERROR_BUILD, "it does not build");
    self->outcome = text_of("%s by %s after %d", depth, chosen_by, self->searches);
    return KW_OK;
}

static const char *climb(kwi_ladder *ladder, int effort, int64_t size)
{
    ladder->effort = effort;
    ladder->key.size[0] = size;
    check_ok(kwi_ladder_climb(ladder));
    return ((client *)ladder->user)->outcome;
}

HARDWARE_TEST(the_ladder_takes_the_first_rung_that_holds_for_any_named_choices)
{
    KWI_SCOPED(kwi_pragmas_free) kwi_pragmas pragmas = {0};
    client self = {0};
    check_ok(kwi_tunable_set(&pragmas, "depth", (const char *const[]){"1", "2", "4"}, 3));
    check_ok(kwi_tunables_make(&self.tunables, &pragmas, 0));
    kwi_ladder ladder = {context,
                         {"step", {1, 2}, NULL, {1, 1, 1}, "fused"},
                         .fallback = &(kwi_point){{0}},
                         .size = sizeof(kwi_point),
                         .fallback_name = "default",
                         .tunables = &self.tunables,
                         .user = &self,
                         .search = find_depth_4,
                         .adopt = adopt};
    assert_string_equal(climb(&ladder, KWI_TUNE_OFF, 64), "1 by default after 0");
    assert_string_equal(climb(&ladder, KWI_TUNE_QUICK, 64), "4 by tuning after 1");
    assert_string_equal(climb(&ladder, KWI_TUNE_QUICK, 64), "4 by wisdom after 1");
    assert_string_equal(climb(&ladder, KWI_TUNE_THOROUGH, 64), "4 by tuning after 2");
    assert_string_equal(climb(&ladder, KWI_TUNE_OFF, 128), "1 by default after 2");
    ladder.accepts_nearest = true;
    assert_string_equal(climb(&ladder, KWI_TUNE_OFF, 128), "4 by nearest wisdom after 2");
    self.refused = "4";
    assert_string_equal(climb(&ladder, KWI_TUNE_OFF, 64), "1 by default after 2");
    kwi_tunables_free(&self.tunables);
}

/* The device has warmed up since the first timings: all points now take half as long. */
static kw_status time_warm(void *user, const kwi_point *point, kwi_build *build, double *seconds)
{
    (void)user, (void)build;
    *seconds = point->at[0] ? 1 : 3;
    return KW_OK;
}

static json_t *name_nothing(void *user, const kwi_point *point)
{
    (void)user, (void)point;
    return json_object();
}

static kw_status note_default(void *user, const kwi_trial *trial, json_t *configuration)
{
    (void)configuration;
    if (trial->is_default && trial->is_finalist)
        *(double *)user = trial->seconds;
    return KW_OK;
}

HARDWARE_TEST(a_slow_default_is_timed_again_in_the_finals_that_its_gain_is_told_from)
{
    static double reported;
    static kwi_observer observer = {.record = note_default, .user = &reported};
    check_ok(kwi_observer_attach(context, &observer));
    const kwi_tuning tuning = {
        context,        .seeds = &(kwi_point){{0}}, .start = kwi_now(),
        .seconds = 1e9, .time = time_warm,          .configuration = name_nothing};
    kwi_finals finals = {&tuning};
    for (int place = 0; place < 2 * KWI_FINALISTS; place++) {
        kwi_candidate *candidate = calloc(1, sizeof *candidate);
        assert_non_null(candidate);
        candidate->trial = (kwi_trial){{{(uint16_t)place}}, .seconds = place ? 2 : 6};
        kwi_finals_admit(&finals, candidate);
    }
    check_ok(kwi_finals_run(&finals));
    check_near(reported / finals.finalists[0]->trial.seconds, 3, 0);
    kwi_finals_free(&finals);
}

TEST(a_failure_keeps_its_cause_when_wrapped_and_the_next_one_does_not_inherit_it)
{
    assert_int_equal(kwi_out_of_memory(), KW_ERROR_MEMORY);
    const uint64_t number = kwi_error_number();
    kwi_locate(KW_ERROR_MEMORY, "job.yaml", 3);
    assert_int_equal(kwi_error_causes(), KWI_CAUSE_HOST_MEMORY);
    assert_int_equal(kwi_error_number(), number);
    const kwi_failure saved = kwi_error_save();
    kw_set_error(KW_ERROR_MEMORY, "the device is full");
    assert_int_equal(kwi_error_causes(), 0);
    assert_int_not_equal(kwi_error_number(), number);
    kwi_error_restore(&saved, KW_OK);
    assert_int_equal(kwi_error_number(), number);
    check_contains(kw_last_error(), "job.yaml:3: the host");
}
