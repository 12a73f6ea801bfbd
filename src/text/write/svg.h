/* SVG pictures: of placements, of counts and of conflicts. */
#ifndef NQ_TEXT_WRITE_SVG_H
#define NQ_TEXT_WRITE_SVG_H

#include "nqueens/nqueens.h"
#include "text/write/sink.h"

#include <stdint.h>

enum { SVG_MOST_BOARDS = 1000 };

enum { SVG_SQUARE = 40 };

/* Defines the pattern "squares", and "queen", "blocked" and "given" for one square. */
void svg_define_shapes(sink *out);

/* Defines "board", with its givens. As in a trace, rows count down and columns across from `base`.
 */
void svg_define_board(sink *out, const nq_problem *problem, uint32_t base);

/* Puts a defined shape on a square. */
void svg_use(sink *out, const char *shape, uint32_t row, uint32_t column, const char *attributes);

/* Starts a picture with room for so many boards. */
void svg_start(sink *out, const nq_problem *problem, uint32_t boards, uint32_t base);

/* Draws some rows of the board at an index. */
void svg_rows(sink *out, const nq_problem *problem, uint32_t boards, uint32_t board,
              uint32_t first_row, const uint32_t *columns, uint32_t count);
void svg_end(sink *out);

/* heat.c: a count for each square, as a heat map. */
void write_heat_map(sink *out, const nq_u128 *counts, uint32_t n, uint32_t base);

/* chart.c: a heuristic's conflicts, step by step, as a line chart. */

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
