/* Opens a grid at its first row, and ends it at its last. */
#include "text/read/placements/take_rows.h"

#include <inttypes.h>

static bool take_blank_row(gatherer *g, cells row, uint64_t line) {
    const bool outside = !grid_is_open(&g->grid), drawn = row.at[0] != BLANK_CELL;
    if (outside && drawn) texts_count_line(&g->out.texts, line);
    if (!grid_add_blank(&g->grid, row)) return true;
    if (drawn) g->out.texts.lines -= row.width;
    figure empty = {.line = line - (row.width - 1), .n = row.width, .drawn = true};
    return break_off(g) && deliver(&g->out, &empty);
}

bool add_row(gatherer *g, cells row, const grid *traits, opening begins) {
    if (is_blank_row(&g->grid, row)) return take_blank_row(g, row, traits->line);
    const bool after_text = g->grid.may_be_text && row.width != g->grid.width;
    if (g->ruler.length && g->ruler.length != row.width && !traits->may_be_text)
        return source_fail(g->out.in, traits->line,
                           "this row has %" PRIu32 " squares, but the line above numbers %" PRIu32
                           " columns",
                           row.width, g->ruler.length);
    if (g->ruler.length == row.width) g->ruler.length = 0;
    if ((!grid_is_open(&g->grid) || after_text) && !finish_figure(g)) return false;
    if (!grid_is_open(&g->grid)) {
        grid_open(&g->grid, row, traits);
        g->frame_count = 0;
    }
    if (!g->grid.rows) g->grid.opening = begins;
    const bool now_sure = g->grid.rows == (g->grid.may_be_text ? 1 : 0);
    if (now_sure && !add_placement(g, g->grid.opening, g->grid.line)) return false;
    return grid_add_row(&g->grid, g->out.in, row) && (!grid_is_full(&g->grid) || finish_grid(g));
}

bool take_row(gatherer *g, const piece *p) {
    const row_piece *row = p->as.row;
    grid traits = {.line = p->line, .trailing_comma = row->ends_in_comma};
    const cells found = grid_cells(&g->grid, row, g->ruler.length, &traits.numbered);
    traits.may_be_text = row->may_be_text;
    if (found.width == 1 && g->last_width == 1 && row->indent != g->last_indent)
        return source_fail(g->out.in, p->line,
                           "these queens stand among spaces; draw each empty square, as . say");
    g->last_indent = row->indent;
    g->last_width = found.width;
    return !found.width || add_row(g, found, &traits, p->opening);
}

bool take_frame(gatherer *g, const piece *p) {
    if (grid_is_open(&g->grid) || g->ruler.length || p->nested) return true;
    const bool below_grid = g->after_grid && p->kind == PIECE_FRAME;
    const uint32_t above_grid = p->kind == PIECE_FRAME ? g->frame_count : 0;
    g->frame_count -= above_grid;
    if (!break_off(g)) return false;
    g->after_grid = below_grid;
    if (p->kind == PIECE_RULE) texts_count_line(&g->out.texts, p->line);
    if (p->kind == PIECE_RULE || below_grid) return true;
    if (!above_grid) g->frame_line = p->line;
    g->frame_count = above_grid + 1;
    return true;
}

bool take_gap(gatherer *g, const piece *p) {
    const bool in_grid = grid_is_open(&g->grid) && grid_takes_gap(&g->grid);
    const bool in_board = g->out.settings.board && is_open(g);
    return in_grid || in_board || g->ruler.length || p->nested || break_off(g);
}
