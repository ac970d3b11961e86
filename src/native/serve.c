/* Answers the tuner's requests inside a worker: it builds, loads, checks and times candidates. */
#include "native/serve.h"

#include <math.h>
#include <string.h>

#include "context/programs.h"
#include "native/copies.h"
#include "native/problem.h"
#include "tune/worker.h"

/* The finalists stay loaded, among the latest that were used. */
enum { KEPT_PROGRAMS = 8 };

typedef struct loaded {
    kwi_point point;
    kwi_program program;
    uint64_t used; /* when; 0 if it is empty */
} loaded;

typedef struct server {
    const kwi_backend *backend;
    kwi_text target, path;
    kw_context *context; /* NULL where the target is enough */
    kw_native *native;
    kwi_native_copies copies;
    loaded programs[KEPT_PROGRAMS], *current;
    uint64_t clock;
} server;

static kw_status open_device(server *state, kwi_message *request)
{
    const bool speaks = kwi_message_take_number(request) == KWI_WORKER_PROTOCOL;
    if (!speaks || strcmp(kwi_message_take_text(request), kw_version()) != 0)
        return kwi_fail(KW_ERROR_UNSUPPORTED, "it is of another version, %s", kw_version());
    const char *backend = kwi_message_take_text(request);
    for (size_t i = 0; kwi_backends[i]; i++)
        state->backend = strcmp(backend, kwi_backends[i]->name) ? state->backend : kwi_backends[i];
    kwi_message_take_into(request, &state->target);
    if (state->target.size)
        return KW_OK;
    const char *device = kwi_message_take_text(request);
    KWI_SCOPED(kwi_settings_drop) kw_settings *settings = NULL;
    KWI_TRY(kw_settings_create(&settings));
    for (const char *name; *(name = kwi_message_take_text(request));)
        KWI_TRY(kw_settings_set(settings, name, kwi_message_take_text(request)));
    /* A problem says all that a table could. */
    KWI_TRY(kw_settings_set(settings, "parameter_table", ""));
    KWI_TRY(kw_context_create(&state->context, &(kw_context_params){.settings = settings}));
    const char *opened = kw_context_device(state->context)->name;
    return strcmp(opened, device)
               ? kwi_fail(KW_ERROR_UNSUPPORTED, "it finds %s in place of %s", opened, device)
               : KW_OK;
}

/* The binary is loaded once here, so that a driver which compiles it further has that in its own
 * cache. A CPU's driver is slow to give one out, and has the text's result in its cache. */
static kw_status build_on_device(kwi_device *device, const char *name, const kwi_text *text,
                                 const kwi_build_options *options, kwi_program *program)
{
    KWI_TRY(kwi_program_compile(device, name, text, options, program));
    if (program->binary.size || kwi_device_is_cpu(device))
        return KW_OK;
    KWI_TRY(kwi_program_fetch_binary(device, program));
    device->backend->unload(device, program);
    program->handle = NULL;
    return device->backend->load(device, program);
}

static kw_status build(server *state, kwi_message *request, kwi_message *answer)
{
    KWI_TEXT(text);
    kwi_build_options options;
    kwi_message_take_into(request, &text);
    options.deterministic = kwi_message_take_number(request) != 0;
    options.flush_denormals = kwi_message_take_number(request) != 0;
    options.extra = kwi_message_take_text(request);
    const char *name = kwi_message_take_text(request);
    kwi_device absent = {.backend = state->backend, .record.info.id = state->target.data};
    kwi_format(absent.target, sizeof absent.target, "%s", kwi_text_string(&state->target));
    kwi_device *device = state->context ? &state->context->device : &absent;
    kwi_program program = {0};
    const kw_status status = build_on_device(device, name, &text, &options, &program);
    kwi_message_put(answer, program.log.data, program.log.size);
    kwi_message_put(answer, program.binary.data, program.binary.size);
    kwi_program_free(device, &program);
    return status;
}

