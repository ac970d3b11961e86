/* Counting the legal points. Parameters that no condition ties together are counted apart, and a
 * condition is tested as soon as its last parameter has a value. */
#include "tune/search/tunables.h"

/* A step is about the work of one term of a condition. */
enum { MOST_STEPS = 500000000 };

typedef struct counter {
    const kwi_tunables *tunables;
    uint64_t group; /* a bit for each parameter that is being counted */
    int64_t steps;
} counter;

/* Whether all conditions hold that `latest` completes; for 0, those on constants alone. */
static bool all_hold(counter *state, uint64_t latest)
{
    const kwi_tunables *tunables = state->tunables;
    state->steps += (int64_t)tunables->conditions.count / 2;
    for (size_t i = 0; i < tunables->conditions.count; i++) {
        const kwi_condition *condition = &tunables->conditions.items[i];
        kwi_value result = {0};
        if (latest ? condition->parameters / latest != 1 : condition->parameters != 0)
            continue;
        state->steps += kwi_expression_weight(&condition->expression);
        if (kwi_expression_evaluate(&condition->expression, tunables->variables, &result) ||
            kwi_value_real(result) == 0)
            return false;
    }
    return true;
}

static double count_from(counter *state, uint64_t open)
{
    if (!open)
        return 1;
    const kwi_tunables *tunables = state->tunables;
    const int parameter = __builtin_ctzll(open);
    double count = 0;
    for (size_t i = 0;
         i < tunables->space.parameters[parameter].count && state->steps++ < MOST_STEPS; i++) {
        tunables->variables[tunables->tunable_of[parameter]] = tunables->values[parameter][i];
        if (all_hold(state, UINT64_C(1) << parameter))
            count += count_from(state, open & (open - 1));
    }
    return count;
}

static uint64_t tied_to(const kwi_tunables *tunables, uint64_t group)
{
    for (uint64_t before = 0; before != group;) {
        before = group;
        for (size_t i = 0; i < tunables->conditions.count; i++)
            group |= tunables->conditions.items[i].parameters & group
                         ? tunables->conditions.items[i].parameters
                         : 0;
    }
    return group;
}

kw_status kwi_tunables_count(const kwi_tunables *tunables, double *count)
{
    counter state = {.tunables = tunables};
    *count = all_hold(&state, 0);
    for (uint64_t left = (UINT64_C(1) << tunables->space.count) - 1; left && *count > 0;
         left &= ~state.group) {
        state.group = tied_to(tunables, left & -left);
        *count *= count_from(&state, state.group);
    }
    if (state.steps >= MOST_STEPS)
        return kwi_fail(KW_ERROR_INPUT,
                        "the conditions tie so many parameters together that counting takes more "
                        "than the limit of %d steps; the space can still be tuned",
                        MOST_STEPS);
    return KW_OK;
}

kw_status kwi_tunables_blame(const kwi_tunables *tunables)
{
    kwi_tunables fewer = *tunables;
    double count = 1;
    for (fewer.conditions.count = 1; fewer.conditions.count <= tunables->conditions.count;
         fewer.conditions.count++) {
        KWI_TRY(kwi_tunables_count(&fewer, &count));
        if (count == 0)
            return kwi_condition_locate(
                &tunables->conditions.items[fewer.conditions.count - 1],
                kwi_fail(KW_ERROR_INPUT, "no configuration is legal, since none meets this%s",
                         fewer.conditions.count > 1 ? " and the conditions before it" : ""));
    }
    return kwi_fail(KW_ERROR_INPUT,
                    "legal configurations are too rare for one to be found: give a legal default");
}
