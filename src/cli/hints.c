/* Gathers the symptoms of a list as it is read, and holds them to the classic bugs. */
#include "cli/hints.h"

#include "base/number.h"

enum { IN_COLUMN = 1, ON_SUM = 2, ON_DIFFERENCE = 4, OTHERWISE = 8 };
enum { LOW, HIGH, MIDDLE };

/* Then a placement can go wrong in other ways, and its images are no placements. */
static bool has_givens(const request *r) { return r->board || r->given_count; }

/* Ranks count upwards, so in algebraic squares nothing shows which diagonal a program calls which.
 */
static unsigned clashes_of(const judging *j, verdict v) {
    const request *r = &j->p->request;
    const uint32_t n = v.figure->n, wrap = r->rules & NQ_TOROIDAL ? n : 2 * n;
    const bool has_its_size =
        r->is_range ? n >= r->n && n <= r->last_n : n == nq_problem_size(j->problem);
    if (!v.columns || !has_its_size || n > NQ_MAX_OPEN_ROWS || has_givens(r) ||
        (r->rules & NQ_KNIGHT))
        return OTHERWISE;
    unsigned clashes = 0;
    for (uint32_t a = 0; a < n; a++) {
        if (v.columns[a] >= n) return OTHERWISE;
        for (uint32_t b = 0; b < a; b++) {
            if (v.columns[a] == v.columns[b]) clashes |= IN_COLUMN;
            if ((a + v.columns[a]) % wrap == (b + v.columns[b]) % wrap) clashes |= ON_SUM;
            if ((a + v.columns[b]) % wrap == (b + v.columns[a]) % wrap) clashes |= ON_DIFFERENCE;
        }
    }
    return v.figure->algebraic && clashes != IN_COLUMN ? OTHERWISE : clashes;
}

static uint32_t side_of(uint32_t line, uint32_t n) {
    if (2 * line + 1 == n) return MIDDLE;
    return 2 * line < n ? LOW : HIGH;
}

static void lean(leaning *l, uint32_t first, uint32_t second, uint32_t n) {
    l->first[side_of(first, n)]++;
    l->parted[side_of(side_of(first, n) == MIDDLE ? second : first, n)]++;
}

static uint32_t row_of_queen(const uint32_t *columns, uint32_t column) {
    uint32_t row = 0;
    while (columns[row] != column) row++;
    return row;
}

static bool may_be_symmetric(const request *r) {
    return !has_givens(r) && !r->options.unique && !r->is_range;
}

outcome note_symptoms(symptoms *s, const judging *j, verdict v) {
    const request *r = &j->p->request;
    const uint32_t n = v.figure->n;
    if (v.reason) {
        s->invalid++;
        if (!(s->clashes & (s->clashes - 1))) s->clashes |= clashes_of(j, v);
        return DONE;
    }
    s->valid++;
    if (!may_be_symmetric(r) || n < 2) return DONE;
    lean(&s->by_row, v.columns[0], v.columns[1], n);
    lean(&s->by_column, row_of_queen(v.columns, 0), row_of_queen(v.columns, 1), n);
    if (s->repeats_class) return DONE;
    nq_options options = r->options;
    options.unique = 1;
    nq_status status =
        s->classes ? NQ_OK : nq_checklist_new(j->problem, &options, &s->classes, NULL);
    if (status == NQ_OK) status = nq_checklist_add(s->classes, v.columns, &s->repeats_class, NULL);
    return conclude(j->p, status, NULL);
}

/* A mirror pairs the placements of one side with those of the other. So if all that were found lie
 * on one side, and as many are missing, those are their images. The middle may be whole, or halved.
 */
static bool is_one_half(const leaning *l, nq_u128 missing) {
    const nq_u128 of_side = {l->first[LOW] + l->first[HIGH], 0};
    const nq_u128 of_half = {l->parted[LOW] + l->parted[HIGH], 0};
    return ((!l->first[LOW] || !l->first[HIGH]) && nq_u128_equal(missing, of_side)) ||
           ((!l->parted[LOW] || !l->parted[HIGH]) && nq_u128_equal(missing, of_half));
}

static const char *blame_array(unsigned clashes) {
    switch (clashes) {
    case IN_COLUMN:
        return "every invalid placement clashes only in columns: the column array is not doing its "
               "job";
    case ON_SUM:
        return "every invalid placement clashes only on / diagonals: the sum array (row + column) "
               "is not doing its job";
    case ON_DIFFERENCE:
        return "every invalid placement clashes only on \\ diagonals: the difference array (row - "
               "column) is not doing its job";
    default: return NULL;
    }
}

outcome find_hint(const symptoms *s, const judging *j, nq_u128 missing, const char **hint) {
    *hint = blame_array(s->clashes);
    if (!s->valid && !s->invalid)
        *hint = "no placement was read: the program crashed, printed only a count, or never clears "
                "its flags";
    if (s->invalid || !s->classes || (!missing.low && !missing.high)) return DONE;
    if (is_one_half(&s->by_row, missing) || is_one_half(&s->by_column, missing))
        *hint = "the missing ones are the mirror images of those found: half the board was "
                "searched, and the mirror images were not printed";

    /* A class has at most 8 placements. */
    if (s->repeats_class || missing.high || missing.low / 7 > s->valid) return DONE;
    const nq_options options = call_options(j->p);
    nq_u128 classes_missing = {0, 0};
    const nq_status status =
        nq_checklist_missing(s->classes, &options, &classes_missing, NULL, NULL, NULL);
    if (status == NQ_OK && !classes_missing.low)
        *hint = "there is one placement of each symmetry class: if that is meant, try --unique";
    return conclude(j->p, status, NULL);
}
