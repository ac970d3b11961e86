/* The entry `solve`. A solve waits for its sums, so no step can record it. It cuts the job's step
 * in parts instead: what comes before a solve is a recorded step of its own, and the job's is the
 * rest.
 */
#include <inttypes.h>
#include <string.h>

#include "base/json.h"
#include "base/system.h"
#include "job/kernels/kernel_job.h"

static kw_status find_field(const kernel_job *work, kwj_node node, kwj_variable **variable)
{
    const char *name = "";
    KWI_TRY(kwj_require(node, "p"));
    KWI_TRY(kwj_text(node, &name));
    *variable = kwj_find(work, name);
    if (*variable && (*variable)->kind == KWJ_FIELD)
        return KW_OK;
    return kwj_fail(node, "there is no field '%s': add it under 'fields'", name);
}

/* The operator takes the unknown by the field's name or through `with`. Failing that, it is its
 * only input, or the only one that names nothing else. */
static kw_status find_unknown(const kernel_job *work, kwj_entry *entry, const char *field)
{
    enum { NAMED, INPUT, UNBOUND, RULES };
    const char *found[RULES] = {0};
    int counts[RULES] = {0};
    const kw_argument_info *argument = NULL;
    for (size_t i = 0; (argument = kw_kernel_argument(entry->kernel, i)); i++) {
        const char *name = argument->name;
        KWI_TRY(kwj_text(kwj_get_exactly(kwj_get(entry->node, "with"), name), &name));
        const bool fits[RULES] = {strcmp(name, field) == 0, true, !kwj_find(work, name)};
        for (int rule = 0; rule < RULES && argument->role == KW_ROLE_IN; rule++)
            if (fits[rule] && !counts[rule]++)
                found[rule] = argument->name;
    }
    for (int rule = 0; rule < RULES && counts[NAMED] < 2; rule++)
        if (counts[rule] == 1) {
            entry->solve.unknown = found[rule];
            return KW_OK;
        }
    return kwj_fail(entry->node,
                    "just one KW_IN argument of '%s' must be the unknown: name it '%s', or say "
                    "which, such as 'with: {u: %s}'",
                    entry->name, field, field);
}

static kw_status read_params(kwj_node node, kw_multigrid_params *params)
{
    /* In the order of kw_coarsening. */
    static const char *const coarsenings[] = {"auto", "geometric", "algebraic"};
    const kwj_node tolerance = kwj_get(node, "tolerance");
    int64_t iterations = 0;
    size_t coarsening = 0;
    KWI_TRY(kwj_real(tolerance, &params->tolerance));
    if (tolerance.yaml && !(params->tolerance > 0 && params->tolerance < 1))
        return kwj_fail(tolerance, "the tolerance must lie between 0 and 1");
    KWI_TRY(kwj_integer(kwj_get(node, "max_iterations"), 1, INT32_MAX, &iterations));
    KWI_TRY(KWJ_CHOICE(kwj_get(node, "coarsening"), coarsenings, &coarsening));
    params->max_iterations = (int)iterations;
    params->coarsening = (kw_coarsening)coarsening;
    return KW_OK;
}

kw_status kwj_bind_solve(kernel_job *work, kwj_entry *entry)
{
    kwj_variable *x = NULL, *rhs = NULL;
    kw_multigrid_params params = {0};
    KWI_TRY(find_field(work, kwj_get(entry->node, "solve"), &x));
    KWI_TRY(find_field(work, kwj_get(entry->node, "rhs"), &rhs));
    KWI_TRY(read_params(entry->node, &params));
    KWI_TRY(find_unknown(work, entry, x->name));
    kwj_note_write(entry, x, 0);
    work->waits_in_step |= entry->phase == KWJ_STEP;
    entry->solve.field = x->name;
    entry->solve.rhs = rhs->field;
    work->job->cells = KWI_MAX(work->job->cells, kw_field_describe(x->field)->cells);
    KWI_TRY(kw_kernel_set_grid(entry->kernel, kw_field_describe(x->field)->grid));
    KWI_TRY(kwj_locate(entry->node, kw_multigrid_create(entry->kernel, entry->solve.unknown,
                                                        x->field, &params, &entry->solve.solver)));
    return kwj_bind(work, entry);
}

