/* Rows become grids. A grid is whole if it is square. */
#include "text/read/forms.h"

#include "base/number.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define FRAME_MARKS "-_*#~+"

static bool is_uniform(const char *cells, uint32_t width) {
    return memcmp(cells, cells + 1, width - 1) == 0;
}

/* The queens are Q if there is one, and else the rarest mark. 0 if there is only one kind. */
static char mark_of_queens(const grid *g) {
    if (g->counts['q']) return 'q';
    int rarest = 0;
    for (int mark = '!'; mark < ASCII; mark++)
        if (g->counts[mark] && (!rarest || g->counts[mark] < g->counts[rarest])) rarest = mark;
    return (char)(g->counts[rarest] <= 2 * g->width ? rarest : 0);
}

/* A mark that could be a second kind of queen is ambiguous. A board may have no queen at all, so
 * there any unknown mark is, unless it is the only one beside Q. */
static void check_marks(reader *r, uint32_t n, char queen) {
    const grid *g = &r->grid;
    const uint32_t queens = g->counts['q'];
    for (int mark = '!'; mark < ASCII; mark++) {
        const uint32_t count = g->counts[mark];
        if (!count || strchr("q#*.-_0", mark)) continue;
        if (r->settings.board && (mark == '1' || (queens && queens + count == n * n))) continue;
        if (!r->settings.board && (mark == queen || mark == '~' || count > n)) continue;
        refuse_line(r, &g->start,
                    "starts a grid with a mark that is ambiguous; write Q for a queen, . for an "
                    "empty square and # for a blocked one");
    }
}

static void add_marks(reader *r, const char *marks, uint32_t n, bool are_queens) {
    grid *g = &r->grid;
    for (; *marks; marks++) {
        const numbers *list = &g->squares[(int)*marks];
        for (uint32_t i = 0; i < list->count; i++) {
            const uint32_t y = g->above + list->at[i] / g->width, x = list->at[i] % g->width;
            if (are_queens) {
                numbers_push(r, &g->queen_rows, y);
                numbers_push(r, &g->queen_columns, x);
            } else {
                numbers_push(r, &g->blocked, y * n + x);
            }
        }
    }
}

/* See label_as_row. */
static void note_row_labels(reader *r, char queen) {
    const grid *g = &r->grid;
    place row_start = {.line = g->start.line, .label = {' '}};
    for (int mark = '!'; mark < ASCII && !is_digit(queen); mark++) {
        if (!g->counts[mark]) continue;
        row_start.label[1] = queen;
        row_start.label[2] = (char)(mark == queen ? '\0' : mark);
        note_placement_label(r, &row_start);
        if (mark == queen) continue;
        row_start.label[1] = (char)mark;
        row_start.label[2] = queen;
        note_placement_label(r, &row_start);
    }
}

static void deliver_grid(reader *r, uint32_t n, char queen, unsigned forms) {
    grid *g = &r->grid;
    g->queen_rows.count = g->queen_columns.count = g->blocked.count = 0;
    check_marks(r, n, queen);
    if (r->settings.board) {
        add_marks(r, "q1", n, true);
        add_marks(r, "#*", n, false);
    } else {
        add_marks(r, (const char[]){queen, '\0'}, n, true);
        note_row_labels(r, queen);
    }
    figure f = {.n = n,
                .drawn = true,
                .rows = g->queen_rows,
                .columns = g->queen_columns,
                .blocked = g->blocked};
    deliver(r, forms | (g->counts['0'] || g->counts['1'] ? FORM_NUMBER_GRID : 0), &g->start, &f);
    g->last_width = n;
    g->touches = true;
}

