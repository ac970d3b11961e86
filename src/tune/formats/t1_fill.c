/* The values of a T1 problem's arguments. */
#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/random.h"
#include "expr/json_value.h"
#include "tune/formats/t1.h"

enum { CONSTANT, RANDOM, GENERATOR, BINARY_RAW };

/* Each has a stream of random numbers to itself, so threads do not change the values. */
enum { BLOCK = 1 << 16 };

/* An integer type takes the whole part, as in C. */
static kw_status store(kw_type type, kwi_value value, void *values, int64_t index)
{
    void *place = (char *)values + (size_t)index * kw_type_size(type);
    if (type == KW_F32) {
        *(float *)place = (float)kwi_value_real(value);
        return KW_OK;
    }
    value.real = kwi_type_is_floating(type) ? value.real : trunc(value.real);
    return value.is_real ? kw_type_convert(KW_F64, &value.real, type, place, 1)
                         : kw_type_convert(KW_I64, &value.integer, type, place, 1);
}

static kw_status read_value(const kwi_part *part, kwi_value *value)
{
    const kwi_part given = kwi_part_get(part, "FillValue");
    KWI_TEXT(text);
    if (given.json &&
        !(kwi_json_value_text(given.json, &text) && kwi_value_parse(kwi_text_string(&text), value)))
        return kwi_part_fail(&given, "this must be a number");
    return KW_OK;
}

static kw_status fill_constant(const kwi_t1_argument *argument, const kwi_part *part, void *values)
{
    kwi_value value = {0};
    kwi_scalar one = {.bits = 0};
    const size_t size = kw_type_size(argument->type);
    if (argument->memory == KWI_T1_SCALAR && !kwi_part_get(part, "FillValue").json)
        return kwi_part_fail(part, "a Scalar needs a FillValue");
    KWI_TRY(read_value(part, &value));
    KWI_TRY(kwi_part_locate(part, store(argument->type, value, &one, 0)));
    const size_t total = (size_t)argument->count * size;
    memcpy(values, &one, KWI_MIN(size, total));
    for (size_t done = size; done < total; done *= 2)
        memcpy((char *)values + done, values, KWI_MIN(done, total - done));
    return KW_OK;
}

static kw_status fill_random(const kwi_t1_argument *argument, const kwi_part *part, void *values)
{
    kwi_value bound = {0};
    double seed = (double)argument->same_as;
    KWI_TRY(read_value(part, &bound));
    KWI_TRY(kwi_part_number(part, "RandomSeed", -0x1p62, 0x1p62, &seed));
    const double scale = kwi_value_real(bound) != 0 ? kwi_value_real(bound) : 1;
    kwi_scalar extreme;
    KWI_TRY(kwi_part_locate(
        part, store(argument->type, (kwi_value){true, 0, nextafter(scale, 0)}, &extreme, 0)));
#pragma omp parallel for if (argument->count > BLOCK)
    for (int64_t first = 0; first < argument->count; first += BLOCK) {
        kwi_random random = {(uint64_t)(int64_t)seed + ((uint64_t)first << 16)};
        random.state = kwi_random_bits(&random);
        for (int64_t i = first; i < KWI_MIN(first + BLOCK, argument->count); i++)
            store(argument->type, (kwi_value){true, 0, scale * kwi_random_real(&random)}, values,
                  i);
    }
    return KW_OK;
}

static kw_status generate(const kwi_t1_argument *argument, const char *text, void *values)
{
    KWI_SCOPED(kwi_expression_free) kwi_expression expression = {0};
    KWI_TRY(kwi_expression_parse_python(&expression, text, (const char *const[]){"i"}, 1, NULL));
    for (kwi_value index = {0}, value; index.integer < argument->count; index.integer++) {
        KWI_TRY(kwi_expression_evaluate(&expression, &index, &value));
        KWI_TRY(store(argument->type, value, values, index.integer));
    }
    return KW_OK;
}

static kw_status load(const char *path, size_t size, void *values)
{
    struct stat file;
    FILE *stream = stat(path, &file) ? NULL : fopen(path, "rbe");
    if (!stream)
        return kwi_fail(KW_ERROR_INPUT, "cannot read %s: %s", path, strerror(errno));
    const bool is_read = (size_t)file.st_size == size && fread(values, 1, size, stream) == size;
    fclose(stream);
    return is_read ? KW_OK
                   : kwi_fail(KW_ERROR_INPUT,
                              "%s holds %lld bytes, but the Type and the Size come to %zu", path,
                              (long long)file.st_size, size);
}

bool kwi_t1_data_file(const kwi_part *part, kwi_text *path)
{
    const char *fill = json_string_value(kwi_part_get(part, "FillType").json);
    const char *source = json_string_value(kwi_part_get(part, "DataSource").json);
    if (!fill || !source || !kwi_same_word(fill, "BinaryRaw"))
        return false;
    kwi_path_beside(path, part->file, source);
    return true;
}

kw_status kwi_t1_fill(const kwi_t1_argument *argument, const kwi_part *part, void *values)
{
    static const char *const fills[] = {"Constant", "Random", "Generator", "BinaryRaw"};
    size_t fill = CONSTANT;
    KWI_TRY(KWI_PART_CHOOSE(part, "FillType", false, fills, &fill));
    if (fill == CONSTANT || fill == RANDOM)
        return (fill == CONSTANT ? fill_constant : fill_random)(argument, part, values);
    const kwi_part source = kwi_part_get(part, "DataSource");
    KWI_TRY(kwi_part_check(&source, JSON_STRING, true));
    KWI_TEXT(path);
    return kwi_part_locate(
        &source, kwi_t1_data_file(part, &path)
                     ? load(kwi_text_string(&path),
                            (size_t)argument->count * kw_type_size(argument->type), values)
                     : generate(argument, json_string_value(source.json), values));
}