static kw_status load_problem(server *state, kwi_message *request)
{
    KWI_SCOPED(kwi_t1_free) kwi_t1 problem = {0};
    kwi_message_take_into(request, &state->path);
    KWI_TRY(kwi_t1_read(&problem, kwi_text_string(&state->path)));
    KWI_TRY(kwi_problem_make(state->context, &problem, &state->native));
    KWI_TRY(kwi_problem_bind(&problem, state->native));
    return kwi_native_copies_make(&state->copies, state->native);
}

static kw_status load(server *state, kwi_message *request)
{
    kwi_device *device = &state->context->device;
    kwi_point point;
    size_t size = 0;
    const char *bytes = kwi_message_take(request, &size);
    memcpy(&point, bytes, KWI_MIN(size, sizeof point));
    loaded *slot = state->programs;
    bool is_kept = false;
    for (loaded *other = state->programs; other < state->programs + KEPT_PROGRAMS && !is_kept;
         other++) {
        is_kept = other->used && memcmp(&other->point, &point, sizeof point) == 0;
        slot = is_kept || other->used < slot->used ? other : slot;
    }
    state->current = slot;
    slot->used = ++state->clock;
    if (is_kept)
        return KW_OK;
    KWI_TEXT(text);
    kwi_program_free(device, &slot->program);
    slot->point = point;
    kwi_message_take_into(request, &text);
    kwi_message_take_into(request, &slot->program.binary);
    const kwi_build_options options = kwi_native_options(state->native);
    return slot->program.binary.size ? device->backend->load(device, &slot->program)
                                     : kwi_program_compile(device, state->native->source.name,
                                                           &text, &options, &slot->program);
}

static kw_status time_launch(server *state, kwi_message *answer)
{
    double seconds = 0;
    KWI_TRY(kwi_native_copies_time(&state->copies, &state->current->point, &state->current->program,
                                   &seconds));
    kwi_message_put_number(answer, seconds);
    return KW_OK;
}

static kw_status handle(server *state, kwi_message *request, kwi_message *answer)
{
    const kwi_request what = (kwi_request)kwi_message_take_number(request);
    if (what == KWI_OPEN)
        return open_device(state, request);
    if (what == KWI_BUILD && (state->context || state->target.size))
        return build(state, request, answer);
    if (what == KWI_LOAD_PROBLEM && state->context)
        return load_problem(state, request);
    if (what == KWI_LOAD && state->copies.native)
        return load(state, request);
    if (what == KWI_CHECK && state->current)
        return kwi_native_copies_check(&state->copies, &state->current->point,
                                       &state->current->program);
    if (what == KWI_TIME && state->current)
        return time_launch(state, answer);
    return kwi_fail(KW_ERROR_INPUT, "the worker is not ready for that request");
}

static void close_server(server *state)
{
    for (size_t i = 0; i < KEPT_PROGRAMS && state->context; i++)
        kwi_program_free(&state->context->device, &state->programs[i].program);
    kwi_native_copies_free(&state->copies);
    kw_context_destroy(state->context);
    kwi_text_free(&state->target);
    kwi_text_free(&state->path);
}

kw_status kwi_serve(int socket)
{
    KWI_SCOPED(close_server) server state = {0};
    KWI_MESSAGE(request);
    while (!kwi_message_receive(socket, INFINITY, &request)) {
        KWI_MESSAGE(answer);
        KWI_MESSAGE(reply);
        kw_status status = handle(&state, &request, &answer);
        status = status ? status : kwi_text_status(&answer.bytes);
        kwi_message_put_number(&reply, status);
        kwi_message_put_text(&reply, status ? kw_last_error() : "");
        kwi_message_put_number(&reply, kwi_error_causes());
        kwi_text_append(&reply.bytes, kwi_text_string(&answer.bytes), answer.bytes.size);
        KWI_TRY(kwi_message_send(socket, &reply));
    }
    return KW_OK;
}
