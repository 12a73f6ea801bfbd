/* Gathers a run, and says what shape it has. */
#include "text/read/lines/runs.h"

#include <assert.h>
#include <stdio.h>

bool run_add(source *in, run *r, const token *last, const token *t) {
    assert(is_value(t));
    if (!r->values->count) {
        r->line = in->line;
        r->before = *last;
        r->before.commas = t->commas;
    } else if (t->commas > 1) {
        return source_expected(in, t->text, "a number in the empty field");
    } else {
        r->commas_within |= t->commas != 0;
        r->tight += t->commas && !t->spaced;
        r->keys += last->kind == TOKEN_SIGN;
    }
    r->missing |= t->kind == TOKEN_MISSING;
    if (t->kind != TOKEN_NUMBER && !r->odd++) {
        r->odd_line = in->line;
        (void)snprintf(r->odd_text, sizeof r->odd_text, "%s", source_quote(in, t->text));
    }
    if (r->values->count > 3) source_found_data(in); /* a few numbers may be only text */
    return numbers_push(in, r->values, t->value);
}

void run_clear(run *r) {
    r->values->count = 0;
    *r = (run){.values = r->values};
}

bool run_is_closed(const run *r, const token *end) {
    return r->closer && end->kind == TOKEN_CLOSE && end->first == r->closer;
}

/* Whether a word beside the run may stand for one more of its numbers, as in "x, 3, 1, 4, 2". */
static bool may_be_a_field(const run *r, const token *t) {
    if (t->kind == TOKEN_WORD && t->length == 1) return true;
    const bool sign = t->kind == TOKEN_SIGN && t->first != ':';
    const bool text = t->kind == TOKEN_WORD || t->kind == TOKEN_SQUARE || sign;
    return text && t->commas && r->commas_within;
}

bool run_is_half_pair(const run *r, const token *end) {
    const uint32_t count = r->values->count;
    if (!r->closer && r->trust != SURE) return false;
    if (count == 2) return r->odd == 1;
    if (count != 1 || r->odd || end->kind == TOKEN_CLOSE || end->kind == TOKEN_END) return false;
    if (r->closer) return end->commas != 0;
    return may_be_a_field(r, end) && end->first != 's'; /* "1 s" is a time */
}

bool run_is_pairs(const run *r) {
    const uint32_t count = r->values->count;
    return 2 * r->keys == count || (2 * r->tight == count && count > 4);
}

bool run_check(source *in, const run *r, const token *end, uint32_t size) {
    const uint32_t count = r->values->count;
    const bool closed = run_is_closed(r, end), list = count >= 3;
    if (list && !r->closer && count != size) {
        if (may_be_a_field(r, end)) return source_expected(in, end->text, "only whole numbers");
        if (may_be_a_field(r, &r->before))
            return source_expected(in, in->text, "only whole numbers");
    }
    /* Nothing but fractions or negative numbers may be measurements. */
    const bool mixed = r->odd && (r->odd < count || r->missing);
    if (mixed && (list || (closed && count == 2)))
        return source_fail(in, r->odd_line, "expected a whole number, but found '%s'", r->odd_text);
    if (list && r->closer && !closed)
        return source_expected(in, end->text, "a number or the closing bracket");
    if (list && r->keys && !run_is_pairs(r))
        return source_expected(in, end->text, "a value for each key");
    return true;
}

bool run_is_wrapped(const run *r, const token *end) {
    const uint32_t count = r->values->count;
    if (!end->commas || count < 3 || r->odd) return false;
    return count_below(r->values->at, count, count + 1) < count;
}
