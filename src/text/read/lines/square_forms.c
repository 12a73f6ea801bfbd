/* Tells a square from a word that looks like one. */
#include "text/read/lines/square_forms.h"

#include "text/read/chars.h"

bool note_hole_before_square(phrase *s) {
    const remains *before = &s->prose.remains;
    if (!before->tokens || !before->has_hole) return true;
    return emit_clue(s, clue_of_label(NO_LABEL, START_SQUARE), s->in->line);
}

bool is_real_square(const phrase *s, const token *t) {
    const char *next = past(s->reader->lex->at, SEPARATORS);
    uint32_t file = 0, rank = 0;
    if (s->squares && s->spelling == AS_ALGEBRAIC) return true;
    if (s->last.kind == TOKEN_SQUARE) return false;
    if (scan_algebraic(&next, &file, &rank))
        return file != t->file || t->file < 16; /* q1, q2, ... head a table */
    const bool is_given = s->last.kind == TOKEN_SIGN && s->reader->rows->board;
    return !*next && (!s->prose.words || is_given) && t->file < 26 * 27;
}

bool take_algebraic(phrase *s, const token *t) {
    const trust how = s->prose.words && !s->prose.signs ? DOUBTFUL : SURE;
    return note_hole_before_square(s) &&
           emit_square(s, (square_piece){t->value, t->file, AS_ALGEBRAIC, how},
                       (opening){s->prose.label, 1U << START_SQUARE, '\0'});
}

/* The last word, if only a sign has come since. */
static keyword last_keyword(const phrase *s) {
    return s->last.kind == TOKEN_SIGN ? s->second_last.keyword : s->last.keyword;
}

void follow_row_and_column(phrase *s, const token *t) {
    if (t->keyword == KEYWORD_ROW) s->row_label = s->prose.label;
    if (t->kind == TOKEN_NUMBER && last_keyword(s) == KEYWORD_ROW) {
        s->has_row_number = true;
        s->row_number = t->value;
    }
    if (s->last.keyword == KEYWORD_COLUMN && t->keyword == KEYWORD_ROW)
        s->reader->column_first = true;
    if (s->last.keyword == KEYWORD_ROW && t->keyword == KEYWORD_COLUMN)
        s->reader->column_first = false;
}

bool is_named_column(const phrase *s, const token *t) {
    return s->has_row_number && t->kind != TOKEN_SIGN && last_keyword(s) == KEYWORD_COLUMN;
}

bool take_named_column(phrase *s, const token *t) {
    if (t->kind != TOKEN_NUMBER) return source_expected(s->in, t->text, "a whole number");
    return emit_square(s, (square_piece){s->row_number, t->value, AS_PAIR, DOUBTFUL},
                       (opening){s->row_label, 1U << START_ROW_WORD, '\0'});
}
