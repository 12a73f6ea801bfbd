/* Decides whether some numbers can be judged as a list. A sound placement must never be called
 * invalid, so any that could be one in another form are refused. */
#include "text/read/placements/lists.h"

#include "nqueens/nqueens.h"

#include <assert.h>

static bool is_solution(uint32_t *columns, uint32_t n) {
    const uint32_t base = !count_below(columns, n, 1);
    nq_problem *problem = NULL;
    if (!is_permutation(columns, n, base) || nq_problem_new(n, 0, &problem) != NQ_OK) return false;
    for (uint32_t i = 0; i < n; i++) columns[i] -= base;
    const bool solves = nq_verify(problem, columns, NULL) == NQ_OK;
    for (uint32_t i = 0; i < n; i++) columns[i] += base;
    nq_problem_free(problem);
    return solves;
}

/* [2413, 3142] */
static bool are_digits_of_placements(const uint32_t *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t digits = count_digits(values[i]);
        if (!spells_columns(values[i], digits) && !spells_columns(values[i], digits + 1))
            return false;
    }
    return true;
}

/* 0100 0001 1000 0010 */
static bool are_rows_of_bits(const uint32_t *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t rest = values[i];
        while (rest && rest % 10 == 0) rest /= 10;
        if (rest != 1) return false;
    }
    return count_below(values, count, 1000) < count;
}

/* NULL if there is no doubt. */
static const char *doubt_about(const reader_settings *s, const numbers *values, trust how) {
    const uint32_t count = values->count;
    uint32_t *at = values->at;
    if (s->board && count_below(at, count, 1) > 1)
        return "0 is the first column, not an empty row; draw a partial board as a grid";
    if (count >= 4 && are_rows_of_bits(at, count))
        return "this may be a whole board on one line; give each row its own";
    if (s->form == FORM_LIST || (how != DOUBTFUL && s->sized && count == s->n)) return NULL;
    const uint32_t base = !count_below(at, count, 1);
    if (is_permutation(at, count, base) && (count > 3 || how == SURE)) return NULL;
    if (count > 4 && is_solution(at + 1, count - 1))
        return "the first number may count the placements; put a colon after it";
    if (are_permutations(at, count) || are_digits_of_placements(at, count))
        return "these numbers may be several placements; give each a line of its own";
    if (how == SURE) return NULL;
    if (how == LABELLED && count > 3 && count_below(at, count, count + 2) == count) return NULL;
    return "these numbers are not the columns of a board, but may be meant as such; put a "
           "placement on a line of its own, and # before other text";
}

bool deliver_list(outlet *out, const numbers *values, trust how, uint64_t line) {
    assert(values->count > 0);
    const char *doubt = doubt_about(&out->settings, values, how);
    if (doubt) return source_fail(out->in, line, "ambiguous: %s", doubt);
    return deliver_numbered(out, &(figure){.line = line, .n = values->count, .columns = *values});
}

bool deliver_digits(outlet *out, uint32_t value, uint32_t digits, uint64_t line) {
    uint32_t columns[MOST_DIGITS];
    assert(digits >= 1 && digits <= MOST_DIGITS);
    for (uint32_t i = digits; i--; value /= 10) columns[i] = value % 10;
    out->lone.had_digits = true;
    return deliver_list(out, &(numbers){.at = columns, .count = digits}, SURE, line);
}
