/* Draws boards in a grid. The empty board is defined once, and each placement adds its queens. */
#include "text/write/svg.h"

#include <inttypes.h>

enum { SQUARE = SVG_SQUARE, MARGIN = 36, WIDEST_PIXELS = 1200 };

static uint32_t boards_across(uint32_t boards) {
    uint32_t across = 1;
    while (across * across < boards) across++;
    return across;
}

static uint32_t pitch(uint32_t n) { return n * SQUARE + MARGIN; }

void svg_use(sink *out, const char *shape, uint32_t row, uint32_t column, const char *attributes) {
    sink_format(out, "<use xlink:href=\"#%s\" x=\"%" PRIu32 "\" y=\"%" PRIu32 "\"%s/>\n", shape,
                column * SQUARE, row * SQUARE, attributes);
}

void svg_define_shapes(sink *out) {
    sink_text(
        out,
        "<pattern id=\"squares\" width=\"80\" height=\"80\" patternUnits=\"userSpaceOnUse\">"
        "<rect width=\"80\" height=\"80\" fill=\"#f0d9b5\"/>"
        "<path d=\"M40 0h40v40h-40zM0 40h40v40h-40z\" fill=\"#b58863\"/></pattern>\n"
        "<g id=\"queen\"><path d=\"M11 28L6 13l7 8V10l5 10 2-12 2 12 5-10v11l7-8-5 15zM11 "
        "29.5h18l2 "
        "5H9z\"/><circle cx=\"6\" cy=\"12\" r=\"2\"/><circle cx=\"13\" cy=\"9\" r=\"2\"/>"
        "<circle cx=\"20\" cy=\"7\" r=\"2\"/><circle cx=\"27\" cy=\"9\" r=\"2\"/>"
        "<circle cx=\"34\" cy=\"12\" r=\"2\"/></g>\n"
        "<path id=\"blocked\" d=\"M11 11l18 18M29 11L11 29\" stroke=\"#8b1a1a\" stroke-width=\"4\" "
        "stroke-linecap=\"round\"/>\n"
        "<rect id=\"given\" x=\"1.5\" y=\"1.5\" width=\"37\" height=\"37\" fill=\"#cfe3ff\" "
        "stroke=\"#1746a2\" stroke-width=\"3\"/>\n");
}

void svg_define_board(sink *out, const nq_problem *problem, uint32_t base) {
    const uint32_t n = nq_problem_size(problem);
    sink_format(out,
                "<g id=\"board\"><rect width=\"%" PRIu32 "\" height=\"%" PRIu32
                "\" fill=\"url(#squares)\" stroke=\"#5c4327\"/>\n"
                "<g font-family=\"sans-serif\" font-size=\"14\" fill=\"#444\">\n",
                n * SQUARE, n * SQUARE);
    for (uint32_t i = 0; i < n; i++)
        sink_format(out,
                    "<text x=\"-5\" y=\"%" PRIu32 "\" text-anchor=\"end\">%" PRIu32 "</text>"
                    "<text x=\"%" PRIu32 "\" y=\"-6\" text-anchor=\"middle\">%" PRIu32 "</text>\n",
                    i * SQUARE + 25, i + base, i * SQUARE + SQUARE / 2, i + base);
    sink_text(out, "</g>\n");
    for (uint32_t row = 0; row < n; row++)
        for (uint32_t column = 0; column < n; column++) {
            if (nq_problem_is_placed(problem, row, column)) svg_use(out, "given", row, column, "");
            if (nq_problem_is_blocked(problem, row, column))
                svg_use(out, "blocked", row, column, "");
        }
    sink_text(out, "</g>\n");
}

void svg_start(sink *out, const nq_problem *problem, uint32_t boards, uint32_t base) {
    uint32_t n = nq_problem_size(problem), across = boards_across(boards);
    uint32_t width = MARGIN + (boards ? across * pitch(n) : 0);
    uint32_t height = MARGIN / 2 + (boards + across - 1) / across * pitch(n);
    uint32_t pixels = width < WIDEST_PIXELS ? width : WIDEST_PIXELS;
    sink_format(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
        "viewBox=\"0 0 %" PRIu32 " %" PRIu32 "\" width=\"%" PRIu32 "\" height=\"%" PRIu32 "\">\n"
        "<title>%" PRIu32 " placement%s of %" PRIu32 " queens</title>\n<defs>\n",
        width, height, pixels, height * pixels / width, boards, boards == 1 ? "" : "s", n);
    svg_define_shapes(out);
    svg_define_board(out, problem, base);
    sink_text(out, "</defs>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n");
}

void svg_rows(sink *out, const nq_problem *problem, uint32_t boards, uint32_t board,
              uint32_t first_row, const uint32_t *columns, uint32_t count) {
    uint32_t n = nq_problem_size(problem), across = boards_across(boards);
    if (first_row == 0)
        sink_format(out,
                    "<g transform=\"translate(%" PRIu32 " %" PRIu32
                    ")\"><use xlink:href=\"#board\"/>\n",
                    MARGIN + board % across * pitch(n), MARGIN * 3 / 4 + board / across * pitch(n));
    for (uint32_t i = 0; i < count; i++)
        svg_use(out, "queen", first_row + i, columns[i],
                nq_problem_is_placed(problem, first_row + i, columns[i]) ? " fill=\"#1746a2\""
                                                                         : "");
    if (first_row + count == n) sink_text(out, "</g>");
}

void svg_end(sink *out) { sink_text(out, "</svg>\n"); }
