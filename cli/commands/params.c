/* kernwise params: converts parameter tables, and fills them from wisdom. */
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/list.h"
#include "base/plain.h"
#include "base/suggest.h"
#include "command.h"
#include "tables/from_wisdom.h"

typedef enum form { HEADER, CSV, JSON } form;

static kw_status choose_form(const cli_call *call, form otherwise, form *chosen)
{
    static const char *const names[] = {"header", "csv", "json"};
    const char *name = cli_flag_value(call, "format"), *output = cli_flag_value(call, "output");
    size_t index = !output                             ? otherwise
                   : kwi_has_extension(output, "csv")  ? CSV
                   : kwi_has_extension(output, "json") ? JSON
                   : kwi_has_extension(output, "h")    ? HEADER
                                                       : otherwise;
    KWI_TRY(name ? KWI_CHOOSE("format", name, names, &index) : KW_OK);
    *chosen = (form)index;
    return KW_OK;
}

static void describe(const kwi_table *table, const kwi_table *column, json_t *json)
{
    json_object_set(json, "architectures", table->architectures);
    for (int section = 0; section < KWI_SECTION_COUNT && column->path; section++) {
        json_t *values = json_object(), *row = NULL;
        const char *name = NULL;
        json_object_foreach(column->sections[section], name, row)
        {
            json_object_set(values, name, json_object_get(row, KWI_DEFAULT_COLUMN));
        }
        json_object_set_new(json, kwi_section_names[section], values);
    }
}

/* --arch may list several, with commas between. They stand beside the default. */
static kw_status select_columns(const kwi_table *table, const char *list, kwi_table *selected)
{
    const bool has_several = list && strchr(list, ',');
    KWI_TRY(kwi_table_select(table, has_several ? NULL : list, selected));
    while (has_several && *(list += strspn(list, ", "))) {
        KWI_FREED char *name = strndup(list, strcspn(list, ","));
        KWI_TRY(name ? kwi_table_select_also(table, name, selected) : kwi_out_of_memory());
        list += strlen(name);
    }
    return KW_OK;
}

/* With `keeps_columns`, --arch names the column of a header, and takes none from other forms. */
static kw_status deliver(const cli_call *call, const kwi_table *table, bool keeps_columns)
{
    const char *architecture = cli_flag_value(call, "arch"),
               *prefix = cli_flag_value(call, "prefix");
    const bool is_for_rtc = cli_flag_value(call, "rtc");
    int64_t factor = 0;
    form chosen = HEADER;
    KWI_TRY(cli_flag_integer(call, "min-block-factor", 0, INT32_MAX, &factor));
    KWI_TRY(choose_form(call, keeps_columns ? CSV : HEADER, &chosen));
    KWI_TABLE(column);
    if (chosen == HEADER || (architecture && !keeps_columns) || is_for_rtc || factor) {
        KWI_TRY(select_columns(table, architecture, &column));
        KWI_TRY(prefix ? kwi_table_set_prefix(&column, prefix) : KW_OK);
        kwi_table_adapt(&column, is_for_rtc, factor);
    }
    KWI_TEXT(text);
    const kwi_table *shown = column.path ? &column : table;
    KWI_TRY(chosen == HEADER ? kwi_table_write_header(shown, &text)
            : chosen == CSV  ? kwi_table_write_csv(shown, &text)
                             : kwi_table_write_json(shown, &text));
    if (cli_flag_value(call, "output"))
        KWI_TRY(kwi_file_write(cli_flag_value(call, "output"), text.data, text.size));
    else if (!call->json)
        fputs(kwi_text_string(&text), stdout);
    describe(table, &column, call->json);
    json_object_set_new(call->json, "text", kwi_json_text(kwi_text_string(&text)));
    return KW_OK;
}

enum { MOST_TABLES = 64 };

static kw_status read_tables(const cli_call *call, const char *prefix, kwi_table *table)
{
    kw_source files[MOST_TABLES];
    const kw_source *list[MOST_TABLES + 1] = {NULL};
    for (int i = 1; i < call->operand_count; i++) {
        files[i - 1] = (kw_source){.path = call->operands[i]};
        list[i - 1] = &files[i - 1];
    }
    return kwi_table_read(table, list[0], list + 1, prefix);
}

static kw_status run(const cli_call *call)
{
    static const char *const actions[] = {"export", "from-wisdom"};
    size_t is_from_wisdom = 0;
    KWI_TRY(KWI_CHOOSE("action", call->operands[0], actions, &is_from_wisdom));
    const char *prefix = cli_flag_value(call, "prefix");
    KWI_TABLE(table);
    if (call->operand_count > 1)
        KWI_TRY(read_tables(call, prefix, &table));
    else if (is_from_wisdom)
        KWI_TRY(kwi_table_start(&table, "wisdom", prefix));
    else
        return kwi_fail(KW_ERROR_INPUT, "expected: kernwise params export TABLE");
    KWI_TRY(is_from_wisdom ? cli_fill_from_wisdom(call, &table) : KW_OK);
    return deliver(call, &table, is_from_wisdom);
}

static void help(void)
{
    puts(
        "\nexport prints one architecture of a table as #defines, or converts the table.\n"
        "from-wisdom fills the column --arch with what tuning found, and prints the table as CSV.\n"
        "Each further table is laid over those before it.");
}

const cli_command cli_params = {
    .name = "params",
    .operands = "export TABLE... | from-wisdom [TABLE...]",
    .least_operands = 1,
    .most_operands = 1 + MOST_TABLES,
    .summary = "Exports a table of launch parameters, or fills one in from wisdom.",
    .example = "kernwise params export parameters.csv --arch AMPERE --prefix APP --rtc",
    .uses_device = true,
    .flags = {{"arch", "A",
               "The architecture: a column of the table, or several with commas. By default, "
               "'default'."},
              {"prefix", "P", "Stands before each macro. By default GPUCA, or a header's own."},
              {"rtc", NULL, "For run-time compilation: leaves out forceBlocks."},
              {"min-block-factor", "N", "Exports minBlocks as ceil(maxThreads * minBlocks / N)."},
              {"format", "F", "header, csv or json. By default as the name after -o says."},
              {"output", "FILE", "Writes this file instead of printing.", 'o'},
              {"wisdom", "FILE",
               "For from-wisdom: an exported file, in place of your own wisdom."}},
    .run = run,
    .help = help,
};
