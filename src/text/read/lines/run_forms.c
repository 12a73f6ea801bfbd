/* Three numbers or more are a list, or pairs. Two in a bracket are a pair. One after a variable is
 * its column. Any others are loose: they are part of a label, or of text. */
#include "text/read/lines/run_forms.h"

#include "text/read/chars.h"

#include <assert.h>

enum { OF_NUMBERS = 1U << START_NUMBERS | 1U << START_ONE_NUMBER };

static trust trust_at_start(const phrase *s, const token *t) {
    if (s->prose.tokens == 1) return SURE;
    const bool after_tab = t->text > s->in->text && t->text[-1] == '\t';
    return s->last.kind == TOKEN_SIGN || s->last.kind == TOKEN_CLOSE || after_tab ? LABELLED
                                                                                  : DOUBTFUL;
}

bool add_to_run(phrase *s, const token *t) {
    run *r = &s->run;
    if (!r->values->count) {
        r->trust = trust_at_start(s, t);
        r->label = s->prose.label;
        s->has_variable = s->second_last.keyword == KEYWORD_VARIABLE && s->prose.after_colon &&
                          !s->reader->rows->board;
        if (s->has_variable) s->row_number = s->second_last.value;
    }
    if (r->values->count < 3) prose_add(&s->prose, t); /* more would tell it nothing new */
    return run_add(s->in, r, &s->last, t);
}

static trust trust_at_end(const phrase *s, const token *end) {
    if (!run_is_closed(&s->run, end)) {
        const bool sign = end->kind == TOKEN_SIGN && end->first != '.';
        return end->kind == TOKEN_WORD || end->kind == TOKEN_SQUARE || sign ? DOUBTFUL
                                                                            : s->run.trust;
    }
    if (!s->prose.words) return SURE;
    if (end->first == ')') return DOUBTFUL;
    return is_nested(s) ? SURE : LABELLED;
}

/* A quote counts as a bracket only in a list of them. */
static opening opening_of_run(const phrase *s) {
    const run *r = &s->run;
    if (!r->closer || (is_one_of(r->closer, QUOTES) && !is_nested(s)))
        return (opening){r->label, OF_NUMBERS, '\0'};
    return (opening){r->label, 1U << START_BRACKET, r->closer};
}

static bool emit_pair(phrase *s, uint32_t first, uint32_t second, trust how, opening begins) {
    square_piece pair = {first, second, AS_PAIR, how};
    if (s->reader->column_first) pair = (square_piece){second, first, AS_PAIR, how};
    begins.starts |= 1U << START_SQUARE;
    return emit_square(s, pair, begins);
}

static bool emit_pairs(phrase *s) {
    const numbers *values = s->run.values;
    const opening begins = opening_of_run(s);
    bool going = emit_plain(s, PIECE_BREAK);
    for (uint32_t i = 0; i < values->count && going; i += 2)
        going = emit_pair(s, values->at[i], values->at[i + 1], LABELLED, begins);
    return going && emit_plain(s, PIECE_BREAK);
}

/* Alone on a line, [2, 1] may instead be a list for n = 2. */
static bool is_pair_in_bracket(const phrase *s, const token *end) {
    const run *r = &s->run;
    if (r->values->count != 2 || r->keys || !run_is_closed(r, end)) return false;
    const bool alone = !s->prose.words && !s->squares && has_only(s->reader->lex->at, BLANKS ",;");
    return is_nested(s) || !alone || end->first == ')';
}

static bool emit_half_pair(phrase *s, const token *end) {
    const run *r = &s->run;
    const half_pair_piece half = {r->values->at[0],
                                  r->odd ? r->odd_text : source_quote(s->in, end->text)};
    const piece p = {.kind = PIECE_HALF_PAIR, .line = s->in->line, .as.half_pair = &half};
    return hand_on(&s->reader->next, &p);
}

/* A bracket that holds nothing but numbers, and is no data, may be a placement that is broken. One
 * that is short, closed and stands free is let off if data follows it, as in "[1] 2 4 1 3". */
