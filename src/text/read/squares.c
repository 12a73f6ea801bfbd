/* Pairs, and names such as b4, become sets of squares. A set is whole if it takes each row once. */
#include "text/read/forms.h"

#include "base/number.h"

#define ROW_WORDS " row "
#define COLUMN_WORDS " column col "
#define QUEEN_WORDS " q queen queens "
#define SIZE_WORDS " n size "

/* A longer name, such as utf8, is a square only on a board that has so many files. */
enum { TWO_LETTER_FILES = 26 + 26 * 26 };

/* Names such as c1 c2 c3 c4 head a table, and so do names that are all off the board. */
static bool is_header(const squares *s) {
    uint32_t least = UINT32_MAX, most = 0;
    for (uint32_t i = 0; i < s->columns.count; i++) {
        least = nq_min(least, s->columns.at[i]);
        most = nq_max(most, s->columns.at[i]);
    }
    return s->spelling == AS_ALGEBRAIC &&
           (least >= s->columns.count || (least == most && s->columns.count > 1));
}

static bool is_whole(reader *r) {
    const squares *s = &r->squares;
    const uint32_t count = s->rows.count;
    return is_large_enough(r, count, LEAST_SIZE) && takes_each_once(r, s->rows.at, count) &&
           !is_header(s);
}

static void deliver_squares(reader *r, uint32_t n, unsigned forms) {
    squares *s = &r->squares;
    figure f = {
        .n = n, .algebraic = s->spelling == AS_ALGEBRAIC, .rows = s->rows, .columns = s->columns};
    for (uint32_t i = 0; f.algebraic && i < f.rows.count; i++)
        f.rows.at[i] = f.rows.at[i] > n ? UINT32_MAX : n - f.rows.at[i];
    if (!f.algebraic) count_from_zero(r, &f);
    if (s->bare) note_bare(r, n);
    deliver(r, forms, &s->start, &f);
}

void end_squares(reader *r) {
    squares *s = &r->squares;
    if (!s->rows.count || r->settings.board) return;
    for (uint32_t i = 0; i < s->rows.count; i++)
        if (s->rows.at[i] / 32 < s->taken.count) s->taken.at[s->rows.at[i] / 32] = 0;
    if (is_whole(r)) {
        deliver_squares(r, s->rows.count, FORM_SQUARES);
    } else {
        const char *cause = "starts squares that do not take each row of a board once";
        if (s->rows.count < LEAST_SIZE && !r->settings.sized)
            cause = "has too few squares for a placement";
        if (s->may_be_list)
            note_scrap(r, FORM_LIST | FORM_NUMBER_GRID, &s->start,
                       "has too few values for a placement");
        note_scrap(r, FORM_SQUARES, &s->start, cause);
        note_text_label(r, &s->start);
        note_text(r, &s->start, s->lines);
    }
    s->rows.count = s->columns.count = 0;
}

/* A board's squares are one set, wherever they stand. Among other words, and before a board in
 * another form, they are part of its title. */
void end_board_of_squares(reader *r) {
    const squares *s = &r->squares;
    if (!s->rows.count) return;
    if (s->other_word.line && r->found.figures && s->last_line < r->grid.start.line) {
        note_text(r, &s->start, s->lines);
    } else if (s->other_word.line) {
        refuse_line(r, &s->other_word,
                    "is ambiguous, since it could change what the squares in the file mean; draw "
                    "the board as a grid, or put '# ' before it");
    } else if (r->states_n || r->settings.sized) {
        deliver_squares(r, r->states_n ? r->stated_n : r->settings.n, EVERY_FORM);
    } else if (is_whole(r) || r->found.figures) {
        deliver_squares(r, s->rows.count, EVERY_FORM);
    } else {
        refuse_line(r, &s->start,
                    "starts squares that do not show the board's size; give it with -n");
    }
}

