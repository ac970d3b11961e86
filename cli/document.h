/* YAML files, read node by node. Each failure names the file and the line. */
#ifndef CLI_DOCUMENT_H
#define CLI_DOCUMENT_H

#include <kernwise.h>
#include <yaml.h>

#include "base/text.h"

/* Starts from zeros. */
typedef struct cli_document {
    const char *path; /* borrowed */
    yaml_document_t yaml;
    bool is_loaded;
} cli_document;

/* A node, or with a NULL `yaml` one that is absent or empty, which stands at its parent's line. */
typedef struct cli_node {
    cli_document *document;
    yaml_node_t *yaml;
    const char *name; /* its key, or that of the list which holds it */
    int line;
} cli_node;

/* Refuses one whose `version` is newer than ours. */
kw_status cli_document_read(cli_document *document, const char *path, cli_node *root);
void cli_document_free(cli_document *document);
cli_node cli_root(cli_document *document);

#define cli_locate(node, status) kwi_locate(status, (node).document->path, (node).line)
#define cli_fail(node, ...) cli_locate(node, kwi_fail(KW_ERROR_INPUT, __VA_ARGS__))

static inline bool cli_is_map(cli_node node)
{
    return node.yaml && node.yaml->type == YAML_MAPPING_NODE;
}

static inline bool cli_is_list(cli_node node)
{
    return node.yaml && node.yaml->type == YAML_SEQUENCE_NODE;
}

static inline bool cli_is_scalar(cli_node node)
{
    return node.yaml && node.yaml->type == YAML_SCALAR_NODE;
}

/* The items of a list, or the values of a map. A scalar is a list of itself alone. */
size_t cli_count(cli_node node);
cli_node cli_item(cli_node node, size_t index);

/* Refuses a node that is there and is no map, a key that comes twice, and one that is not among
 * `keys`. Those end with NULL and ignore case; NULL allows any. */
kw_status cli_check_map(cli_node node, const char *const *keys);
#define CLI_CHECK_MAP(node, ...) cli_check_map(node, (const char *const[]){__VA_ARGS__, NULL})

/* The value of one of our own keys, in any case; and that of one of the user's, exactly. */
cli_node cli_get(cli_node map, const char *key);
cli_node cli_get_exactly(cli_node map, const char *key);

/* Refuses an absent node. `example` shows how to write it. */
kw_status cli_require(cli_node node, const char *example);

/* Each leaves *value alone if the node is absent. Text is borrowed from the document. */
kw_status cli_text(cli_node node, const char **value);
kw_status cli_real(cli_node node, double *value);
kw_status cli_integer(cli_node node, int64_t least, int64_t most, int64_t *value);
kw_status cli_choice(cli_node node, const char *const *names, size_t count, size_t *index);
#define CLI_CHOICE(node, names, index) cli_choice(node, names, KWI_COUNT(names), index)

/* Exactly `count` whole numbers. */
kw_status cli_integers(cli_node node, size_t count, int64_t least, int64_t most, int64_t *values);

/* Appends a path that is relative to the document. */
kw_status cli_path(cli_node node, kwi_text *path);

#endif
