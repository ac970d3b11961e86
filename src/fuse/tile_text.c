/* Writes a pass as constants, and as a list of the macros of tile.kw. */
#include "fuse/tile_text.h"

#include <inttypes.h>

#include "context/fault_record.h"
#include "context/programs.h"
#include "fuse/tile_calls.h"

extern const kw_source kwi_cell_dispatch_frame, kwi_cell_dispatch_cell, kwi_cell_dispatch_view,
    kwi_cell_dispatch_access, kwi_cell_dispatch_quotient, kwi_cell_dispatch_random,
    kwi_context_fault_record, kwi_fuse_patch, kwi_fuse_tile;

typedef struct writer {
    const kwi_survey *survey;
    const kwi_pass *pass;
    const kwi_version *versions;
    kwi_tiling tiling;
    kwi_text *text;
} writer;

#define PUT(...) kwi_text_printf(to->text, __VA_ARGS__)

static void define(const writer *to, const char *name, int64_t value)
{
    PUT("#define KW_%s %" PRId64 "\n", name, value);
}

static void define_grid(const writer *to)
{
    const kwi_survey *survey = to->survey;
    const kw_layout *layout = &survey->task->layout;
    bool is_guarded = false,
         is_aligned = (layout->origin | layout->stride[1] | layout->stride[2] | layout->extent) %
                          to->tiling.chunk ==
                      0;
    for (const kwi_member *member = survey->members; member < survey->members + survey->flow.count;
         member++) {
        is_guarded |=
            member->kernel && !member->is_tapped && kwi_task_guards(&member->kernel->task, false);
        is_aligned &= !member->kernel || member->kernel->task.is_aligned;
    }
    PUT("#define KW_INDEX %s\n", survey->task->is_wide ? "int64_t" : "int");
    PUT("#define KW_GUARDS_FIELDS 0\n#define KW_STORED_HALF 0\n#define KW_HAS_CASES 0\n#define "
        "KW_DEBUG 0\n#define KW_IN_TILES 1\n");
#define DEFINE_EDGE(name) define(to, "EDGE_" #name, KW_EDGE_##name)
    DEFINE_EDGE(KEEP);
    DEFINE_EDGE(ZERO);
    DEFINE_EDGE(CLAMP);
    DEFINE_EDGE(MIRROR_ODD);
    DEFINE_EDGE(POINT_MIRROR);
    DEFINE_EDGE(POINT_MIRROR_ODD);
    DEFINE_EDGE(VALUE);
    define(to, "TERM_DEPTH", kwi_edges_depth(survey->fields->field));
    define(to, "GUARDED", is_guarded);
    define(to, "IS_ALIGNED", is_aligned);
    define(to, "AXES", layout->axes);
    define(to, "AOS", layout->order == KW_AOS);
    define(to, "ORIGIN", layout->origin);
    define(to, "EXTENT", layout->extent);
    define(to, "OVERLAPS", to->pass->overlaps);
    for (int axis = 0; axis < 3; axis++) {
        const struct {
            const char *name;
            int64_t value;
        } constants[] = {{"N", survey->grid->whole.size[axis]}, {"SIZE_", survey->size[axis]},
                         {"STRIDE_", survey->stride[axis]},     {"GHOST_", survey->ghost[axis]},
                         {"WRAPS_", survey->wraps[axis]},       {"IS_RING_", survey->is_ring[axis]},
                         {"CORNER_", survey->corner[axis]},     {"WHOLE_", survey->whole[axis]}};
        for (size_t i = 0; i < KWI_COUNT(constants); i++)
            PUT("#define KW_%s%c %" PRId64 "\n", constants[i].name, "XYZ"[axis],
                constants[i].value);
    }
    for (int face = 0; face < KW_FACE_COUNT; face++) {
        const char *side = face % 2 ? "HIGH" : "LOW", name = "XYZ"[face / 2];
        PUT("#define KW_%s_ROOM_%c %d\n#define KW_%s_SHELL_%c %d\n", side, name, survey->room[face],
            side, name, kwi_tile_shell(survey, to->pass, face));
    }
}

/* After as many turns as a window has planes, each plane is back in the registers where it began.
 */
