/* The report's charts, as inline SVG. Each needs a trial that passed. */
#ifndef CLI_CHARTS_H
#define CLI_CHARTS_H

#include "base/text.h"
#include "tuning/summary.h"

/* Appends any text so that it stays text, in an element or a quoted attribute. */
void html_add(kwi_text *page, const char *text);
void html_add_value(kwi_text *page, const json_t *value);

/* Each trial's time against when it ended, with the best so far as a line. */
void chart_progress(const summary *search, kwi_text *page);

/* How many trials took how long. */
void chart_spread(const summary *search, kwi_text *page);

/* What one parameter's values gave. Starts from zeros. */
typedef struct effect {
    const char *name;
    struct effect_value {
        json_t *value;
        double median;
    } * values;
    size_t count;
    double strength; /* the slowest median over the fastest */
} effect;

/* Free `values`. */
kw_status effect_measure(const summary *search, const char *name, effect *found);
void chart_effect(const summary *search, const effect *found, kwi_text *page);

#endif
