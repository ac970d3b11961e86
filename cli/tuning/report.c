/* Writes a journal as an HTML page: the winner, the charts and the failures. */
#include "tuning/report.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/list.h"
#include "tuning/charts.h"

enum { MOST_LISTED = 40 };

static const char head[] =
    "<!DOCTYPE html>\n<html lang='en'><head><meta charset='utf-8'>\n"
    "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
    "<style>\n"
    ":root{color-scheme:light "
    "dark;--ink:#1d2430;--soft:#5b6675;--rule:#dde2e9;--paper:#fff;--card:#f4f6f9;"
    "--main:#2563c9;--best:#0b8a5b;--default:#c46a00;--bad:#c8372d}\n"
    "@media(prefers-color-scheme:dark){:root{--ink:#e6eaf0;--soft:#9aa5b4;--rule:#333b47;--paper:#"
    "15191f;"
    "--card:#1e242d;--main:#6ea3f5;--best:#3fcf97;--default:#f0a44b;--bad:#f2796f}}\n"
    "body{font:15px/1.5 "
    "system-ui,sans-serif;color:var(--ink);background:var(--paper);max-width:1100px;"
    "margin:2em auto;padding:0 1em;overflow-wrap:anywhere}\n"
    "h1{margin:1em 0 0}h2{margin:1.6em 0 .3em;font-size:1.2em}p{margin:.3em 0;color:var(--soft)}\n"
    ".row{display:grid;gap:1em;grid-template-columns:repeat(auto-fit,minmax(min(var(--least),100%),"
    "1fr))}\n"
    ".figures{--least:170px;margin-top:1em}.wide{--least:420px}\n"
    ".small{grid-template-columns:repeat(auto-fill,minmax(290px,1fr))}\n"
    ".figures div{background:var(--card);border-radius:8px;padding:.7em 1em;color:var(--soft)}\n"
    ".figures b{display:block;font-size:1.7em;color:var(--ink)}\n"
    "table{border-collapse:collapse}td,th{padding:.25em 2em .25em "
    "0;text-align:left;border-bottom:1px solid var(--rule)}\n"
    "figure{margin:.6em 0 0}svg{width:100%}svg text{font-size:12px;fill:var(--soft)}\n"
    ".grid{stroke:var(--rule)}.trial{fill:var(--soft);opacity:.45}.bar{fill:var(--main)}\n"
    ".line{stroke:var(--main);stroke-width:2;fill:none}.failed{stroke:var(--bad);color:var(--bad)}"
    "\n"
    ".best{fill:var(--best);color:var(--best)}.default{fill:var(--default);color:var(--default)}\n"
    ".mark{stroke:var(--default);stroke-width:2;stroke-dasharray:5 3}\n"
    "summary{cursor:pointer}details{margin:.4em 0}details p{margin:.6em 0 0 1em}\n"
    "pre{background:var(--card);margin:.2em 0 0 "
    "1em;padding:.6em;white-space:pre-wrap;max-height:16em;overflow:auto}\n"
    "</style><title>";

static void add_figures(const summary *search, kwi_text *page)
{
    kwi_text_add(page, "<div class='row figures'>");
    if (search->best)
        kwi_text_printf(page, "<div><b>%.4g ms</b>a launch, at best</div>",
                        1e3 * search->best->seconds);
    if (summary_gain(search) > 0)
        kwi_text_printf(page, "<div><b>%.2f&times;</b>gain over the default, %.4g&nbsp;ms</div>",
                        summary_gain(search), 1e3 * search->by_default->seconds);
    else
        kwi_text_printf(page, "<div><b>no gain known</b>%s</div>",
                        search->best ? "the default did not run" : "no configuration works");
    kwi_text_printf(
        page, "<div><b>%zu</b>tried in %.1f s</div><div><b>%lld</b>failed</div></div>\n",
        search->count, search->elapsed, (long long)search->count - search->verdicts[KWI_CORRECT]);
}

static void add_best(const summary *search, kwi_text *page)
{
    const char *name = NULL;
    json_t *value = NULL;
    kwi_text_add(page, "<h2>Best configuration</h2><table><tr><th>parameter<th>best<th>default");
    json_object_foreach(summary_configuration(search, search->best), name, value)
    {
        const json_t *usual =
            json_object_get(summary_configuration(search, search->by_default), name);
        kwi_text_add(page, "\n<tr><td>");
        html_add(page, name);
        kwi_text_add(page, json_equal(value, usual) ? "<td>" : "<td class='best'>");
        html_add_value(page, value);
        kwi_text_add(page, "<td>");
        if (usual)
            html_add_value(page, usual);
    }
    kwi_text_add(
        page,
        "</table>\n<div class='row wide'><div><h2>Progress over time</h2><p>The line is the best "
        "so far. "
        "<span class='best'>&#9679; winner</span> <span class='default'>&#9679; default</span> "
        "<span class='failed'>| failed</span></p>");
    chart_progress(search, page);
    kwi_text_add(page, "</div>\n<div><h2>Spread of times</h2><p>Of those that passed. <span "
                       "class='default'>&#9478; default</span></p>");
    chart_spread(search, page);
    kwi_text_add(page, "</div></div>\n");
}

