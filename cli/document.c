#include "document.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/file.h"
#include "base/number.h"
#include "base/suggest.h"

enum { MAX_KEYS = 1024 };

static cli_node make_node(cli_document *document, int index, const char *name, int line)
{
    yaml_node_t *yaml = yaml_document_get_node(&document->yaml, index);
    if (yaml && yaml->type == YAML_SCALAR_NODE &&
        yaml->data.scalar.style == YAML_PLAIN_SCALAR_STYLE) {
        const char *text = (const char *)yaml->data.scalar.value;
        yaml = !*text || strcmp(text, "~") == 0 || kwi_same_word(text, "null") ? NULL : yaml;
    }
    return (cli_node){document, yaml, name, line};
}

cli_node cli_root(cli_document *document)
{
    return make_node(document, 1, "the file", 1);
}

size_t cli_count(cli_node node)
{
    if (cli_is_map(node))
        return (size_t)(node.yaml->data.mapping.pairs.top - node.yaml->data.mapping.pairs.start);
    if (cli_is_list(node))
        return (size_t)(node.yaml->data.sequence.items.top - node.yaml->data.sequence.items.start);
    return node.yaml != NULL;
}

cli_node cli_item(cli_node node, size_t index)
{
    if (cli_is_scalar(node))
        return node;
    const yaml_node_pair_t *pair =
        cli_is_map(node) ? &node.yaml->data.mapping.pairs.start[index] : NULL;
    const int first = pair ? pair->key : node.yaml->data.sequence.items.start[index];
    const yaml_node_t *start = yaml_document_get_node(&node.document->yaml, first);
    const char *key = start->type == YAML_SCALAR_NODE ? (const char *)start->data.scalar.value : "";
    return make_node(node.document, pair ? pair->value : first, pair ? key : node.name,
                     (int)start->start_mark.line + 1);
}

kw_status cli_check_map(cli_node node, const char *const *keys)
{
    if (node.yaml && !cli_is_map(node))
        return cli_fail(node, "%s must be a map, such as {%s: ...}, with a space after each colon",
                        node.name, keys ? keys[0] : "name");
    if (cli_count(node) > MAX_KEYS)
        return cli_fail(node, "%s has more keys than the limit of %d", node.name, MAX_KEYS);
    size_t key_count = 0, known = 0;
    while (keys && keys[key_count])
        key_count++;
    for (size_t i = 0; i < cli_count(node); i++) {
        const cli_node item = cli_item(node, i);
        /* To YAML, {a: 0,25} is a: 0 and then the key 25. */
        if (i && !item.yaml && *item.name >= '0' && *item.name <= '9')
            return cli_fail(
                item, "a comma stands before '%s': write numbers with a decimal point and no comma",
                item.name);
        if (keys)
            KWI_TRY(cli_locate(
                item, kwi_choose_strided("key", item.name, keys, key_count, sizeof *keys, &known)));
        for (size_t before = 0; before < i; before++) {
            const cli_node other = cli_item(node, before);
            if (keys ? kwi_same_word(other.name, item.name) : strcmp(other.name, item.name) == 0)
                return cli_fail(item, "'%s' is given twice, first on line %d: keep one", item.name,
                                other.line);
        }
    }
    return KW_OK;
}

static cli_node get(cli_node map, const char *key, bool exactly)
{
    for (size_t i = 0; cli_is_map(map) && i < cli_count(map); i++) {
        const cli_node item = cli_item(map, i);
        if (exactly ? strcmp(item.name, key) == 0 : kwi_same_word(item.name, key))
            return item;
    }
    return (cli_node){map.document, NULL, key, map.line};
}

cli_node cli_get(cli_node map, const char *key)
{
    return get(map, key, false);
}

cli_node cli_get_exactly(cli_node map, const char *key)
{
    return get(map, key, true);
}

kw_status cli_require(cli_node node, const char *example)
{
    return node.yaml ? KW_OK
                     : cli_fail(node, "'%s' is missing: add, for instance, '%s: %s'", node.name,
                                node.name, example);
}

kw_status cli_text(cli_node node, const char **value)
{
    if (node.yaml && !cli_is_scalar(node))
        return cli_fail(node, "'%s' takes a single value, not a %s", node.name,
                        cli_is_map(node) ? "map" : "list");
    *value = node.yaml ? (const char *)node.yaml->data.scalar.value : *value;
    return KW_OK;
}

kw_status cli_real(cli_node node, double *value)
{
    const char *text = NULL;
    KWI_TRY(cli_text(node, &text));
    if (!text || kwi_parse_real(text, value))
        return KW_OK;
    const bool is_negative = *text == '-';
    *value = is_negative ? -INFINITY : INFINITY;
    if (kwi_same_word(text + (is_negative || *text == '+'), ".inf"))
        return KW_OK;
    return cli_fail(node, "'%s' takes a number such as 0.25 or 1e-3, not '%s'%s", node.name, text,
                    strchr(text, ',') ? ": write it with a decimal point and no comma" : "");
}

kw_status cli_integer(cli_node node, int64_t least, int64_t most, int64_t *value)
{
    const char *text = NULL;
    KWI_TRY(cli_text(node, &text));
    if (!text || (kwi_parse_integer(text, value) && *value >= least && *value <= most))
        return KW_OK;
    return cli_fail(node, "'%s' takes a whole number from %" PRId64 " to %" PRId64 ", not '%s'",
                    node.name, least, most, text);
}

kw_status cli_choice(cli_node node, const char *const *names, size_t count, size_t *index)
{
    const char *word = NULL;
    KWI_TRY(cli_text(node, &word));
    return word ? cli_locate(
                      node, kwi_choose_strided(node.name, word, names, count, sizeof *names, index))
                : KW_OK;
}

kw_status cli_integers(cli_node node, size_t count, int64_t least, int64_t most, int64_t *values)
{
    if (cli_is_map(node) || cli_count(node) != count)
        return cli_fail(node, "'%s' takes a list of %zu whole number%s here", node.name, count,
                        count == 1 ? "" : "s");
    for (size_t i = 0; i < count; i++) {
        KWI_TRY(cli_require(cli_item(node, i), "[1, 2]"));
        KWI_TRY(cli_integer(cli_item(node, i), least, most, &values[i]));
    }
    return KW_OK;
}

kw_status cli_path(cli_node node, kwi_text *path)
{
    const char *text = "";
    KWI_TRY(cli_text(node, &text));
    kwi_path_beside(path, node.document->path, text);
    return kwi_text_status(path);
}
