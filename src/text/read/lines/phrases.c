/* Takes a line's tokens in turn. Each joins a run of numbers, is a form of its own, or is prose. To
 * add a form that starts at a token, give it a line in take_token. */
#include "text/read/lines/phrases.h"

#include "text/read/chars.h"
#include "text/read/lines/brackets.h"
#include "text/read/lines/fen.h"
#include "text/read/lines/line_end.h"
#include "text/read/lines/row_forms.h"
#include "text/read/lines/run_forms.h"
#include "text/read/lines/square_forms.h"

#include <assert.h>

/* "1." numbers a placement, unless the line goes on as "2. 4. 1. 3." does. */
static bool is_ordinal(const phrase *s, const token *t) {
    const char *rest = s->reader->lex->at, *next = past(past(rest, SEPARATORS), DIGITS);
    if (t->kind != TOKEN_NUMBER || s->prose.tokens != 1 || t->text[t->length - 1] != '.')
        return false;
    return !has_only(rest, SEPARATORS) &&
           !(*next == '.' && is_digit(next[-1]) && !is_digit(next[1]));
}

static bool is_sign_in_mapping(const phrase *s, const token *t) {
    return t->kind == TOKEN_SIGN && s->run.closer && s->run.values->count &&
           is_one_of(t->first, ":=->");
}

static void take_prose(phrase *s, const token *t) {
    s->text_after_squares |= s->squares != 0;
    s->prose.signs += t->kind == TOKEN_SIGN;
    if (t->first != '.') s->boxed_queen.found = false;
    if (t->kind == TOKEN_WORD || t->kind == TOKEN_SQUARE) prose_add_word(&s->prose, t);
    prose_add(&s->prose, t);
}

static bool take_token(phrase *s, const token *t) {
    if (is_cell(s, t)) return add_cell(s, t);
    if (s->cells && !end_cells(s, t)) return false;
    if (is_row_word(s, t)) return take_row_word(s, t);
    if (is_named_column(s, t)) return take_named_column(s, t);
    follow_row_and_column(s, t);
    if (is_ordinal(s, t)) {
        s->prose.label = extend_label(NO_LABEL, t->text, t->length);
        return true;
    }
    if (is_value(t)) return add_to_run(s, t);
    if (is_sign_in_mapping(s, t)) return true;
    if (t->kind == TOKEN_OPEN) return open_bracket(s, t);
    if (t->kind == TOKEN_CLOSE) return close_bracket(s, t);
    if (!end_run(s, t)) return false;
    if (t->kind == TOKEN_FEN) return read_fen(s, t);
    if (t->kind == TOKEN_SQUARE && is_real_square(s, t)) return take_algebraic(s, t);
    take_prose(s, t);
    return true;
}

static bool goes_on(const phrase *s, const token *end) {
    if (s->run.closer) return s->run.values->count || s->cells || s->last.kind != TOKEN_WORD;
    return run_is_wrapped(&s->run, end);
}

bool read_phrases(phrase_reader *reader) {
    source *in = reader->lex->in;
    phrase s = {.reader = reader,
                .in = in,
                .first_line = in->line,
                .only_brackets = true,
                .run.values = &reader->values};
    assert(!reader->values.count);
    token t = next_token(reader->lex);
    for (;; t = next_token(reader->lex)) {
        if (t.kind == TOKEN_END) {
            if (!goes_on(&s, &t) || !next_line(reader->lex)) break;
            s.run.trust = DOUBTFUL;
            continue;
        }
        prose_count(&s.prose, &t);
        if (!take_token(&s, &t)) return false;
        if (t.kind == TOKEN_NUMBER) s.last_digits = (uint32_t)strspn(t.text, DIGITS);
        s.only_brackets &= t.kind == TOKEN_OPEN || t.kind == TOKEN_CLOSE;
        if (t.kind != TOKEN_SIGN || s.last.kind != TOKEN_SIGN) s.second_last = s.last;
        s.last = t;
        s.last_line = in->line;
    }
    if (in->failed || (s.cells && !end_cells(&s, &t)) || !end_run(&s, &t)) return false;
    prose_finish(&s.prose);
    return s.has_data ? end_data(&s) : end_text(&s);
}
