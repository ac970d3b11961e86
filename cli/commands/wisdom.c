/* kernwise wisdom: lists, exports, imports and prunes what tuning has found. */
#include <errno.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/suggest.h"
#include "console.h"
#include "tools/tools.h"

typedef struct shelf {
    const cli_call *call;
    kw_settings *settings;
    json_t *entries, *damaged;
    const char *kernel, *device; /* filters, or NULL */
    double days;                 /* a filter, or -1 */
} shelf;

static void free_shelf(shelf *state)
{
    kw_settings_destroy(state->settings);
    json_decref(state->entries);
    json_decref(state->damaged);
}

static bool is_chosen(const shelf *state, const kwi_wisdom_entry *entry)
{
    char device[256];
    kwi_format(device, sizeof device, "%.*s", state->device ? (int)strcspn(state->device, ":") : 0,
               state->device ? state->device : "");
    return (!state->kernel || strcmp(state->kernel, entry->kernel) == 0) &&
           (!*device || kwi_contains_word(entry->device, device)) &&
           (state->days < 0 || (double)time(NULL) - (double)entry->date >= state->days * 86400);
}

static void apply_filters(shelf *state)
{
    kwi_wisdom_entry entry;
    for (size_t i = json_array_size(state->entries); i-- > 0;)
        if (kwi_wisdom_unpack(json_array_get(state->entries, i), &entry) ||
            !is_chosen(state, &entry))
            json_array_remove(state->entries, i);
}

static kw_status collect_own(shelf *state)
{
    KWI_TEXT(folder);
    KWI_TRY(kwi_wisdom_folder(state->settings, &folder));
    json_auto_t *unread = json_object();
    kwi_wisdom_collect(folder.data, state->entries, unread);
    const char *path = NULL;
    json_t *is_newer = NULL;
    json_object_foreach(unread, path, is_newer)
    {
        if (json_is_true(is_newer))
            cli_warn("%s is from a newer Kernwise, and is passed over", path);
        else
            json_array_append_new(state->damaged, json_string_nocheck(path));
    }
    apply_filters(state);
    return KW_OK;
}

static kw_status read_operands(shelf *state)
{
    for (int i = 1; i < state->call->operand_count; i++)
        KWI_TRY(kwi_wisdom_read(state->call->operands[i], state->entries));
    apply_filters(state);
    return KW_OK;
}

static void print_entry(json_t *json)
{
    kwi_wisdom_entry entry;
    const char *name = NULL;
    json_t *value = NULL;
    kwi_wisdom_unpack(json, &entry);
    printf("%s on %s, %lld x %lld x %lld (%s): %.4g ms, %s\n ", entry.kernel, entry.device,
           entry.size[0], entry.size[1], entry.size[2], entry.detail, 1e3 * entry.seconds,
           kwi_effort_names[entry.effort]);
    json_object_foreach(entry.config, name, value) printf(" %s=%s", name, json_string_value(value));
    putchar('\n');
}

static kw_status list(shelf *state)
{
    if (state->call->operand_count == 1) {
        KWI_TRY(collect_own(state));
        KWI_TRY(kwi_wisdom_collect_shipped(state->settings, state->entries));
    }
    KWI_TRY(read_operands(state));
    if (json_array_size(state->damaged))
        cli_warn("%zu entries are damaged; 'kernwise wisdom prune' removes them",
                 json_array_size(state->damaged));
    json_object_set(state->call->json, "entries", state->entries);
    for (size_t i = 0; !state->call->json && i < json_array_size(state->entries); i++)
        print_entry(json_array_get(state->entries, i));
    if (!state->call->json && !json_array_size(state->entries))
        printf("no wisdom\n");
    return KW_OK;
}

static kw_status export(shelf *state)
{
    const cli_call *call = state->call;
    const char *path = call->operand_count > 1 ? call->operands[1] : cli_flag_value(call, "output");
    if (call->operand_count > 2)
        return kwi_fail(KW_ERROR_INPUT, "export writes one file");
    KWI_TRY(collect_own(state));
    if (!path) {
        json_auto_t *all =
            json_pack("{s:i, s:O}", "version", KWI_WISDOM_VERSION, "entries", state->entries);
        if (json_object_update(call->json, all) &&
            !json_dumpf(all, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(6)))
            putchar('\n');
        return KW_OK;
    }
    KWI_TRY(kwi_wisdom_export(path, state->entries));
    if (json_object_set_new(call->json, "exported",
                            json_integer((json_int_t)json_array_size(state->entries))))
        printf("wrote %zu entries to %s\n", json_array_size(state->entries), path);
    return KW_OK;
}

