/* Reading npy files, and writing their headers. */
#include "io/npy.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/number.h"
#include "base/type.h"

static const char magic[] = "\x93NUMPY";
static const char *const codes[KWI_TYPE_COUNT] = {"f4", "f8", "f2", "i1", "u1", "i2",
                                                  "u2", "i4", "u4", "i8", "u8"};

enum { MAX_HEADER = 1 << 16, NEWEST_VERSION = 3 };

/* What follows "'key':" in the header, or an empty string. */
static const char *value_of(const char *header, const char *key)
{
    const char *found = strstr(header, key);
    return found ? found + strlen(key) + strspn(found + strlen(key), "'\": ") : "";
}

static kw_status parse_type(const char *descr, kwi_tensor *tensor)
{
    const char *code = descr + strspn(descr, "<>|=");
    for (int type = 0; type < KWI_TYPE_COUNT; type++)
        if (kwi_starts_with(kwi_starts_with(code, "b1") ? "u1" : code, codes[type]) &&
            strchr("'\"", code[2])) {
            tensor->type = (kw_type)type;
            return KW_OK;
        }
    return kwi_fail(
        KW_ERROR_INPUT,
        "its dtype '%.*s' is not a plain integer or real one; save it with astype(float)",
        (int)strcspn(descr, "'\""), descr);
}

static kw_status parse_shape(const char *text, kwi_tensor *tensor, double *count)
{
    *count = 1;
    for (text += *text == '('; *(text += strspn(text, " ,L")) != ')';) {
        char *end = NULL;
        const long long size = strtoll(text, &end, 10);
        if (end == text || size < 0 || size > 1LL << 50 || tensor->dimensions == KWI_MAX_DIMENSIONS)
            return kwi_fail(KW_ERROR_INPUT, "its shape is damaged, or has more than %d dimensions",
                            KWI_MAX_DIMENSIONS);
        *count *= (double)(tensor->shape[tensor->dimensions++] = size);
        text = end;
    }
    return KW_OK;
}

static kw_status read_header(FILE *stream, kwi_text *header)
{
    unsigned char start[12] = {0};
    if (fread(start, 1, 10, stream) != 10 || memcmp(start, magic, strlen(magic)) != 0)
        return kwi_fail(KW_ERROR_INPUT, "it is %s: write it with numpy.save",
                        start[0] == 'P' && start[1] == 'K' ? "an .npz archive"
                                                           : "not an .npy file");
    if (start[6] > NEWEST_VERSION)
        return kwi_fail(KW_ERROR_INPUT,
                        "it has version %d of the format, and only those up to %d are known",
                        start[6], NEWEST_VERSION);
    if (start[6] > 1 && fread(start + 10, 1, 2, stream) != 2)
        return kwi_fail(KW_ERROR_INPUT, "it is cut short");
    const size_t size =
        start[8] | (size_t)start[9] << 8 | (size_t)start[10] << 16 | (size_t)start[11] << 24;
    if (size > MAX_HEADER || !kwi_text_extend(header, size) ||
        fread(header->data, 1, size, stream) != size)
        return kwi_fail(KW_ERROR_INPUT, "its header is damaged or cut short");
    return KW_OK;
}

static void swap_bytes(kwi_tensor *tensor)
{
    const size_t size = kw_type_size(tensor->type);
    char *value = tensor->values;
    for (size_t left = kwi_tensor_count(tensor); left > 0; left--, value += size)
        for (size_t i = 0; i < size / 2; i++) {
            const char byte = value[i];
            value[i] = value[size - 1 - i];
            value[size - 1 - i] = byte;
        }
}

static kw_status from_fortran_order(kwi_tensor *tensor)
{
    KWI_SCOPED(kwi_tensor_free) kwi_tensor old = *tensor;
    KWI_TRY(kwi_tensor_allocate(tensor));
    const size_t size = kw_type_size(tensor->type), count = kwi_tensor_count(tensor);
    for (size_t from = 0; from < count; from++) {
        size_t to = 0, rest = from;
        for (int i = 0; i < tensor->dimensions; rest /= (size_t)tensor->shape[i++])
            to = to * (size_t)tensor->shape[i] + rest % (size_t)tensor->shape[i];
        memcpy((char *)tensor->values + to * size, (char *)old.values + from * size, size);
    }
    return KW_OK;
}

