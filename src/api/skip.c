/* Takes each square of the first open row in turn. If its placements all come before the start they
 * are only counted, and else the same is done one row down.
 *
 * The first subtree of a large board may take years to count, however small the skip. So the way to
 * the first placement is entered uncounted, and the subtrees that are counted grow from there. */
#include "api/skip.h"

#include "api/call.h"
#include "api/listing.h"

#include <stdlib.h>
#include <string.h>

/* With so few open rows, a count is too quick to be worth avoiding. */
enum { QUICK_ROWS = 17 };

typedef struct skipper {
    nq_call *call;
    nq_placement_fn *visit;
    void *context;
    nq_u128 skip;    /* still to do */
    uint32_t *first; /* placement of all */
} skipper;

static bool keep_first(void *context, const uint32_t *columns, uint32_t n) {
    memcpy(context, columns, n * sizeof *columns);
    return false;
}

static nq_status list(skipper *s, const nq_problem *problem, nq_placement_fn *visit,
                      void *context) {
    nq_options options = nq_call_part_options(s->call, s->call->options.method);
    nq_report report = NQ_REPORT_INIT;
    nq_call part;
    nq_status status = nq_call_begin(&part, NQ_TASK_ENUMERATE, problem, &options);
    if (status == NQ_OK) status = nq_list_by_walking(&part, visit, context);
    return nq_call_part(s->call, nq_call_end(&part, status, &report), &report);
}

static bool skip_or_visit(void *context, const uint32_t *columns, uint32_t n) {
    skipper *s = context;
    return nq_u128_subtract(&s->skip, (nq_u128){1, 0}) || s->visit(s->context, columns, n);
}

static nq_status descend(skipper *s, const nq_problem *problem, bool at_first);

static nq_status enter(skipper *s, const nq_problem *problem, uint32_t row, uint32_t column,
                       bool at_first) {
    nq_problem *narrowed = NULL;
    nq_status status = nq_problem_copy(problem, &narrowed);
    if (status == NQ_OK) status = nq_problem_place(narrowed, row, column);
    if (status == NQ_OK) status = descend(s, narrowed, at_first);
    nq_problem_free(narrowed);
    return status;
}

static nq_status descend(skipper *s, const nq_problem *problem, bool at_first) {
    if (!nq_is_worth_counting(s->skip) || problem->placed == problem->n)
        return list(s, problem, skip_or_visit, s);
    nq_board board;
    nq_u128 sizes[NQ_MAX_OPEN_ROWS] = {{0, 0}}; /* of the subtrees passed over */
    nq_status status = nq_board_reduce(problem, &board);
    at_first &= board.open - 1 > QUICK_ROWS;
    for (uint32_t j = 0; j < board.open && status == NQ_OK; j++) {
        const uint32_t row = board.row[0], column = board.column[j], mirror = board.open - 1 - j;
        if (!(board.candidates[0] >> j & 1) || (at_first && column < s->first[row])) continue;
        const bool leads_to_first = at_first && column == s->first[row];
        const bool counted = !leads_to_first && nq_is_worth_counting(s->skip);
        if (counted && board.bare && mirror < j)
            sizes[j] = sizes[mirror];
        else if (counted)
            status = nq_count_with_queen(s->call, problem, NULL, row, column, &sizes[j]);
        if (status != NQ_OK || (counted && nq_u128_subtract(&s->skip, sizes[j]))) continue;
        sizes[j] = s->skip;
        status = enter(s, problem, row, column, leads_to_first);
        nq_u128_subtract(&sizes[j],
                         s->skip); /* whole unless the skip ran out; then it is not needed */
    }
    return status;
}

nq_status nq_enumerate_from(nq_call *call, nq_placement_fn *visit, void *context) {
    const nq_problem *problem = call->problem;
    skipper s = {call, visit, context, call->options.skip,
                 malloc((problem->n + 1) * sizeof *s.first)};
    nq_status status = s.first ? list(&s, problem, keep_first, s.first) : NQ_NO_MEMORY;
    if (status == NQ_STOPPED && nq_control_verdict(&call->control) == NQ_OK)
        status = descend(&s, problem, true);
    free(s.first);
    return status;
}
