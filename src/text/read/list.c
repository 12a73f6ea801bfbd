/* Values in a row become lists. */
#include "text/read/forms.h"

#include "base/number.h"

#include <inttypes.h>
#include <stdio.h>

enum { LEAST_LIST = 3, MOST_DIGITS = 10 };

static void deliver_list(reader *r, unsigned forms, bool bare) {
    figure f = {.n = r->run.values.count, .columns = r->run.values};
    r->has_list = true;
    squares_meet_list(r);
    end_pending(r);
    if (bare) note_bare(r, f.n);
    count_from_zero(r, &f);
    deliver(r, forms, &r->here, &f);
}

/* As 2 4 1 3 3 1 4 2 is. */
static bool is_several_lists(reader *r, uint32_t largest) {
    const numbers *values = &r->run.values;
    for (uint32_t size = nq_max(largest, LEAST_SIZE); size <= largest + 1; size++) {
        bool all = size < values->count && values->count % size == 0;
        for (uint32_t first = 0; all && first < values->count; first += size)
            all = takes_each_once(r, values->at + first, size);
        if (all) return true;
    }
    return false;
}

/* Why the run is no whole list, or NULL. */
static const char *objection(reader *r) {
    const run *list = &r->run;
    const uint32_t count = list->values.count;
    uint32_t strays = 0, zeros = 0, largest = 0;
    for (uint32_t i = 0; i < count; i++) {
        strays += list->values.at[i] > count;
        zeros += list->values.at[i] == 0;
        largest = nq_max(largest, list->values.at[i]);
    }
    if (!list->sound) return "has a hole, or uneven separators, among its values";
    if (!is_large_enough(r, count, r->settings.prefer == PREFER_LIST ? 2 : LEAST_LIST))
        return "has too few values for a list";
    if (r->settings.board && zeros > 1)
        return "is ambiguous as a board, since 0 could be a column or an empty row";
    if (count == r->n && 2 * strays <= count) return NULL;
    if (strays > (uint32_t)(list->alone && !r->n && count > LEAST_LIST))
        return "has values that are too large to be the columns of one board";
    if (2 * zeros > count && r->settings.prefer != PREFER_LIST)
        return "has too many 0s for a list, and is no row of a grid";
    if (is_several_lists(r, largest)) return "has several lists with nothing to part them";
    if (list->after_word && !takes_each_once(r, list->values.at, count))
        return "is ambiguous, since its first number could belong to the word before it";
    return NULL;
}

static void note_broken_list(reader *r, const char *cause) {
    const numbers *values = &r->run.values;
    unsigned forms = FORM_LIST | FORM_SQUARES | FORM_NUMBER_GRID;
    for (uint32_t i = 0; i < values->count; i++)
        if (values->at[i] > 1) forms = FORM_LIST | FORM_SQUARES;
    note_scrap(r, forms, &r->here, cause);
}

/* A word of digits is a list if it takes each column once. Among such words, one as long as they
 * are is too. With any other label than "solution" it would be a count. */
static bool take_digits(reader *r, const group *g, const token *t) {
    numbers *values = &r->run.values;
    if (t->length > MOST_DIGITS || strspn(t->text, DIGITS) != t->length) return false;
    if (!is_large_enough(r, t->length, LEAST_SIZE) || (r->n && t->length != r->n)) return false;
    if (t > g->tokens && t[-1].kind != TOKEN_SIGN) return false;
    for (const token *word = g->tokens; word < t; word++)
        if (is_letter(*word->text) && !token_is(word, " solution solutions ")) return false;
    values->count = 0;
    for (uint32_t i = 0; i < t->length; i++) numbers_push(r, values, (uint32_t)(t->text[i] - '0'));
    const bool among_words = r->n && (r->found.forms & FORM_DIGITS);
    if (!among_words && !takes_each_once(r, values->at, values->count)) return false;
    begin_data(r, g, t->text);
    deliver_list(r, t->length > 1 ? FORM_LIST | FORM_DIGITS : FORM_LIST, t == g->tokens);
    return true;
}

static bool has_only_numbers(const group *g) {
    return g->whole_line && !*past(g->text, DIGITS SEPARATORS ".-/");
}

