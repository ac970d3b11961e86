#include "skeleton/text.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"

extern const kw_source kwm_skeleton_kernels_given;

#define HOLE "KW_GIVEN,"
#define CELL_HOLE "KW_GIVEN)"

kw_status kwm_page_start(kwm_page *page, const kw_skeleton *skeleton)
{
    if (!(page->out = kwi_text_open(&page->text)))
        return kwi_out_of_memory();
    if (skeleton->params.source)
        fprintf(page->out, "#include \"%s\"\n", skeleton->source.path);
    return KW_OK;
}

static void add_files(kwm_page *page, const kw_source *source)
{
    page->includes[page->source.include_count++] =
        (kw_source){source->path, source->text, source->size};
    for (size_t i = 0; i < source->include_count; i++)
        page->includes[page->source.include_count++] = source->includes[i];
}

kw_status kwm_page_finish(kwm_page *page, const kw_skeleton *skeleton, const kw_source *ours)
{
    const kw_source *const sources[] = {ours, &kwm_skeleton_kernels_given, skeleton->params.source};
    size_t count = 0;
    for (size_t i = 0; i < KWI_COUNT(sources); i++)
        count += sources[i] ? 1 + sources[i]->include_count : 0;
    if (ours)
        fprintf(page->out, "#include \"%s\"\n", ours->path);
    if (fflush(page->out) || ferror(page->out) || !(page->includes = calloc(count, sizeof *ours)))
        return kwi_out_of_memory();
    page->source = (kw_source){"skeleton", page->text, 0, page->includes,
                               .is_embedded = !sources[2] || sources[2]->is_embedded};
    for (size_t i = 0; i < KWI_COUNT(sources); i++)
        if (sources[i])
            add_files(page, sources[i]);
    return KW_OK;
}

void kwm_page_free(kwm_page *page)
{
    if (page->out)
        fclose(page->out);
    free(page->text);
    free(page->filled);
    free(page->includes);
}

static kwm_element element_of(const kwm_job *job, size_t index)
{
    return kwm_element_resolve(job->skeleton->arguments[index].element, job->precision);
}

static void write_macros(FILE *out, const kwm_job *job, const kwm_recipe *recipe)
{
    fprintf(out, "typedef %s kw_value;\n#define KW_EACH_ARGUMENT(ELEMENT, WHOLE, SCALAR)",
            job->value.spelling);
    for (size_t i = 0; i < job->skeleton->count; i++)
        if (!kwm_is_further_output(job, i))
            fprintf(out, " %s(%zu, %s, %d)",
                    kwm_is_element_wise(job, i) ? "ELEMENT"
                    : job->fields[i]            ? "WHOLE"
                                                : "SCALAR",
                    i, element_of(job, i).spelling, kwm_is_on_grid(job->fields[i]));
    fputs("\n#define KW_EACH_OUTPUT(OUTPUT)", out);
    for (size_t i = 0; i < job->skeleton->count; i++)
        if (kwm_is_further_output(job, i))
            fprintf(out, " OUTPUT(%zu, %s, %d)", i, element_of(job, i).spelling,
                    kwm_is_on_grid(job->fields[i]));
    fprintf(out, "\n#define KW_ON_CELLS %d\n#define KW_REDUCES %d\n#define KW_OUT_ON_GRID %d\n",
            recipe->is_cell, recipe->result_mark != NULL, kwm_is_on_grid(job->output));
    fprintf(out, "#define KW_HAS_START %d\n#define KW_EDGE_RULE %d\n",
            job->skeleton->params.start != NULL, job->edge_rule);
    fprintf(out, "#define KW_COLOUR %d\n#define KW_KEEPS_OUTPUT %d\n#define KW_COMBINES %d\n",
            job->colour, job->keeps_output, job->operation != KW_MAP);
    fprintf(out, "#define KW_TRANSPOSED %d\n#define KW_OUT_HAS_STRIDE %d\n#define KW_DRAWS %d\n",
            job->is_transposed, job->skeleton->written.stride != 0,
            kwm_skeleton_draws(job->skeleton));
    for (int axis = 0; axis < 3; axis++) {
        const char letter = (char)('X' + axis);
        fprintf(out, "#define KW_RADIUS_%c %d\n#define KW_RIM_%c %d\n", letter, job->radius[axis],
                letter, job->rim[axis]);
    }
    fprintf(out, "#include \"%s\"\n", kwm_skeleton_kernels_given.path);
}

