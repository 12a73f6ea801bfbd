/* Some numbers are a list, a pair, a row of 0s and 1s or a ruler, by what came before them. */
#include "text/read/placements/take_numbers.h"

#include "text/read/placements/lists.h"
#include "text/read/placements/take_rows.h"

bool take_square(gatherer *g, const square_piece *square, const piece *p) {
    const bool continues = has_squares(g) && g->squares.spelling == square->spelling;
    if (!continues && !break_off(g)) return false;
    if (square->spelling != AS_VARIABLE && !add_placement(g, p->opening, p->line)) return false;
    return squares_add(&g->squares, g->out.in, square, p->line);
}

bool take_line_end(gatherer *g, const piece *p) {
    if (has_squares(g) && !squares_part_first(&g->squares, &g->out, p)) return false;
    if (!has_squares(g) || !squares_end_line(&g->squares, p, g->out.settings.board)) return true;
    return break_off(g);
}

bool take_half_pair(gatherer *g, const piece *p) {
    if (!has_pairs(g) && p->as.half_pair->row > 1) return true;
    return source_fail(g->out.in, p->line, "expected a whole number, but found '%s'",
                       p->as.half_pair->found);
}

static bool take_list_as_list(gatherer *g, const piece *p) {
    if (!break_off(g) || !add_placement(g, p->opening, p->line)) return false;
    g->had_list = true;
    return deliver_list(&g->out, p->as.list->values, p->as.list->trust, p->line);
}

static bool take_two_numbers(gatherer *g, const piece *p) {
    const list_piece *list = p->as.list;
    if (list->has_signs && !g->context.numbered_text) g->context.numbered_text = p->line;
    if (g->out.settings.form == FORM_LIST || (p->opening.closer && g->had_list))
        return take_list_as_list(g, p);
    const square_piece pair = {list->values->at[0], list->values->at[1], AS_PAIR, DOUBTFUL};
    if (!take_square(g, &pair, p)) return false;
    g->squares.bare = true;
    g->squares.boxed = p->opening.closer != 0;
    g->squares.has_signs = list->has_signs;
    return true;
}

/* Whether the values from `first` on are the 0s and 1s of a grid's row. */
static bool is_row_of_bits(const gatherer *g, const piece *p, uint32_t first) {
    const numbers *values = p->as.list->values;
    const form wanted = g->out.settings.form;
    const bool may_be = p->nested || wanted == FORM_GRID || (wanted == FORM_ANY && !g->had_list);
    const uint32_t width = values->count - first;
    return may_be && width <= LARGEST_GRID && count_below(values->at + first, width, 2) == width;
}

static bool take_row_of_bits(gatherer *g, const piece *p, uint32_t first) {
    const numbers *values = p->as.list->values;
    char bits[LARGEST_GRID + 1];
    const cells row = {.at = bits, .width = values->count - first};
    for (uint32_t i = 0; i < row.width; i++) bits[i] = (char)('0' + values->at[first + i]);
    bits[row.width] = '\0';
    opening begins = p->opening;
    begins.starts &= ~(1U << START_ONE_NUMBER); /* its other rows would show such a cut */
    return add_row(g, row, &(grid){.line = p->line, .numbered = first, .numeric = true}, begins);
}

/* "3 0 0 1 0" */
static bool is_numbered_row(const gatherer *g, const piece *p) {
    const reader_settings *s = &g->out.settings;
    const uint32_t *rest = p->as.list->values->at + 1, width = p->as.list->values->count - 1;
    if (width < 4 || g->had_list || (s->sized && s->n != width)) return false;
    return is_row_of_bits(g, p, 1) && count_below(rest, width, 1) == width - 1;
}

static bool is_ruler(const gatherer *g, const piece *p) {
    const numbers *values = p->as.list->values;
    if (p->opening.closer || p->as.list->has_words || g->out.settings.form == FORM_LIST)
        return false;
    for (uint32_t i = 0; i < values->count; i++)
        if (values->at[i] != values->at[0] + i) return false;
    return values->at[0] <= 1;
}

static bool take_ruler(gatherer *g, const piece *p) {
    const numbers *values = p->as.list->values;
    if (!is_open(g) && g->columns_numbered == values->count) return true; /* below its grid */
    const uint32_t frames = g->frame_count;
    g->frame_count = 0;
    if (!break_off(g)) return false;
    g->frame_count = frames;
    g->ruler = (ruler){values->count, values->at[0], p->line, p->opening};
    g->columns_numbered = values->count;
    return true;
}

bool take_list(gatherer *g, const piece *p) {
    const uint32_t count = p->as.list->values->count;
    if (count == 2) return take_two_numbers(g, p);
    if (p->nested && has_pairs(g))
        return source_fail(g->out.in, p->line, "the items of a list must all be of the same kind");
    const bool numbered =
        g->columns_numbered + 1 == count && (!grid_is_open(&g->grid) || g->grid.numbered);
    if (is_row_of_bits(g, p, numbered)) return take_row_of_bits(g, p, numbered);
    if (is_numbered_row(g, p))
        return source_fail(g->out.in, p->line,
                           "ambiguous: this may be a row of a grid after its number; number the "
                           "columns too, or neither");
    return is_ruler(g, p) ? take_ruler(g, p) : take_list_as_list(g, p);
}