static void take_one_value(reader *r, const group *g, const token *t) {
    const bool is_first = t == g->tokens, is_last = t[1].kind == TOKEN_END;
    if (g->bracketed && is_first && is_last && !objection(r)) {
        begin_data(r, g, t->text);
        deliver_list(r, FORM_LIST, false);
    } else if (g->bracketed && is_first && (is_last || t[1].commas || t[1].kind == TOKEN_SIGN)) {
        note_broken_list(r, "has a bracket of values that is no whole placement");
    } else if (g->count == 1 && t->kind == TOKEN_HOLE && t->commas + t[1].commas && g->whole_line) {
        note_broken_list(r, "has a hole, and no other value");
    } else if (!is_first && (is_value(t - 1) || (is_value(g->tokens) && has_only_numbers(g)))) {
        note_broken_list(r, "has too few values for a list");
    } else if (g->whole_line && is_last && t->kind == TOKEN_NUMBER) {
        if (!take_digits(r, g, t) && is_first) note_lone_number(r, t->value);
    }
}

/* A letter alone, or a word in a field of the list, stands where a column should. */
static bool is_like_hole(const token *t, bool in_field) {
    if (t->kind == TOKEN_MARK)
        return is_letter(*t->text) && *t->text != 'q' && t[1].kind != TOKEN_SIGN;
    return in_field && t->kind == TOKEN_WORD && t[1].kind == TOKEN_END;
}

static void start_run(reader *r, const group *g, const token *first) {
    const bool is_first = first == g->tokens,
               after_sign = !is_first && first[-1].kind == TOKEN_SIGN;
    run *list = &r->run;
    list->values.count = 0;
    list->commas = first[1].commas;
    list->after_word = !is_first && first[-1].kind == TOKEN_WORD;
    list->alone = (g->bracketed && is_first) || (!r->has_words && (is_first || after_sign));
    list->sound = list->commas <= 1 && (is_first || !is_like_hole(first - 1, false));
    if (list->after_word && g->bracketed && first->commas) list->sound = false;
}

/* Returns the token after the run. A quote ends it, unless every value is quoted. */
static const token *read_run(reader *r, const token *first) {
    run *list = &r->run;
    const token *t = first;
    for (; is_value(t) && (t == first || !t->quoted || first[1].quoted); t++) {
        list->sound &= t->kind == TOKEN_NUMBER && (t == first || t->commas == list->commas);
        numbers_push(r, &list->values, t->value);
    }
    return t;
}

/* For speed, as lists come by the million: a line that is n columns with a space between each,
 * directly after a list. It takes nothing that any other form would. */
bool take_plain_list(reader *r) {
    numbers *values = &r->run.values;
    if (!r->has_list || r->n < LEAST_SIZE || r->n > values->room || r->in->continues) return false;
    const char *at = r->in->text;
    uint32_t large = 0, rises = 0;
    for (uint32_t i = 0; i < r->n; i++, at++) {
        if (!is_digit(at[0])) return false;
        const uint32_t first = (uint32_t)(at[0] - '0'), has_second = is_digit(at[1]);
        const uint32_t value = first + has_second * (9 * first + (uint32_t)(at[1] - '0'));
        at += 1 + has_second;
        if (*at != (i + 1 < r->n ? ' ' : '\0') || value > r->n) return false;
        values->at[i] = value;
        large += value > 1;
        rises += value == values->at[0] + i;
    }
    if (2 * large <= r->n || rises == r->n) return false; /* it could be a row, or a ruler */
    values->count = r->n;
    r->here.line = r->in->line;
    r->here.label[0] = '\0';
    source_quote(r->in, r->here.quote);
    deliver_list(r, FORM_LIST, true);
    return true;
}

void take_lists(reader *r, const group *g) {
    run *list = &r->run;
    for (const token *t = g->tokens; t->kind != TOKEN_END || list->continues;) {
        const token *first = t;
        const bool resumed = list->continues;
        if (!resumed && !is_value(t)) {
            t++;
            continue;
        }
        if (!resumed) start_run(r, g, first);
        t = read_run(r, first);
        list->continues = g->continues && t->kind == TOKEN_END;
        if (list->continues) {
            begin_data(r, g, first->text);
            source_found_data(r->in);
            if (r->settings.board && list->values.count > MOST_GIVENS)
                refuse_line(r, &r->here, "is too large: a board with givens takes n up to %d",
                            LARGEST_GRID);
            return;
        }
        if (list->values.count == 1 && !resumed) {
            take_one_value(r, g, first);
            continue;
        }
        list->sound &= !is_like_hole(t, t->commas);
        list->alone &= t->kind == TOKEN_END;
        const char *cause = objection(r);
        if (cause) {
            note_broken_list(r, cause);
        } else {
            begin_data(r, g, first->text);
            deliver_list(r, FORM_LIST, !g->bracketed && first == g->tokens);
        }
    }
}