static kw_status solve(kwj_entry *entry, int64_t step)
{
    kwj_solve *it = &entry->solve;
    const kw_multigrid_result *result = NULL;
    const double start = kwi_now();
    KWI_TRY(entry->counter ? kw_kernel_set_integer(entry->kernel, entry->counter, step) : KW_OK);
    const kw_status status = kw_multigrid_solve(it->solver, it->rhs, &result);
    it->seconds += kwi_now() - start;
    if (result) {
        it->latest = *result;
        it->count++;
        it->most_iterations = KWI_MAX(it->most_iterations, result->iterations);
    }
    return status;
}

kw_status kwj_run_solve(const kernel_job *work, const kwj_entry *entry)
{
    kwj_entry *own = &work->entries[entry - work->entries];
    if (entry->phase != KWJ_STEP)
        return solve(own, work->job->step);
    KWI_TRY(kw_step_end(work->job->context, &own->solve.before));
    return kw_step_begin(work->job->context);
}

static kw_status run_parts(const kernel_job *work, int64_t step)
{
    for (kwj_entry *entry = work->entries; entry < work->entries + work->entry_count; entry++) {
        if (!entry->solve.before)
            continue;
        KWI_TRY(kw_step_set_number(entry->solve.before, step));
        KWI_TRY(kw_step_run(entry->solve.before, 1));
        const kw_status status = step % entry->every ? KW_OK : solve(entry, step);
        if (status)
            return kwi_fail(status, "solving for '%s' in step %" PRId64 ": %s", entry->solve.field,
                            step, kw_last_error());
    }
    return kw_step_run(work->step, 1);
}

kw_status kwj_step_run(const kernel_job *work, int64_t count)
{
    const kw_step_info *info = NULL;
    if (!work->waits_in_step)
        return kw_step_run(work->step, count);
    KWI_TRY(kw_step_describe(work->step, &info));
    for (int64_t step = info->number, end = step + count; step < end; step++)
        KWI_TRY(run_parts(work, step));
    return KW_OK;
}

kw_status kwj_step_prepare(const kernel_job *work, int64_t count)
{
    for (size_t i = 0; i < work->entry_count; i++)
        if (work->entries[i].solve.before)
            KWI_TRY(kw_step_prepare(work->entries[i].solve.before, count));
    return kw_step_prepare(work->step, count);
}

kw_kernel *kwj_step_kernel(const kernel_job *work, size_t index)
{
    for (size_t i = 0; i < work->entry_count; i++) {
        kw_step *part = work->entries[i].solve.before;
        for (size_t own = 0; part && kw_step_kernel(part, own); own++)
            if (!index--)
                return kw_step_kernel(part, own);
    }
    return kw_step_kernel(work->step, index);
}

json_t *kwj_report_solves(const kernel_job *work)
{
    json_t *solves = json_array();
    for (size_t i = 0; i < work->entry_count; i++) {
        const kwj_solve *it = &work->entries[i].solve;
        if (it->count)
            json_array_append_new(
                solves,
                json_pack("{s:s, s:i, s:o, s:b, s:I, s:i, s:f, s:s, s:s}", "field", it->field,
                          "iterations", it->latest.iterations, "residual",
                          kwi_json_number(it->latest.residual), "converged", !it->latest.outcome,
                          "count", (json_int_t)it->count, "most_iterations", it->most_iterations,
                          "seconds", it->seconds, "method",
                          it->latest.is_symmetric ? "cg" : "bicgstab", "coarsening",
                          it->latest.is_algebraic ? "algebraic" : "geometric"));
    }
    return solves;
}
