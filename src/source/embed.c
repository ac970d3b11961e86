#include "source/embed.h"

#include <stdlib.h>
#include <string.h>

#include "base/list.h"

/* An array, because compilers may limit the length of a string. */
static void add_bytes(const kw_source *file, const char *symbol, size_t index, kwi_text *text)
{
    kwi_text_printf(text, "\nstatic const unsigned char %s_%zu_bytes[] = {", symbol, index);
    for (size_t i = 0; i < file->size; i++) {
        const unsigned char byte = (unsigned char)file->text[i];
        const char digits[] = {(char)('0' + byte / 100), (char)('0' + byte / 10 % 10),
                               (char)('0' + byte % 10), ','};
        const size_t skipped = (size_t)(byte < 100) + (size_t)(byte < 10);
        kwi_text_add(text, i % 24 ? "" : "\n    ");
        kwi_text_append(text, digits + skipped, sizeof digits - skipped);
    }
    kwi_text_add(text, "0};\n");
}

/* Every member in order, which is quiet under all warnings in both C and C++. */
static void add_members(const kw_source *file, const char *symbol, size_t index, kwi_text *text)
{
    kwi_text_add(text, "{");
    kwi_text_add_literal(text, file->path, strlen(file->path));
    kwi_text_printf(text, ", (const char *)%s_%zu_bytes, %zu, ", symbol, index, file->size);
    if (file->include_count)
        kwi_text_printf(text, "%s_includes, %zu, true, {0}}", symbol, file->include_count);
    else
        kwi_text_add(text, "NULL, 0, true, {0}}");
}

kw_status kwi_embed(kwi_package *package, const char *symbol, kwi_text *text)
{
    const kw_source *source = NULL;
    KWI_TRY(kwi_package_source(package, &source));
    add_bytes(source, symbol, 0, text);
    for (size_t i = 0; i < source->include_count; i++)
        add_bytes(&source->includes[i], symbol, i + 1, text);
    if (source->include_count) {
        kwi_text_printf(text, "\nstatic const kw_source %s_includes[] = {\n", symbol);
        for (size_t i = 0; i < source->include_count; i++) {
            kwi_text_add(text, "    ");
            add_members(&source->includes[i], symbol, i + 1, text);
            kwi_text_add(text, ",\n");
        }
        kwi_text_add(text, "};\n");
    }
    kwi_text_printf(text, "\nconst kw_source %s = ", symbol);
    add_members(source, symbol, 0, text);
    kwi_text_add(text, ";\n");
    return kwi_text_status(text);
}

void kwi_add_make_path(kwi_text *rule, const char *path)
{
    for (; *path; path++) {
        kwi_text_add(rule, *path == '$' ? "$" : strchr(" \t#:", *path) ? "\\" : "");
        kwi_text_append(rule, path, 1);
    }
}

void kwi_embed_dependencies(const kwi_package *package, kwi_text *rule)
{
    for (size_t i = 0; i < package->count; i++) {
        /* Build tools differ on what a relative path is relative to. */
        KWI_FREED char *whole = realpath(package->files[i].path, NULL);
        kwi_text_add(rule, " ");
        kwi_add_make_path(rule, whole ? whole : package->files[i].path);
    }
}