static bool note_stray_bracket(phrase *s, const token *end) {
    const run *r = &s->run;
    const uint32_t count = r->values->count;
    const bool closed = run_is_closed(r, end);
    const uint64_t line = count ? r->line : s->last_line;
    const bool cut = end->kind == TOKEN_END || end->kind == TOKEN_CLOSE ||
                     (end->kind == TOKEN_OPEN && is_nested(s)) ||
                     (s->in->line != line && (count || !end->quoted));
    const bool word_is_field = count && end->commas && end->kind != TOKEN_OPEN;
    if (!closed && !cut && !word_is_field) return true; /* as in (3 solutions) */
    if (!count && (closed || r->closer != ']')) return true;
    const bool subscript = s->bracket_is_subscript && closed && count == 1 && !r->odd;
    const clue c = subscript ? clue_of_label(r->label, START_BRACKET) : clue_of_bracket(r->closer);
    const bool may_be_whole = s->boxed_queen.found && s->reader->may_start_at_one;
    if (!closed || count >= 3 || is_nested(s) || (s->bracket_after_colon && !may_be_whole))
        return emit_clue(s, c, line);
    add_clue(&s->prose.text, c);
    return true;
}

/* [[2, 4, 1, 3], null] */
static bool is_hole_among_lists(const phrase *s) {
    const char *outer = s->reader->outer;
    return s->run.missing && s->run.label == NO_LABEL && outer[0] &&
           outer[strlen(outer) - 1] == ']';
}

static bool take_loose(phrase *s, const token *end) {
    const run *r = &s->run;
    for (uint32_t i = 0; i < r->values->count && !r->odd; i++)
        prose_add_loose(&s->prose, r->values->at[i]);
    s->prose.words += r->odd;
    if (r->odd) s->last_digits = 0; /* they are not those of the last loose number */
    s->last_closed = run_is_closed(r, end);
    s->boxed_queen = (only_queen){.found = s->last_closed && r->values->count == 1 && !r->odd &&
                                           r->values->at[0] <= 1,
                                  .boxed = true,
                                  .numbered = true,
                                  .column = r->values->at[0],
                                  .opening.label = r->label};
    if (r->closer) return note_stray_bracket(s, end);
    return !is_hole_among_lists(s) || emit_clue(s, clue_of_bracket(']'), r->line);
}

static bool take_run(phrase *s, const token *end) {
    run *r = &s->run;
    const uint32_t count = r->values->count, *at = r->values->at;
    if (!count && r->closer == ']' && run_is_closed(r, end) && s->last.kind == TOKEN_OPEN)
        return emit_plain(s, PIECE_EMPTY_LIST);
    if (!count) return !r->closer || s->last.kind != TOKEN_OPEN || note_stray_bracket(s, end);
    if (run_is_half_pair(r, end) && !emit_half_pair(s, end)) return false;
    if (!run_check(s->in, r, end, s->reader->size)) return false;
    s->last_trust = trust_at_end(s, end);
    if (r->odd) return take_loose(s, end);
    if (count >= 4 && run_is_pairs(r)) return emit_pairs(s);
    if (count >= 3) return emit_list(s, s->last_trust, opening_of_run(s));
    if (is_pair_in_bracket(s, end))
        return emit_pair(s, at[0], at[1], is_nested(s) ? SURE : LABELLED, opening_of_run(s));
    if (count == 1 && s->has_variable)
        return emit_square(s, (square_piece){s->row_number, at[0], AS_VARIABLE, DOUBTFUL},
                           (opening){.label = r->label});
    return take_loose(s, end);
}

bool end_run(phrase *s, const token *end) {
    const bool going = take_run(s, end);
    run_clear(&s->run);
    return going;
}

bool emit_two_numbers(phrase *s) {
    const uint32_t *two = s->prose.last_loose;
    assert(s->prose.loose == 2 && !s->run.values->count);
    if (!numbers_push(s->in, s->run.values, two[s->reader->column_first]) ||
        !numbers_push(s->in, s->run.values, two[!s->reader->column_first]))
        return false;
    s->run.line = s->in->line;
    const opening boxed = {NO_LABEL, 1U << START_BRACKET, ']'}, bare = {NO_LABEL, OF_NUMBERS, '\0'};
    const bool going = emit_list(s, SURE, s->last_closed ? boxed : bare);
    run_clear(&s->run);
    return going;
}
