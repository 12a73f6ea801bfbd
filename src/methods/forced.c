/* Each line remembers its first two free squares. Squares are only ever lost, so the two move one
 * way, and all the passes together look at each square about twice. */
#include "methods/forced.h"

#include "model/board.h"

#include <stdlib.h>

/* Lines 0 to n - 1 are the rows, and the next n the columns. */
typedef struct forcing {
    nq_problem *problem;
    bool *filled; /* each line */
    bool *sums, *differences;
    uint32_t (*first_free)[2]; /* along each line */
} forcing;

static void take(const forcing *f, uint32_t row, uint32_t column) {
    const nq_problem *p = f->problem;
    f->filled[row] = f->filled[p->n + column] = true;
    f->sums[nq_sum_key(p->n, p->rules, row, column)] = true;
    f->differences[nq_difference_key(p->n, p->rules, row, column)] = true;
}

static bool is_free(const forcing *f, uint32_t line, uint32_t along) {
    const nq_problem *p = f->problem;
    const uint32_t row = line < p->n ? line : along, column = line < p->n ? along : line - p->n;
    return !f->filled[row] && !f->filled[p->n + column] &&
           nq_is_candidate(p, row, column, f->sums, f->differences);
}

/* The first free square of a line from `along` on, or n. */
static uint32_t next_free(const forcing *f, uint32_t line, uint32_t along) {
    while (along < f->problem->n && !is_free(f, line, along)) along++;
    return nq_min(along, f->problem->n);
}

static nq_status settle_line(const forcing *f, uint32_t line) {
    const uint32_t n = f->problem->n;
    uint32_t *first = f->first_free[line];
    if (!is_free(f, line, first[0])) first[0] = next_free(f, line, first[1]);
    first[1] = next_free(f, line, nq_max(first[1], first[0] + 1));
    if (first[0] == n) return NQ_NO_SOLUTION;
    if (first[1] < n) return NQ_OK;
    const uint32_t row = line < n ? line : first[0], column = line < n ? first[0] : line - n;
    take(f, row, column);
    return nq_problem_place(f->problem, row, column);
}

nq_status nq_place_forced(nq_problem *problem, nq_control *control) {
    const uint32_t n = problem->n;
    forcing f = {problem, calloc(6 * (size_t)n, sizeof(bool)), NULL, NULL,
                 calloc(2 * (size_t)n, sizeof *f.first_free)};
    nq_status status = f.filled && f.first_free ? NQ_OK : NQ_NO_MEMORY;
    if (status == NQ_OK) {
        f.sums = f.filled + 2 * (size_t)n;
        f.differences = f.sums + 2 * (size_t)n;
    }
    for (uint32_t row = 0; row < n && status == NQ_OK; row++)
        if (nq_given_column(problem, row) != NQ_NONE) take(&f, row, problem->given[row]);
    for (uint32_t before = NQ_NONE; status == NQ_OK && problem->placed != before;) {
        before = problem->placed;
        for (uint32_t line = 0; line < 2 * n && status == NQ_OK; line++) {
            if (!f.filled[line]) status = settle_line(&f, line);
            if (status == NQ_OK && line % 256 == 0) status = nq_control_poll(control);
        }
    }
    free(f.filled);
    free(f.first_free);
    return status;
}
