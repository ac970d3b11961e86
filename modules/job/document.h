/* YAML files, read node by node. Each failure names the file and the line. */
#ifndef KWJ_DOCUMENT_H
#define KWJ_DOCUMENT_H

#include <kernwise.h>
#include <yaml.h>

#include "job/constants.h"

/* Starts from zeros. */
typedef struct kwj_document {
    char *path;
    kwi_text text;
    kwi_text inputs; /* its own path and those that it has named, each with its NUL */
    yaml_document_t yaml;
    bool is_loaded;
    kwj_constants constants; /* if there are any, each number may be an expression of them */
} kwj_document;

/* A node, or with a NULL `yaml` one that is absent or empty, which stands at its parent's line. */
typedef struct kwj_node {
    kwj_document *document;
    yaml_node_t *yaml;
    const char *name; /* its key, or that of the list which holds it */
    int line;
} kwj_node;

/* Reads `text`, or with NULL the file. Refuses one whose `version` is newer than ours. Free it
 * after a failure too. */
kw_status kwj_document_read(kwj_document *document, const char *path, const char *text,
                            kwj_node *root);
void kwj_document_free(kwj_document *document);
kwj_node kwj_root(kwj_document *document);

#define kwj_locate(node, status) kwi_locate(status, (node).document->path, (node).line)
#define kwj_fail(node, ...) kwj_locate(node, kwi_fail(KW_ERROR_INPUT, __VA_ARGS__))

static inline bool kwj_is_map(kwj_node node)
{
    return node.yaml && node.yaml->type == YAML_MAPPING_NODE;
}

static inline bool kwj_is_list(kwj_node node)
{
    return node.yaml && node.yaml->type == YAML_SEQUENCE_NODE;
}

static inline bool kwj_is_scalar(kwj_node node)
{
    return node.yaml && node.yaml->type == YAML_SCALAR_NODE;
}

/* The items of a list, or the values of a map. A scalar is a list of itself alone. */
size_t kwj_count(kwj_node node);
kwj_node kwj_item(kwj_node node, size_t index);

/* Refuses a node that is there and is no map, a key that comes twice, and one that is not among
 * `keys`. Those end with NULL and ignore case; NULL allows any. */
kw_status kwj_check_map(kwj_node node, const char *const *keys);
#define KWJ_CHECK_MAP(node, ...) kwj_check_map(node, (const char *const[]){__VA_ARGS__, NULL})

/* The value of one of our own keys, in any case; and that of one of the user's, exactly. */
kwj_node kwj_get(kwj_node map, const char *key);
kwj_node kwj_get_exactly(kwj_node map, const char *key);

/* Refuses a key of the map that is there with no value, where a default would pass unnoticed. */
kw_status kwj_refuse_empty(kwj_node map, const char *key);

/* Refuses an absent node. `example` shows how to write it. */
kw_status kwj_require(kwj_node node, const char *example);

/* Each leaves *value alone if the node is absent. Text is borrowed from the document. */
kw_status kwj_text(kwj_node node, const char **value);
kw_status kwj_real(kwj_node node, double *value);
kw_status kwj_integer(kwj_node node, int64_t least, int64_t most, int64_t *value);
kw_status kwj_choice(kwj_node node, const char *const *names, size_t count, size_t *index);
#define KWJ_CHOICE(node, names, index) kwj_choice(node, names, KWI_COUNT(names), index)

/* The value of a constant as a node, which is absent if there is no such constant. */
kwj_node kwj_use_constant(kwj_document *document, const char *name);

/* The `every` of a map: a number of steps. */
kw_status kwj_every(kwj_node map, int64_t *every);

/* A number as it is written, in a type that holds every 64-bit integer exactly. */
kw_status kwj_exact(kwj_node node, long double *value);

/* Exactly `count` whole numbers. */
kw_status kwj_integers(kwj_node node, size_t count, int64_t least, int64_t most, int64_t *values);

/* Appends a path that is relative to the document, and notes that file as an input. */
kw_status kwj_path(kwj_node node, kwi_text *path);
bool kwj_is_input(const kwj_document *document, const char *path);

#endif
