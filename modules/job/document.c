/* Taking values from the nodes of a YAML document. */
#include "job/document.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/number.h"
#include "base/suggest.h"

enum { MAX_KEYS = 1024 };

static kwj_node make_node(kwj_document *document, int index, const char *name, int line)
{
    yaml_node_t *yaml = yaml_document_get_node(&document->yaml, index);
    if (yaml && yaml->type == YAML_SCALAR_NODE &&
        yaml->data.scalar.style == YAML_PLAIN_SCALAR_STYLE) {
        const char *text = (const char *)yaml->data.scalar.value;
        yaml = !*text || strcmp(text, "~") == 0 || kwi_same_word(text, "null") ? NULL : yaml;
    }
    return (kwj_node){document, yaml, name, line};
}

kwj_node kwj_root(kwj_document *document)
{
    return make_node(document, 1, "the file", 1);
}

size_t kwj_count(kwj_node node)
{
    if (kwj_is_map(node))
        return (size_t)(node.yaml->data.mapping.pairs.top - node.yaml->data.mapping.pairs.start);
    if (kwj_is_list(node))
        return (size_t)(node.yaml->data.sequence.items.top - node.yaml->data.sequence.items.start);
    return node.yaml != NULL;
}

kwj_node kwj_item(kwj_node node, size_t index)
{
    if (kwj_is_scalar(node))
        return node;
    const yaml_node_pair_t *pair =
        kwj_is_map(node) ? &node.yaml->data.mapping.pairs.start[index] : NULL;
    const int first = pair ? pair->key : node.yaml->data.sequence.items.start[index];
    const yaml_node_t *start = yaml_document_get_node(&node.document->yaml, first);
    const char *key = start->type == YAML_SCALAR_NODE ? (const char *)start->data.scalar.value : "";
    return make_node(node.document, pair ? pair->value : first, pair ? key : node.name,
                     (int)start->start_mark.line + 1);
}

kw_status kwj_check_map(kwj_node node, const char *const *keys)
{
    if (node.yaml && !kwj_is_map(node))
        return kwj_fail(node, "%s must be a map, such as {%s: ...}, with a space after each colon",
                        node.name, keys ? keys[0] : "name");
    if (kwj_count(node) > MAX_KEYS)
        return kwj_fail(node, "%s has more keys than the limit of %d", node.name, MAX_KEYS);
    size_t key_count = 0, known = 0;
    while (keys && keys[key_count])
        key_count++;
    for (size_t i = 0; i < kwj_count(node); i++) {
        const kwj_node item = kwj_item(node, i);
        /* To YAML, {a: 0,25} is a: 0 and then the key 25. */
        if (i && !item.yaml && *item.name >= '0' && *item.name <= '9')
            return kwj_fail(
                item, "a comma stands before '%s': write numbers with a decimal point and no comma",
                item.name);
        if (keys)
            KWI_TRY(kwj_locate(
                item, kwi_choose_strided("key", item.name, keys, key_count, sizeof *keys, &known)));
        for (size_t before = 0; before < i; before++) {
            const kwj_node other = kwj_item(node, before);
            if (keys ? kwi_same_word(other.name, item.name) : strcmp(other.name, item.name) == 0)
                return kwj_fail(item, "'%s' is given twice, first on line %d: keep one", item.name,
                                other.line);
        }
    }
    return KW_OK;
}

static kwj_node get(kwj_node map, const char *key, bool exactly)
{
    for (size_t i = 0; kwj_is_map(map) && i < kwj_count(map); i++) {
        const kwj_node item = kwj_item(map, i);
        if (exactly ? strcmp(item.name, key) == 0 : kwi_same_word(item.name, key))
            return item;
    }
    return (kwj_node){map.document, NULL, key, map.line};
}

kwj_node kwj_get(kwj_node map, const char *key)
{
    return get(map, key, false);
}

kwj_node kwj_get_exactly(kwj_node map, const char *key)
{
    return get(map, key, true);
}

kw_status kwj_refuse_empty(kwj_node map, const char *key)
{
    for (size_t i = 0; kwj_is_map(map) && i < kwj_count(map); i++) {
        const kwj_node item = kwj_item(map, i);
        if (!item.yaml && kwi_same_word(item.name, key))
            return kwj_fail(item, "'%s' has no value: give it one, or remove it", item.name);
    }
    return KW_OK;
}

kw_status kwj_require(kwj_node node, const char *example)
{
    return node.yaml ? KW_OK
                     : kwj_fail(node, "'%s' is missing: add, for instance, '%s: %s'", node.name,
                                node.name, example);
}