static int turns_to_unroll(const kwi_schedule *schedule)
{
    int planes = 1;
    KWI_EACH_VERSION(schedule, version)
    if (version->is_shared && version->stage != KWI_NONE)
        planes = KWI_MAX(
            planes, (int)(version->reach[KWI_ALONG].most - version->reach[KWI_ALONG].least) + 1);
    return planes <= 5 ? KWI_MAX(planes, 2) : 1;
}

static void define_tiles(const writer *to)
{
    const kwi_tiling *tiling = &to->tiling;
    const int *shape = to->pass->shape.values;
    for (int axis = 0; axis < 2; axis++) {
        const char name = "XY"[axis];
        PUT("#define KW_CELLS_%c %d\n#define KW_THREADS_%c %d\n#define KW_HALO_%c %d\n", name,
            shape[KWI_CELLS + axis], name, shape[KWI_THREADS + axis], name, tiling->halo[axis]);
        PUT("#define KW_TILE_%c %d\n#define KW_TILES_%c %" PRId64 "\n", name, tiling->tile[axis],
            name, tiling->tiles[axis]);
    }
    define(to, "CHUNK", tiling->chunk);
    define(to, "SHUFFLES", tiling->shuffles);
    define(to, "MARGIN", tiling->margin);
    define(to, "PLACES", tiling->threads + 2 * tiling->margin);
    define(to, "RIM_BYTES", (int64_t)tiling->rim_bytes);
    define(to, "SPARE_WORDS", sizeof(kw_fault) / 8);
    define(to, "SCRATCH_WORDS", tiling->scratch_words);
    define(to, "FIRST_TURN", to->pass->schedule.turns.least);
    define(to, "LAST_TURN", to->pass->schedule.turns.most);
    define(to, "TURNS", turns_to_unroll(&to->pass->schedule));
}

static void declare_constants(const writer *to)
{
    const kwi_survey *survey = to->survey;
    for (size_t f = 0; f < survey->flow.field_count; f++) {
        const kwi_fused_field *fused = &survey->fields[f];
        PUT("typedef %s kw_type_%zu;\nenum { kw_components_%zu = %d",
            kw_type_spelling(fused->field->info.type), f, f, fused->field->info.components);
        for (int face = 0; face < KW_FACE_COUNT; face++)
            PUT(", kw_%s_%c_%zu = %d", face % 2 ? "high" : "low", "XYZ"[face / 2], f,
                survey -> room[face] ? 0 : (int)fused -> edges[face]);
        PUT(" };\nKW_DECLARE_FIELD(%zu)\n", f);
    }
    for (size_t e = 0; e < survey->flow.count; e++)
        for (int axis = 0; axis < 3 && survey->members[e].kernel; axis++)
            PUT("enum { kw_first_%c_%zu = %" PRId64 ", kw_count_%c_%zu = %" PRId64 " };\n",
                "XYZ"[axis], e, survey -> members[e].box.first[axis], "XYZ"[axis], e,
                survey -> members[e].box.count[axis]);
    size_t start = 0;
    KWI_EACH_VERSION(&to->pass->schedule, version)
    {
        const kwi_rim rim = kwi_rim_of(survey, to->pass, &to->tiling, version);
        const struct {
            const char *name;
            int value;
        } constants[] = {{"lag", version->lag},
                         {"oldest", version->oldest},
                         {"front_rows", rim.front_rows},
                         {"back_rows", rim.back_rows},
                         {"front_ends", rim.front_ends},
                         {"back_ends", rim.back_ends},
                         {"ring", rim.ring},
                         {"rim_values", rim.values},
                         {"rim_start", (int)start}};
        for (size_t i = 0; i < KWI_COUNT(constants); i++)
            PUT("%s kw_%s_%td = %d", i ? "," : "enum {", constants[i].name, version - to->versions,
                constants[i].value);
        PUT(" };\n");
        start += rim.bytes;
    }
}

static const kw_kernel *kernel_of(const writer *to, const kwi_stage *stage)
{
    return to->survey->members[stage->action].kernel;
}

/* Puts a macro for each result of the stage. With 1 number it gets that of the result, with 2 also
 * that of the stage, and with 4 also the result's place among so many. */