/* With `offset`, it reads no values, and gives their place if they can be taken as they lie. */
static kw_status read_stream(FILE *stream, kwi_tensor *tensor, int64_t *offset)
{
    KWI_TEXT(header);
    double count = 0;
    KWI_TRY(read_header(stream, &header));
    const char *descr = value_of(header.data, "descr");
    KWI_TRY(parse_type(descr, tensor));
    KWI_TRY(parse_shape(value_of(header.data, "shape"), tensor, &count));
    const double bytes = count * (double)kw_type_size(tensor->type);
    struct stat file;
    if (fstat(fileno(stream), &file) || !(bytes <= (double)(file.st_size - ftell(stream))))
        return kwi_fail(KW_ERROR_INPUT, "it is cut short: its shape needs %s",
                        kwi_bytes_label(bytes).text);
    const bool is_fortran = kwi_starts_with(value_of(header.data, "fortran_order"), "True");
    if (offset) {
        *offset = is_fortran || *descr == '>' ? 0 : ftell(stream);
        return KW_OK;
    }
    KWI_TRY(kwi_tensor_allocate(tensor));
    if (fread(tensor->values, 1, (size_t)bytes, stream) != (size_t)bytes)
        return kwi_fail(KW_ERROR_INPUT, "%s", strerror(errno));
    if (*descr == '>')
        swap_bytes(tensor);
    return is_fortran ? from_fortran_order(tensor) : KW_OK;
}

static kw_status read_file(const char *path, kwi_tensor *tensor, int64_t *offset)
{
    *tensor = (kwi_tensor){0};
    FILE *stream = fopen(path, "rbe");
    const kw_status status = stream ? read_stream(stream, tensor, offset)
                                    : kwi_fail(KW_ERROR_INPUT, "%s", strerror(errno));
    if (stream)
        fclose(stream);
    return status ? kwi_fail(status, "cannot read %s: %s", path, kw_last_error()) : KW_OK;
}

kw_status kwi_npy_read(const char *path, kwi_tensor *tensor)
{
    return read_file(path, tensor, NULL);
}

static bool same_shape(const kwi_tensor *a, const kwi_tensor *b)
{
    for (int i = 0, j = 0;; i++, j++) {
        while (i < a->dimensions && a->shape[i] == 1)
            i++;
        while (j < b->dimensions && b->shape[j] == 1)
            j++;
        if (i == a->dimensions || j == b->dimensions)
            return i == a->dimensions && j == b->dimensions;
        if (a->shape[i] != b->shape[j])
            return false;
    }
}

kw_status kwi_check_shape(const char *path, const kwi_tensor *found, const kwi_tensor *wanted)
{
    if (same_shape(found, wanted))
        return KW_OK;
    KWI_TEXT(shapes);
    kwi_tensor_describe(found, &shapes);
    kwi_text_add(&shapes, ", not ");
    kwi_tensor_describe(wanted, &shapes);
    return kwi_fail(KW_ERROR_INPUT,
                    "%s has the shape %s; a field's is (z, y, x), with components last", path,
                    kwi_text_string(&shapes));
}

kw_status kwi_npy_read_like(const char *path, const kwi_tensor *wanted, kwi_tensor *tensor)
{
    KWI_TRY(kwi_npy_read(path, tensor));
    KWI_TRY(kwi_check_shape(path, tensor, wanted));
    const kw_status status = kwi_tensor_convert(tensor, wanted->type);
    return status ? kwi_fail(status, "%s: %s", path, kw_last_error()) : KW_OK;
}

kw_status kwi_npy_locate(const char *path, const kwi_tensor *wanted, kw_type *type, int64_t *offset)
{
    kwi_tensor found;
    KWI_TRY(read_file(path, &found, offset));
    *type = found.type;
    return kwi_check_shape(path, &found, wanted);
}

kw_status kwi_npy_frame(FILE *stream, const kwi_tensor *tensor, int64_t *offset)
{
    const size_t size = kw_type_size(tensor->type), lead = strlen(magic) + 4;
    KWI_TEXT(header);
    kwi_text_printf(&header,
                    "{'descr': '%c%s', 'fortran_order': False, 'shape': ", size > 1 ? '<' : '|',
                    codes[tensor->type]);
    kwi_tensor_describe(tensor, &header);
    kwi_text_printf(&header, ", }%*s\n", (int)(63 - (lead + header.size + 3) % 64), "");
    KWI_TRY(kwi_text_status(&header));
    *offset = fprintf(stream, "%s%c%c%c%c%s", magic, 1, 0, (int)(header.size & 255),
                      (int)(header.size >> 8), header.data);
    return KW_OK;
}
