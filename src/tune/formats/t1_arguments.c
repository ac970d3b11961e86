/* A T1 problem's arguments and references. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "base/spelling.h"
#include "base/suggest.h"
#include "expr/python_list.h"
#include "source/signature.h"
#include "tune/formats/t1.h"

static const char *const type_names[KWI_TYPE_COUNT] = {"float",  "double", "half",   "int8",
                                                       "uint8",  "int16",  "uint16", "int32",
                                                       "uint32", "int64",  "uint64"};

const char *kwi_t1_type_name(kw_type type)
{
    return type_names[type];
}

/* The variables of a size. A parameter's name alone stands for its largest value. */
typedef struct extremes {
    kwi_python_list names;
    kwi_value *values;
} extremes;

static void free_extremes(extremes *known)
{
    kwi_python_list_free(&known->names);
    free(known->values);
}

static kw_status add_variable(extremes *known, const char *function, const char *name,
                              kwi_value value)
{
    char spelled[256];
    kwi_format(spelled, sizeof spelled, *function ? "%s(%s)" : "%s%s", function, name);
    known->values[known->names.count] = value;
    char **room = KWI_APPEND(known->names.values, known->names.count);
    return room ? kwi_string_set(room, spelled) : kwi_out_of_memory();
}

static kw_status find_extremes(const kwi_t1 *problem, extremes *known)
{
    static const char *const sizes[] = {"ProblemSize[0]", "ProblemSize[1]", "ProblemSize[2]"};
    if (!(known->values = calloc(4 * problem->pragmas.tunable_count + 3, sizeof *known->values)))
        return kwi_out_of_memory();
    for (size_t axis = 0; axis < 3 && problem->size[axis]; axis++)
        KWI_TRY(add_variable(known, "", sizes[axis], (kwi_value){.integer = problem->size[axis]}));
    for (size_t i = 0; i < problem->pragmas.tunable_count; i++) {
        const kwi_tunable *tunable = &problem->pragmas.tunables[i];
        kwi_value least = {true, 0, INFINITY}, most = {true, 0, -INFINITY}, value;
        for (size_t at = 0; at < tunable->count && kwi_value_parse(tunable->values[at], &value);
             at++) {
            least = value.real < least.real ? value : least;
            most = value.real > most.real ? value : most;
        }
        KWI_TRY(add_variable(known, "", tunable->name, most));
        KWI_TRY(add_variable(known, "max", tunable->name, most));
        KWI_TRY(add_variable(known, "min", tunable->name, least));
        KWI_TRY(add_variable(known, "len", tunable->name,
                             (kwi_value){.integer = (int64_t)tunable->count}));
    }
    return KW_OK;
}

kw_status kwi_t1_read_size(const kwi_t1 *problem, const kwi_part *part, int64_t *size)
{
    KWI_TEXT(formula);
    KWI_SCOPED(free_extremes) extremes known = {0};
    KWI_SCOPED(kwi_expression_free) kwi_expression expression = {0};
    kwi_value value = {0};
    KWI_TRY(kwi_t1_read_formula(part, &formula));
    KWI_TRY(find_extremes(problem, &known));
    KWI_TRY(
        kwi_part_locate(part, kwi_expression_parse_python(&expression, formula.data,
                                                          (const char *const *)known.names.values,
                                                          known.names.count, NULL)));
    KWI_TRY(kwi_part_locate(part, kwi_expression_evaluate(&expression, known.values, &value)));
    const double real = kwi_value_real(value);
    if (!(real >= 0 && real <= 0x1p48) || real != floor(real))
        return kwi_part_fail(
            part, "this comes to %g, but a size is a whole number from 0 to the limit of 2^48",
            real);
    *size = (int64_t)real;
    return KW_OK;
}

static kw_status read_type(kwi_t1_argument *argument)
{
    const char *name = NULL;
    KWI_TRY(kwi_part_text(&argument->part, "Type", true, &name));
    double bytes = 1;
    argument->type = KW_U8;
    if (kwi_same_word(name, "custom"))
        KWI_TRY(kwi_part_number(&argument->part, "TypeSize", 1, 4096, &bytes));
    argument->width = (int64_t)bytes;
    if (kwi_same_word(name, "custom") || kwi_same_word(name, "bool"))
        return KW_OK;
    for (argument->type = KW_F32; argument->type <= KW_F16; argument->type++)
        for (argument->width = 2; argument->width <= 16; argument->width *= 2) {
            char vector[16];
            kwi_format(vector, sizeof vector, "%s%d", type_names[argument->type],
                       (int)argument->width);
            if (kwi_same_word(name, vector))
                return KW_OK;
        }
    argument->width = 1;
    size_t type = 0;
    if (kwi_type_of_native_spelling(name, &argument->type))
        return KW_OK;
    KWI_TRY(KWI_PART_CHOOSE(&argument->part, "Type", true, type_names, &type));
    argument->type = (kw_type)type;
    return KW_OK;
}

static kw_status read_extent(const kwi_t1 *problem, kwi_t1_argument *argument)
{
    const kwi_part size = kwi_part_get(&argument->part, "Size");
    int64_t elements = 1;
    if (argument->memory == KWI_T1_LOCAL) {
        kwi_text_printf(&argument->local_bytes, "%" PRId64 " * ",
                        argument->width * (int64_t)kw_type_size(argument->type));
        return kwi_t1_read_formula(&size, &argument->local_bytes);
    }
    if (argument->memory == KWI_T1_VECTOR || (argument->memory == KWI_T1_SYMBOL && size.json))
        KWI_TRY(kwi_t1_read_size(problem, &size, &elements));
    argument->count = elements * argument->width;
    return KW_OK;
}