static void put_results(const writer *to, const kwi_stage *stage, const char *macro, int numbers)
{
    const kw_kernel *kernel = kernel_of(to, stage);
    for (size_t a = 0, place = 0; a < kwi_argument_count(kernel); a++) {
        if (!kwi_role_is_result(kwi_argument(kernel, a)->role))
            continue;
        PUT("%s(", macro);
        if (numbers > 1)
            PUT("%td, ", stage - to->pass->schedule.stages);
        PUT("%zu", kwi_result_number(stage->action, a));
        if (numbers > 2)
            PUT(", %zu, %zu", place++, kwi_task_result_count(&kernel->task));
        PUT(")\n");
    }
}

static void open_entry(const writer *to)
{
    const kwi_survey *survey = to->survey;
    PUT("KW_ENTRY(kw_pass, KW_THREADS_X, KW_THREADS_Y, 1, (int64_t kw_given_step, KW_IN int64_t "
        "*kw_step_entry, int kw_length, int kw_takes_shell, "
        "int kw_stores_dead, KW_OUT int64_t *kw_scratch, KW_OUT kw_fault *kw_faults");
    for (size_t f = 0; f < survey->flow.field_count; f++)
        for (int level = 0; level < survey->flow.levels[f]; level++)
            PUT(", KW_OUT kw_type_%zu *KW_RESTRICT kw_buffer_%zu_%d", f, f, level);
    for (size_t f = 0; f < survey->flow.field_count; f++)
        PUT(", KW_IN kw_type_%zu *kw_terms_%zu", f, f);
    KWI_EACH_VERSION(&to->pass->schedule, version)
    if (version->is_stored && version->overwrites_input)
        PUT(", KW_OUT kw_type_%d *KW_RESTRICT kw_spare_%td", version->field,
            version - to->versions);
    for (size_t e = 0; e < survey->flow.count; e++)
        if (survey->members[e].kernel)
            kwi_declare_member(survey, e, to->text);
    for (size_t s = 0; s < to->pass->schedule.stage_count; s++)
        if (kwi_task_result_count(&kernel_of(to, &to->pass->schedule.stages[s])->task))
            PUT(", KW_OUT int64_t *kw_partials_%zu", s);
    PUT("))\n{\n%s",
        survey->reduces ? "KW_LOCAL int64_t kw_room[KW_SLOTS * KW_TOTAL_WORDS];\n" : "");
    PUT("KW_DECLARE_RIMS\nKW_OPEN_TILE\n");
}

/* Once a plane of a version is there: gives it its ghosts, and stores it. */
static void finish_version(const writer *to, int v)
{
    const kwi_version *version = &to->versions[v];
    const int f = version->field, age = version->stage == KWI_NONE;
    if (version->is_stored && version->overwrites_input)
        PUT("KW_STORE(%d, %d, kw_spare_%d, %s)\n", v, f, v,
            version->is_dead ? "kw_stores_dead" : "1");
    else if (version->is_stored)
        PUT("KW_STORE(%d, %d, kw_buffer_%d_%d, %s)\n", v, f, f, version->buffer,
            version->is_dead ? "kw_stores_dead" : "1");
    if (kwi_version_meets(to->survey, version, KW_EDGE_KEEP))
        PUT("KW_KEEP_GHOSTS(%d, %d, %d, kw_buffer_%d_%d)\n", v, f, age, f, version->buffer);
    if (kwi_version_meets(to->survey, version, KW_EDGE_ZERO))
        PUT("KW_ZERO_GHOSTS(%d, %d, %d)\n", v, f, age);
    if (kwi_rim_of(to->survey, to->pass, &to->tiling, version).values)
        PUT("KW_SHOW_RIM(%d, %d, %d)\n", v, f, (int)version->shared_ages.least - 1);
}

