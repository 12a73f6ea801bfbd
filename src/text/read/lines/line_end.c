/* A line without data becomes text, a lone number or a pair. One with data leaves an aside. */
#include "text/read/lines/line_end.h"

#include "text/read/chars.h"
#include "text/read/lines/run_forms.h"

/* Whether the line ends in what could be the digits of a placement, after a label. */
static bool ends_in_digits(const phrase *s) {
    return s->prose.loose && s->last.kind == TOKEN_NUMBER && s->last_trust == LABELLED &&
           strspn(s->last.text, DIGITS) >= 4;
}

/* After a label it must have just one queen. */
static bool is_word_of_bits(const token *t, bool bare) {
    if (t->kind != TOKEN_NUMBER || t->length < 4 || strspn(t->text, "01") != t->length)
        return false;
    const char *one = past(t->text, "0");
    return bare || (*one == '1' && past(one + 1, "0") == t->text + t->length);
}

static last_number find_last_number(const phrase *s) {
    const prose *p = &s->prose;
    const bool digits = ends_in_digits(s);
    last_number number = {.value = p->last_loose[1], .digits = s->last_digits};
    if (number.digits < count_digits(number.value)) number.digits = 0; /* as in 1.1e+01 */
    number.opening =
        (opening){p->remains.label, 1U << START_NUMBERS | 1U << START_ONE_NUMBER, '\0'};
    if (s->last_closed) number.opening = (opening){.label = p->label};
    const bool named =
        p->names_placement || (p->names_outcome && spells_columns(number.value, number.digits));
    const bool numbered_box = p->loose == 2 && s->last_closed && p->signs && !is_nested(s);
    if (digits) number.standing = named || !p->words ? ON_ITS_OWN : AFTER_ANY_LABEL;
    if (!p->words && (p->loose == 1 || numbered_box)) number.standing = ON_ITS_OWN;
    number.bare = p->tokens == 1 && p->loose == 1;
    if (number.standing == ON_ITS_OWN && is_word_of_bits(&s->last, number.bare))
        number.bits = s->last.text;
    return number;
}

static bool emit_text(phrase *s, piece_kind kind) {
    const piece p = {
        .kind = kind, .line = s->first_line, .nested = is_nested(s), .as.text = &s->prose.text};
    return hand_on(&s->reader->next, &p);
}

bool end_text(phrase *s) {
    prose *p = &s->prose;
    text_piece *text = &p->text;
    text->number = find_last_number(s);
    text->only_queen = find_only_queen(p, s->in->text);
    if (s->boxed_queen.found && (p->signs || !p->words)) text->only_queen = s->boxed_queen;
    if (text->number.standing == ON_ITS_OWN) return emit_text(s, PIECE_TEXT);
    if (!p->words && p->loose == 2 && !is_nested(s) && !text->only_queen.found)
        return emit_two_numbers(s);
    if (p->loose >= 3 && p->loose > p->words + 1)
        return source_expected(s->in, s->in->text, "a list of whole numbers, or text");
    text->may_change_squares |= p->loose >= 2;
    return emit_text(s, s->only_brackets ? PIECE_ASIDE : PIECE_TEXT);
}

bool end_data(phrase *s) {
    const line_end_piece ending = {s->squares, s->prose.words != 0, s->text_after_squares};
    const piece p = {.kind = PIECE_LINE_END,
                     .line = s->first_line,
                     .nested = is_nested(s),
                     .as.line_end = &ending};
    s->first_line = s->in->line;
    return emit_text(s, PIECE_ASIDE) && (!s->squares || hand_on(&s->reader->next, &p));
}
