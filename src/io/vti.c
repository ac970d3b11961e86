/* Writing the XML around the values of a VTK image. */
#include "io/vti.h"

#include <inttypes.h>
#include <string.h>

#include "base/number.h"
#include "base/type.h"

static uint64_t bytes_of(const kwi_tensor *tensor)
{
    return kwi_tensor_count(tensor) * kw_type_size(tensor->type);
}

static void describe(FILE *stream, const kwi_vti_array *array, int64_t cells, uint64_t offset)
{
    static const char *const types[KWI_TYPE_COUNT] = {"Float32", "Float64", "",       "Int8",
                                                      "UInt8",   "Int16",   "UInt16", "Int32",
                                                      "UInt32",  "Int64",   "UInt64"};
    fprintf(stream, "        <DataArray type=\"%s\" Name=\"", types[array->tensor->type]);
    for (const char *letter = array->name; *letter; letter++)
        fprintf(stream, strchr("&<>\"", *letter) ? "&#%d;" : "%c", *letter);
    fprintf(stream, "\" NumberOfComponents=\"%zu\" format=\"appended\" offset=\"%" PRIu64 "\"/>\n",
            kwi_tensor_count(array->tensor) / (size_t)cells, offset);
}

void kwi_vti_frame(FILE *stream, const int64_t size[3], const double origin[3],
                   const double spacing[3], const kwi_vti_array *arrays, size_t count,
                   int64_t *offsets)
{
    char extent[80], first[100], apart[100];
    kwi_format(first, sizeof first, "%s %s %s", kwi_real_label(origin[0]).text,
               kwi_real_label(origin[1]).text, kwi_real_label(origin[2]).text);
    kwi_format(apart, sizeof apart, "%s %s %s", kwi_real_label(spacing[0]).text,
               kwi_real_label(spacing[1]).text, kwi_real_label(spacing[2]).text);
    kwi_format(extent, sizeof extent, "0 %" PRId64 " 0 %" PRId64 " 0 %" PRId64, size[0] - 1,
               size[1] - 1, size[2] - 1);
    fprintf(stream,
            "<?xml version=\"1.0\"?>\n"
            "<VTKFile type=\"ImageData\" version=\"1.0\" byte_order=\"LittleEndian\" "
            "header_type=\"UInt64\">\n"
            "  <ImageData WholeExtent=\"%s\" Origin=\"%s\" Spacing=\"%s\">\n"
            "    <Piece Extent=\"%s\">\n      <PointData>\n",
            extent, first, apart, extent);
    uint64_t offset = 0;
    for (size_t i = 0; i < count; i++) {
        describe(stream, &arrays[i], size[0] * size[1] * size[2], offset);
        offset += sizeof offset + bytes_of(arrays[i].tensor);
    }
    fputs("      </PointData>\n    </Piece>\n  </ImageData>\n  <AppendedData encoding=\"raw\">\n_",
          stream);
    for (size_t i = 0; i < count; i++) {
        const uint64_t bytes = bytes_of(arrays[i].tensor);
        fwrite(&bytes, sizeof bytes, 1, stream);
        offsets[i] = ftello(stream);
        fseeko(stream, (off_t)bytes, SEEK_CUR);
    }
    fputs("\n  </AppendedData>\n</VTKFile>\n", stream);
}
