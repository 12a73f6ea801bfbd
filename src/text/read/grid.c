/* Boards drawn square by square: n rows of n cells, in which one kind of mark is the queens. */
#include "text/read/parser.h"

#include <inttypes.h>

#define DELIMITERS "|,;\t]"
#define WRAPPING "\"'[]"

/* In `cells`, a field with nothing in it. */
enum { BLANK = ' ' };

/* Past "Row 3:", "8 |" or "a". A label that could be a cell is one only in a labelled grid, or
 * where the rest of the row uses other marks. `end` moves before the same label on the right. */
static const char *past_label(parser *p, const char *text, const char **end) {
    const char *label = text + strspn(text, BLANKS "|"), *last = *end;
    for (const char *colon = last; colon > text && !is_one_of(*label, "*-=#~+"); colon--)
        if (colon[-1] == ':') return colon;
    size_t length = is_digit(*label) ? strspn(label, DIGITS) : is_letter(*label);
    const char *rest = label + length + (label[length] == ')' || starts_with(label + length, ". "));
    if (!length || rest >= last || !is_one_of(*rest, BLANKS "|,;")) return text;
    while (last > rest && is_one_of(last[-1], BLANKS)) last--;
    bool twice = last - rest > (ptrdiff_t)length + 1 && memcmp(last - length, label, length) == 0 &&
                 is_one_of(*(last - length - 1), BLANKS "|");
    if (twice) last -= length;
    size_t size = (size_t)(last - rest);
    const bool must_be_label = *label == '0' || p->shape == RULER;
    const char *others = must_be_label ? MARKS : p->settings.board ? "q" : "qx*@o";
    bool other_marks = strcspn(rest, DIGITS) >= size && strcspn(rest, others) < size;
    if (length == 1 && is_one_of(*label, MARKS) &&
        !(p->shape == GRID ? p->grid.labelled : is_digit(*label) && other_marks))
        return text;
    *end = last;
    return rest + is_one_of(*rest, ",;\t");
}

/* 0 if some field holds more than one cell, and so the delimiter is only decoration. Between bars,
 * a cell may be drawn wide, with shading around any queen. */
static uint32_t split_fields(parser *p, const char *text, const char *end, char delimiter) {
    while (delimiter != '\t' && end > text && is_one_of(end[-1], BLANKS)) end--;
    const char *first = text + strspn(text, BLANKS);
    if (delimiter == '|' && *first == '|' && end - first > 1 && end[-1] == '|') text = first + 1;
    if (delimiter == ']' || text > first) end -= end[-1] == delimiter; /* no field lies outside */
    uint32_t last = 0;
    bool wide = false;
    for (p->cells[0] = BLANK; text < end && last < LARGEST_GRID; text++) {
        char *cell = &p->cells[last];
        if (*text == delimiter) {
            p->cells[++last] = BLANK;
        } else if (!is_one_of(*text, WRAPPING BLANKS)) {
            bool more = *cell != BLANK;
            if (is_one_of(*text, DELIMITERS) ||
                (more && (delimiter != '|' || !is_one_of(text[-1], MARKS))))
                return 0;
            wide |= more;
            if (*cell != 'q') *cell = (char)(more && *text == '#' ? '~' : *text);
        }
    }
    return wide && last < 3 ? 0 : last + 1;
}

static uint32_t split_cells(parser *p, const char *text, const char *end) {
    const char *delimiter = DELIMITERS;
    while (*delimiter && !memchr(text, *delimiter, (size_t)(end - text))) delimiter++;
    uint32_t width = *delimiter ? split_fields(p, text, end, *delimiter) : 0, first = 0;
    if (!width) {
        for (; text < end && width <= LARGEST_GRID; text++)
            if (!is_one_of(*text, DELIMITERS WRAPPING " ")) p->cells[width++] = *text;
        return width;
    }
    /* Where empty squares have a mark, blank fields at either end are only padding. */
    uint32_t last = width, known = p->shape == GRID ? p->figure.n : 0;
    p->cells[width] = '\0';
    while (first < last && p->cells[first] == BLANK) first++;
    while (last > first && p->cells[last - 1] == BLANK) last--;
    bool padded = (strpbrk(p->cells, "._-0x") && !memchr(p->cells + first, BLANK, last - first)) ||
                  (known && last - first == known);
    if (!padded || width == known) return width;
    memmove(p->cells, p->cells + first, last - first);
    return last - first;
}

