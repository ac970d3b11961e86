#include "context/faults.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "context/fault_record.h"
#include "context/memory.h"

static bool is_same(const kwi_guarded *a, const kwi_guarded *b)
{
    return a->length == b->length && a->axes == b->axes && strcmp(a->argument, b->argument) == 0 &&
           strcmp(a->kernel, b->kernel) == 0 && strcmp(a->label, b->label) == 0 &&
           strcmp(a->file, b->file) == 0;
}

static void free_guarded(const kwi_guarded *guarded)
{
    const char *const texts[] = {guarded->file, guarded->kernel, guarded->argument, guarded->label};
    for (size_t i = 0; i < KWI_COUNT(texts); i++)
        free((char *)texts[i]);
}

kw_status kwi_faults_watch(kw_context *context, const kwi_guarded *guarded, int *name)
{
    kwi_faults *faults = &context->faults;
    if (!faults->record.handle) {
        KWI_TRY(kwi_buffer_reserve(context, sizeof(kw_fault), &faults->of_candidates));
        KWI_TRY(context->device.backend->zero(&context->device, &faults->of_candidates));
        KWI_TRY(kwi_buffer_create(context, sizeof(kw_fault), NULL, &faults->record));
        KWI_TRY(context->device.backend->zero(&context->device, &faults->record));
    }
    for (*name = 0; (size_t)*name < faults->count; ++*name)
        if (is_same(&faults->watched[*name], guarded))
            return KW_OK;
    const kwi_guarded copy = {strdup(guarded->file),     strdup(guarded->kernel),
                              strdup(guarded->argument), strdup(guarded->label),
                              guarded->length,           guarded->axes};
    if (!copy.file || !copy.kernel || !copy.argument || !copy.label ||
        !KWI_APPEND(faults->watched, faults->count)) {
        free_guarded(&copy);
        return kwi_out_of_memory();
    }
    faults->watched[*name] = copy;
    return KW_OK;
}

static void describe(const kw_fault *fault, const kwi_guarded *guarded)
{
    if (fault->kind == KW_RACE)
        kwi_error_format("a value that another cell of the same launch %s, so " KWI_RACE_CURE,
                         fault->how & 2 ? "reads or writes" : "writes");
    else if (fault->kind == KW_WRITES_INPUT)
        kwi_error_format("%s, which is an input: mark it KW_INOUT", guarded->label);
    else if (fault->kind == KW_WRITES_ELSEWHERE)
        kwi_error_format(
            "another cell than itself: write only at c.id, or mark it KW_SCATTER or KW_ADD");
    else if (guarded->length >= 0)
        kwi_error_format("index %" PRId64 ", but %s has %" PRId64
                         " values, counted from 0: make it longer, or test "
                         "the index against kw_length",
                         fault->index, guarded->label, guarded->length);
    else if (fault->kind == KW_PAST_GHOSTS)
        kwi_error_format(
            "past the ghosts or the components of %s: make the ghosts wider, or look less far",
            guarded->label);
    else
        kwi_error_format("index %" PRId64
                         ", where %s has no cell: reach cells by u(dx, dy, dz) or kw_at, or "
                         "take indices from kw_grid_layout",
                         fault->index, guarded->label);
}

kw_status kwi_faults_report(kw_context *context)
{
    kwi_faults *faults = &context->faults;
    kw_fault fault = {0};
    const kw_status deferred = faults->deferred;
    faults->deferred = KW_OK;
    if (deferred)
        return faults->message.size ? kw_set_error(deferred, faults->message.data)
                                    : kwi_out_of_memory();
    if (!faults->is_possible)
        return KW_OK;
    KWI_TRY(
        kwi_buffer_move(context, KWI_DOWNLOAD, &faults->record, &fault, offsetof(kw_fault, sink)));
    faults->is_possible = false;
    if (!fault.happened)
        return KW_OK;
    KWI_TRY(context->device.backend->zero(&context->device, &faults->record));
    const kwi_guarded *guarded = &faults->watched[KWI_MIN((size_t)fault.name, faults->count - 1)];
    char cell[48];
    kwi_format(cell, sizeof cell,
               guarded->axes == 1   ? "(%d)"
               : guarded->axes == 2 ? "(%d, %d)"
                                    : "(%d, %d, %d)",
               fault.cell[0], fault.cell[1], fault.cell[2]);
    if (fault.kind == KW_OUTSIDE_LOCAL)
        return kwi_fail(KW_ERROR_CHECK,
                        "%s:%d: in '%s', the cell %s uses index %" PRId64
                        " of a table or a local array that has %" PRId64
                        " values, counted from 0: make it longer, or keep the index within it",
                        guarded->file, fault.line, guarded->kernel, cell, fault.index,
                        fault.length);
    describe(&fault, guarded);
    return kwi_fail(KW_ERROR_CHECK, "%s:%d: through the argument '%s' of '%s', the cell %s %s %s",
                    guarded->file, fault.line, guarded->argument, guarded->kernel, cell,
                    fault.how == 1 ? "reads" : "writes", kw_last_error());
}

void kwi_faults_defer(kw_context *context, kw_status status)
{
    kwi_text_free(&context->faults.message);
    kwi_text_add(&context->faults.message, kw_last_error());
    context->faults.deferred = status;
}

kw_status kw_context_wait(kw_context *context)
{
    KWI_REQUIRE(context);
    KWI_TRY(kw_context_refuse_recording(context, __func__));
    KWI_TRY(context->device.backend->finish(&context->device));
    const kw_status status = context->pauses ? KW_OK : kwi_faults_report(context);
    return context->faults.count && !context->pauses ? kwi_team_agree(&context->team, status)
                                                     : status;
}

void kwi_faults_free(kw_context *context)
{
    for (size_t i = 0; i < context->faults.count; i++)
        free_guarded(&context->faults.watched[i]);
    free(context->faults.watched);
    kwi_text_free(&context->faults.message);
    kwi_buffer_free(context, &context->faults.record);
    kwi_buffer_free(context, &context->faults.of_candidates);
}
