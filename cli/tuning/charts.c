/* Draws the trials of one search as SVG, for report.c to place in its page. */
#include "tuning/charts.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/list.h"
#include "base/statistics.h"
#include "expr/json_value.h"

enum { LEFT = 58, RIGHT = 14, TOP = 12, BOTTOM = 42, BINS = 28, MOST_DOTS = 3000 };

typedef struct scale {
    double low, high; /* of the data */
    double from, to;  /* of the picture */
    bool is_logarithmic;
} scale;

typedef struct chart {
    kwi_text *page;
    scale x, y;
} chart;

void html_add(kwi_text *page, const char *text)
{
    for (; *text; text++)
        if (strchr("&<>\"'", *text))
            kwi_text_printf(page, "&#%d;", *text);
        else
            kwi_text_append(page, text, 1);
}

void html_add_value(kwi_text *page, const json_t *value)
{
    KWI_TEXT(text);
    kwi_json_value_text(value, &text);
    html_add(page, kwi_text_string(&text));
}

static double place(const scale *axis, double value)
{
    const double share = axis->is_logarithmic ? log(value / axis->low) / log(axis->high / axis->low)
                                              : (value - axis->low) / (axis->high - axis->low);
    return axis->from + share * (axis->to - axis->from);
}

static scale of_times(const summary *search)
{
    const double margin = fmax(pow(search->most / search->least, 0.05), 1.02);
    return (scale){1e3 * search->least / margin, 1e3 * search->most * margin,
                   .is_logarithmic = true};
}

static chart open_chart(kwi_text *page, const char *label, int width, int height, scale x, scale y)
{
    x.from = LEFT, x.to = width - RIGHT, y.from = height - BOTTOM, y.to = TOP;
    kwi_text_printf(page, "<svg viewBox='0 0 %d %d' role='img' aria-label='", width, height);
    html_add(page, label);
    kwi_text_add(page, "'>");
    return (chart){page, x, y};
}