kw_status kwj_text(kwj_node node, const char **value)
{
    if (node.yaml && !kwj_is_scalar(node))
        return kwj_fail(node, "'%s' takes a single value, not a %s", node.name,
                        kwj_is_map(node) ? "map" : "list");
    *value = node.yaml ? (const char *)node.yaml->data.scalar.value : *value;
    return KW_OK;
}

kwj_node kwj_use_constant(kwj_document *document, const char *name)
{
    kwj_constant *constant = kwj_constants_find(&document->constants, name);
    if (!constant)
        return (kwj_node){document, NULL, name, 1};
    constant->is_used = true;
    return (kwj_node){document, &constant->number, name, constant->line};
}

/* The text of a number, with an expression worked out. `wanted` says what the key takes. */
static kw_status number_text(kwj_node node, const char *wanted, const char **text)
{
    KWI_TRY(kwj_text(node, text));
    if (!*text || !node.document->constants.count)
        return KW_OK;
    const kw_status status = kwj_constants_evaluate(&node.document->constants, text);
    return status == KW_ERROR_INPUT
               ? kwj_fail(node, "'%s' takes %s, not '%s': %s%s", node.name, wanted, *text,
                          kw_last_error(), kwj_comma_hint(*text))
               : status;
}

static const char a_number[] = "a number such as 0.25 or 1e-3";

kw_status kwj_real(kwj_node node, double *value)
{
    const char *text = NULL;
    KWI_TRY(number_text(node, a_number, &text));
    if (!text || kwi_parse_real(text, value))
        return KW_OK;
    const bool is_negative = *text == '-';
    *value = is_negative ? -INFINITY : INFINITY;
    if (kwi_same_word(text + (is_negative || *text == '+'), ".inf"))
        return KW_OK;
    return kwj_fail(node, "'%s' takes %s, not '%s'%s", node.name, a_number, text,
                    kwj_comma_hint(text));
}

kw_status kwj_integer(kwj_node node, int64_t least, int64_t most, int64_t *value)
{
    const char *text = NULL;
    char wanted[80];
    kwi_format(wanted, sizeof wanted, "a whole number from %" PRId64 " to %" PRId64, least, most);
    KWI_TRY(number_text(node, wanted, &text));
    if (!text || (kwi_parse_integer(text, value) && *value >= least && *value <= most))
        return KW_OK;
    return kwj_fail(node, "'%s' takes %s, not '%s'", node.name, wanted, text);
}

kw_status kwj_every(kwj_node map, int64_t *every)
{
    return kwj_integer(kwj_get(map, "every"), 1, INT64_MAX / 2, every);
}

kw_status kwj_exact(kwj_node node, long double *value)
{
    double rounded = 0;
    KWI_TRY(kwj_real(node, &rounded));
    if (!node.yaml)
        return KW_OK;
    const char *text = "";
    char *end = NULL;
    KWI_TRY(number_text(node, a_number, &text));
    *value = strtold_l(text, &end, kwi_c_locale());
    *value = *end ? rounded : *value;
    return KW_OK;
}

kw_status kwj_choice(kwj_node node, const char *const *names, size_t count, size_t *index)
{
    const char *word = NULL;
    KWI_TRY(kwj_text(node, &word));
    return word ? kwj_locate(
                      node, kwi_choose_strided(node.name, word, names, count, sizeof *names, index))
                : KW_OK;
}

kw_status kwj_integers(kwj_node node, size_t count, int64_t least, int64_t most, int64_t *values)
{
    if (kwj_is_map(node) || kwj_count(node) != count)
        return kwj_fail(node, "'%s' takes a list of %zu whole number%s here", node.name, count,
                        count == 1 ? "" : "s");
    for (size_t i = 0; i < count; i++) {
        KWI_TRY(kwj_require(kwj_item(node, i), "[1, 2]"));
        KWI_TRY(kwj_integer(kwj_item(node, i), least, most, &values[i]));
    }
    return KW_OK;
}

kw_status kwj_path(kwj_node node, kwi_text *path)
{
    const char *text = "";
    KWI_TRY(kwj_text(node, &text));
    kwi_path_beside(path, node.document->path, text);
    KWI_TRY(kwi_text_status(path));
    kwi_text_append(&node.document->inputs, kwi_text_string(path), path->size + 1);
    return kwi_text_status(&node.document->inputs);
}

bool kwj_is_input(const kwj_document *document, const char *path)
{
    const kwi_text *inputs = &document->inputs;
    for (size_t at = 0; at < inputs->size; at += strlen(inputs->data + at) + 1)
        if (kwi_is_same_file(inputs->data + at, path))
            return true;
    return false;
}
