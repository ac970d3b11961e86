/* Kernels on the solver's cell functions, and the arguments that they have in common. */
#include <math.h>
#include <string.h>

#include "lbm/solver.h"

/* As LBM_AT_HOME. */
enum { AT_HOME = 1 << KW_FACE_COUNT };

enum { PUBLIC_ARGUMENTS = 14 };

static const struct {
    const char *file, *name;
} tasks[KWM_TASK_COUNT] = {
    [KWM_STEP_HOME] = {"<lbm>/step.kw", "lbm_step_home"},
    [KWM_STEP_AWAY] = {"<lbm>/step.kw", "lbm_step_away"},
    [KWM_STEP_EARLY] = {"<lbm>/step.kw", "lbm_step_across"},
    [KWM_STEP_ACROSS] = {"<lbm>/step.kw", "lbm_step_across"},
    [KWM_FORCE_MOMENTS] = {"<lbm>/faces.kw", "lbm_force_moments"},
    [KWM_OPEN_FACES] = {"<lbm>/faces.kw", "lbm_open_faces"},
    [KWM_OPEN_EARLY] = {"<lbm>/faces.kw", "lbm_open_faces"},
    [KWM_MOVE_WALLS] = {"<lbm>/faces.kw", "lbm_move_walls"},
    [KWM_SLIP_FACES] = {"<lbm>/faces.kw", "lbm_slip_faces"},
    [KWM_CURVE_WALLS] = {"<lbm>/curves.kw", "lbm_curve_walls"},
    [KWM_CARRY_HEAT] = {"<lbm>/heat.kw", "lbm_carry_heat"},
    [KWM_HEAT_FLOW] = {"<lbm>/heat.kw", "lbm_heat_flow"},
    [KWM_HEAT_CHANGE] = {"<lbm>/heat.kw", "lbm_heat_change"},
    [KWM_PRESSURE] = {"<lbm>/fields.kw", "lbm_pressure"},
    [KWM_SOLID] = {"<lbm>/fields.kw", "lbm_solid"},
    [KWM_CURL] = {"<lbm>/fields.kw", "lbm_curl"},
    [KWM_PICK] = {"<lbm>/fields.kw", "lbm_pick"},
    [KWM_SAMPLE] = {"<lbm>/fields.kw", "lbm_sample"},
    [KWM_TOP_UP] = {"<lbm>/curves.kw", "lbm_top_up"},
    [KWM_RESCALE] = {"<lbm>/state.kw", "lbm_rescale"},
    [KWM_GATHER] = {"<lbm>/state.kw", "lbm_gather"},
    [KWM_SETTLE] = {"<lbm>/state.kw", "lbm_settle"},
    [KWM_START] = {"<lbm>/state.kw", "lbm_start"},
    [KWM_TURN] = {"<lbm>/state.kw", "lbm_turn"},
    [KWM_EXPORT] = {"<lbm>/state.kw", "lbm_export"},
    [KWM_TOTALS] = {"<lbm>/measures.kw", "lbm_totals"},
    [KWM_PROBE] = {"<lbm>/measures.kw", "lbm_totals"},
    [KWM_FAULTS] = {"<lbm>/measures.kw", "lbm_faults"},
    [KWM_CHANGE] = {"<lbm>/measures.kw", "lbm_change"},
    [KWM_EXCHANGE] = {"<lbm>/curves.kw", "lbm_exchange"},
};

int kwm_lbm_walls(const kw_lbm *lbm, bool is_home)
{
    int walls = is_home ? AT_HOME : 0;
    for (int face = 0; face < 2 * lbm->lattice->axes; face++)
        walls |= (lbm->params.faces[face].kind != KW_LBM_PERIODIC) << face;
    return walls;
}

static bool has_argument(kw_kernel *kernel, const char *name, const kw_argument_info **argument)
{
    for (size_t index = 0; (*argument = kw_kernel_argument(kernel, index)); index++)
        if (strcmp((*argument)->name, name) == 0)
            return true;
    return false;
}

