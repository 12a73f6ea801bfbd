/* Shades run in a straight line from the least count to the greatest, and a legend names both. */

#include "text/write/svg.h"

#include <inttypes.h>
#include <string.h>

enum { SQUARE = 48, MARGIN = 40, LEGEND = 70, NARROWEST = 440, WIDEST_PIXELS = 1200 };

/* Larger counts are only in each square's tooltip. */
enum { MOST_DIGITS = 7 };

static const int light[] = {255, 247, 222}, dark[] = {122, 20, 32};

static double value_of(nq_u128 count) { return (double)count.high * 0x1p64 + (double)count.low; }

static void write_colour(sink *out, double heat) {
    sink_char(out, '#');
    for (size_t i = 0; i < 3; i++)
        sink_format(out, "%02x", (unsigned)(light[i] + heat * (dark[i] - light[i]) + 0.5));
}

static void draw_square(sink *out, uint32_t row, uint32_t column, nq_u128 count, double heat,
                        int digits) {
    char text[NQ_U128_TEXT_SIZE];
    const uint32_t x = MARGIN + column * SQUARE, y = MARGIN * 3 / 2 + row * SQUARE;
    sink_format(out,
                "<rect x=\"%" PRIu32 "\" y=\"%" PRIu32
                "\" width=\"%d\" height=\"%d\" stroke=\"#fff\" fill=\"",
                x, y, SQUARE, SQUARE);
    write_colour(out, heat);
    sink_format(out, "\"><title>%s</title></rect>", nq_u128_text(count, text));
    if (digits <= MOST_DIGITS)
        sink_format(
            out, "<text x=\"%" PRIu32 "\" y=\"%" PRIu32 "\" font-size=\"%d\" fill=\"%s\">%s</text>",
            x + SQUARE / 2, y + SQUARE / 2 + 4, digits <= 4 ? 14 : 10, heat > 0.6 ? "#fff" : "#000",
            text);
    sink_char(out, '\n');
}

static void draw_legend(sink *out, uint32_t y, uint32_t width, nq_u128 least, nq_u128 most) {
    char text[NQ_U128_TEXT_SIZE];
    sink_text(out, "<linearGradient id=\"heat\"><stop stop-color=\"");
    write_colour(out, 0);
    sink_text(out, "\"/><stop offset=\"1\" stop-color=\"");
    write_colour(out, 1);
    sink_format(out,
                "\"/></linearGradient>\n<rect x=\"%d\" y=\"%" PRIu32 "\" width=\"%" PRIu32
                "\" height=\"16\" fill=\"url(#heat)\" stroke=\"#999\"/>\n",
                MARGIN, y, width);
    sink_format(out, "<text x=\"%d\" y=\"%" PRIu32 "\" text-anchor=\"start\">%s</text>\n", MARGIN,
                y + 34, nq_u128_text(least, text));
    sink_format(out, "<text x=\"%" PRIu32 "\" y=\"%" PRIu32 "\" text-anchor=\"end\">%s</text>\n",
                MARGIN + width, y + 34, nq_u128_text(most, text));
}

void write_heat_map(sink *out, const nq_u128 *counts, uint32_t n, uint32_t base) {
    nq_u128 least = counts[0], most = counts[0];
    for (uint32_t i = 0; i < n * n; i++) {
        if (value_of(counts[i]) < value_of(least)) least = counts[i];
        if (value_of(counts[i]) > value_of(most)) most = counts[i];
    }
    char text[NQ_U128_TEXT_SIZE];
    const int digits = (int)strlen(nq_u128_text(most, text));
    const double range = value_of(most) - value_of(least);
    const uint32_t side = n * SQUARE,
                   width = side + 2 * MARGIN > NARROWEST ? side + 2 * MARGIN : NARROWEST;
    const uint32_t height = MARGIN * 3 / 2 + side + LEGEND,
                   pixels = width < WIDEST_PIXELS ? width : WIDEST_PIXELS;
    sink_format(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %" PRIu32 " %" PRIu32
        "\" width=\"%" PRIu32 "\" height=\"%" PRIu32
        "\" font-family=\"sans-serif\" font-size=\"14\" text-anchor=\"middle\">\n<rect "
        "width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n"
        "<text x=\"%d\" y=\"26\" font-size=\"16\" text-anchor=\"start\">Placements of %" PRIu32
        " queens on each square</text>\n",
        width, height, pixels, height * pixels / width, MARGIN, n);
    for (uint32_t i = 0; i < n; i++)
        sink_format(out,
                    "<text x=\"%" PRIu32 "\" y=\"%d\" fill=\"#555\">%" PRIu32
                    "</text><text x=\"%d\" y=\"%" PRIu32 "\" fill=\"#555\">%" PRIu32 "</text>\n",
                    MARGIN + i * SQUARE + SQUARE / 2, MARGIN * 3 / 2 - 7, i + base, MARGIN / 2 + 2,
                    MARGIN * 3 / 2 + i * SQUARE + SQUARE / 2 + 5, i + base);
    for (uint32_t row = 0; row < n; row++)
        for (uint32_t column = 0; column < n; column++) {
            const nq_u128 count = counts[row * n + column];
            const double shade = range > 0 ? (value_of(count) - value_of(least)) / range : 0;
            draw_square(out, row, column, count, shade, digits);
        }
    draw_legend(out, height - LEGEND + 16, width - 2 * MARGIN, least, most);
    svg_end(out);
}
