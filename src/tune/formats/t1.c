/* A T1 problem's kernel, launch and budget. */
#include "tune/formats/t1.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "expr/json_value.h"

static const char *const axes[] = {"X", "Y", "Z"};

static kw_status read_optional(const kwi_part *object, const char *key, kwi_text *formula)
{
    const kwi_part part = kwi_part_get(object, key);
    return part.json ? kwi_t1_read_formula(&part, formula) : KW_OK;
}

static kw_status read_triple(const kwi_part *kernel, const char *key, kwi_text *formulas)
{
    const kwi_part triple = kwi_part_get(kernel, key), first = kwi_part_get(&triple, "X");
    KWI_TRY(kwi_part_check(&triple, JSON_OBJECT, true));
    KWI_TRY(kwi_t1_read_formula(&first, &formulas[0]));
    for (size_t axis = 1; axis < 3; axis++) {
        KWI_TRY(read_optional(&triple, axes[axis], &formulas[axis]));
        kwi_text_add(&formulas[axis], formulas[axis].size ? "" : "1");
    }
    return KW_OK;
}

static kw_status read_sizes(kwi_t1 *problem, const kwi_part *sizes)
{
    const size_t count = json_is_array(sizes->json) ? json_array_size(sizes->json) : 1;
    if (count < 1 || count > 3)
        return kwi_part_fail(sizes, "this takes one to three sizes");
    for (size_t axis = 0; axis < 3; axis++) {
        const kwi_part size = json_is_array(sizes->json) ? kwi_part_item(sizes, axis) : *sizes;
        problem->size[axis] = 1;
        if (axis < count)
            KWI_TRY(kwi_t1_read_size(problem, &size, &problem->size[axis]));
    }
    return KW_OK;
}

/* Kernel Tuner's way: the problem's size over the product of GridDiv, which is the group's size
 * unless it is given. */
static kw_status divide_problem(kwi_t1 *problem, const kwi_part *kernel, const kwi_part *sizes,
                                size_t axis)
{
    char name[16];
    kwi_text *group = &problem->group[axis], *groups = &problem->groups[axis];
    kwi_format(name, sizeof name, "block_size_%c", "xyz"[axis]);
    if (kwi_tunable_find(&problem->pragmas, name)) {
        kwi_text_truncate(group, 0);
        kwi_text_add(group, name);
    }
    kwi_text_add(group, group->size ? "" : axis ? "1" : "256");
    const kwi_part size = json_is_array(sizes->json) || axis ? kwi_part_item(sizes, axis) : *sizes;
    kwi_text_add(groups, size.json ? "-(-" : "-(-1");
    if (size.json)
        KWI_TRY(kwi_t1_read_formula(&size, groups));
    kwi_format(name, sizeof name, "GridDiv%s", axes[axis]);
    const kwi_part divisors = kwi_part_get(kernel, name);
    KWI_TRY(kwi_part_check(&divisors, JSON_ARRAY, false));
    kwi_text_printf(groups, " // (%s", divisors.json ? "1" : kwi_text_string(group));
    for (size_t i = 0; i < json_array_size(divisors.json); i++) {
        const kwi_part divisor = kwi_part_item(&divisors, i);
        kwi_text_add(groups, " * ");
        KWI_TRY(kwi_t1_read_formula(&divisor, groups));
    }
    kwi_text_add(groups, "))");
    return kwi_text_status(groups);
}

static kw_status read_geometry(kwi_t1 *problem, const kwi_part *kernel)
{
    static const char *const kinds[] = {"OpenCL", "CUDA", "Vulkan"};
    const kwi_part sizes = kwi_part_get(kernel, "ProblemSize");
    KWI_TRY(read_optional(kernel, "SharedMemory", &problem->local_bytes));
    if (!sizes.json || kwi_part_get(kernel, "LocalSize").json)
        KWI_TRY(read_triple(kernel, "LocalSize", problem->group));
    if (!sizes.json) {
        size_t kind = problem->language == KW_LANGUAGE_CUDA;
        KWI_TRY(KWI_PART_CHOOSE(kernel, "GlobalSizeType", false, kinds, &kind));
        return read_triple(kernel, "GlobalSize", kind ? problem->groups : problem->items);
    }
    KWI_TRY(read_sizes(problem, &sizes));
    for (size_t axis = 0; axis < 3; axis++)
        KWI_TRY(divide_problem(problem, kernel, &sizes, axis));
    return KW_OK;
}

/* Beside the problem, as KTT has it; else where Kernel Tuner also looks. */
static kw_status find_kernel_file(kwi_t1 *problem, const kwi_part *kernel)
{
    const char *name = NULL;
    KWI_TRY(kwi_part_text(kernel, "KernelFile", true, &name));
    KWI_TEXT(above);
    kwi_text_printf(&above, "../%s", name);
    for (int place = 0; place < 3; place++) {
        kwi_text_truncate(&problem->kernel_file, 0);
        kwi_path_beside(&problem->kernel_file, place == 1 ? "" : kernel->file,
                        place == 2 ? kwi_text_string(&above) : name);
        if (access(kwi_text_string(&problem->kernel_file), F_OK) == 0)
            return KW_OK;
    }
    const kwi_part part = kwi_part_get(kernel, "KernelFile");
    return kwi_part_fail(
        &part,
        "there is no file '%s' beside the problem, in the folder above it or in the working folder",
        name);
}

