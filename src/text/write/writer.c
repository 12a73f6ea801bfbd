/* The text formats. */
#include "text/write/writer.h"

static const struct {
    const char *name;
    uint32_t largest;
} formats[] = {{"board", 10000},           {"list", NQ_MAX_SIZE}, {"json", NQ_MAX_SIZE},
               {"algebraic", NQ_MAX_SIZE}, {"fen", 10000},        {"svg", 1000},
               {"csv", NQ_MAX_SIZE},       {"dot", NQ_MAX_SIZE},  {"html", NQ_MAX_SIZE}};

const char *format_name(size_t index) {
    return index < sizeof formats / sizeof *formats ? formats[index].name : NULL;
}

uint32_t format_size_limit(format f) { return formats[f].largest; }

/* Both colours of every square are set, so the board looks the same on any background. Without
 * its escape sequences a row is still a row of a grid, which --verify reads. */
static void draw_square(const writer *w, uint32_t row, uint32_t column, bool queen) {
    bool dark = (row + column) % 2, blocked = nq_problem_is_blocked(w->problem, row, column);
    const char *ink = dark ? "173" : "222", *mark = ".";
    if (queen) {
        ink = nq_problem_is_placed(w->problem, row, column) ? "19" : "16";
        mark = w->glyphs ? "\xe2\x99\x9b" : "Q";
    } else if (blocked) {
        ink = "88";
        mark = "#";
    }
    sink_format(w->out, "\033[48;5;%s;38;5;%sm %s ", dark ? "173" : "222", ink, mark);
}

static void draw_row(const writer *w, uint32_t n, uint32_t row, uint32_t queen) {
    if (row == 0 && w->written) sink_char(w->out, '\n');
    for (uint32_t column = 0; column < n; column++) {
        if (w->colour) {
            draw_square(w, row, column, column == queen);
        } else {
            if (column) sink_char(w->out, ' ');
            sink_char(w->out, column == queen ? 'Q' : '.');
        }
    }
    if (w->colour) sink_text(w->out, "\033[0m");
    if (row + 1 < n) sink_char(w->out, '\n');
}

/* Numbers and files as characters, for output too plentiful for printf. Each returns the end of
 * what it wrote. */

static inline char *put_reversed(char *at, const char *reversed, size_t length) {
    while (length) *at++ = reversed[--length];
    return at;
}

static inline char *put_number(char *at, uint32_t number) {
    if (number < 100) { /* without a branch: one digit or two is as good as random */
        at[0] = (char)('0' + number / 10);
        at += number >= 10;
        at[0] = (char)('0' + number % 10);
        return at + 1;
    }
    char digits[10];
    size_t length = 0;
    for (; number; number /= 10) digits[length++] = (char)('0' + number % 10);
    return put_reversed(at, digits, length);
}

/* A column's letters: "a" to "z", "aa" and so on, at most 7. */
static inline char *put_file(char *at, uint32_t column) {
    char letters[7];
    size_t length = 0;
    for (column++; column; column = (column - 1) / 26)
        letters[length++] = (char)('a' + (column - 1) % 26);
    return put_reversed(at, letters, length);
}

/* The one-line formats: each row is an item, followed by a separator. */
static void write_items(const writer *w, uint32_t n, uint32_t row, const uint32_t *columns,
                        uint32_t count) {
    enum { LONGEST_ITEM = 24, ITEMS = SINK_MOST_ROOM / LONGEST_ITEM };
    const format f = w->format;
    const uint32_t base = !w->zero_based;
    const char separator = (char)(f == FORMAT_JSON || f == FORMAT_CSV ? ','
                                  : f == FORMAT_FEN                   ? '/'
                                                                      : ' ');
    for (const uint32_t *end = columns + count; columns < end;) {
        char *at = sink_room(w->out);
        for (const uint32_t *stop = end - columns > ITEMS ? columns + ITEMS : end; columns < stop;
             row++) {
            uint32_t column = *columns++;
            if (f == FORMAT_ALGEBRAIC) {
                at = put_number(put_file(at, column), n - row);
            } else if (f == FORMAT_FEN) {
                if (column) at = put_number(at, column);
                *at++ = 'Q';
                if (column + 1 < n) at = put_number(at, n - 1 - column);
            } else {
                at = put_number(at, column + base);
            }
            *at++ = separator;
        }
        sink_advance(w->out, at - (row == n));
    }
}

bool write_rows(void *context, uint32_t first_row, const uint32_t *columns, uint32_t count) {
    writer *w = context;
    uint32_t n = nq_problem_size(w->problem);
    if (w->format == FORMAT_JSON && first_row == 0) sink_char(w->out, '[');
    if (w->format == FORMAT_SVG)
        svg_rows(w->out, w->problem, w->expected, (uint32_t)w->written, first_row, columns, count);
    else if (w->format == FORMAT_BOARD)
        for (uint32_t i = 0; i < count && !w->out->error; i++)
            draw_row(w, n, first_row + i, columns[i]);
    else
        write_items(w, n, first_row, columns, count);
    if (first_row + count == n) {
        if (w->format == FORMAT_JSON) sink_char(w->out, ']');
        sink_char(w->out, '\n');
        w->written++;
    }
    return !w->out->error;
}

void write_start(writer *w) {
    if (w->format == FORMAT_SVG) svg_start(w->out, w->problem, w->expected, !w->zero_based);
}

void write_end(writer *w) {
    if (w->format == FORMAT_SVG) svg_end(w->out);
}
