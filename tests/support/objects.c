/* Contexts and their objects, made in one line. */
#include <stdlib.h>
#include <string.h>

#include "support/runner.h"

kw_team team_under_test;
static kwi_text messages;

static void receive(void *user, kw_log_level level, const char *message)
{
    (void)user;
    kwi_text_printf(&messages, "%s%s\n", level == KW_LOG_WARNING ? "warning: " : "", message);
}

const char *logged(void)
{
    return kwi_text_string(&messages);
}

static void release_messages(void *text)
{
    kwi_text_free(text);
}

static void release_context(void *context)
{
    kw_context_destroy(context);
}

static void release_settings(void *settings)
{
    kw_settings_destroy(settings);
}

/* Takes the next "name=value" off the text. */
static bool next_setting(char **rest, const char **name, const char **value)
{
    char *word = strtok_r(*rest, " ", rest);
    *name = strsep(&word, "=");
    *value = word;
    return *name;
}

kw_context *open_context(const char *assignments)
{
    kw_settings *settings = NULL;
    kw_context *context = NULL;
    check_ok(kw_settings_create(&settings));
    release_later(settings, release_settings);
    char *rest = text_of("%s", assignments);
    for (const char *name, *value; next_setting(&rest, &name, &value);)
        check_ok(kw_settings_set(settings, name, value));
    release_later(&messages, release_messages);
    check_ok(kw_context_create(
        &context,
        &(kw_context_params){.settings = settings, .log = receive, .team = team_under_test}));
    return release_later(context, release_context);
}

void close_context(kw_context *context)
{
    release_now(context);
}

void steer(kw_context *context, const char *assignments)
{
    char *rest = text_of("%s", assignments);
    for (const char *name, *value; next_setting(&rest, &name, &value);)
        check_ok(kw_context_set(context, name, value));
}

bool is_on(const kw_context *context, const char *backend)
{
    return strcmp(kw_context_device(context)->backend, backend) == 0;
}

bool is_on_gpu(const kw_context *context)
{
    return kw_context_device(context)->type == KW_DEVICE_GPU && !is_simulated();
}

kw_grid *make_grid(kw_context *context, const kw_grid_params *params)
{
    kw_grid *grid = NULL;
    check_ok(kw_grid_create(context, params, &grid));
    return grid;
}

kw_field *make_field(kw_grid *grid, const kw_field_params *params)
{
    kw_field *field = NULL;
    const kw_status status = kw_field_create(grid, params, &field);
    if (status == KW_ERROR_UNSUPPORTED && params && params->type == KW_F64)
        skip(); /* the device has no doubles */
    check_ok(status);
    return field;
}

kw_field *make_array(kw_context *context, kw_type type, int64_t length, const void *values)
{
    kw_field *array = NULL;
    check_ok(kw_array_create(context, &(kw_array_params){.type = type, .length = length}, &array));
    if (values)
        check_ok(kw_field_write(array, values));
    return array;
}

kw_kernel *make_kernel(kw_context *context, const char *name, const char *text)
{
    kw_kernel *kernel = NULL;
    check_ok(
        kw_kernel_create(context, &(kw_source){.path = "test.kw", .text = text}, name, &kernel));
    return kernel;
}

static size_t count_values(const kw_field *field)
{
    return (size_t)(kw_field_describe(field)->cells * kw_field_describe(field)->components);
}

double *read_values(kw_field *field)
{
    const size_t count = count_values(field);
    double *stored = temporary(count, sizeof *stored), *values = temporary(count, sizeof *values);
    check_ok(kw_field_read(field, stored));
    check_ok(kw_type_convert(kw_field_describe(field)->type, stored, KW_F64, values, count));
    release_now(stored);
    return values;
}

void write_values(kw_field *field, const double *values)
{
    const size_t count = count_values(field);
    double *stored = temporary(count, sizeof *stored);
    check_ok(kw_type_convert(KW_F64, values, kw_field_describe(field)->type, stored, count));
    check_ok(kw_field_write(field, stored));
    release_now(stored);
}
