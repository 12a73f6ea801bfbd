/* A heuristic's conflicts, step by step, as an SVG line chart. */
#ifndef NQ_TEXT_WRITE_CHART_H
#define NQ_TEXT_WRITE_CHART_H

#include "text/write/sink.h"

#include <stdint.h>

enum { CHART_SPANS = 1024 };

/* The steps fall into spans of 2^shift, and only the extremes of each are kept. So any run fits.
 * It starts zeroed. */
typedef struct chart {
    uint32_t shift;
    uint64_t points, last; /* the steps that were added, and the conflicts of the last */
    struct chart_span {
        uint64_t most, least;
    } span[CHART_SPANS];
} chart;

/* The first is that of step 0. */
void chart_add(chart *c, uint64_t conflicts);

void write_chart(sink *out, const chart *c, const char *method, uint32_t n, uint64_t seed);

#endif