/* Numbers, and rows given as words side by side, are left to the reader of phrases. */
uint32_t split_row(parser *p, const char *line, const char *end) {
    const char *text = past_label(p, line, &end), *word = text + strspn(text, SEPARATORS);
    const size_t size = (size_t)(end - text), first = strspn(word, MARKS);
    if (strspn(text, MARKS SEPARATORS WRAPPING) < size) return 0;
    const char *second = word + first + strspn(word + first, " ,\"'");
    if (first >= 4 && second < end && strspn(second, MARKS) == first) return 0;
    const uint32_t width = split_cells(p, text, end);
    bool numeric = !memchr(p->cells, BLANK, width) || *text == '[';
    for (const char *c = text; c < end && numeric; c++)
        numeric = !is_one_of(*c, MARKS) || is_digit(*c) || (*c == '-' && is_digit(c[1])) ||
                  (*c == '.' && c > text && is_digit(c[-1]));
    const bool boxed = *text == '[' && size > 3 && text[2] == ']'; /* [0][1][0] */
    if (numeric && !boxed && strcspn(text, DIGITS) < size) return 0;
    if (width < (text > line ? 3U : 2U) &&
        !(width == 1 && text == line && (p->cells[0] == 'q' || p->settings.board)) &&
        p->shape != GRID)
        return 0;
    if (p->shape != GRID)
        p->grid = (grid){.labelled = text > line, .trailing_comma = is_one_of(end[-1], ",;")};
    return width;
}

/* A row of empty fields, or of one mark that also draws lines, may be no part of the board. */
static bool is_blank(const parser *p, uint32_t width) {
    return is_one_of(p->cells[0], p->settings.board ? " -_" : " -_*#~+") &&
           memcmp(p->cells, p->cells + 1, width - 1) == 0;
}

static bool note_cells(parser *p, uint32_t row) {
    grid *g = &p->grid;
    for (uint32_t column = 0; column < p->figure.n; column++) {
        const char *kind = p->cells[column] == '.' ? NULL : strchr(RARE_MARKS, p->cells[column]);
        const uint32_t index = kind ? (uint32_t)(kind - strchr(RARE_MARKS, 'q')) : 0;
        g->empty_marks += !kind;
        if (!kind) continue;
        if (p->settings.board && is_one_of(*kind, "#*") &&
            !push(p, &p->figure.blocked, row << 16 | column))
            return false;
        /* A kind that is far commoner than queens need not be remembered. */
        bool kept = ++g->kinds[index] <= 2 * p->figure.n || is_one_of(*kind, "q1");
        if (kept && !push(p, &p->marks, index << 28 | row << 14 | column)) return false;
    }
    p->in->idle = 0;
    return true;
}

bool add_row(parser *p, uint32_t width, bool numeric) {
    grid *g = &p->grid;
    if (is_blank(p, width) && p->shape == GRID) {
        g->below += width == p->figure.n;
        return true;
    }
    if (is_blank(p, width)) {
        p->blank_rows = width == p->blank_width ? p->blank_rows + 1 : 1;
        p->blank_width = width;
        p->blank_marked = p->cells[0] != BLANK;
        return true;
    }
    if (width > LARGEST_GRID)
        return source_fail(p->in, p->in->line,
                           "too large: a drawn board has at most %d rows and columns",
                           LARGEST_GRID);
    if (p->shape != GRID) {
        grid fresh = {.labelled = g->labelled,
                      .trailing_comma = g->trailing_comma && p->cells[width - 1] == BLANK,
                      .numeric = numeric,
                      .above = width == p->blank_width ? p->blank_rows : 0};
        if (p->shape == RULER && p->figure.n != width && !begin_figure(p, NOTHING)) return false;
        if (!begin_figure(p, GRID)) return false;
        *g = fresh;
        p->figure.n = width;
        p->marks.count = p->blank_rows = 0;
    }
    if (width != p->figure.n)
        return source_fail(p->in, p->in->line,
                           "this row has %" PRIu32 " squares, but the board's first has %" PRIu32,
                           width, p->figure.n);
    g->rows += g->below + 1;
    g->below = 0;
    g->trailing_comma &= p->cells[width - 1] == BLANK;
    if (g->rows <= width && !note_cells(p, g->rows - 1)) return false;
    return g->rows < width || finish_grid(p);
}

