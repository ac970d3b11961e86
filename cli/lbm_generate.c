/* kernwise lbm generate: boltzgen's flags. */
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "base/number.h"
#include "base/suggest.h"
#include "console.h"
#include "lbm_generate.h"

enum { MOST_WORDS = 32 };

/* The words of --functions and --extras, which follow them with spaces or commas between. */
typedef struct requests {
    kwi_text text;
    const char *functions[MOST_WORDS + 1];
} requests;

static void free_requests(requests *all)
{
    kwi_text_free(&all->text);
}

static kw_status require(const cli_call *call, const char *flag, const char *example)
{
    return cli_flag_value(call, flag)
               ? KW_OK
               : kwi_fail(KW_ERROR_INPUT, "generate needs --%s, such as --%s %s", flag, flag,
                          example);
}

static kw_status choose(const cli_call *call, const char *flag, const char *const *names,
                        size_t count, size_t *index)
{
    const char *word = cli_flag_value(call, flag);
    return word ? kwi_choose_strided(flag, word, names, count, sizeof *names, index) : KW_OK;
}
#define CHOOSE(flag, names, index) choose(call, flag, names, KWI_COUNT(names), index)

static kw_status read_choices(const cli_call *call, kw_lbm_source_params *params)
{
    static const char *const precisions[] = {"single", "double", "f32", "f64"};
    static const char *const layouts[] = {"SOA", "AOS"}, *const patterns[] = {"AA", "AB", "SSS"};
    static const char *const models[] = {"BGK", "TRT"}, *const orders[] = {"XYZ", "ZYX"};
    size_t precision = 0, layout = 0, pattern = KW_LBM_AB, model = 0, order = 0;
    KWI_TRY(CHOOSE("precision", precisions, &precision));
    KWI_TRY(CHOOSE("layout", layouts, &layout));
    KWI_TRY(CHOOSE("streaming", patterns, &pattern));
    KWI_TRY(CHOOSE("model", models, &model));
    KWI_TRY(CHOOSE("index", orders, &order));
    params->precision = precision % 2 ? KW_F64 : KW_F32;
    params->order = (kw_order)layout;
    params->streaming = (kw_lbm_streaming)pattern;
    params->collision = (kw_lbm_collision)model;
    params->is_x_fastest = order;
    return KW_OK;
}

static kw_status read_geometry(const char *geometry, int64_t size[3])
{
    KWI_FREED char *copy = strdup(geometry);
    char *rest = copy;
    int axes = 0;
    for (; rest && axes < 3; axes++)
        if (!kwi_parse_integer(strsep(&rest, ":"), &size[axes]) || size[axes] < 1)
            axes = 3 + 1;
    return !rest && (axes == 2 || axes == 3)
               ? KW_OK
               : kwi_fail(KW_ERROR_INPUT,
                          "--geometry takes x:y or x:y:z, such as 128:128, not '%s'", geometry);
}

static bool is_target(const char *word)
{
    return kwi_same_word(word, "cl") || kwi_same_word(word, "cpp") || kwi_same_word(word, "cuda");
}

static kw_status read_requests(const cli_call *call, requests *all, kw_lbm_source_params *params)
{
    for (const cli_given *given = call->given; given < call->given + call->given_count; given++)
        if (strcmp(given->name, "functions") == 0 || strcmp(given->name, "extras") == 0)
            kwi_text_printf(&all->text, "%s ", given->value);
    const bool takes_words = all->text.size;
    for (int i = 1; i < call->operand_count; i++)
        if (!params->target && (is_target(call->operands[i]) || !takes_words))
            params->target = call->operands[i];
        else
            kwi_text_printf(&all->text, "%s ", call->operands[i]);
    KWI_TRY(kwi_text_status(&all->text));
    size_t count = 0;
    for (char *rest = all->text.data, *word; (word = strsep(&rest, " ,"));) {
        if (count == MOST_WORDS)
            return kwi_fail(KW_ERROR_INPUT, "more than %d functions are named", MOST_WORDS);
        if (kwi_same_word(word, "cell_list_dispatch"))
            params->has_cell_lists = true;
        else if (*word)
            all->functions[count++] = word;
    }
    params->functions = all->functions;
    return params->target ? KW_OK
                          : kwi_fail(KW_ERROR_INPUT, "generate needs a target: cl, cpp or cuda");
}

kw_status cli_lbm_generate(const cli_call *call)
{
    KWI_SCOPED(free_requests) requests all = {0};
    kw_lbm_source_params params = {.lattice = cli_flag_value(call, "lattice")};
    KWI_TRY(read_requests(call, &all, &params));
    KWI_TRY(require(call, "lattice", "D2Q9"));
    KWI_TRY(require(call, "geometry", "128:128"));
    KWI_TRY(require(call, "tau", "0.6"));
    KWI_TRY(read_geometry(cli_flag_value(call, "geometry"), params.size));
    KWI_TRY(cli_flag_real(call, "tau", -1e9, 1e9, &params.tau));
    KWI_TRY(read_choices(call, &params));
    KWI_FREED char *text = NULL;
    KWI_TRY(kw_lbm_generate(&params, &text));
    if (kwi_same_word(params.lattice, "D3Q7"))
        cli_warn("D3Q7 has too few directions for a flow: it serves advection-diffusion");
    if (call->json)
        json_object_set_new(call->json, "source", json_string(text));
    else
        fputs(text, stdout);
    return KW_OK;
}
