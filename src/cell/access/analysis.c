#include "cell/access/analysis.h"

#include <stdlib.h>

#include "cell/dispatch/function.h"
#include "source/footprint/describe.h"

enum { MOST_VARIANTS = 64 };

static void free_analysis(kwi_analysis *analysis)
{
    for (size_t i = 0; analysis->footprints && i < analysis->count; i++)
        kwi_footprint_free(&analysis->footprints[i]);
    free(analysis->footprints);
    *analysis = (kwi_analysis){0};
}

void kwi_analyses_free(kwi_analyses *analyses)
{
    for (size_t i = 0; i < KWI_COUNT(analyses->items); i++)
        free_analysis(&analyses->items[i]);
}

static kwi_hash make_key(const kwi_task *task, const kwi_launch_facts *facts)
{
    kwi_hash key = {0};
    const int64_t parts[] = {
        task->precision,
        task->deterministic,
        task->layout.order,
        task->stores_half,
        facts->axes,
        task->cell->column_axis < 0 ? 0 : task->launch.count[task->cell->column_axis]};
    kwi_hash_bytes(&key, parts, sizeof parts);
    kwi_hash_bytes(&key, facts->size, sizeof facts->size);
    kwi_hash_bytes(&key, facts->cells, sizeof facts->cells);
    kwi_hash_bytes(&key, facts->arguments, facts->count * sizeof *facts->arguments);
    kwi_hash_string(&key, task->options ? task->options : "");
    for (size_t i = 0; i < task->macro_count; i++) {
        kwi_hash_string(&key, task->macros[i].name);
        kwi_hash_string(&key, task->macros[i].value);
    }
    return key;
}

static kw_status add_variant(kwi_analysis *analysis, const kwi_task *task, const kwi_config *config,
                             const kwi_launch_facts *facts)
{
    KWI_SCOPED(kwi_reading_free) kwi_reading read = {0};
    KWI_TRY(kwi_task_read(task, config, &read));
    kwi_trouble trouble = read.program.trouble;
    analysis->can_be_guarded &=
        !trouble.reason && (size_t)read.program.cell->count == facts->count + 2;
    if (!trouble.reason)
        KWI_TRY(kwi_footprints_find(&read.program.syntax, read.program.cell, facts,
                                    analysis->footprints, &analysis->overrun, &trouble));
    if (trouble.reason) {
        const kwi_token *at = trouble.at ? trouble.at : task->cell->signature.function->name;
        /* A reason from the parser may lie in the reading, which ends here. */
        analysis->reason =
            read.program.trouble.reason ? "only the device's compiler can read it" : trouble.reason;
        analysis->file = at->file;
        analysis->line = at->line;
    }
    return KW_OK;
}

static size_t value_count(const kwi_task *task, size_t tunable)
{
    const kwi_tunable *named = &task->cell->pragmas.tunables[tunable];
    return kwi_task_macro(task, named->name) ? 1 : named->count;
}

/* Takes every combination of the tunables. Where those are too many, it takes their values side by
 * side, which has each value of each: all must give the same answer anyway. */
static kw_status analyse(kwi_analysis *analysis, const kwi_task *task,
                         const kwi_launch_facts *facts)
{
    const size_t tunables = task->cell->pragmas.tunable_count;
    size_t combinations = 1, longest = 1;
    for (size_t i = 0; i < tunables; i++) {
        combinations = KWI_MIN(combinations * value_count(task, i), MOST_VARIANTS + 1);
        longest = KWI_MAX(longest, value_count(task, i));
    }
    const bool takes_all = combinations <= MOST_VARIANTS;
    for (size_t variant = 0; variant < (takes_all ? combinations : longest) && !analysis->reason;
         variant++) {
        kwi_config config = {{0}, {0}};
        for (size_t i = 0, rest = variant; i < tunables;
             rest /= takes_all ? value_count(task, i) : 1, i++)
            config.tunables[i] = (uint16_t)(rest % value_count(task, i));
        KWI_TRY(add_variant(analysis, task, &config, facts));
    }
    /* A variant that the kernel's requirements forbid never runs, so nothing is sure of any. */
    if (combinations == 1 || !task->cell->pragmas.requirement_count)
        return KW_OK;
    analysis->overrun.file = NULL;
    for (size_t i = 0; i < facts->count; i++)
        for (size_t at = 0; at < analysis->footprints[i].count; at++)
            analysis->footprints[i].accesses[at].is_sure = false;
    return KW_OK;
}

kw_status kwi_analyses_find(kwi_analyses *analyses, const kwi_task *task,
                            const kwi_launch_facts *facts, const kwi_analysis **analysis)
{
    const kwi_hash key = make_key(task, facts);
    for (*analysis = analyses->items; *analysis < analyses->items + KWI_COUNT(analyses->items);
         ++*analysis)
        if ((*analysis)->footprints && kwi_hash_equal((*analysis)->key, key))
            return KW_OK;
    kwi_analysis *made = &analyses->items[analyses->next++ % KWI_COUNT(analyses->items)];
    free_analysis(made);
    *made = (kwi_analysis){key, calloc(facts->count + 1, sizeof(kwi_footprint)), facts->count,
                           .can_be_guarded = true};
    const kw_status status = made->footprints ? analyse(made, task, facts) : kwi_out_of_memory();
    if (status)
        free_analysis(made);
    *analysis = made;
    return status;
}

void kwi_analysis_describe(const kwi_analysis *analysis, const kwi_signature *signature,
                           const char *indent, kwi_text *text)
{
    if (analysis->reason)
        kwi_text_printf(text, "%swhat it touches is unknown, since at %s:%d %s", indent,
                        analysis->file, analysis->line, analysis->reason);
    for (size_t i = 0; !analysis->reason && i < signature->count; i++) {
        if (!kwi_role_is_pointer(signature->arguments[i].role))
            continue;
        kwi_text_printf(text, "%s%s: ", indent, signature->arguments[i].name);
        kwi_footprint_describe(&analysis->footprints[i], text);
    }
}