static void add_square(reader *r, const group *g, const token *first, uint32_t y, uint32_t x,
                       spelling as) {
    squares *s = &r->squares;
    if (r->grid.last_line == r->here.line && !r->settings.board) return; /* a note beside a row */
    begin_data(r, g, first->text);
    end_grid(r);
    if (s->rows.count && as != s->spelling && r->settings.board)
        refuse_line(r, &r->here, "mixes two ways to write a square; keep to one");
    const uint32_t bit = nq_min(y, NQ_MAX_SIZE);
    if (as != s->spelling) end_squares(r);
    if (test_and_set(r, &s->taken, bit)) {
        end_squares(r);
        test_and_set(r, &s->taken, bit);
    }
    if (!s->rows.count) {
        s->start = r->here;
        s->lines = 0;
        s->last_line = 0;
        s->spelling = as;
        s->bare = s->may_be_list = s->double_spaced = false;
    }
    if (s->last_line != r->here.line) {
        s->lines++;
        s->on_line = 0;
    }
    s->on_line++;
    s->last_line = r->here.line;
    if (r->settings.board && s->rows.count == MOST_GIVENS)
        refuse_line(r, &r->here, "is too large: the board has more than %d queens", MOST_GIVENS);
    numbers_push(r, &s->rows, y);
    numbers_push(r, &s->columns, x);
    if (s->rows.count > LEAST_SIZE) source_found_data(r->in);
}

static void add_pair(reader *r, const group *g, const token *first, const token *second) {
    const bool swapped = r->squares.column_first;
    add_square(r, g, first, swapped ? second->value : first->value,
               swapped ? first->value : second->value, AS_PAIR);
}

/* Two numbers that fill a bracket, or a line after its label. */
static bool take_pair(reader *r, const group *g) {
    if (g->count < 2 || (g->bracketed ? g->count > 2 : !g->whole_line)) return false;
    if (r->settings.prefer == PREFER_LIST || (r->settings.sized && r->n == 2)) return false;
    const token *t = g->tokens + g->count - 2;
    if (t[0].kind != TOKEN_NUMBER || t[1].kind != TOKEN_NUMBER || t[1].commas > 1) return false;
    if (t > g->tokens && t[-1].kind != TOKEN_SIGN) return false;
    for (const token *before = g->tokens; before < t; before++)
        if (is_value(before) && is_value(before + 1)) return false;
    add_pair(r, g, t, t + 1);
    r->squares.bare |= !g->bracketed && t == g->tokens;
    r->squares.may_be_list |= !g->bracketed;
    return true;
}

/* The token after a sign, or after an arrow such as -> or =>. */
static const token *past_sign(const token *t) {
    if (*t->text == '-' && t[1].kind == TOKEN_SIGN) t++;
    while (t->kind == TOKEN_SIGN) t++;
    return t;
}

/* The second number of "1: 2", or of "1,2" among others like it; or NULL. Four digits after a sign
 * are more likely to be a list. */
static const token *partner(const group *g, const token *t) {
    const token *second = past_sign(t + 1);
    if (t->kind != TOKEN_NUMBER || second->kind != TOKEN_NUMBER) return NULL;
    if (second > t + 1)
        return g->bracketed || (g->whole_line && second->length < LEAST_SIZE) ? second : NULL;
    const bool is_joined = t->text[t->length] == ',' && second->text == t->text + t->length + 1;
    return is_joined && (t == g->tokens || t->text[-1] != ',') ? second : NULL;
}

/* {1: 2, 2: 4}, or 1,2 2,4 after any label. */
static bool take_pairs(reader *r, const group *g) {
    const token *first = g->tokens;
    if (first->kind == TOKEN_WORD && !g->bracketed) {
        while (first->kind != TOKEN_END && first->kind != TOKEN_SIGN) first++;
        first = past_sign(first);
    }
    const token *t = first;
    while (t->kind != TOKEN_END && partner(g, t)) t = partner(g, t) + 1;
    if (t == first || t->kind != TOKEN_END || t == first + 2) return false;
    for (t = first; t->kind != TOKEN_END; t = partner(g, t) + 1) add_pair(r, g, t, partner(g, t));
    return true;
}

/* The one number that follows a word, as in "row: 2"; or NULL. */
static const token *number_after(const token *word) {
    const token *t = past_sign(word + 1);
    return t->kind == TOKEN_NUMBER && !is_value(t + 1) ? t : NULL;
}

