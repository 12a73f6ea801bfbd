/* Such a line is text, unless it ends in a number that is a row or a whole placement. */
#include "text/read/placements/take_text.h"

#include "base/number.h"
#include "text/read/placements/lists.h"
#include "text/read/placements/take_rows.h"

static bool is_word_of_bits(const gatherer *g, const last_number *number) {
    if (!number->bits || g->had_list) return false;
    const uint64_t figures = g->out.figures;
    return grid_is_open(&g->grid) || !figures || number->value != figures + 1;
}

static bool take_word_of_bits(gatherer *g, const piece *p) {
    const last_number *number = &p->as.text->number;
    char bits[LARGEST_GRID + 2];
    const uint32_t length = (uint32_t)strspn(number->bits, "01");
    const cells row = {.at = bits, .width = nq_min(length, LARGEST_GRID + 1)};
    memcpy(bits, number->bits, row.width);
    bits[row.width] = '\0';
    return add_row(g, row, &(grid){.line = p->line, .may_be_text = !number->bare},
                   (opening){number->opening.label, 1U << START_NUMBERS, '\0'});
}

/* "10" after nine placements numbers the next, or counts them. */
static bool are_digits_of_placement(const gatherer *g, const last_number *number) {
    const outlet *out = &g->out;
    const bool counts = out->figures && number->value - out->figures <= 1 && number->digits > 1;
    if (!number->digits || (counts && !out->lone.had_digits)) return false;
    if (!out->settings.sized) return spells_columns(number->value, number->digits);
    return number->digits == out->settings.n && number->digits <= MOST_DIGITS;
}

static bool take_digits(gatherer *g, const last_number *number, uint64_t line) {
    g->had_list = true;
    return texts_add_placement(&g->out.texts, number->opening, line, line) &&
           deliver_digits(&g->out, number->value, number->digits, line);
}

bool take_aside(gatherer *g, const piece *p) {
    if (p->as.text->may_change_squares) {
        if (!g->context.doubtful_text) g->context.doubtful_text = p->line;
        if (!has_squares(g)) g->context.last_doubtful_text = p->line;
    }
    return texts_add_text(&g->out.texts, p->as.text, p->line);
}

/* A number with no label leaves no clue, as lone_numbers.c is the judge of that. */
static bool take_lone_number(gatherer *g, const piece *p) {
    const last_number *number = &p->as.text->number;
    if (!break_off(g)) return false;
    if (are_digits_of_placement(g, number)) return take_digits(g, number, p->line);
    const lone_number lone = {p->line, number->value, number->digits, g->out.figures, number->bare};
    texts_count_line(&g->out.texts, p->line);
    return lone_add(&g->out.lone, g->out.in, lone) && (number->bare || take_aside(g, p));
}

/* "Solution: 1" is a heading if other text follows it. */
static void note_only_queen(gatherer *g, const piece *p) {
    if (g->only.queen.may_be_heading) g->only.line = NO_LINE;
    if (!p->as.text->only_queen.found) return;
    g->only.queen = p->as.text->only_queen;
    g->only.line = g->only.seen++ ? NO_LINE : p->line;
}

/* It leaves no clue, as nothing can be cut from it. */
static bool is_first_of_range(const gatherer *g, const text_piece *text) {
    if (!g->out.settings.may_start_at_one || g->out.figures || is_open(g)) return false;
    const last_number *number = &text->number;
    if (number->bare) return number->digits == 1 && number->value <= 1;
    return text->only_queen.found && !text->only_queen.may_be_heading;
}

bool take_text(gatherer *g, const piece *p) {
    const text_piece *text = p->as.text;
    const last_number *number = &text->number;
    if (is_first_of_range(g, text)) {
        uint32_t column = 0;
        g->out.first_had_zero = (number->bare ? number->value : text->only_queen.column) == 0;
        return deliver(&g->out,
                       &(figure){.line = p->line, .n = 1, .columns = {.at = &column, .count = 1}});
    }
    const bool like_others = g->out.lone.had_digits && number->digits == g->out.settings.n;
    if (is_word_of_bits(g, number)) return take_word_of_bits(g, p);
    if (text->has_numbers && !g->context.numbered_text) g->context.numbered_text = p->line;
    if (number->standing == ON_ITS_OWN || (number->standing == AFTER_ANY_LABEL && like_others))
        return take_lone_number(g, p);
    note_only_queen(g, p);
    if (text->has_words && grid_is_open(&g->grid) && grid_lacks_rows(&g->grid))
        return source_expected(g->out.in, g->out.in->text,
                               "another row of the board, in marks such as Q, . and #");
    if (!take_aside(g, p) || (text->has_words && !p->nested && !break_off(g))) return false;
    texts_count_line(&g->out.texts, p->line);
    return true;
}