static kw_status import(shelf *state)
{
    if (state->call->operand_count < 2)
        return kwi_fail(KW_ERROR_INPUT, "import needs a file from 'kernwise wisdom export'");
    KWI_TRY(read_operands(state));
    const json_int_t count = (json_int_t)json_array_size(state->entries);
    json_int_t imported = 0;
    for (json_int_t i = 0; i < count; i++) {
        bool is_stored = false;
        KWI_TRY(kwi_wisdom_store(state->settings, json_array_get(state->entries, (size_t)i), true,
                                 &is_stored));
        imported += is_stored;
    }
    if (json_object_update_new(state->call->json, json_pack("{s:I, s:I}", "imported", imported,
                                                            "kept", count - imported)))
        printf("imported %lld entries; for %lld, those that were here are as good\n", imported,
               count - imported);
    return KW_OK;
}

/* Wisdom is the user's data, so only what a flag names is removed, besides what cannot be read. */
static kw_status prune(shelf *state)
{
    const bool is_dry = cli_flag_value(state->call, "dry-run");
    if (state->call->operand_count > 1)
        return kwi_fail(KW_ERROR_INPUT,
                        "prune takes no file: choose by --kernel, --device, --older-than or --all");
    KWI_TRY(collect_own(state));
    if (!state->kernel && !state->device && state->days < 0 && !cli_flag_value(state->call, "all"))
        json_array_clear(state->entries);
    json_t *paths = state->damaged;
    for (size_t i = 0; i < json_array_size(state->entries); i++) {
        KWI_TEXT(path);
        kwi_wisdom_entry entry;
        KWI_TRY(kwi_wisdom_unpack(json_array_get(state->entries, i), &entry));
        KWI_TRY(kwi_wisdom_path(state->settings, &entry, &path));
        json_array_append_new(paths, json_string_nocheck(path.data));
        if (!state->call->json)
            print_entry(json_array_get(state->entries, i));
    }
    for (size_t i = 0; !is_dry && i < json_array_size(paths); i++) {
        const char *path = json_string_value(json_array_get(paths, i));
        KWI_TEXT(folder);
        if (unlink(path))
            return kwi_fail(KW_ERROR_FILE, "cannot remove %s: %s", path, strerror(errno));
        kwi_path_beside(&folder, path, "");
        rmdir(kwi_text_string(&folder));
    }
    if (json_object_set_new(state->call->json, is_dry ? "would_remove" : "removed",
                            json_integer((json_int_t)json_array_size(paths))))
        printf("%s %zu entries, %zu of them damaged\n", is_dry ? "would remove" : "removed",
               json_array_size(paths), json_array_size(paths) - json_array_size(state->entries));
    return KW_OK;
}

static kw_status run(const cli_call *call)
{
    static const struct {
        const char *name;
        kw_status (*run)(shelf *state);
    } actions[] = {{"list", list}, {"export", export}, {"import", import}, {"prune", prune}};
    KWI_SCOPED(free_shelf)
    shelf state = {call,
                   NULL,
                   json_array(),
                   json_array(),
                   cli_flag_value(call, "kernel"),
                   cli_flag_value(call, "device"),
                   -1};
    size_t action = 0;
    KWI_TRY(KWI_CHOOSE_ROW("action", call->operands[0], actions, &action));
    KWI_TRY(cli_flag_real(call, "older-than", 0, 1e6, &state.days));
    KWI_TRY(kw_settings_create(&state.settings));
    KWI_TRY(cli_apply_flags(call, state.settings));
    return actions[action].run(&state);
}

const cli_command cli_wisdom = {
    .name = "wisdom",
    .operands = "list [FILE...] | export [FILE] | import FILE... | prune",
    .least_operands = 1,
    .most_operands = 1 << 20,
    .summary = "Manages tuning results. Here --device takes only the entries of that device.",
    .example = "kernwise wisdom export site.json --device H100",
    .uses_device = true,
    .flags = {{"kernel", "NAME", "Takes only the entries of that kernel."},
              {"older-than", "DAYS", "Takes only the entries of that age."},
              {"all", NULL, "Prunes every entry. With no choice, prune removes only damaged ones."},
              {"dry-run", NULL, "Says what prune would remove."},
              {"output", "FILE", "Where export writes; by default to standard output.", 'o'}},
    .run = run,
};