/* b4, or q1 = 2. */
static void take_name(reader *r, const group *g, const token *t) {
    const char *end = t->text;
    uint32_t file = 0, rank = 0;
    if (past_sign(t + 1) != t + 1) {
        const bool is_variable = is_among(t->text, strcspn(t->text, "_[(" DIGITS), QUEEN_WORDS);
        if (!is_variable || is_value(past_sign(t + 1) + (past_sign(t + 1)->kind != TOKEN_END)))
            return;
        if (number_after(t))
            add_square(r, g, t, t->value, number_after(t)->value, AS_VARIABLE);
        else if (!g->before_bracket)
            note_scrap(r, FORM_SQUARES, &r->here, "gives a row no column");
    } else if (scan_algebraic(&end, &file, &rank) && end == t->text + t->length && rank) {
        const uint32_t files = nq_max(nq_max(r->n, r->stated_n), r->squares.rows.count + g->count);
        if (file < nq_max(files, TWO_LETTER_FILES) || g->continues)
            add_square(r, g, t, rank, file, AS_ALGEBRAIC);
    }
}

/* For a board: "n = 8" states the size, and other words than these are noted. */
static void note_words(reader *r, const group *g) {
    for (const token *t = g->tokens; t->kind != TOKEN_END; t++) {
        if (token_is(t, SIZE_WORDS) && number_after(t)) {
            r->states_n = true;
            r->stated_n = number_after(t)->value;
        }
        const bool is_known = token_is(t, SIZE_WORDS) || token_is(t, QUEEN_WORDS) ||
                              token_is(t, ROW_WORDS) || token_is(t, COLUMN_WORDS);
        const size_t letters = strcspn(t->text, "_[(" DIGITS);
        const bool is_square =
            t->kind == TOKEN_NAME &&
            (t[1].kind == TOKEN_SIGN ? is_among(t->text, letters, QUEEN_WORDS)
                                     : letters <= 3 && is_digit(t->text[letters]));
        const bool is_plain = t->kind == TOKEN_NUMBER || past_sign(t) != t;
        if (!is_known && !is_square && !is_plain && !r->squares.other_word.line)
            r->squares.other_word = r->here;
    }
}

bool take_squares(reader *r, const group *g) {
    if (r->settings.board) note_words(r, g);
    if (take_pair(r, g) || take_pairs(r, g)) return true;
    const token *first = NULL, *y = NULL, *x = NULL;
    for (const token *t = g->tokens; t->kind != TOKEN_END; t++) {
        if (t->kind == TOKEN_NAME) take_name(r, g, t);
        if (t->kind != TOKEN_WORD) continue;
        const bool is_row = token_is(t, ROW_WORDS);
        if (!is_row && !token_is(t, COLUMN_WORDS)) continue;
        if (token_is(t + 1, is_row ? COLUMN_WORDS : ROW_WORDS)) r->squares.column_first = !is_row;
        if (!first && is_value(past_sign(t + 1)) && !is_value(past_sign(t + 1) + 1)) first = t;
        if (!number_after(t)) continue;
        *(is_row ? &y : &x) = number_after(t);
        if (!y || !x) continue;
        add_square(r, g, first, y->value, x->value, AS_PAIR);
        first = y = x = NULL;
    }
    if (first && !g->before_bracket)
        note_scrap(r, FORM_SQUARES, &r->here, "gives a square no row, or no column");
    return false;
}

void squares_meet_list(reader *r) {
    squares *s = &r->squares;
    if (s->rows.count && s->last_line == r->here.line && s->spelling != AS_ALGEBRAIC)
        s->may_be_list = true;
}

/* Several squares make a set of their line, unless a bracket is open. One alone waits for more. */
void squares_meet_line_end(reader *r) {
    squares *s = &r->squares;
    if (!s->rows.count || s->last_line != r->here.line) return;
    if (!r->has_words || r->has_list) squares_meet_list(r);
    if (!r->depth && (s->on_line > 1 || (s->rows.count == 1 && is_whole(r)))) end_squares(r);
}

/* An empty line ends a set, unless one follows every square. */
void squares_meet_empty_line(reader *r) {
    squares *s = &r->squares;
    if (s->rows.count == 1) s->double_spaced = true;
    if (!s->double_spaced && !r->depth) end_squares(r);
}