bool kwm_has_word(const char *text, const char *word)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    for (const char *at = text; (at = strstr(at, word)); at++)
        if ((at == text || !strchr(letters, at[-1])) && strspn(at, letters) == strlen(word))
            return true;
    return false;
}

/* The user's text has lines of its own, under the name `what`, so that errors point at it. */
static void write_body(FILE *out, const char *type, const char *what, const char *text)
{
    if (!text)
        fprintf(out, "%s kw_result = {0};\nreturn kw_result;\n}\n", type);
    else if (kwm_has_word(text, "return"))
        fprintf(out, "{\n#line 1 \"%s\"\n%s\n;}\n}\n", what, text);
    else
        fprintf(out, "%s kw_result =\n#line 1 \"%s\"\n%s\n;return kw_result;\n}\n", type, what,
                text);
    fputs("#line 1 \"skeleton\"\n", out);
}

/* A function of the scalars and the whole arrays. */
static void write_constant(FILE *out, const kwm_job *job, const char *type, const char *name,
                           const char *what, const char *text)
{
    fprintf(out, "KW_FUNC %s %s(const kw_given *kw_all)\n{\n", type, name);
    for (size_t i = 0; i < job->skeleton->count && text; i++)
        if (!kwm_is_element_wise(job, i) && !kwm_is_picked(job, i) &&
            !kwm_is_further_output(job, i))
            fprintf(out,
                    job->fields[i] ? "KW_IN %s *%s = kw_all->argument_%zu;\n"
                                   : "%s %s = kw_all->argument_%zu;\n",
                    element_of(job, i).spelling, job->skeleton->arguments[i].name, i);
    write_body(out, type, what, text);
}

static void write_neighbours(FILE *out, const kwm_job *job)
{
    for (size_t i = 0; i < job->skeleton->count; i++) {
        char name[32];
        snprintf(name, sizeof name, "kw_padding_%zu", i);
        if (kwm_is_element_wise(job, i))
            write_constant(out, job, element_of(job, i).spelling, name, "the padding",
                           job->skeleton->params.padding);
    }
    fputs("KW_EACH_ARGUMENT(KW_DEFINE_NEAR, KW_NOTHING, KW_NOTHING)\n", out);
    static const char *const lists[] = {"dx", "dx, dy", "dx, dy, dz"};
    static const char *const offsets[2][3] = {{"dx, 0, 0", "dx, dy, 0", "dx, dy, dz"},
                                              {"dx, 0, 0", "0, dx, 0", "0, 0, dx"}};
    const bool is_separable = job->skeleton->params.is_separable;
    const int axis = job->radius[2] ? 2 : job->radius[1] ? 1 : 0;
    for (size_t i = 0; i < job->skeleton->count; i++)
        if (kwm_is_element_wise(job, i))
            fprintf(out, "#define %s(%s) kw_near_%zu(kw_all, kw_where, %s)\n",
                    job->skeleton->arguments[i].name, lists[is_separable ? 0 : axis], i,
                    offsets[is_separable][axis]);
}

/* Gives the map its value of each array that has a stride, or runs along an axis. */
static void write_picks(FILE *out, const kwm_job *job)
{
    static const char *const numbers[] = {"ix", "iy", NULL, "i"};
    for (size_t i = 0, slot = 0; i < job->skeleton->count; i++) {
        const kwm_argument *argument = &job->skeleton->arguments[i];
        if (!kwm_is_picked(job, i))
            continue;
        fprintf(out, "%s %s = kw_array_%zu[", element_of(job, i).spelling, argument->name, i);
        if (argument->taken.stride)
            fprintf(out, "kw_strided(kw_all, %zu, %s)];\n", ++slot, numbers[argument->mark]);
        else
            fprintf(out, "%s];\n", numbers[argument->mark]);
    }
}

static void write_map(FILE *out, const kwm_job *job)
{
    const kw_skeleton *skeleton = job->skeleton;
    if (kwm_has_radius(job->radius))
        write_neighbours(out, job);
    fputs("#line 1 \"the arguments\"\nKW_FUNC kw_value kw_map(const kw_given *kw_all, kw_spot "
          "kw_where",
          out);
    for (size_t i = 0; i < skeleton->count; i++)
        if (kwm_is_picked(job, i))
            fprintf(out, ", KW_IN %s *kw_array_%zu", element_of(job, i).spelling, i);
        else if (!kwm_is_further_output(job, i))
            fprintf(out, skeleton->arguments[i].is_whole ? ", KW_IN %s *%s" : ", %s %s",
                    element_of(job, i).spelling, skeleton->arguments[i].name);
    for (size_t i = 0; i < skeleton->count; i++)
        if (kwm_is_further_output(job, i))
            fprintf(out, ", %s *%s", element_of(job, i).spelling, skeleton->arguments[i].name);
    fputs(")\n{\nKW_NAME_THE_PLACE\n", out);
    write_picks(out, job);
    write_body(out, "kw_value", "the map",
               skeleton->params.map ? skeleton->params.map : skeleton->arguments[0].name);
    for (size_t i = 0; i < skeleton->count && kwm_has_radius(job->radius); i++)
        if (kwm_is_element_wise(job, i))
            fprintf(out, "#undef %s\n", skeleton->arguments[i].name);
}

