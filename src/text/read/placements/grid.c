/* Gathers the rows of a grid, and decides which blank rows belong to it. */
#include "text/read/placements/grid.h"

#include <assert.h>
#include <inttypes.h>

/* Where empty squares have a mark, blank fields at either end are only padding. */
static cells without_padding(cells row, uint32_t known_width) {
    uint32_t first = 0, last = row.width;
    while (first < last && row.at[first] == BLANK_CELL) first++;
    while (last > first && row.at[last - 1] == BLANK_CELL) last--;
    const uint32_t inner = last - first;
    const bool marked = strpbrk(row.at, "._-0x") && !memchr(row.at + first, BLANK_CELL, inner);
    const bool padded = marked || (known_width && inner == known_width);
    if (!row.in_fields || !padded || row.width == known_width) return row;
    return (cells){row.at + first, inner, true};
}

cells grid_cells(const grid *g, const row_piece *row, uint32_t ruled_width, bool *numbered) {
    bool labelled = row->mark_is_label;
    if (ruled_width && without_padding(row->cells, 0).width != ruled_width)
        labelled = row->past_mark.width != 0;
    if (grid_is_open(g)) labelled = g->numbered && row->past_mark.width;
    *numbered = labelled || row->numbered;
    return without_padding(labelled ? row->past_mark : row->cells, g->width);
}

bool is_blank_row(const grid *g, cells row) {
    assert(row.width > 0);
    return is_one_of(row.at[0], g->marks.board ? " -_" : " -_*#~+") &&
           memcmp(row.at, row.at + 1, row.width - 1) == 0;
}

bool grid_add_blank(grid *g, cells row) {
    blank_rows *b = &g->blanks;
    if (grid_is_open(g)) {
        g->below += row.width == g->width;
        return false;
    }
    *b = (blank_rows){row.width == b->width ? b->count + 1 : 1, row.width, row.at[0] != BLANK_CELL};
    return b->count == b->width && b->width >= 2 && (g->marks.board || b->drawn);
}

void grid_open(grid *g, cells first, const grid *traits) {
    assert(!grid_is_open(g) && first.width > 0);
    *g = (grid){.width = first.width,
                .line = traits->line,
                .above = first.width == g->blanks.width ? g->blanks.count : 0,
                .numbered = traits->numbered,
                .numeric = traits->numeric,
                .trailing_comma = traits->trailing_comma,
                .may_be_text = traits->may_be_text,
                .blanks.drawn = g->blanks.drawn,
                .marks = g->marks};
    marks_clear(&g->marks);
}

bool grid_add_row(grid *g, source *in, cells row) {
    assert(grid_is_open(g) && !grid_is_full(g));
    if (row.width > LARGEST_GRID)
        return source_fail(in, in->line, "too large: a drawn board has at most %d rows and columns",
                           LARGEST_GRID);
    if (row.width != g->width)
        return source_fail(in, in->line,
                           "this row has %" PRIu32 " squares, but the board's first has %" PRIu32,
                           row.width, g->width);
    g->rows += g->below + 1;
    g->below = 0;
    g->trailing_comma &= row.at[row.width - 1] == BLANK_CELL;
    g->may_be_text &= g->rows == 1;
    source_found_data(in);
    return g->rows > g->width || marks_add_row(&g->marks, in, g->rows - 1, row.at, row.width);
}

bool grid_lacks_rows(const grid *g) {
    if (g->numeric || g->may_be_text) return false;
    return g->above + g->rows + g->below + g->trailing_comma < g->width;
}

bool grid_takes_gap(grid *g) {
    g->spaced |= g->rows == 1;
    return g->spaced;
}

/* One row of 0s and 1s is a list, unless it could be a whole board with its rows joined. */
static bool deliver_as_list(grid *g, outlet *out, figure *f) {
    const uint32_t ones = marks_count(&g->marks, '1');
    if (ones >= 4 && ones * ones == f->n)
        return source_fail(
            out->in, f->line,
            "ambiguous: this may be a whole board on one line; give each row its own");
    return marks_to_list(&g->marks, out->in, f) && deliver_numbered(out, f);
}

/* Blank rows are the board's only as far as it needs them, and only if that leaves no doubt where
 * it starts. */
static bool deliver_as_board(grid *g, outlet *out, figure *f) {
    const uint32_t all = g->above + g->rows + g->below;
    if (g->trailing_comma && all + 1 == f->n) f->n--;
    const uint32_t above = g->rows < f->n ? g->above : 0;
    if (all < f->n || g->rows > f->n)
        return source_fail(out->in, f->line,
                           "the board that starts here is not square: %" PRIu32 " rows of %" PRIu32
                           " squares",
                           g->rows + g->below, f->n);
    const bool may_be_top = above || (g->above && g->marks.board && g->blanks.drawn);
    const bool may_be_narrower = g->trailing_comma && g->rows + 1 == f->n && !g->marks.board;
    if (all > f->n && (may_be_top || may_be_narrower))
        return source_fail(
            out->in, f->line,
            "ambiguous: there are more blank rows around this board than it has room for");
    if (g->blanks.drawn) out->texts.lines -= above; /* they had been taken for rules */
    f->drawn = true;
    return marks_to_figure(&g->marks, out->in, above, f) && deliver(out, f);
}

bool grid_finish(grid *g, outlet *out) {
    figure f = {.line = g->line, .n = g->width};
    assert(grid_is_open(g) && g->rows > 0);
    g->width = 0;
    if (g->numeric && g->rows == 1 && !out->settings.board) return deliver_as_list(g, out, &f);
    return deliver_as_board(g, out, &f);
}
