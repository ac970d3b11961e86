/* Writes a built kernel's text, log and machine code, on a thread of its own where allowed. */
#include "context/listing.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "context/programs.h"

/* Holds copies of all that could change while its thread runs. */
typedef struct kwi_listing {
    struct kwi_listing *next;
    pthread_t thread;
    const kwi_device *device;
    const kwi_program *program;
    kwi_build_options options;
    kwi_text stem, text, extra, failure;
} pending_listing;

static kw_status write_file(const pending_listing *work, const char *extension,
                            const kwi_text *contents)
{
    KWI_TEXT(path);
    kwi_text_printf(&path, "%s.%s", kwi_text_string(&work->stem), extension);
    KWI_TRY(kwi_text_status(&path));
    return kwi_file_write(path.data, contents->data, contents->size);
}

static kw_status write_files(const pending_listing *work)
{
    const kwi_backend *backend = work->device->backend;
    KWI_TEXT(listing);
    KWI_TRY(write_file(work, backend->extension, &work->text));
    KWI_TRY(write_file(work, "log", &work->program->log));
    KWI_TRY(backend->disassemble(work->device, kwi_text_string(&work->text), &work->options,
                                 &work->program->binary, &listing));
    return write_file(work, "s", &listing);
}

static void *run(void *pointer)
{
    pending_listing *work = pointer;
    if (write_files(work))
        kwi_text_add(&work->failure, kw_last_error());
    return NULL;
}

static void conclude(kw_context *context, pending_listing *work)
{
    if (work->failure.size)
        kwi_warn(&context->log, "no disassembly in %s.s: %s", kwi_text_string(&work->stem),
                 work->failure.data);
    kwi_text_free(&work->stem);
    kwi_text_free(&work->text);
    kwi_text_free(&work->extra);
    kwi_text_free(&work->failure);
    free(work);
}

void kwi_listings_wait(kw_context *context)
{
    while (context->listings) {
        pending_listing *work = context->listings;
        context->listings = work->next;
        pthread_join(work->thread, NULL);
        conclude(context, work);
    }
}

/* The latest build of a kernel must be the one whose files stay. */
static void wait_for_namesake(kw_context *context, const pending_listing *work)
{
    for (const pending_listing *other = context->listings; other; other = other->next)
        if (strcmp(kwi_text_string(&other->stem), kwi_text_string(&work->stem)) == 0) {
            kwi_listings_wait(context);
            return;
        }
}

void kwi_listing_write(kw_context *context, const char *name, const kwi_text *text,
                       kwi_program *program)
{
    const kw_settings *settings = context->settings;
    const char *folder = *settings->out_dir ? settings->out_dir : ".";
    pending_listing *work = context->team.rank == 0 ? calloc(1, sizeof *work) : NULL;
    if (!work)
        return;
    *work = (pending_listing){
        .device = &context->device, .program = program, .options = kwi_build_options_of(context)};
    kwi_text_printf(&work->stem, "%s/%s", folder, name);
    kwi_text_add(&work->text, kwi_text_string(text));
    kwi_text_add(&work->extra, work->options.extra);
    work->options.extra = kwi_text_string(&work->extra);
    wait_for_namesake(context, work);
    if (kwi_folder_create(folder, false) || kwi_program_fetch_binary(&context->device, program)) {
        kwi_text_add(&work->failure, kw_last_error());
    } else if (settings->disassemble_in_background &&
               !pthread_create(&work->thread, NULL, run, work)) {
        work->next = context->listings;
        context->listings = work;
        return;
    } else {
        run(work);
    }
    conclude(context, work);
}

kw_status kwi_listing_disassemble(kwi_device *device, const kwi_build_options *options,
                                  kwi_program *program, kwi_text *text)
{
    KWI_SCOPED(kwi_text_free) kwi_text source = *text;
    *text = (kwi_text){0};
    KWI_TRY(kwi_program_fetch_binary(device, program));
    return device->backend->disassemble(device, source.data, options, &program->binary, text);
}