static void gather(const writer *to, const kwi_field_use *use, size_t a, int v)
{
    for (int axis = 0; axis < 3; axis++)
        PUT("enum { kw_least_%c_%zu = %d, kw_most_%c_%zu = %d };\n", "XYZ"[axis], a,
            (int)use -> reach[axis].least, "XYZ"[axis], a, (int)use -> reach[axis].most);
    PUT("KW_DECLARE_PATCH(%zu, %d)\n", a, use->field);
    if (v == KWI_NONE)
        return;
    PUT("KW_GATHER(%zu, %d, %d, %d, %d)\n", a, use->field, v, (int)use->aside.least,
        (int)use->aside.most);
    for (int face = KW_FACE_COUNT; face-- > 0;)
        if (kwi_edge_reflects(to->survey->fields[use->field].edges[face]) &&
            !to->survey->room[face] && !kwi_is_zero(use->reach[face / 2]))
            PUT("KW_REFLECT_%c(%zu, %d, %d)\n", "XYZ"[face / 2], a, use -> field, face % 2 == 0);
}

static void put_box_stage(const writer *to, const kwi_stage *stage, const kwi_action *action)
{
    const bool is_flat = to->survey->task->layout.axes == 2;
    for (size_t a = 0; a < action->count; a++)
        if (action->uses[a].field != KWI_NONE)
            gather(to, &action->uses[a], a, stage->inputs[a]);
    put_results(to, stage, "KW_OPEN_RUN", 1);
    PUT("KW_OPEN_CELLS(%zu)\n", stage->action);
    put_results(to, stage, "KW_FRESH_VALUE", 1);
    PUT("kw_call_%zu(kw_here, kw_first_step, %d", stage->action, stage->step);
    for (size_t a = 0; a < action->count; a++) {
        const int f = action->uses[a].field;
        if (kwi_role_is_result(kwi_argument(kernel_of(to, stage), a)->role))
            PUT(", &kw_result_%zu", kwi_result_number(stage->action, a));
        if (f != KWI_NONE)
            PUT(", KW_OWN_VALUE(%zu, %d), KW_PATCH_STEP_%c(%zu, %d), KW_PATCH_STEP_Z(%zu, %d), "
                "KW_PATCH_STEP_Q(%zu, %d)",
                a, f, is_flat ? 'Z' : 'Y', a, f, a, f, a, f);
    }
    PUT(" KW_PASSED_%zu);\n", stage->action);
    for (size_t a = 0; a < action->count; a++)
        if (stage->outputs[a] != KWI_NONE && stage->inputs[a] == KWI_NONE)
            PUT("KW_TAKE(%zu, %d, %d)\n", a, action->uses[a].field, stage->outputs[a]);
        else if (stage->outputs[a] != KWI_NONE)
            PUT("KW_TAKE_OR_KEEP(%zu, %d, %d, %d)\n", a, action->uses[a].field, stage->outputs[a],
                stage->inputs[a]);
    put_results(to, stage, "KW_FOLD_VALUE", 1);
    PUT("KW_CLOSE_CELLS\n");
    put_results(to, stage, "KW_CLOSE_RUN", 2);
}

static void put_list_stage(const writer *to, const kwi_stage *stage, const kwi_action *action)
{
    const kwi_member *member = &to->survey->members[stage->action];
    const size_t e = stage->action;
    bool writes = false;
    for (size_t a = 0; a < action->count; a++)
        if (stage->outputs[a] != KWI_NONE && (writes = true))
            PUT("KW_CARRY(%d, %d, %d)\n", action->uses[a].field, stage->outputs[a],
                stage->inputs[a]);
    PUT("KW_OPEN_LISTED(%zu, %d)\n", e, !writes);
    for (size_t a = 0, word = 0; a < action->count;
         word += (size_t)member->kernel->slots[a++].components) {
        const int f = action->uses[a].field;
        if (f != KWI_NONE && member->is_tapped)
            PUT("KW_OUT kw_type_%d *kw_values_%zu = KW_TAP(%d, kw_taps_%zu_%zu, %d, %" PRId64
                ");\n",
                f, a, f, e, a, stage->step, member->kernel->cells->count);
        else if (f != KWI_NONE)
            PUT("KW_OUT kw_type_%d *kw_values_%zu = KW_SCRATCH(%d, %zu);\n", f, a, f, word);
        if (f != KWI_NONE)
            PUT("KW_PUT_LISTED(%d, %d, kw_values_%zu)\n", f, stage->inputs[a], a);
    }
    if (!member->is_tapped) {
        PUT("kw_call_%zu(kw_here, kw_first_step, %d", e, stage->step);
        for (size_t a = 0; a < action->count; a++)
            if (action->uses[a].field != KWI_NONE)
                PUT(", kw_values_%zu", a);
        PUT(" KW_PASSED_%zu);\n", e);
    }
    for (size_t a = 0; a < action->count; a++)
        if (stage->outputs[a] != KWI_NONE)
            PUT("KW_TAKE_LISTED(%d, %d, kw_values_%zu)\n", action->uses[a].field, stage->outputs[a],
                a);
    PUT("KW_CLOSE_LISTED\n");
}

