/* Runs a search for one placement, and hands the result over. */
#include "methods/finding.h"

#include "model/board.h"

#include <stdlib.h>

nq_status nq_rule_out(const nq_problem *problem) {
    if (nq_torus_forbids(problem->n, problem->rules)) return NQ_NO_SOLUTION;
    return nq_verify_givens(problem, NULL);
}

nq_status nq_complete(const nq_problem *problem, nq_completion_fn *search, nq_control *control,
                      nq_tally *tally, uint32_t **columns) {
    nq_board board;
    nq_status status = nq_board_reduce(problem, &board);
    *columns = status == NQ_OK ? nq_board_placement(&board) : NULL;
    return *columns ? search(&board, control, tally, *columns) : NQ_NO_MEMORY;
}

nq_status nq_hand_over(nq_call *call, const uint32_t *columns, nq_rows_fn *visit, void *context) {
    enum { CHUNK = 1 << 16 };
    nq_status status = NQ_OK;
    uint32_t first = 0, n = call->problem->n;
    do {
        if (!visit(context, first, columns + first, nq_min(CHUNK, n - first))) return NQ_STOPPED;
        first += CHUNK;
    } while (first < n && (status = nq_control_poll(&call->control)) == NQ_OK);
    return status;
}

nq_status nq_find_by_search(nq_call *call, nq_completion_fn *search, nq_rows_fn *visit,
                            void *context) {
    uint32_t *columns = NULL;
    nq_tally tally = {0};
    nq_status status = nq_rule_out(call->problem);
    if (status == NQ_OK)
        status = nq_complete(call->problem, search, &call->control, &tally, &columns);
    call->report.nodes = tally.nodes;
    if (status == NQ_OK) status = nq_hand_over(call, columns, visit, context);
    free(columns);
    return status;
}

/* ---- The queens that the givens force ---- */

/* Each line remembers its first two free squares. Squares are only ever lost, so the two move one
 * way, and all the passes together look at each square about twice. */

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
