/* From the bytes of a YAML file to its nodes, within limits. */
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/hash.h"
#include "job/document.h"

enum { VERSION = 1 };
enum { MAX_BYTES = 64 << 20, MAX_NESTING = 64, MAX_ANCHORS = 1024, MAX_VALUES = 4000000 };

static kw_status refuse_syntax(const char *path, const kwi_text *bytes, const yaml_parser_t *parser)
{
    if (parser->error == YAML_MEMORY_ERROR)
        return kwi_out_of_memory();
    if (parser->error == YAML_READER_ERROR) {
        int line = 1;
        for (size_t i = 0; i < KWI_MIN(parser->problem_offset, bytes->size); i++)
            line += bytes->data[i] == '\n';
        return kwi_fail(KW_ERROR_INPUT, "%s:%d: %s; save the file as UTF-8 text", path, line,
                        parser->problem);
    }
    const bool has_tab = bytes->size && memchr(bytes->data, '\t', bytes->size);
    KWI_TEXT(context);
    if (parser->context)
        kwi_text_printf(&context, " %s from line %zu", parser->context,
                        parser->context_mark.line + 1);
    return kwi_fail(KW_ERROR_INPUT, "%s:%zu: this is not YAML: %s%s; %s", path,
                    parser->problem_mark.line + 1, parser->problem, kwi_text_string(&context),
                    has_tab ? "indent with spaces, not tabs"
                    : strstr(kwi_text_string(bytes), "\xC2\xA0")
                        ? "it holds no-break spaces: type plain ones"
                        : "check the indentation, colons and brackets");
}

typedef struct anchor {
    kwi_hash name;
    size_t values; /* that it stands for; 0 while it is open */
} anchor;

/* What the events so far come to. */
typedef struct tally {
    size_t values; /* with each alias as all that it stands for */
    int depth, roots;
    struct {
        size_t values_before;
        anchor *named;
    } open[MAX_NESTING];
    anchor anchors[MAX_ANCHORS];
    size_t anchor_count;
} tally;

static kwi_hash key_of(const yaml_char_t *name)
{
    kwi_hash key = {0};
    kwi_hash_string(&key, (const char *)name);
    return key;
}

/* One that names no anchor is left for libyaml to refuse. */
static kw_status count_alias(tally *seen, const yaml_char_t *name)
{
    const kwi_hash key = key_of(name);
    for (const anchor *known = seen->anchors; known < seen->anchors + seen->anchor_count; known++)
        if (kwi_hash_equal(known->name, key)) {
            seen->values += known->values;
            return known->values
                       ? KW_OK
                       : kwi_fail(KW_ERROR_INPUT, "*%s stands within what it names", name);
        }
    return KW_OK;
}

static kw_status count_node(tally *seen, const yaml_char_t *name, bool opens)
{
    if (name && seen->anchor_count == MAX_ANCHORS)
        return kwi_fail(KW_ERROR_INPUT, "there are more anchors than the limit of %d", MAX_ANCHORS);
    if (opens && seen->depth == MAX_NESTING)
        return kwi_fail(KW_ERROR_INPUT, "this is nested deeper than the limit of %d", MAX_NESTING);
    if (opens && !seen->depth && ++seen->roots > 1)
        return kwi_fail(KW_ERROR_INPUT, "a second document starts here; give it a file of its own");
    anchor *named = name ? &seen->anchors[seen->anchor_count++] : NULL;
    if (named)
        *named = (anchor){key_of(name), !opens};
    if (opens) {
        seen->open[seen->depth].values_before = seen->values;
        seen->open[seen->depth++].named = named;
    }
    seen->values++;
    return KW_OK;
}

static kw_status count_event(tally *seen, const yaml_event_t *event)
{
    if (event->type == YAML_ALIAS_EVENT)
        KWI_TRY(count_alias(seen, event->data.alias.anchor));
    else if (event->type == YAML_SCALAR_EVENT)
        KWI_TRY(count_node(seen, event->data.scalar.anchor, false));
    else if (event->type == YAML_SEQUENCE_START_EVENT)
        KWI_TRY(count_node(seen, event->data.sequence_start.anchor, true));
    else if (event->type == YAML_MAPPING_START_EVENT)
        KWI_TRY(count_node(seen, event->data.mapping_start.anchor, true));
    else if ((event->type == YAML_SEQUENCE_END_EVENT || event->type == YAML_MAPPING_END_EVENT) &&
             seen->open[--seen->depth].named)
        seen->open[seen->depth].named->values =
            seen->values - seen->open[seen->depth].values_before;
    return seen->values <= MAX_VALUES
               ? KW_OK
               : kwi_fail(KW_ERROR_INPUT,
                          "with its aliases written out, the file has more values than the limit "
                          "of %d: put long lists into npy files",
                          MAX_VALUES);
}

/* libyaml's time grows with the square of the nesting and of the anchors, and ours with what
 * aliases stand for, so those are limited before it loads. */
static kw_status check_events(const char *path, const kwi_text *bytes, yaml_parser_t *parser)
{
    for (tally seen = {0};;) {
        KWI_SCOPED(yaml_event_delete) yaml_event_t event = {0};
        if (!yaml_parser_parse(parser, &event))
            return refuse_syntax(path, bytes, parser);
        KWI_TRY(kwi_locate(count_event(&seen, &event), path, (int)event.start_mark.line + 1));
        if (event.type == YAML_STREAM_END_EVENT)
            return KW_OK;
    }
}

static kw_status parse(kwj_document *document, const kwi_text *bytes, bool loads)
{
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        return kwi_out_of_memory();
    yaml_parser_set_input_string(&parser, (const unsigned char *)kwi_text_string(bytes),
                                 bytes->size);
    document->is_loaded = loads && yaml_parser_load(&parser, &document->yaml);
    const kw_status status = !loads                ? check_events(document->path, bytes, &parser)
                             : document->is_loaded ? KW_OK
                                                   : refuse_syntax(document->path, bytes, &parser);
    yaml_parser_delete(&parser);
    return status;
}

static kw_status check_version(kwj_node node)
{
    int64_t version = VERSION;
    KWI_TRY(kwj_integer(node, 1, INT32_MAX, &version));
    return version > VERSION ? kwj_fail(node, "this is from a newer Kernwise: upgrade to read it")
                             : KW_OK;
}

kw_status kwj_document_read(kwj_document *document, const char *path, const char *text,
                            kwj_node *root)
{
    kwi_text *bytes = &document->text;
    KWI_TRY(kwi_string_set(&document->path, path));
    kwi_text_append(&document->inputs, path, strlen(path) + 1);
    KWI_TRY(kwi_text_status(&document->inputs));
    if (text)
        kwi_text_add(bytes, text);
    KWI_TRY(text ? kwi_text_status(bytes) : kwi_file_read(path, MAX_BYTES, bytes));
    KWI_TRY(parse(document, bytes, false));
    KWI_TRY(parse(document, bytes, true));
    *root = kwj_root(document);
    return check_version(kwj_get(*root, "version"));
}

void kwj_document_free(kwj_document *document)
{
    if (document->is_loaded)
        yaml_document_delete(&document->yaml);
    kwj_constants_free(&document->constants);
    kwi_text_free(&document->text);
    free(document->path);
    kwi_text_free(&document->inputs);
    *document = (kwj_document){0};
}
