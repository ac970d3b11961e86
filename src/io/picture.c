/* Colouring a plane of values, for a first look at a field. */
#include "io/picture.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/list.h"
#include "base/number.h"
#include "base/type.h"

enum { STOPS = 5, GRAPH_HEIGHT = 256, LONGEST_SIDE = 16384 };

typedef struct colour {
    unsigned char channels[3];
} colour;

static const colour diverging[STOPS] = {
    {{20, 50, 120}}, {{80, 150, 210}}, {{250, 250, 250}}, {{230, 120, 80}}, {{130, 10, 30}}};
static const colour rising[STOPS] = {
    {{10, 5, 40}}, {{90, 25, 120}}, {{190, 55, 90}}, {{245, 140, 30}}, {{252, 250, 180}}};
static const colour not_finite = {{0, 255, 0}};

typedef struct scale {
    const kwi_tensor *plane;
    size_t components;
    double least, most;
    const colour *stops;
} scale;

static double value_at(const scale *values, size_t cell)
{
    double value =
        kwi_type_load(values->plane->type, values->plane->values, cell * values->components);
    for (size_t q = 1; q < values->components; q++)
        value = hypot(value, kwi_type_load(values->plane->type, values->plane->values,
                                           cell * values->components + q));
    return value;
}

static scale make_scale(const kwi_tensor *plane, size_t cells)
{
    scale values = {plane, kwi_tensor_count(plane) / cells, INFINITY, -INFINITY, rising};
    for (size_t cell = 0; cell < cells; cell++) {
        const double value = value_at(&values, cell);
        values.least = isfinite(value) ? fmin(values.least, value) : values.least;
        values.most = isfinite(value) ? fmax(values.most, value) : values.most;
    }
    if (values.least < 0 && values.most > 0) {
        values.most = fmax(values.most, -values.least);
        values.least = -values.most;
        values.stops = diverging;
    }
    return values;
}

/* From 0 to 1. Halving keeps the largest doubles from overflowing. */
static double fraction_of(const scale *values, double value)
{
    const double range = values->most / 2 - values->least / 2;
    return range > 0 ? (value / 2 - values->least / 2) / range : 0.5;
}

static colour colour_of(const scale *values, double value)
{
    if (!isfinite(value))
        return not_finite;
    const double place = fraction_of(values, value) * (STOPS - 1);
    const int stop = KWI_MIN((int)place, STOPS - 2);
    colour mixed;
    for (int i = 0; i < 3; i++)
        mixed.channels[i] =
            (unsigned char)lround(values->stops[stop].channels[i] * (stop + 1 - place) +
                                  values->stops[stop + 1].channels[i] * (place - stop));
    return mixed;
}

/* The area between the graph and zero, or the bottom, is filled. */
static colour graph_pixel(const scale *values, double value, size_t y)
{
    const double height = (double)y / (GRAPH_HEIGHT - 1),
                 base = values->stops == diverging ? 0.5 : 0;
    const double top = fraction_of(values, value);
    if (!isfinite(value))
        return not_finite;
    return height >= fmin(base, top) && height <= fmax(base, top) ? diverging[top < base ? 1 : 3]
                                                                  : diverging[2];
}

kw_status kwi_picture_write(const char *path, const kwi_tensor *plane, int64_t width,
                            int64_t height, double range[2])
{
    const scale values = make_scale(plane, (size_t)(width * height));
    range[0] = values.least;
    range[1] = values.most;
    const size_t step_x = (size_t)kwi_divide_up(width, LONGEST_SIDE),
                 step_y = (size_t)kwi_divide_up(height, LONGEST_SIDE);
    const size_t columns = (size_t)width / step_x,
                 rows = height > 1 ? (size_t)height / step_y : GRAPH_HEIGHT;
    KWI_FREED colour *pixels = calloc(columns * rows, sizeof *pixels);
    if (!pixels)
        return kwi_out_of_memory();
    for (size_t y = 0; y < rows; y++)
        for (size_t x = 0; x < columns; x++)
            pixels[(rows - 1 - y) * columns + x] =
                height > 1
                    ? colour_of(&values, value_at(&values, y * step_y * (size_t)width + x * step_x))
                    : graph_pixel(&values, value_at(&values, x * step_x), y);
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)columns,
                       .height = (png_uint_32)rows,
                       .format = PNG_FORMAT_RGB};
    KWI_OUTPUT(output);
    KWI_TRY(kwi_output_open(&output, path));
    if (!png_image_write_to_stdio(&image, output.stream, 0, pixels, 0, NULL))
        return kwi_fail(KW_ERROR_FILE, "cannot write %s: %s", path, image.message);
    return kwi_output_commit(&output);
}