static void put_sweep(const writer *to)
{
    const kwi_schedule *schedule = &to->pass->schedule;
    for (int v = 0; (size_t)v < schedule->version_count; v++)
        PUT("KW_DECLARE_VERSION(%d, %d)\n", v, to->versions[v].field);
    for (size_t s = 0; s < schedule->stage_count; s++)
        put_results(to, &schedule->stages[s], "KW_DECLARE_TOTAL", 2);
    PUT("KW_OPEN_SWEEP\n");
    for (int v = 0; (size_t)v < schedule->version_count; v++) {
        const int f = to->versions[v].field;
        PUT("KW_AGE(%d, %d)\n", v, f);
        if (to->versions[v].stage == KWI_NONE)
            PUT("KW_LOAD(%d, %d, kw_buffer_%d_%d)\n", v, f, f, to->versions[v].buffer);
    }
    for (int v = 0; (size_t)v < schedule->version_count; v++)
        if (to->versions[v].stage == KWI_NONE)
            finish_version(to, v);
    for (const kwi_stage *stage = schedule->stages;
         stage < schedule->stages + schedule->stage_count; stage++) {
        const kwi_action *action = &to->survey->flow.actions[stage->action];
        PUT("{\nenum { kw_lag = %d };\n", stage->lag);
        (to->survey->members[stage->action].kernel->cells ? put_list_stage
                                                          : put_box_stage)(to, stage, action);
        PUT("}\n");
        for (size_t a = 0; a < action->count; a++)
            if (stage->outputs[a] != KWI_NONE)
                finish_version(to, stage->outputs[a]);
    }
    PUT("KW_CLOSE_SWEEP\n");
    for (size_t s = 0; s < schedule->stage_count; s++)
        put_results(to, &schedule->stages[s], "KW_LEAVE_TOTAL", 4);
    PUT("}\nKW_CLOSE_SCOPE\n");
}

kw_status kwi_tiles_emit(const kwi_survey *survey, const kwi_pass *pass, kwi_text *text)
{
    static const kw_source *const parts[] = {&kwi_cell_dispatch_frame,    &kwi_context_fault_record,
                                             &kwi_cell_dispatch_cell,     &kwi_cell_dispatch_random,
                                             &kwi_cell_dispatch_view,     &kwi_cell_dispatch_access,
                                             &kwi_cell_dispatch_quotient, &kwi_fuse_patch};
    const kwi_task *task = survey->task;
    writer whole = {survey, pass, pass->schedule.versions, .text = text}, *to = &whole;
    if (!kwi_tiling_find(survey, pass, &to->tiling))
        return kwi_fail(KW_ERROR_UNSUPPORTED,
                        "no such tile fits the device with the halo of %d steps",
                        pass->schedule.depth);
    define(to, "MIN_GROUPS", KWI_MAX(pass->shape.values[KWI_GROUPS], 1));
    kwi_emit_prelude(task->device, task->precision, task->deterministic, task->flush_denormals,
                     text);
    define_grid(to);
    define_tiles(to);
    PUT("KW_OPEN_SCOPE\n");
    for (size_t i = 0; i < KWI_COUNT(parts); i++)
        kwi_emit_source(text, parts[i]);
    if (survey->reduces)
        kwi_emit_reduction(task, text);
    for (size_t e = 0; e < survey->flow.count; e++)
        if (survey->members[e].kernel && !survey->members[e].is_tapped)
            KWI_TRY(kwi_emit_member(survey, e, text));
    kwi_emit_source(text, &kwi_fuse_tile);
    declare_constants(to);
    open_entry(to);
    put_sweep(to);
    return kwi_text_status(text);
}
