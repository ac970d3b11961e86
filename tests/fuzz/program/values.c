/* Expressions, settings, flags and declarations. */
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "command.h"
#include "expr/python_list.h"
#include "fuzz.h"
#include "settings/settings.h"

static const char *const names[] = {"a", "b", "x", "len(a)", "a[0]"};
static const kwi_value values[] = {
    {.integer = 7}, {.integer = -2}, {true, 0, 0.25}, {.integer = 0}, {.integer = INT64_MIN}};

FUZZ(expression)
{
    KWI_SCOPED(kwi_expression_free) kwi_expression expression = {0};
    KWI_TEXT(python);
    kwi_value value;
    KWI_TRY(kwi_expression_parse(&expression, input, names, KWI_COUNT(names)));
    kwi_expression_print_python(&expression, names, values, &python);
    require(python.size < 64 * (size_t)KWI_EXPRESSION_MAX_TERMS);
    return kwi_expression_evaluate(&expression, values, &value);
}

FUZZ(python)
{
    KWI_SCOPED(kwi_expression_free) kwi_expression expression = {0};
    kwi_value value;
    KWI_TRY(kwi_expression_parse_python(&expression, input, names, KWI_COUNT(names), NULL));
    return kwi_expression_evaluate(&expression, values, &value);
}

FUZZ(list)
{
    /* With few steps left, so that a long range does not slow the search. */
    KWI_SCOPED(kwi_python_list_free) kwi_python_list list = {.steps = KWI_LIST_MAX_STEPS - 20000};
    return kwi_python_list_read(&list, input);
}

/* NAME=VALUE. What a setting keeps of a value, it takes again. */
FUZZ(setting)
{
    KWI_SCOPED(kwi_settings_drop) kw_settings *settings = NULL;
    KWI_SCOPED(kwi_settings_drop) kw_settings *copy = NULL;
    const size_t length = strcspn(input, "=");
    KWI_FREED char *name = strndup(input, length);
    KWI_TRY(kw_settings_create(&settings));
    KWI_TRY(kw_settings_set(settings, name, input + length + (input[length] == '=')));
    require(!kwi_settings_copy(settings, &copy));
    return KW_OK;
}

FUZZ(par)
{
    KWI_SCOPED(kwi_settings_drop) kw_settings *settings = NULL;
    KWI_TRY(kw_settings_create(&settings));
    return kw_settings_load(settings, write_input("run.par"));
}

static void free_call(cli_call *call)
{
    free(call->given);
    json_decref(call->json);
}

/* A word on each line. */
FUZZ(flags)
{
    static const cli_command command = {
        "run",
        "JOB",
        1,
        2,
        .uses_device = true,
        .flags = {{"steps", "N", ""}, {"output", "FILE", "", 'o'}, {"all", NULL, "", 'a'}}};
    KWI_FREED char *copy = strdup(input);
    char *words[32] = {"run"};
    int count = 1;
    for (char *rest = copy; rest && count + 1 < (int)KWI_COUNT(words); count++)
        words[count] = strsep(&rest, "\n");
    KWI_SCOPED(free_call) cli_call call = {&command};
    KWI_TRY(cli_parse(&call, count, words));
    return cli_flag_integer(&call, "steps", 0, 100, &(int64_t){0});
}

/* The arguments, and then perhaps the type. With no source, nothing is built. */
FUZZ(skeleton)
{
    KWI_FREED char *arguments = strdup(input);
    char *type = arguments;
    strsep(&type, "\f");
    kw_skeleton *skeleton = NULL;
    const kw_status status = kw_skeleton_create(
        fuzz_context(), &(kw_skeleton_params){.arguments = arguments, .type = type, .map = "0"},
        &skeleton);
    kw_skeleton_destroy(skeleton);
    return status;
}