/* Pointers have the type of their arrays, which is all that a signature can name. */
static void write_parameters(FILE *out, const kwm_job *job, const kwm_recipe *recipe)
{
    bool is_in_place = false;
    for (size_t i = 0; i < job->skeleton->count; i++) {
        const kw_field *field = job->fields[i];
        const bool reads_ghosts = kwm_has_radius(job->radius) && kwm_is_element_wise(job, i) &&
                                  (recipe->is_cell || job->edge_rule == KW_BY_GHOSTS);
        const bool is_own = kwm_is_on_grid(field) && !reads_ghosts;
        is_in_place |= field == job->output;
        if (!field)
            fprintf(out, "%s kw_argument_%zu, ", element_of(job, i).spelling, i);
        else if (!recipe->is_cell || field != job->output)
            fprintf(out, "%s %s%s *kw_argument_%zu, ",
                    kwm_is_further_output(job, i) ? "KW_OUT" : "KW_IN", is_own ? "KW_OWN " : "",
                    kwm_element_of(kw_field_describe(field)->type).spelling, i);
    }
    if (!recipe->is_cell)
        fputs("const kw_pass pass, int64_t kw_count, int64_t kw_lines, KW_IN kw_value *partials,",
              out);
    else
        fprintf(out, "%s %s *out)",
                recipe->result_mark                ? recipe->result_mark
                : is_in_place || job->keeps_output ? "KW_INOUT KW_OWN"
                                                   : "KW_OUT",
                kwm_element_of(kw_field_describe(job->output)->type).spelling);
}

/* A signature must be plain text, so the list goes into the hole that our file has for it. */
static kw_status fill_hole(kwm_page *page, const kwm_job *job, const kwm_recipe *recipe)
{
    const char *text = recipe->file->text, *hole = strstr(text, recipe->is_cell ? CELL_HOLE : HOLE);
    FILE *out = kwi_text_open(&page->filled);
    if (!out)
        return kwi_out_of_memory();
    fwrite(text, 1, (size_t)(hole - text), out);
    write_parameters(out, job, recipe);
    fputs(hole + strlen(HOLE), out);
    return ferror(out) | fclose(out) ? kwi_out_of_memory() : KW_OK;
}

kw_status kwm_page_write(kwm_page *page, const kwm_job *job, const kwm_recipe *recipe)
{
    const kw_skeleton *skeleton = job->skeleton;
    KWI_TRY(kwm_page_start(page, skeleton));
    FILE *out = page->out;
    write_macros(out, job, recipe);
    for (size_t i = 0; i < skeleton->count && recipe->is_cell; i++)
        if (job->fields[i] == job->output)
            fprintf(out, "#define kw_argument_%zu out\n", i);
    if (job->operation != KW_MAP) {
        write_constant(out, job, "kw_value", "kw_start", "the start", skeleton->params.start);
        fputs("KW_FUNC kw_value kw_combine(kw_value a, kw_value b)\n{\n", out);
        write_body(out, "kw_value", "the combine", skeleton->params.combine);
    }
    write_map(out, job);
    KWI_TRY(fill_hole(page, job, recipe));
    kw_source filled = *recipe->file;
    filled.text = page->filled;
    filled.size = 0;
    return kwm_page_finish(page, skeleton, &filled);
}

kw_status kwm_quote_texts(const kw_skeleton *skeleton, kw_status status)
{
    static const char *const names[] = {"the arguments", "the type",  "the map",
                                        "the combine",   "the start", "the padding"};
    if (status != KW_ERROR_BUILD)
        return status;
    KWI_TEXT(quoted);
    for (size_t i = 0; i < KWI_COUNT(names); i++)
        if (skeleton->texts[i])
            kwi_text_printf(&quoted, "%s %s, \"%s\"", quoted.size ? ";" : " with", names[i],
                            skeleton->texts[i]);
    return kwi_fail(status, "in the skeleton%s: %s", kwi_text_string(&quoted), kw_last_error());
}
