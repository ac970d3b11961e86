/* results.csv: a row for each step that gave a result, and an empty cell for one that it did not.
 */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "base/list.h"
#include "base/number.h"
#include "base/type.h"
#include "console.h"
#include "job/job.h"

enum { HISTORY = 4096 };

static uint64_t results_of(const job *work, int64_t step)
{
    uint64_t results = 0;
    for (size_t i = 0; i < work->stage_count; i++)
        if (!work->stages[i].is_setup && step % work->stages[i].every == 0)
            results |= work->stages[i].results;
    return results;
}

static kw_status open_log(job *work)
{
    KWI_TEXT(path);
    kwi_text_printf(&path, "%s/results.csv", work->folder);
    KWI_TRY(kwi_output_open(&work->log, kwi_text_string(&path)));
    fputs("step", work->log.stream);
    for (size_t r = 0; r < work->result_count; r++)
        fprintf(work->log.stream, ",%s", job_result(work, r)->name);
    fputc('\n', work->log.stream);
    return KW_OK;
}

kw_status job_log_start(job *work)
{
    for (size_t r = 0; r < work->result_count; r++) {
        job_variable *result = job_result(work, r);
        KWI_TRY(kw_array_create(
            work->context, &(kw_array_params){result->shape.type, HISTORY, .name = "results.csv"},
            &result->history));
    }
    const bool logs = work->result_count && kw_context_rank(work->context) == 0;
    return kw_context_agree(work->context, logs ? open_log(work) : KW_OK);
}

static void print_value(FILE *stream, kw_type type, const void *values, size_t index)
{
    if (type == KW_I64)
        fprintf(stream, "%" PRId64, ((const int64_t *)values)[index]);
    else if (type == KW_U64)
        fprintf(stream, "%" PRIu64, ((const uint64_t *)values)[index]);
    else if (type == KW_F32)
        fprintf(stream, "%.9g", kwi_type_load(type, values, index));
    else
        fputs(kwi_real_label(kwi_type_load(type, values, index)).text, stream);
}

static void log_value(job *work, const job_variable *result, const void *history)
{
    const size_t index = (size_t)work->logged_steps % HISTORY;
    print_value(work->log.stream, result->shape.type, history, index);
    if (work->has_warned_of_result || isfinite(kwi_type_load(result->shape.type, history, index)))
        return;
    cli_warn("'%s' is not finite in step %" PRId64 ": has the run blown up?", result->name,
             work->logged_steps);
    work->has_warned_of_result = true;
}

static kw_status write_rows(job *work, int64_t end)
{
    KWI_FREED double *columns = calloc(work->result_count, HISTORY * sizeof *columns);
    if (!columns)
        return kwi_out_of_memory();
    for (size_t r = 0; r < work->result_count; r++)
        KWI_TRY(kw_field_read(job_result(work, r)->history, columns + r * HISTORY));
    for (; work->logged_steps < end; work->logged_steps++) {
        const uint64_t results = results_of(work, work->logged_steps);
        if (!results)
            continue;
        fprintf(work->log.stream, "%" PRId64, work->logged_steps);
        for (size_t r = 0; r < work->result_count; r++) {
            fputc(',', work->log.stream);
            if (results >> r & 1)
                log_value(work, job_result(work, r), columns + r * HISTORY);
        }
        fputc('\n', work->log.stream);
    }
    return KW_OK;
}

kw_status job_log_step(job *work, int64_t step)
{
    const uint64_t results = results_of(work, step);
    for (size_t r = 0; r < work->result_count; r++)
        if (results >> r & 1)
            KWI_TRY(kw_array_copy(job_result(work, r)->history, step % HISTORY,
                                  job_result(work, r)->field, 0, 1));
    return work->log.stream && (step + 1) % HISTORY == 0 ? write_rows(work, step + 1) : KW_OK;
}

kw_status job_log_finish(job *work)
{
    if (!work->log.stream)
        return KW_OK;
    KWI_TRY(write_rows(work, work->steps));
    json_array_append_new(work->files, kwi_json_text(work->log.path.data));
    return kwi_output_commit(&work->log);
}