/* The caller's kernels get only the first rows, which lbm.h names. */
static kw_status supply(const kw_lbm *lbm, bool is_home, bool is_own, kw_kernel *kernel)
{
    const kw_box *near = &lbm->near;
    const struct {
        const char *name;
        kw_field *field;
        double value;
    } known[] = {
        {"populations", lbm->populations},
        {"marks", lbm->marks},
        {"carrier", lbm->carrier},
        {"walls", NULL, kwm_lbm_walls(lbm, is_home)},
        {"even_rate", NULL, lbm->even_rate},
        {"odd_rate", NULL, lbm->odd_rate},
        {"smagorinsky", NULL, lbm->params.smagorinsky},
        {"force_x", NULL, lbm->params.force[0]},
        {"force_y", NULL, lbm->params.force[1]},
        {"force_z", NULL, lbm->params.force[2]},
        {"first_j", NULL, (double)near->first[1]},
        {"last_j", NULL, (double)(near->first[1] + near->count[1] - 1)},
        {"first_k", NULL, (double)near->first[2]},
        {"last_k", NULL, (double)(near->first[2] + near->count[2] - 1)},
        {"warmth", lbm->warmth},
        {"held", lbm->held},
        {"cuts", lbm->cuts},
        {"places", lbm->places},
        {"rows", NULL, (double)lbm->rows},
        {"is_central", NULL, lbm->info.collision == KW_LBM_TRT},
        {"settled", lbm->settled ? lbm->settled : lbm->unused},
        {"settling", NULL, lbm->settling},
        {"mirrors", NULL, kwm_lbm_faces_of(&lbm->params, KW_LBM_SLIP)},
        {"beat", NULL, KWM_SINGLE_BEAT},
        {"step", NULL, 0},
    };
    const kw_argument_info *argument = NULL;
    /* Only half storage needs the number of the step, which a `step` that is never set gets. */
    const size_t count =
        is_own ? KWI_COUNT(known) - (lbm->params.precision == KW_F16) : PUBLIC_ARGUMENTS;
    for (size_t i = 0; i < count; i++)
        if (has_argument(kernel, known[i].name, &argument))
            KWI_TRY(known[i].field ? kw_kernel_bind(kernel, known[i].name, known[i].field)
                                   : kw_kernel_set(kernel, known[i].name, known[i].value));
    return KW_OK;
}

/* Beside a pass, the kernels of single steps run too seldom to repay tuning. */
static bool is_tuned(const kw_lbm *lbm)
{
    return !lbm->is_untuned && lbm->info.steps_per_pass == 1;
}

kw_status kwm_lbm_kernel(kw_lbm *lbm, kwm_lbm_task task, kw_kernel **kernel)
{
    const bool is_step = task <= KWM_STEP_ACROSS;
    if (!lbm->kernels[task]) {
        KWI_TRY(kwm_lbm_read_kernel(lbm, &(kw_source){tasks[task].file, .is_embedded = true},
                                    tasks[task].name, is_step, &lbm->kernels[task]));
        kw_kernel_set_tuning(lbm->kernels[task], is_step && is_tuned(lbm));
    }
    *kernel = lbm->kernels[task];
    return supply(lbm, lbm->is_home && !is_step && task != KWM_TURN, true, *kernel);
}

kw_status kwm_lbm_run(kw_lbm *lbm, kwm_lbm_task task)
{
    kw_kernel *kernel = NULL;
    KWI_TRY(kwm_lbm_kernel(lbm, task, &kernel));
    return kw_kernel_run(kernel);
}

kw_status kwm_lbm_record(kw_lbm *lbm, kwm_lbm_task task, bool writes_at_home, int beat)
{
    kw_kernel *kernel = lbm->kernels[task];
    const kw_argument_info *argument = NULL;
    if (has_argument(kernel, "beat", &argument))
        KWI_TRY(kw_kernel_set_integer(kernel, "beat", beat));
    if (task > KWM_STEP_ACROSS && has_argument(kernel, "walls", &argument))
        KWI_TRY(kw_kernel_set_integer(kernel, "walls", kwm_lbm_walls(lbm, writes_at_home)));
    return kw_kernel_run(kernel);
}

void kwm_lbm_drop_steps(kw_lbm *lbm)
{
    for (int which = 0; which < KWM_RECORDING_COUNT; which++) {
        kw_step_destroy(lbm->steps[which]);
        lbm->steps[which] = NULL;
    }
}

void kw_lbm_set_tuning(kw_lbm *lbm, bool tuning)
{
    if (!lbm || lbm->is_untuned == !tuning)
        return;
    kwm_lbm_drop_steps(lbm);
    lbm->is_untuned = !tuning;
    for (int task = 0; task <= KWM_STEP_ACROSS; task++)
        kw_kernel_set_tuning(lbm->kernels[task], is_tuned(lbm));
}

kw_status kw_lbm_create_kernel(kw_lbm *lbm, const kw_source *source, const char *name,
                               kw_kernel **kernel)
{
    KWI_REQUIRE(lbm);
    KWI_REQUIRE(source);
    KWI_REQUIRE(kernel);
    KWI_TRY(kwi_source_check_includable(source));
    return kwm_lbm_read_kernel(lbm, source, name, true, kernel);
}

kw_status kw_lbm_run_kernel(kw_lbm *lbm, kw_kernel *kernel)
{
    KWI_REQUIRE(lbm);
    KWI_REQUIRE(kernel);
    KWI_TRY(kw_context_refuse_recording(lbm->context, __func__));
    KWI_TRY(supply(lbm, lbm->is_home, false, kernel));
    const kw_argument_info *argument = NULL;
    if (has_argument(kernel, "populations", &argument) && argument->role != KW_ROLE_IN)
        lbm->mass = NAN;
    return kw_kernel_run(kernel);
}