/* The first of 1, 2, 5, 10, 20 and so on that is not below `value`. */
static double round_step(double value)
{
    const double decade = pow(10, floor(log10(value))), digit = value / decade / 1.001;
    return decade * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

static double next_tick(const scale *axis, double value, double least_step)
{
    const double range = axis->is_logarithmic ? axis->high / axis->low : 1;
    if (range > 300)
        return pow(10, floor(log10(value) + 1e-9) + 1);
    if (range > 6)
        return round_step(value * 1.01);
    const double step = fmax(round_step((axis->high - axis->low) / 6), least_step);
    return (floor(value / step + 1e-9) + 1) * step;
}

static void draw_axis(const chart *plot, bool is_y, const char *title, double least_step)
{
    const scale *axis = is_y ? &plot->y : &plot->x;
    double tick = axis->low > 0 ? next_tick(axis, axis->low, least_step) : 0;
    while (tick <= axis->high) {
        const double at = place(axis, tick);
        if (is_y)
            kwi_text_printf(plot->page,
                            "<path class='grid' d='M%g %.1fH%g'/><text x='%g' y='%.1f' "
                            "text-anchor='end'>%.4g</text>",
                            plot->x.from, at, plot->x.to, plot->x.from - 6, at + 4, tick);
        else
            kwi_text_printf(plot->page,
                            "<path class='grid' d='M%.1f %gv5'/><text x='%.1f' y='%g' "
                            "text-anchor='middle'>%.4g</text>",
                            at, plot->y.from, at, plot->y.from + 18, tick);
        tick = next_tick(axis, tick, least_step);
    }
    if (is_y)
        kwi_text_printf(
            plot->page,
            "<text transform='translate(12 %g) rotate(-90)' text-anchor='middle'>%s</text>",
            (axis->from + axis->to) / 2, title);
    else
        kwi_text_printf(plot->page, "<text x='%g' y='%g' text-anchor='middle'>%s</text>",
                        (axis->from + axis->to) / 2, plot->y.from + 36, title);
}

static void draw_dot(const chart *plot, const char *kind, double x, double seconds)
{
    kwi_text_printf(plot->page, "<circle class='%s' cx='%.1f' cy='%.1f' r='%s'/>", kind, x,
                    place(&plot->y, 1e3 * seconds), strcmp(kind, "trial") ? "4.5" : "2.5");
}

static bool is_drawn(const summary *search, size_t index)
{
    return index % (1 + search->count / MOST_DOTS) == 0;
}

void chart_progress(const summary *search, kwi_text *page)
{
    const chart plot = open_chart(page, "Progress over time", 520, 280,
                                  (scale){0, 1.03 * search->elapsed + 1e-3}, of_times(search));
    draw_axis(&plot, true, "ms a launch", 0);
    draw_axis(&plot, false, "seconds of search", 0);
    KWI_TEXT(line);
    double best = INFINITY;
    for (size_t i = 0; i < search->count; i++) {
        const kwi_trial *trial = &search->trials[i];
        const double x = place(&plot.x, trial->elapsed);
        if (is_drawn(search, i) && trial->verdict)
            kwi_text_printf(page, "<path class='failed' d='M%.1f %gv-7'/>", x, plot.y.from);
        else if (is_drawn(search, i))
            draw_dot(&plot, "trial", x, trial->seconds);
        if (trial->seconds < best)
            kwi_text_printf(&line, line.size ? "H%.1fV%.1f" : "M%.1f %.1f", x,
                            place(&plot.y, 1e3 * (best = trial->seconds)));
    }
    kwi_text_printf(page, "<path class='line' d='%sH%g'/>", kwi_text_string(&line), plot.x.to);
    if (search->by_default && !search->by_default->verdict)
        draw_dot(&plot, "default", place(&plot.x, search->by_default->elapsed),
                 search->by_default->seconds);
    if (search->best)
        draw_dot(&plot, "best", place(&plot.x, search->best->elapsed), search->best->seconds);
    kwi_text_add(page, "</svg>");
}

void chart_spread(const summary *search, kwi_text *page)
{
    scale bins = of_times(search);
    bins.to = BINS;
    int counts[BINS] = {0}, most = 0;
    for (size_t i = 0; i < search->count; i++)
        if (!search->trials[i].verdict) {
            const int count = ++counts[(int)place(&bins, 1e3 * search->trials[i].seconds)];
            most = KWI_MAX(most, count);
        }
    const chart plot = open_chart(page, "Spread of times", 520, 280, bins, (scale){0, 1.05 * most});
    draw_axis(&plot, true, "configurations", 1);
    draw_axis(&plot, false, "ms a launch", 0);
    const double width = (plot.x.to - plot.x.from) / BINS;
    for (int bin = 0; bin < BINS; bin++)
        kwi_text_printf(page, "<path class='bar' d='M%.1f %gV%.1fh%.1fV%gz'/>",
                        plot.x.from + bin * width + 1, plot.y.from, place(&plot.y, counts[bin]),
                        width - 2, plot.y.from);
    if (search->by_default && !search->by_default->verdict)
        kwi_text_printf(page, "<path class='mark' d='M%.1f %gV%g'/>",
                        place(&plot.x, 1e3 * search->by_default->seconds), plot.y.from, plot.y.to);
    kwi_text_add(page, "</svg>");
}

static json_t *value_in(const summary *search, size_t index, const char *name)
{
    return json_object_get(summary_configuration(search, &search->trials[index]), name);
}

static size_t find_value(const effect *found, const json_t *value)
{
    size_t at = 0;
    while (at < found->count && !json_equal(found->values[at].value, value))
        at++;
    return at;
}

static int by_value(const void *left, const void *right)
{
    const json_t *a = ((const struct effect_value *)left)->value,
                 *b = ((const struct effect_value *)right)->value;
    if (json_is_string(a) || json_is_string(b))
        return strcmp(json_is_string(a) ? json_string_value(a) : "",
                      json_is_string(b) ? json_string_value(b) : "");
    return (json_number_value(a) > json_number_value(b)) -
           (json_number_value(a) < json_number_value(b));
}

kw_status effect_measure(const summary *search, const char *name, effect *found)
{
    *found = (effect){name, calloc(search->count, sizeof *found->values)};
    KWI_FREED double *times = calloc(search->count, sizeof *times);
    if (!found->values || !times)
        return kwi_out_of_memory();
    double least = INFINITY, most = 0;
    for (size_t i = 0; i < search->count; i++) {
        json_t *value = value_in(search, i, name);
        if (search->trials[i].verdict || !value || find_value(found, value) < found->count)
            continue;
        size_t count = 0;
        for (size_t other = i; other < search->count; other++)
            if (!search->trials[other].verdict && json_equal(value_in(search, other, name), value))
                times[count++] = search->trials[other].seconds;
        const double median = kwi_median(times, count);
        found->values[found->count++] = (struct effect_value){value, median};
        least = fmin(least, median);
        most = fmax(most, median);
    }
    found->strength = most / least;
    qsort(found->values, found->count, sizeof *found->values, by_value);
    return KW_OK;
}

void chart_effect(const summary *search, const effect *found, kwi_text *page)
{
    enum { MOST_LABELS = 8 };
    const chart plot = open_chart(page, found->name, 340, 220,
                                  (scale){-0.5, (double)found->count - 0.5}, of_times(search));
    const double width = fmin(place(&plot.x, 0.7) - place(&plot.x, 0), 36);
    draw_axis(&plot, true, "ms a launch", 0);
    for (size_t i = 0; i < search->count; i++)
        if (is_drawn(search, i) && !search->trials[i].verdict)
            draw_dot(&plot, "trial",
                     place(&plot.x, (double)find_value(found, value_in(search, i, found->name))) +
                         width * 0.8 * (fmod(0.618 * (double)i + 0.5, 1) - 0.5),
                     search->trials[i].seconds);
    for (size_t at = 0; at < found->count; at++) {
        const double x = place(&plot.x, (double)at);
        kwi_text_printf(page, "<path class='line' d='M%.1f %.1fh%.1f'/>", x - width / 2,
                        place(&plot.y, 1e3 * found->values[at].median), width);
        if (search->best &&
            json_equal(json_object_get(summary_configuration(search, search->best), found->name),
                       found->values[at].value))
            draw_dot(&plot, "best", x, search->best->seconds);
        if (at % (1 + (found->count - 1) / MOST_LABELS))
            continue;
        kwi_text_printf(page, "<text x='%.1f' y='%g' text-anchor='middle'>", x, plot.y.from + 18);
        html_add_value(page, found->values[at].value);
        kwi_text_add(page, "</text>");
    }
    kwi_text_add(page, "</svg>");
}