static void note_broken_grid(reader *r, bool square) {
    const grid *g = &r->grid;
    const uint32_t cells = g->rows * g->width, rows = g->above + g->rows + g->below;
    unsigned forms = g->counts['q'] ? EVERY_FORM : FORM_GRID;
    if (cells && g->counts['0'] + g->counts['1'] == cells) forms = FORM_NUMBER_GRID | FORM_LIST;
    char cause[sizeof r->found.scraps->cause];
    const char *what = "that is not square";
    if (square)
        what = g->width < LEAST_SIZE ? "that is too small to read without -n"
                                     : "in which no mark stands out as the queens";
    (void)snprintf(cause, sizeof cause,
                   "starts a grid %s: it has %" PRIu32 " row%s of %" PRIu32 " cell%s", what, rows,
                   rows == 1 ? "" : "s", g->width, g->width == 1 ? "" : "s");
    note_scrap(r, forms, &g->start, cause);
    note_text_label(r, &g->start);
    note_text(r, &g->start, g->lines);
}

/* The size of the grid if it is square, or 0. Blank rows around it are its own only if that is the
 * one way to make it square. Each row may also end with a delimiter. */
static uint32_t size_of_square(reader *r) {
    grid *g = &r->grid;
    const uint32_t rows = g->above + g->rows + g->below;
    if (g->rows == g->width) g->above = 0;
    if (g->rows == g->width) return g->width;
    if (rows == g->rows && rows + 1 == g->width && !g->last_column_used) return rows;
    if (!r->settings.board) return 0;
    return rows == g->width || (!g->above && rows > g->width) ? g->width : 0;
}

/* In a board, one row of ---- or #### is a frame unless it is as wide as the board. */
static bool is_frame_of_board(const grid *g) {
    if (g->rows != 1 || g->width == g->last_width) return false;
    for (const char *mark = FRAME_MARKS; *mark; mark++)
        if (g->counts[(int)*mark] == g->width) return true;
    return false;
}

static void end_rows(reader *r, unsigned forms) {
    grid *g = &r->grid;
    if (!g->width) return;
    const uint32_t n = size_of_square(r);
    const char queen = mark_of_queens(g);
    const bool padding = !g->rows && (!r->settings.board || !n || r->found.figures);
    if (padding) {
        /* Blank rows alone are no more than empty lines. */
    } else if (n && (queen || r->settings.board) && may_be_grid(r, n)) {
        deliver_grid(r, n, queen, forms);
    } else if (is_frame_of_board(g)) {
        note_text(r, &g->start, 1);
    } else {
        note_broken_grid(r, n != 0);
    }
    for (int mark = 0; mark < ASCII; mark++) g->counts[mark] = g->squares[mark].count = 0;
    g->width = g->rows = g->lines = g->above = g->below = 0;
    g->double_spaced = g->last_column_used = false;
    if (!g->ruler.line) g->ruler_width = 0;
}

/* With no grid at it, a ruler of plain numbers is a list. */
static void end_ruler(reader *r) {
    grid *g = &r->grid;
    if (!g->ruler.line) return;
    if (g->ruler_kind == RULER_OR_LIST) {
        numbers columns = {0};
        for (uint32_t i = 0; i < g->ruler_width; i++) numbers_push(r, &columns, g->ruler_start + i);
        figure f = {.n = columns.count, .columns = columns};
        count_from_zero(r, &f);
        deliver(r, FORM_LIST, &g->ruler, &f);
        free(columns.at);
    } else {
        if (g->ruler_kind == RULER_AFTER_WORD)
            note_scrap(r, FORM_LIST, &g->ruler, "numbers the columns of no grid");
        note_text(r, &g->ruler, 1);
    }
    g->ruler.line = 0;
    g->ruler_width = 0;
}

void end_grid(reader *r) {
    grid *g = &r->grid;
    end_rows(r, FORM_GRID);
    end_ruler(r);
    if (g->frames) note_text(r, &g->frame, g->frames);
    g->frames = 0;
    g->touches = false;
}

void take_frame(reader *r) {
    grid *g = &r->grid;
    r->has_data = true;
    if (!r->settings.board) end_squares(r);
    if (g->rows || g->touches) return;
    if (!g->frames++) g->frame = r->here;
}

/* An empty line ends a grid, unless one follows every row. A board is alone in its file. */
void grid_meets_empty_line(reader *r) {
    grid *g = &r->grid;
    if (g->rows == 1 && g->width > 1) g->double_spaced = true;
    if (g->double_spaced || r->settings.board) return;
    end_rows(r, FORM_GRID);
    g->touches = false;
}

