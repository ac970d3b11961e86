/* Records, errors and contexts for Fortran. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "glue.h"

kw_status kwf_refuse(const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    kw_set_error(KW_ERROR_INPUT, message);
    return KW_ERROR_INPUT;
}

kw_status kwf_check(const void *record)
{
    const kwf_object *object = record;
    if (!object)
        return kwf_refuse("a handle is used that has not been made, or has been destroyed");
    return object->owner->object.handle ? KW_OK : kwf_refuse("the context has been closed");
}

kw_status kwf_allocate(kwf_context *owner, size_t size, void *record)
{
    KWF_TRY(kwf_check(owner));
    kwf_object *made = *(void **)record = calloc(1, size);
    if (!made)
        return kw_set_error(KW_ERROR_MEMORY, "the host is out of memory");
    made->owner = owner;
    return KW_OK;
}

kw_status kwf_conclude(kw_status status, void *record)
{
    if (status) {
        free(*(void **)record);
        *(void **)record = NULL;
    }
    return status;
}

kw_status kwf_choose(const char *what, const char *word, const char *names, int *index)
{
    int place = 0;
    for (const char *name = names; *word && *name; place++) {
        const size_t length = strcspn(name, " ");
        if (length == strlen(word) && strncasecmp(name, word, length) == 0) {
            *index = place;
            return KW_OK;
        }
        name += length + (name[length] == ' ');
    }
    return *word ? kwf_refuse("there is no %s '%s': take one of %s", what, word, names) : KW_OK;
}

/* The library's own object, or NULL with a message. */
void *kwf_handle(const kwf_object *object)
{
    return kwf_check(object) ? NULL : object->handle;
}

void *kwf_context_of(const kwf_object *object)
{
    return kwf_check(object) ? NULL : object->owner->object.handle;
}

static void show(void *user, kw_log_level level, const char *message)
{
    (void)user;
    fprintf(stderr, "kernwise: %s%s\n", level == KW_LOG_WARNING ? "warning: " : "", message);
}

static kw_status apply(kw_settings *settings, char *assignments)
{
    for (char *rest = NULL, *word; (word = strtok_r(assignments, " ", &rest)); assignments = NULL) {
        char *sign = strchr(word, '=');
        if (!sign)
            return kwf_refuse("a setting is NAME=VALUE with no spaces, not '%s'", word);
        *sign = '\0';
        KWF_TRY(kw_settings_set(settings, word, sign + 1));
    }
    return KW_OK;
}

kw_status kwf_context_open(char *assignments, const kw_team *team, kwf_context **context)
{
    kwf_context *made = *context = calloc(1, sizeof *made);
    if (!made)
        return kw_set_error(KW_ERROR_MEMORY, "the host is out of memory");
    kw_settings *settings = NULL;
    kw_context *opened = NULL;
    kw_status status = kw_settings_create(&settings);
    status = status ? status : apply(settings, assignments);
    if (!status)
        status = kw_context_create(&opened, &(kw_context_params){settings, show, .team = *team});
    kw_settings_destroy(settings);
    made->object = (kwf_object){made, opened};
    return kwf_conclude(status, context);
}

void kwf_context_close(kwf_context *context)
{
    if (!context)
        return;
    kw_context_destroy(context->object.handle);
    context->object.handle = NULL;
}

const char *kwf_context_device(const kwf_context *context)
{
    return kwf_check(context) ? "" : kw_context_device(context->object.handle)->id;
}