static uint32_t count_of(const grid *g, char kind) {
    return g->kinds[strcspn(RARE_MARKS, (char[]){kind, '\0'})];
}

/* Q is the queens if it is there, along with any 1s; else the rarest kind is. A board of givens has
 * no rarest kind, as it may have no queen at all. Sets a bit for each kind that is. */
static bool find_queens(parser *p, uint32_t *queens) {
    const grid *g = &p->grid;
    const uint32_t n = p->figure.n, q = count_of(g, 'q');
    uint32_t rarest = 0;
    for (uint32_t i = 1; RARE_MARKS[i] && !q && !p->settings.board; i++)
        if (g->kinds[i] && g->kinds[i] <= 2 * n && (!rarest || g->kinds[i] < g->kinds[rarest]))
            rarest = i;
    *queens = rarest ? 1U << rarest : 3;
    for (uint32_t i = 2; RARE_MARKS[i]; i++) {
        bool backdrop = p->settings.board || q ? q + g->kinds[i] == n * n && RARE_MARKS[i] != '~'
                                               : g->kinds[i] > n;
        bool known = is_one_of(RARE_MARKS[i], p->settings.board ? "0#*" : q ? "0#*~" : "0");
        if (g->kinds[i] && i != rarest && !backdrop && !known)
            return source_fail(p->in, p->figure.line,
                               "%s is ambiguous in the board that starts here: write Q for a "
                               "queen, . for an empty square and # for a blocked one",
                               RARE_MARKS[i] == '~' ? "shading"
                               : RARE_MARKS[i] == '@'
                                   ? "a symbol"
                                   : (char[]){RARE_MARKS[i] == 'x' ? 'X' : RARE_MARKS[i], '\0'});
    }
    return true;
}

/* One row of 0s and 1s is a list, unless it could be a whole board with its rows joined. */
static bool emit_binary_list(parser *p) {
    const uint32_t ones = count_of(&p->grid, '1');
    if (ones >= 4 && ones * ones == p->figure.n)
        return source_fail(
            p->in, p->figure.line,
            "ambiguous: this may be a whole board on one line; give each row its own");
    figure *f = &p->figure;
    if (!p->settled) p->column_base = ones == f->n && !p->settings.zero_based;
    while (f->columns.count < f->n)
        if (!push(p, &f->columns, 0 - p->column_base)) return false;
    for (uint32_t i = 0; i < p->marks.count; i++)
        f->columns.at[p->marks.at[i] & 0x3fff] += p->marks.at[i] >> 28 == 1;
    return emit_figure(p);
}

/* Blank rows are the board's only as far as it needs them, and only if that leaves no doubt where
 * it starts. */
bool finish_grid(parser *p) {
    const grid *g = &p->grid;
    figure *f = &p->figure;
    if (g->numeric && g->rows == 1 && f->n > 1 && !p->settings.board) return emit_binary_list(p);
    const uint32_t all = g->above + g->rows + g->below;
    if (g->trailing_comma && all + 1 == f->n) f->n--;
    const uint32_t above = g->rows < f->n ? g->above : 0;
    if (all < f->n || g->rows > f->n)
        return source_fail(p->in, f->line,
                           "the board that starts here is not square: %" PRIu32 " rows of %" PRIu32
                           " squares",
                           g->rows + g->below, f->n);
    if (all > f->n && (above || (g->above && p->settings.board && p->blank_marked)))
        return source_fail(
            p->in, f->line,
            "ambiguous: there are more blank rows around this board than it has room for");
    uint32_t queens = 0;
    if (!find_queens(p, &queens)) return false;
    for (uint32_t i = 0; i < f->blocked.count; i++) f->blocked.at[i] += above << 16;
    for (const uint32_t *mark = p->marks.at; p->marks.count && mark < p->marks.at + p->marks.count;
         mark++)
        if ((queens >> (*mark >> 28) & 1) && !(push(p, &f->rows, (*mark >> 14 & 0x3fff) + above) &&
                                               push(p, &f->columns, *mark & 0x3fff)))
            return false;
    p->labels = f->n;
    p->had_list = false;
    return emit_figure(p);
}