/* Among placements, a row that a frame could be made of must fit the grid that it is in. */
static bool is_frame_row(const reader *r, const char *cells, uint32_t width) {
    const grid *g = &r->grid;
    if (r->settings.board || !is_one_of(*cells, FRAME_MARKS) || !is_uniform(cells, width))
        return false;
    return width != g->width || !g->counts[(int)*cells];
}

static void keep_marks(reader *r, const char *cells) {
    grid *g = &r->grid;
    for (uint32_t x = 0; x < g->width; x++) {
        const int mark = (unsigned char)cells[x];
        const bool is_rare = ++g->counts[mark] <= 2 * g->width;
        if (is_rare || (r->settings.board ? strchr("q1#*", mark) != NULL : mark == 'q'))
            numbers_push(r, &g->squares[mark], g->rows * g->width + x);
    }
    g->last_column_used |= cells[g->width - 1] != ' ';
    g->rows++;
}

static void add_row(reader *r, const char *cells, uint32_t width, unsigned forms) {
    grid *g = &r->grid;
    const bool blank = *cells == ' ' && is_uniform(cells, width);
    if (blank && !r->settings.board && width != g->width) return;
    if (is_frame_row(r, cells, width)) {
        take_frame(r);
        return;
    }
    if (!r->settings.board) end_squares(r);
    if (width != g->width) end_rows(r, forms);
    if (g->ruler_width != width && (g->ruler_width + 1 != width || cells[width - 1] != ' '))
        end_ruler(r);
    g->ruler.line = g->frames = 0;
    g->touches = false;
    if (!g->width || (!g->rows && !blank)) g->start = r->here;
    g->width = width;
    g->lines += !g->lines || r->here.line != g->last_line;
    g->last_line = r->here.line;
    if (blank) {
        *(g->rows ? &g->below : &g->above) += 1;
        return;
    }
    if (r->settings.board && g->rows + g->below >= width) {
        end_rows(r, forms);
        add_row(r, cells, width, forms);
        return;
    }
    if (r->settings.board) g->rows += g->below;
    g->below = 0;
    keep_marks(r, cells);
    source_found_data(r->in);
    const bool has_all = g->rows == r->n && g->rows + 1 == width && !g->last_column_used;
    if (g->rows == width || has_all) end_rows(r, forms);
}

/* A number stands for so many empty squares. What is left of a FEN can look like a square. */
static void take_fen(reader *r, const token *t) {
    char *cells = r->row.cells;
    end_rows(r, FORM_GRID);
    for (const char *at = t->text; at < t->text + t->length; at += *at == '/') {
        uint32_t width = 0;
        while (*at != '/' && at < t->text + t->length) {
            uint64_t empty = 0;
            if (*at == 'q') {
                cells[width] = *at++;
                width += width <= LARGEST_GRID;
            } else if (!nq_scan_number(&at, LARGEST_GRID, &empty)) {
                empty = LARGEST_GRID + 1;
            }
            for (; empty && width <= LARGEST_GRID; empty--) cells[width++] = '.';
        }
        if (width > LARGEST_GRID)
            refuse_line(r, &r->here, "is too large: a grid takes n up to %d", LARGEST_GRID);
        if (width) add_row(r, cells, width, FORM_GRID | FORM_SQUARES);
    }
    end_rows(r, FORM_GRID);
}

/* How many columns the tokens up to the end number, as 0 1 2 3, 1234 or a b c d; or 0. */
static uint32_t ruler_width(const token *first, bool alone) {
    if (alone && first->length < sizeof DIGITS - 1)
        return strncmp(first->text, &DIGITS[*first->text == '1'], first->length) ? 0
                                                                                 : first->length;
    uint32_t width = 0;
    for (const token *t = first; t->kind != TOKEN_END; t++, width++) {
        const bool next_letter = t->length == 1 && width < 26 && *t->text == (char)('a' + width);
        const bool next_number =
            t->kind == TOKEN_NUMBER && first->value <= 1 && t->value == first->value + width;
        if (t->kind != first->kind || (!next_letter && !next_number)) return 0;
    }
    return width;
}