static kw_status read_kernel(kwi_t1 *problem, const kwi_part *kernel)
{
    static const struct {
        const char *name, *backend;
        kw_language language;
    } languages[] = {{"OpenCL", "opencl", KW_LANGUAGE_OPENCL},
                     {"CUDA", "cuda", KW_LANGUAGE_CUDA},
                     {"C", "host", KW_LANGUAGE_C}};
    size_t row = 0;
    KWI_TRY(kwi_part_check(kernel, JSON_OBJECT, true));
    KWI_TRY(KWI_PART_CHOOSE(kernel, "Language", true, languages, &row));
    problem->language = languages[row].language;
    problem->backend = languages[row].backend;
    KWI_TRY(kwi_part_text(kernel, "KernelName", true, &problem->name));
    const kwi_part options = kwi_part_get(kernel, "CompilerOptions");
    KWI_TRY(kwi_part_check(&options, JSON_ARRAY, false));
    for (size_t i = 0; i < json_array_size(options.json); i++) {
        const kwi_part option = kwi_part_item(&options, i);
        KWI_TRY(kwi_part_check(&option, JSON_STRING, true));
        kwi_text_printf(&problem->options, "%s%s", problem->options.size ? " " : "",
                        json_string_value(option.json));
    }
    return read_geometry(problem, kernel);
}

static kw_status read_extension(kwi_t1 *problem)
{
    static const char *const precisions[] = {[KW_F32] = "f32", [KW_F64] = "f64"};
    const kwi_part ours = kwi_part_get(&problem->root, "Kernwise"),
                   size = kwi_part_get(&ours, "Size");
    double version = 0;
    size_t precision = KW_F32;
    KWI_TRY(kwi_part_number(&ours, "Version", 1, INFINITY, &version));
    if (version > KWI_T1_EXTENSION_VERSION)
        return kwi_part_fail(&ours, "this was written by a newer Kernwise than %s", kw_version());
    problem->language = json_is_true(kwi_part_get(&ours, "Portable").json) ? KW_LANGUAGE_PORTABLE
                                                                           : problem->language;
    problem->is_bounded = json_is_true(kwi_part_get(&ours, "Bounded").json);
    KWI_TRY(KWI_PART_CHOOSE(&ours, "Precision", false, precisions, &precision));
    problem->precision = (kw_type)precision;
    KWI_TRY(kwi_part_number(&ours, "Tolerance", 0, INFINITY, &problem->tolerance));
    KWI_TRY(read_optional(&ours, "MinGroups", &problem->min_groups));
    return size.json ? read_sizes(problem, &size) : KW_OK;
}

static kw_status read_budget(kwi_t1 *problem, const kwi_part *budget)
{
    static const char *const types[] = {"TuningDuration", "ConfigurationCount",
                                        "ConfigurationFraction"};
    double *const places[] = {&problem->seconds, &problem->evaluations, &problem->fraction};
    size_t type = 0;
    KWI_TRY(kwi_part_check(budget, JSON_OBJECT, true));
    KWI_TRY(KWI_PART_CHOOSE(budget, "Type", true, types, &type));
    KWI_TRY(kwi_part_number(budget, "BudgetValue", 0, type == 2 ? 1 : 1e15, places[type]));
    return *places[type] > 0 ? KW_OK : kwi_part_fail(budget, "this needs a BudgetValue above 0");
}

static kw_status read_search(kwi_t1 *problem)
{
    const kwi_part budgets = kwi_part_get(&problem->root, "Budget"),
                   search = kwi_part_get(&problem->root, "Search");
    const kwi_part general = kwi_part_get(&problem->root, "General");
    if (json_is_object(budgets.json)) {
        kwi_text_printf(&problem->warnings, "%s: Budget should be a list, and is read as one\n",
                        budgets.file);
        KWI_TRY(read_budget(problem, &budgets));
    } else {
        KWI_TRY(kwi_part_check(&budgets, JSON_ARRAY, false));
    }
    for (size_t i = 0; i < json_array_size(budgets.json); i++) {
        const kwi_part budget = kwi_part_item(&budgets, i);
        KWI_TRY(read_budget(problem, &budget));
    }
    if (json_is_string(kwi_part_get(&general, "FormatVersion").json))
        kwi_text_printf(&problem->warnings, "%s: General.FormatVersion should be a number\n",
                        budgets.file);
    const char *name = NULL;
    KWI_TRY(kwi_part_text(&search, "Name", false, &name));
    if (name)
        problem->strategy =
            kwi_same_word(name, "Deterministic") || kwi_same_word(name, "brute_force")
                ? "exhaustive"
            : kwi_same_word(name, "Random") || kwi_same_word(name, "random_sample") ? "random"
                                                                                    : "model";
    return KW_OK;
}

kw_status kwi_t1_read(kwi_t1 *problem, const char *path)
{
    KWI_TRY(kwi_t1_read_space(problem, path));
    const kwi_part kernel = kwi_part_get(&problem->root, "KernelSpecification");
    KWI_TRY(read_kernel(problem, &kernel));
    KWI_TRY(read_extension(problem));
    KWI_TRY(kwi_t1_read_arguments(problem, &kernel));
    KWI_TRY(read_search(problem));
    return find_kernel_file(problem, &kernel);
}

void kwi_t1_free(kwi_t1 *problem)
{
    kwi_text *const texts[] = {&problem->warnings, &problem->kernel_file, &problem->options,
                               &problem->local_bytes, &problem->min_groups};
    for (size_t i = 0; i < KWI_COUNT(texts); i++)
        kwi_text_free(texts[i]);
    for (size_t axis = 0; axis < 3; axis++) {
        kwi_text_free(&problem->group[axis]);
        kwi_text_free(&problem->groups[axis]);
        kwi_text_free(&problem->items[axis]);
    }
    for (size_t i = 0; i < problem->argument_count; i++)
        kwi_text_free(&problem->arguments[i].local_bytes);
    free(problem->arguments);
    kwi_pragmas_free(&problem->pragmas);
    json_decref(problem->root.json);
    *problem = (kwi_t1){0};
}
