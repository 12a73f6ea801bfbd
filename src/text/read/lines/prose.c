/* Follows the tokens that are not data, and notes each way in which they could begin a placement.
 */
#include "text/read/lines/prose.h"

#include "text/read/chars.h"

/* A line of very many labels keeps its first clues and its last. */
void add_clue(text_piece *text, clue c) {
    if (text->clue_count < MOST_CLUES) text->clue_count++;
    text->clues[text->clue_count - 1] = c;
}

void prose_count(prose *p, const token *t) {
    if (!p->tokens) p->starts_with_number = t->kind == TOKEN_NUMBER || t->kind == TOKEN_MISSING;
    p->commas += p->tokens && t->commas;
    p->tokens++;
}

static bool is_colon(const token *t) { return t->kind == TOKEN_SIGN && is_one_of(t->first, ":=>"); }

/* START_ANYTHING if no placement begins so. */
static start start_of(const token *t) {
    if (t->kind == TOKEN_NUMBER) return START_ONE_NUMBER;
    if (is_value(t)) return START_NUMBERS;
    if (t->kind == TOKEN_SQUARE) return START_SQUARE;
    if (t->length > 1 && strspn(t->text, DIGITS "q/") >= t->length) return START_FEN;
    return strspn(t->text, MARKS) >= t->length ? START_MARKS : START_ANYTHING;
}

static void extend_remains(remains *r, label before, const token *t) {
    if (!r->tokens)
        *r = (remains){
            .label = before, .start = start_of(t), .only_values = true, .all_digits = true};
    r->tokens++;
    r->only_values &= is_value(t) || has_hole(t);
    r->has_hole |= has_hole(t);
    r->all_digits &= is_digit(t->first);
}

static void follow_remains(prose *p, const token *t) {
    remains *r = &p->remains;
    if (t->kind == TOKEN_CLOSE) {
        r->closed = true;
        return;
    }
    const bool ends_label = is_plain_word(t) || is_colon(t) || t->kind == TOKEN_OPEN;
    if (ends_label || r->closed) r->tokens = p->past_number.tokens = 0;
    r->closed = false;
    if (ends_label) return;
    if (r->tokens && r->start == START_ONE_NUMBER && p->label_has_word)
        extend_remains(&p->past_number, p->label, t);
    extend_remains(r, p->label, t);
}

static void follow_scraps(prose *p, const token *t) {
    const bool bracket = t->kind == TOKEN_OPEN || t->kind == TOKEN_CLOSE;
    p->has_plain_word |= is_plain_word(t);
    const bool half_square = p->remains.tokens == 2 && p->remains.start == START_SQUARE &&
                             t->length == 1 && is_letter(t->first); /* "c5 a" */
    p->holes += has_hole(t) || half_square;
    p->scraps += !is_value(t) && !bracket;
    const bool none = t->kind == TOKEN_MISSING && is_letter(t->first);
    p->says_none = (none || t->kind == TOKEN_DECIMAL) && !t->commas;
}

void prose_add(prose *p, const token *t) {
    if (p->after_colon) add_clue(&p->text, clue_of_label(p->label, START_ANYTHING));
    if (t->keyword == KEYWORD_VARIABLE) add_clue(&p->text, clue_of_variable());
    if (!p->row_word && (t->keyword == KEYWORD_ROW || t->keyword == KEYWORD_COLUMN))
        p->row_word = clue_of_label(p->label, START_ROW_WORD);
    if (p->row_word && is_value(t)) add_clue(&p->text, p->row_word);
    follow_remains(p, t);
    follow_scraps(p, t);
    p->label =
        is_value(t) ? extend_label(p->label, "0", 1) : extend_label(p->label, t->text, t->length);
    p->label_has_word |= t->kind == TOKEN_WORD || t->kind == TOKEN_SQUARE;
    p->after_colon = p->label_has_word && is_colon(t);
}

/* Words matter to a board, where they may say that its squares are not queens. */
static bool may_change_squares(const token *t) {
    static const char *const stems[] = {"block", "hole",  "forbid", "exclu", "obstac",  "wall",
                                        "diag",  "avoid", "ban",    "no",    "unavail", "remov"};
    for (size_t i = 0; i < sizeof stems / sizeof *stems; i++)
        if (starts_with(t->text, stems[i])) return true;
    return t->kind == TOKEN_SQUARE;
}

void prose_add_word(prose *p, const token *t) {
    p->names_solution |= t->keyword == KEYWORD_SOLUTION;
    p->names_placement |= t->keyword == KEYWORD_SOLUTION || t->keyword == KEYWORD_TITLE;
    p->names_outcome |= t->keyword == KEYWORD_SOLUTIONS;
    p->names_outcome |= t->keyword == KEYWORD_RESULT && p->tokens == 1;
    p->text.may_change_squares |= may_change_squares(t);
    p->words++;
}

void prose_add_loose(prose *p, uint32_t value) {
    p->last_loose[0] = p->last_loose[1];
    p->last_loose[1] = value;
    p->loose++;
}

void prose_restart(prose *p) {
    p->label = NO_LABEL;
    p->row_word = 0;
    p->label_has_word = p->after_colon = false;
    p->remains.tokens = p->past_number.tokens = p->text.clue_count = 0;
    p->holes = p->scraps = 0;
}

static void add_clues_of_remains(prose *p, const remains *r) {
    if (!r->tokens) return;
    if (p->tokens == 1 && p->says_none) return; /* for "no more solutions" */
    if (r->only_values && r->has_hole) {
        for (start next = START_NUMBERS; next <= START_FEN; next++)
            add_clue(&p->text, clue_of_label(r->label, next));
        return;
    }
    if (r->all_digits && r->tokens >= 3) add_clue(&p->text, clue_of_label(r->label, START_NUMBERS));
    const bool numeric = r->start == START_ONE_NUMBER || r->start == START_NUMBERS;
    if (r->start == START_ANYTHING || (numeric && (!r->only_values || p->remains.closed))) return;
    if (r->start == START_NUMBERS && r->tokens == 1) return; /* 0.003 */
    add_clue(&p->text,
             clue_of_label(r->label, numeric && r->tokens > 1 ? START_NUMBERS : r->start));
}

/* "2,x,y,3" and "2 4 x y" have a field for each of four rows. */
static bool is_shaped_like_a_list(const prose *p) {
    if (p->signs || p->tokens < 4) return false;
    if (p->commas + 1 >= p->tokens) return p->loose >= 1;
    return !p->commas && p->starts_with_number && p->loose >= 2;
}

void prose_finish(prose *p) {
    text_piece *text = &p->text;
    add_clues_of_remains(p, &p->remains);
    add_clues_of_remains(p, &p->past_number);
    if (!p->has_plain_word && p->holes && p->scraps) add_clue(text, clue_of_scraps());
    if (p->after_colon) text->heading = clue_of_label(p->label, START_ANYTHING);
    const bool ends_in_number = p->remains.tokens == 1 && p->remains.start == START_ONE_NUMBER;
    if (ends_in_number && p->loose == 1) text->size = p->last_loose[1];
    if (is_shaped_like_a_list(p)) text->fields = p->tokens;
    text->has_words = p->words != 0;
    text->has_numbers = p->loose && (p->words || p->signs);
}
