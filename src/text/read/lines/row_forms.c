/* A row is cells that come as tokens, or one token such as .Q.. */
#include "text/read/lines/row_forms.h"

#include "text/read/chars.h"
#include "text/read/lines/run_forms.h"

static bool is_truth(const token *t) {
    return t->keyword == KEYWORD_TRUE || t->keyword == KEYWORD_FALSE;
}

bool is_cell(const phrase *s, const token *t) {
    if (s->run.values->count && !s->cells && is_truth(t))
        return s->run.values->count == 1 && s->prose.tokens == 2; /* after the row's index */
    if (s->run.values->count || (s->cells && s->cells_are_truths != is_truth(t))) return false;
    if (is_truth(t)) return s->cells || !s->prose.words || is_nested(s);
    return s->run.closer && t->length == 1 && is_one_of(t->first, MARKS) && !is_digit(t->first);
}

bool add_cell(phrase *s, const token *t) {
    if (s->run.values->count && !end_run(s, t)) return false;
    if (!s->cells) s->cells_label = s->prose.label;
    s->cells_are_truths = is_truth(t);
    const char cell = (char)(is_truth(t) ? '0' + (t->keyword == KEYWORD_TRUE) : t->first);
    if (s->cells <= LARGEST_GRID) s->reader->rows->cells[s->cells++] = cell;
    prose_add(&s->prose, t);
    return true;
}

bool end_cells(phrase *s, const token *end) {
    const uint32_t width = s->cells;
    const bool closed = run_is_closed(&s->run, end);
    s->cells = 0;
    if (width < 3 || (!closed && !s->cells_are_truths)) {
        s->prose.words += width;
        const char closer = s->run.closer;
        if (!closed) s->run.closer = '\0';
        const bool cut = closer && (end->kind == TOKEN_END || s->in->line != s->last_line);
        return closed || !cut || emit_clue(s, clue_of_bracket(closer), s->last_line);
    }
    char *at = s->reader->rows->cells;
    at[width] = '\0';
    const row_piece row = {.cells = {.at = at, .width = width}, .may_be_text = s->cells_are_truths};
    return emit_row(s, &row, (opening){.label = s->cells_label, .closer = s->run.closer});
}

bool is_row_word(const phrase *s, const token *t) {
    if (t->kind == TOKEN_STRING)
        return s->run.closer || s->has_row || memcmp(t->text, t->text + 1, t->length - 1) != 0;
    return t->kind == TOKEN_NUMBER && t->quoted && !s->run.values->count && t->length >= 4 &&
           strspn(t->text, "01") == t->length;
}

bool take_row_word(phrase *s, const token *t) {
    const char closer = s->run.closer;
    if (s->run.values->count && !end_run(s, t)) return false;
    s->run.closer = closer;
    return emit_marks(s, t->text, t->length,
                      (opening){s->prose.label, 1U << START_MARKS | 1U << START_FEN, closer});
}
