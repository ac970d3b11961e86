/* Finds or builds the program for a text. Every kernel's text passes through here. */
#include "context/programs.h"

#include <stdlib.h>
#include <string.h>

#include "base/system.h"
#include "base/type.h"
#include "context/embedded.h"
#include "source/lines.h"
#include "source/names.h"
#include "source/unit.h"

extern const kw_source kwi_source_prelude;

typedef struct kept_program {
    kwi_program program;
    kwi_device *device;
} kept_program;

kwi_build_options kwi_build_options_of(const kw_context *context)
{
    const kw_settings *settings = context->settings;
    const char *extra = NULL;
    memcpy(&extra, (const char *)settings + context->device.backend->options_offset, sizeof extra);
    return (kwi_build_options){settings->deterministic,
                               settings->flush_denormals && !settings->deterministic, extra};
}

void kwi_emit_prelude(const kwi_device *device, kw_type precision, bool deterministic,
                      bool flush_denormals, kwi_text *text)
{
    kwi_text_printf(
        text,
        "#define KW_REAL %s\n#define KW_REAL_BYTES %zu\n#define KW_HAS_DOUBLE %d\n"
        "#define KW_CPU %d\n#define KW_DETERMINISTIC %d\n#define KW_FLUSH_DENORMALS %d\n",
        kw_type_spelling(precision), kw_type_size(precision), device->record.info.has_double,
        kwi_device_is_cpu(device), deterministic, flush_denormals);
    kwi_emit_source(text, device->backend->prelude);
    kwi_emit_source(text, &kwi_source_prelude);
}

kw_status kwi_program_compile(const kwi_device *device, const char *name, const kwi_text *text,
                              const kwi_build_options *options, kwi_program *program)
{
    KWI_TRY(kwi_text_status(text));
    const kw_status status = device->backend->compile(device, text->data, options, program);
    kwi_lines_restore(text->data, &program->log);
    kwi_names_restore(&program->log);
    while (kwi_ends_with(kwi_text_string(&program->log), "\n"))
        kwi_text_truncate(&program->log, program->log.size - 1);
    if (status != KW_ERROR_BUILD)
        return status;
    return kwi_fail(status, "'%s' does not build for %s:\n%s", name, device->record.info.id,
                    kwi_text_string(&program->log));
}

/* Paths stand only in #line directives, and are left out: a moved file is the same kernel. */
static kwi_cache_key make_key(const kwi_device *device, const kwi_text *text,
                              const kwi_build_options *options)
{
    kwi_hash key = {0};
    const char *rest = kwi_text_string(text);
    for (const char *line; (line = strstr(rest, "\n#line ")); rest = strchrnul(line + 1, '\n'))
        kwi_hash_bytes(&key, rest, (size_t)(line - rest));
    const char *const parts[] = {rest, kw_version(), device->backend->name, options->extra};
    for (size_t i = 0; i < KWI_COUNT(parts); i++)
        kwi_hash_string(&key, parts[i]);
    kwi_hash_integer(&key, 2 * options->deterministic + options->flush_denormals);
    kwi_cache_key keys = {key, key};
    kwi_hash_string(&keys.exact, device->record.info.name);
    kwi_hash_string(&keys.exact, kwi_text_string(&device->record.version));
    /* A cubin runs on every GPU of its architecture. A driver that is too old refuses to load it.
     */
    const kw_property *architecture = kw_device_property(&device->record.info, "DEVICE_VERSION");
    if (device->backend->has_portable_binaries && architecture)
        kwi_hash_string(&keys.portable, architecture->text);
    else
        keys.portable = keys.exact;
    return keys;
}

static void destroy_kept(void *pointer)
{
    kept_program *kept = pointer;
    kwi_program_free(kept->device, &kept->program);
    free(kept);
}

static kw_status move_to_context(kw_context *context, kwi_cache_key key, kwi_program *program)
{
    kept_program *kept = malloc(sizeof *kept);
    if (!kept)
        return kwi_out_of_memory();
    *kept = (kept_program){*program, &context->device};
    *program = (kwi_program){0};
    return kwi_map_put(&context->programs, key.exact, kept, destroy_kept);
}

kw_status kwi_program_fetch_binary(kwi_device *device, kwi_program *program)
{
    return program->binary.size ? KW_OK : device->backend->fetch_binary(device, program);
}

static void store(kw_context *context, kwi_cache_key key, kwi_program *program)
{
    kwi_device *device = &context->device;
    /* A driver that gives out no binary merely builds again next time. */
    if (!kwi_program_fetch_binary(device, program) && program->binary.size)
        kwi_context_note_store(context, kwi_cache_put(context->settings, key,
                                                      kwi_text_string(&device->compiler),
                                                      &program->binary, &program->log));
}

/* Only a want of memory is worth failing for, since all else is mended by building. */
static kw_status load_stored(kw_context *context, const char *name, kwi_cache_key key,
                             kwi_program *program)
{
    kwi_device *device = &context->device;
    if (kwi_embedded_get(context, key, &program->binary, &program->log) &&
        !device->backend->load(device, program)) {
        kwi_trace(&context->log, "load %s from the program", name);
        return KW_OK;
    }
    kwi_program_free(device, program);
    const kw_status found =
        kwi_cache_get(context->settings, key, kwi_text_string(&device->compiler), &program->binary,
                      &program->log);
    if (found == KW_ERROR_FILE)
        kwi_context_note_store(context, found);
    KWI_TRY(found ? found : device->backend->load(device, program));
    kwi_trace(&context->log, "load %s from the cache", name);
    return KW_OK;
}

static kw_status load_or_build(kw_context *context, const char *name, const kwi_text *text,
                               const kwi_build_options *options, kwi_cache_key key,
                               kwi_program *program)
{
    kwi_device *device = &context->device;
    const kw_status loaded = load_stored(context, name, key, program);
    if (!loaded || loaded == KW_ERROR_MEMORY)
        return loaded;
    kwi_program_free(device, program);
    const double start = kwi_now();
    context->counters.builds++;
    KWI_TRY(kwi_program_compile(device, name, text, options, program));
    kwi_trace(&context->log, "build %s in %.2f s", name, kwi_now() - start);
    store(context, key, program);
    return KW_OK;
}

kw_status kwi_program_obtain(kw_context *context, const char *name, const kwi_text *text,
                             const kwi_build_options *options, kwi_program **program)
{
    KWI_TRY(kwi_text_status(text));
    const kwi_cache_key key = make_key(&context->device, text, options);
    if ((*program = kwi_map_get(&context->programs, key.exact)))
        return KW_OK;
    kwi_program fresh = {0};
    kw_status status = load_or_build(context, name, text, options, key, &fresh);
    if (!status)
        status = move_to_context(context, key, &fresh);
    kwi_program_free(&context->device, &fresh);
    *program = kwi_map_get(&context->programs, key.exact);
    return status;
}

kw_status kwi_program_keep(kw_context *context, const kwi_text *text,
                           const kwi_build_options *options, kwi_program *built)
{
    KWI_TRY(kwi_text_status(text));
    const kwi_cache_key key = make_key(&context->device, text, options);
    if (kwi_map_get(&context->programs, key.exact))
        return KW_OK;
    store(context, key, built);
    return move_to_context(context, key, built);
}