/* The first of the first `count` arguments that has this Name, or else `count`. */
static size_t find_named(const kwi_t1 *problem, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++) {
        const char *given =
            json_string_value(kwi_part_get(&problem->arguments[i].part, "Name").json);
        if (strcmp(name, given ? given : problem->arguments[i].name) == 0)
            return i;
    }
    return count;
}

static bool is_output(const kwi_part *argument)
{
    const json_t *output = kwi_part_get(argument, "Output").json;
    return json_is_true(output) || json_number_value(output) != 0;
}

static kw_status read_intent(kwi_t1_argument *argument, bool some_are_outputs)
{
    static const char *const accesses[] = {"ReadWrite", "ReadOnly", "WriteOnly"};
    static const char *const marks[] = {"KW_INOUT", "KW_IN", "KW_OUT"};
    size_t access = 0;
    const char *place = "";
    KWI_TRY(KWI_PART_CHOOSE(&argument->part, "AccessType", false, accesses, &access));
    KWI_TRY(kwi_part_text(&argument->part, "MemType", false, &place));
    const bool is_unmarked = !kwi_part_get(&argument->part, "Output").json;
    const bool is_scratch =
        access != 1 && !is_output(&argument->part) && (!is_unmarked || some_are_outputs);
    argument->mark = is_scratch ? "KW_SCRATCH" : marks[access];
    argument->is_constant = kwi_same_word(place, "Constant");
    return KW_OK;
}

static kw_status read_argument(kwi_t1 *problem, size_t index, bool some_are_outputs)
{
    static const char *const memories[] = {"Scalar", "Vector", "Local", "Symbol"};
    kwi_t1_argument *argument = &problem->arguments[index];
    const char *name = "", *other = NULL;
    size_t memory = 0;
    KWI_TRY(kwi_part_check(&argument->part, JSON_OBJECT, true));
    KWI_TRY(KWI_PART_CHOOSE(&argument->part, "MemoryType", true, memories, &memory));
    argument->memory = (kwi_t1_memory)memory;
    KWI_TRY(kwi_part_text(&argument->part, "Name", memory == KWI_T1_SYMBOL, &name));
    if (kwi_is_identifier(name) && strlen(name) < sizeof argument->name &&
        (memory == KWI_T1_SYMBOL || find_named(problem, index, name) == index))
        kwi_format(argument->name, sizeof argument->name, "%s", name);
    else
        kwi_format(argument->name, sizeof argument->name, "argument_%zu", index);
    KWI_TRY(kwi_part_text(&argument->part, "SameAs", false, &other));
    argument->same_as = other ? find_named(problem, index, other) : index;
    KWI_TRY(read_type(argument));
    KWI_TRY(read_intent(argument, some_are_outputs));
    return read_extent(problem, argument);
}

static kw_status read_reference(kwi_t1 *problem, const kwi_part *reference)
{
    static const char *const methods[] = {"Norm", "AbsoluteDifference", "SideBySideComparison",
                                          "SideBySideRelativeComparison"};
    const char *target = NULL;
    KWI_TRY(kwi_part_check(reference, JSON_OBJECT, true));
    KWI_TRY(kwi_part_text(reference, "TargetName", true, &target));
    kwi_t1_argument *argument =
        &problem->arguments[find_named(problem, problem->argument_count, target)];
    if (argument == problem->arguments + problem->argument_count ||
        argument->memory != KWI_T1_VECTOR)
        return kwi_part_fail(reference, "the TargetName '%s' is the Name of no Vector argument",
                             target);
    size_t method =
        json_is_true(kwi_part_get(reference, "ByNorm").json) ? KWI_BY_NORM : KWI_BY_ELEMENT;
    argument->validation.threshold = KWI_USUAL_THRESHOLD;
    KWI_TRY(KWI_PART_CHOOSE(reference, "ValidationMethod", false, methods, &method));
    KWI_TRY(kwi_part_number(reference, "ValidationThreshold", 0, INFINITY,
                            &argument->validation.threshold));
    argument->validation.method = (kwi_method)method;
    argument->reference = *reference;
    argument->mark = strcmp(argument->mark, "KW_OUT") == 0 ? "KW_OUT" : "KW_INOUT";
    problem->has_reference = true;
    return KW_OK;
}

kw_status kwi_t1_read_arguments(kwi_t1 *problem, const kwi_part *kernel)
{
    const kwi_part arguments = kwi_part_get(kernel, "Arguments"),
                   references = kwi_part_get(kernel, "ReferenceArguments");
    KWI_TRY(kwi_part_check(&arguments, JSON_ARRAY, false));
    KWI_TRY(kwi_part_check(&references, JSON_ARRAY, false));
    const size_t count = json_array_size(arguments.json);
    if (count > KWI_MAX_ARGUMENTS)
        return kwi_part_fail(&arguments, "there are more than the limit of %d", KWI_MAX_ARGUMENTS);
    if (!(problem->arguments = calloc(count + 1, sizeof *problem->arguments)))
        return kwi_out_of_memory();
    bool some_are_outputs = false;
    for (size_t i = 0; i < count; i++) {
        problem->arguments[problem->argument_count++].part = kwi_part_item(&arguments, i);
        some_are_outputs |= is_output(&problem->arguments[i].part);
    }
    for (size_t i = 0; i < count; i++)
        KWI_TRY(read_argument(problem, i, some_are_outputs));
    for (size_t i = 0; i < json_array_size(references.json); i++) {
        const kwi_part reference = kwi_part_item(&references, i);
        KWI_TRY(read_reference(problem, &reference));
    }
    return KW_OK;
}