static bool take_ruler(reader *r, const group *from) {
    grid *g = &r->grid;
    const token *first = from->tokens;
    while (first->kind != TOKEN_END && !is_value(first) && !token_is(first, " a ")) first++;
    const uint32_t width = first->kind == TOKEN_END ? 0 : ruler_width(first, from->count == 1);
    if (width < LEAST_SIZE) return false;
    end_rows(r, FORM_GRID);
    const bool is_below = g->touches && width == g->last_width && first == from->tokens;
    end_ruler(r);
    if (!r->settings.board) end_squares(r);
    begin_data(r, from, first->text);
    g->ruler_width = width;
    if (is_below) return true;
    g->ruler = r->here;
    g->ruler_start = *first->text == '1';
    g->ruler_kind = RULER_OR_LIST;
    if (first > from->tokens && first[-1].kind != TOKEN_SIGN) g->ruler_kind = RULER_AFTER_WORD;
    if (*first->text == 'a') g->ruler_kind = RULER_OF_LETTERS;
    return true;
}

/* One row of marks side by side, or several. */
static bool take_tight_rows(reader *r, const group *from, const char *text) {
    size_t length = 0, fields = 0, rows = 0, shortest = SIZE_MAX;
    for (const char *at = text, *field; (field = next_field(&at, &length)); fields++) {
        if (length < shortest) shortest = length;
        rows += is_tight_row(field, length);
        if (!rows && is_digit(*field)) return false;
    }
    if (rows < fields || !rows || (rows > 1 && shortest < LEAST_SIZE)) {
        if (from->bracketed && rows > 1 && !is_value(from->tokens))
            note_scrap(r, FORM_GRID, &r->here, "has something else among the rows of a grid");
        return false;
    }
    if (!may_be_grid(r, (uint32_t)shortest) ||
        (shortest < LEAST_SIZE && is_digit(*past(text, SEPARATORS))))
        return false;
    begin_data(r, from, text);
    for (const char *at = text, *field; (field = next_field(&at, &length));)
        add_row(r, field, (uint32_t)length, FORM_GRID);
    return true;
}

/* For speed: a row as the program itself prints it. */
bool take_plain_row(reader *r) {
    const char *at = r->in->text;
    uint32_t width = 0;
    for (; (*at == '.' || *at == 'q') && width < LARGEST_GRID; at += 2) {
        r->row.cells[width++] = *at;
        if (at[1] == ' ') continue;
        if (at[1] || width < LEAST_SIZE) return false;
        r->has_data = true;
        add_row(r, r->row.cells, width, FORM_GRID);
        return true;
    }
    return false;
}

bool take_rows(reader *r, const group *from) {
    const char *text = from->text;
    bool has_fen = false;
    for (const token *t = from->tokens; t->kind != TOKEN_END; t++)
        if (t->kind == TOKEN_SIGN) text = t->text + 1;
    if (from->whole_line && take_ruler(r, from)) return true;
    if ((from->count || from->bracketed || from->whole_line) && find_cells(r, text)) {
        begin_data(r, from, text);
        add_row(r, r->row.cells, r->row.width, FORM_GRID);
        return true;
    }
    const token *first = from->tokens;
    const bool numbered = first->kind == TOKEN_NUMBER && first->length < LEAST_SIZE &&
                          text == from->text && is_one_of(first->text[first->length], BLANKS "|");
    if (numbered) text = first->text + first->length;
    if (!from->before_bracket && take_tight_rows(r, from, text)) return true;
    for (const token *t = from->tokens; t->kind != TOKEN_END; t++) {
        if (t->kind != TOKEN_FEN) continue;
        begin_data(r, from, t->text);
        take_fen(r, t);
        has_fen = true;
    }
    if (!has_fen && has_queen_among_marks(from->text))
        note_scrap(r, EVERY_FORM, &r->here, "has a queen among marks, but is no row of a grid");
    return has_fen;
}
