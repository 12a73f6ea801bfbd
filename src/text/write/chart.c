/* Gathers the conflicts in bounded memory, and draws them. */

#include "text/write/svg.h"

#include <assert.h>
#include <inttypes.h>

/* In pixels: the picture, and the plot within it. */
enum { WIDTH = 720, HEIGHT = 400, LEFT = 76, RIGHT = 670, TOP = 60, BOTTOM = 340 };

static struct chart_span joined(struct chart_span a, struct chart_span b) {
    return (struct chart_span){a.most > b.most ? a.most : b.most,
                               a.least < b.least ? a.least : b.least};
}

void chart_add(chart *c, uint64_t conflicts) {
    if (c->points >> c->shift == CHART_SPANS) {
        for (size_t i = 0; i < CHART_SPANS / 2; i++)
            c->span[i] = joined(c->span[2 * i], c->span[2 * i + 1]);
        c->shift++;
    }
    const struct chart_span point = {conflicts, conflicts};
    struct chart_span *span = &c->span[c->points >> c->shift];
    const bool starts_span = c->points >> c->shift << c->shift == c->points;
    *span = starts_span ? point : joined(*span, point);
    c->points++;
    c->last = conflicts;
}

/* It runs from 0 to `end`. Ticks are 1, 2 or 5 times a power of ten apart. */
typedef struct axis {
    uint64_t tick, end;
} axis;

static axis axis_for(uint64_t most) {
    enum { MOST_TICKS = 6 };
    uint64_t tick = 1;
    for (uint32_t i = 0; tick * MOST_TICKS < most; i++) tick = i % 3 == 1 ? tick / 2 * 5 : tick * 2;
    return (axis){tick, most ? (most + tick - 1) / tick * tick : 1};
}

static double x_of(axis steps, uint64_t step) {
    return LEFT + (double)(RIGHT - LEFT) * (double)step / (double)steps.end;
}

static double y_of(axis conflicts, uint64_t value) {
    return BOTTOM - (double)(BOTTOM - TOP) * (double)value / (double)conflicts.end;
}

static void draw_axes(sink *out, axis steps, axis conflicts) {
    for (uint64_t value = 0; value <= conflicts.end; value += conflicts.tick)
        sink_format(out,
                    "<path d=\"M%d %.1fH%d\" stroke=\"%s\"/>"
                    "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">%" PRIu64 "</text>\n",
                    LEFT, y_of(conflicts, value), RIGHT, value ? "#ddd" : "#444", LEFT - 8,
                    y_of(conflicts, value) + 5, value);
    for (uint64_t step = 0; step <= steps.end; step += steps.tick)
        sink_format(out,
                    "<path d=\"M%.1f %dv6\" stroke=\"#444\"/><text x=\"%.1f\" y=\"%d\">%" PRIu64
                    "</text>\n",
                    x_of(steps, step), BOTTOM, x_of(steps, step), BOTTOM + 22, step);
    sink_format(out,
                "<text x=\"%d\" y=\"%d\">step</text>\n"
                "<text transform=\"translate(20 %d) rotate(-90)\">conflicts</text>\n",
                (LEFT + RIGHT) / 2, HEIGHT - 14, (TOP + BOTTOM) / 2);
}

void write_chart(sink *out, const chart *c, const char *method, uint32_t n, uint64_t seed) {
    assert(c->points > 0);
    const uint64_t last_step = c->points - 1, spans = (last_step >> c->shift) + 1;
    struct chart_span all = c->span[0];
    for (uint64_t i = 0; i < spans; i++) all = joined(all, c->span[i]);
    const axis steps = axis_for(last_step), conflicts = axis_for(all.most);
    sink_format(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" width=\"%d\" "
        "height=\"%d\" font-family=\"sans-serif\" font-size=\"14\" text-anchor=\"middle\">\n"
        "<title>Conflicts by step</title>\n"
        "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
        WIDTH, HEIGHT, WIDTH, HEIGHT);
    sink_format(out,
                "<text x=\"%d\" y=\"32\" font-size=\"17\" text-anchor=\"start\">%s, n = %" PRIu32
                ", seed %" PRIu64 ": %s after %" PRIu64 " step%s</text>\n",
                LEFT, method, n, seed, c->last ? "gave up" : "solved", last_step,
                last_step == 1 ? "" : "s");
    draw_axes(out, steps, conflicts);
    sink_text(out, "<polyline fill=\"none\" stroke=\"#0b5cad\" stroke-width=\"2\" "
                   "stroke-linejoin=\"round\" points=\"");
    for (uint64_t i = 0; i < spans; i++) {
        const double x = x_of(steps, i << c->shift);
        sink_format(out, "%.1f,%.1f\n", x, y_of(conflicts, c->span[i].most));
        if (c->shift) sink_format(out, "%.1f,%.1f\n", x, y_of(conflicts, c->span[i].least));
    }
    const double x = x_of(steps, last_step), y = y_of(conflicts, c->last);
    sink_format(out, "%.1f,%.1f\"/>\n<circle cx=\"%.1f\" cy=\"%.1f\" r=\"5\" fill=\"#0b5cad\"/>\n",
                x, y, x, y);
    svg_end(out);
}