static int by_strength(const void *left, const void *right)
{
    const double a = ((const effect *)left)->strength, b = ((const effect *)right)->strength;
    return (a < b) - (a > b);
}

static kw_status add_effects(const summary *search, kwi_text *page)
{
    json_t *best = summary_configuration(search, search->best);
    KWI_FREED effect *effects = calloc(json_object_size(best) + 1, sizeof *effects);
    kw_status status = effects ? KW_OK : kwi_out_of_memory();
    size_t count = 0;
    for (void *at = json_object_iter(best); at && !status; at = json_object_iter_next(best, at))
        status = effect_measure(search, json_object_iter_key(at), &effects[count++]);
    if (!status)
        qsort(effects, count, sizeof *effects, by_strength);
    kwi_text_add(page, "<h2>Each parameter's effect</h2><p>A dot for each configuration, and a bar "
                       "at each value's median. "
                       "The search favours what looks fast, so this is no even sample.</p><div "
                       "class='row small'>\n");
    for (size_t i = 0; i < count; i++) {
        if (!status && effects[i].count > 1) {
            kwi_text_add(page, "<figure><figcaption><b>");
            html_add(page, effects[i].name);
            kwi_text_printf(page, "</b>: medians differ %.2f&times;</figcaption>",
                            effects[i].strength);
            chart_effect(search, &effects[i], page);
            kwi_text_add(page, "</figure>\n");
        }
        free(effects[i].values);
    }
    kwi_text_add(page, "</div>\n");
    return status;
}

static void add_failure(const summary *search, const kwi_trial *trial, kwi_text *page)
{
    const char *name = NULL;
    json_t *value = NULL;
    kwi_text_add(page, "<p>");
    json_object_foreach(summary_configuration(search, trial), name, value)
    {
        html_add(page, name);
        kwi_text_add(page, "=");
        html_add_value(page, value);
        kwi_text_add(page, " ");
    }
    kwi_text_add(page, "</p><pre>");
    html_add(page, trial->message ? trial->message : "");
    kwi_text_add(page, "</pre>\n");
}

static void add_failures(const summary *search, kwi_text *page)
{
    static const char *const meanings[KWI_VERDICT_COUNT] = {NULL,
                                                            "did not build",
                                                            "crashed, or could not be launched",
                                                            "did not finish in time",
                                                            "gave a wrong answer",
                                                            "passed the device's limits"};
    kwi_text_add(page, "<h2>Failures by cause</h2>");
    kwi_text_add(page,
                 search->verdicts[KWI_CORRECT] == (int64_t)search->count ? "<p>None.</p>\n" : "");
    for (kwi_verdict verdict = KWI_CORRECT + 1; verdict < KWI_VERDICT_COUNT; verdict++) {
        const long long count = search->verdicts[verdict];
        if (!count)
            continue;
        kwi_text_printf(page, "<details><summary><b>%s</b>: %lld %s</summary>",
                        kwi_verdict_names[verdict], count, meanings[verdict]);
        for (size_t i = 0, listed = 0; i < search->count; i++)
            if (search->trials[i].verdict == verdict && listed++ < MOST_LISTED)
                add_failure(search, &search->trials[i], page);
        if (count > MOST_LISTED)
            kwi_text_printf(page, "<p>And %lld more, which --t4 lists.</p>", count - MOST_LISTED);
        kwi_text_add(page, "</details>\n");
    }
}

static kw_status add_kernel(json_t *kernel, const char *device, const char *checking,
                            kwi_text *page)
{
    KWI_SCOPED(summary_free) summary search = {0};
    KWI_TRY(summary_make(&search, kernel));
    kwi_text_add(page, "<h1>");
    html_add(page, search.name);
    kwi_text_add(page, "</h1><p>Tuned on ");
    html_add(page, device);
    kwi_text_printf(page, ". %s</p>\n", checking);
    add_figures(&search, page);
    if (search.best) {
        add_best(&search, page);
        KWI_TRY(add_effects(&search, page));
    }
    add_failures(&search, page);
    return KW_OK;
}

kw_status report_write(const char *path, const char *device, const char *checking, json_t *kernels)
{
    KWI_TEXT(page);
    kwi_text_add(&page, head);
    for (size_t i = 0; i < json_array_size(kernels); i++) {
        html_add_value(&page, json_object_get(json_array_get(kernels, i), "name"));
        kwi_text_add(&page, " &middot; ");
    }
    kwi_text_add(&page, "Kernwise tuning report</title></head><body>\n");
    for (size_t i = 0; i < json_array_size(kernels); i++)
        KWI_TRY(add_kernel(json_array_get(kernels, i), device, checking, &page));
    kwi_text_add(&page, json_array_size(kernels)
                            ? "</body></html>\n"
                            : "<p>There was nothing to tune.</p></body></html>\n");
    KWI_TRY(kwi_text_status(&page));
    return kwi_file_write(path, page.data, page.size);
}
