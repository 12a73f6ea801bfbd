/* Takes the base off a figure's numbers, makes the last checks, and hands it over. */
#include "text/read/placements/outlet.h"

#include <assert.h>
#include <inttypes.h>

bool check_strict(outlet *out) {
    if (!out->settings.strict || !out->texts.lines) return true;
    return source_fail(out->in, out->texts.first_line,
                       "this line is not part of a placement, and --strict allows no text; put # "
                       "before it");
}

static bool check_board(const outlet *out, const figure *f) {
    if (out->figures)
        return source_fail(out->in, f->line,
                           "a second board, or a row too many; --board takes one square board");
    if (out->stated_n && out->stated_n != f->n)
        return source_fail(out->in, f->line,
                           "the board has size %" PRIu32 ", but the file says n = %" PRIu32, f->n,
                           out->stated_n);
    return true;
}

bool deliver(outlet *out, figure *f) {
    assert(f->line != NO_LINE && (!f->rows.count || f->rows.count == f->columns.count));
    if (out->in->failed || (out->settings.board && !check_board(out, f))) return false;
    if (!texts_add_figure(&out->texts, f->n, f->line) || !check_strict(out)) return false;
    lone_see_figure(&out->lone, f->n, ++out->figures);
    source_found_data(out->in);
    f->base = out->column_base;
    const reply answer = out->settings.found(out->settings.context, f);
    if (answer == SETTLE_BASE) out->settled = true;
    if (answer == SETTLE) {
        out->settled = out->settings.sized = true;
        out->settings.n = f->n;
    }
    return answer != STOP;
}

static bool has_zero(const numbers *list) { return count_below(list->at, list->count, 1) != 0; }

static void subtract(numbers *list, uint32_t base) {
    for (uint32_t i = 0; i < list->count; i++) list->at[i] -= base;
}

/* Rows counted from 0 beside columns from 1 are plain to see in a whole placement. */
static void choose_bases(outlet *out, const figure *f, bool zero) {
    const reader_settings *s = &out->settings;
    out->row_base = out->column_base = !zero && !s->zero_based;
    if (!f->rows.count || s->board || s->zero_based) return;
    if (is_permutation(f->rows.at, f->rows.count, 1)) out->row_base = 1;
    if (is_permutation(f->columns.at, f->columns.count, 1)) out->column_base = 1;
}

bool deliver_numbered(outlet *out, figure *f) {
    const bool zero = has_zero(&f->rows) || has_zero(&f->columns);
    if (!out->figures) out->first_had_zero = zero;
    f->late_zero = zero && !out->first_had_zero && !out->settings.zero_based;
    if (!out->settled) choose_bases(out, f, zero);
    subtract(&f->rows, out->row_base);
    subtract(&f->columns, out->column_base);
    return deliver(out, f);
}
