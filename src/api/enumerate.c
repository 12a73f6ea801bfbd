/* Lists every placement, or the least of each class. */
#include "api/call.h"
#include "api/methods.h"
#include "model/symmetry.h"

#include <stdlib.h>
#include <string.h>

/* ---- From the first placement on, passing over those that are not wanted ---- */

typedef struct filter {
    nq_placement_fn *visit;
    void *context;
    bool unique;
    nq_u128 skip;
} filter;

static bool visit_if_wanted(void *context, const uint32_t *columns, uint32_t n) {
    filter *f = context;
    if (f->unique && !nq_is_least_image(columns, n)) return true;
    return nq_u128_subtract(&f->skip, (nq_u128){1, 0}) || f->visit(f->context, columns, n);
}

static nq_status list_by_walking(nq_call *call, nq_placement_fn *visit, void *context) {
    nq_board board;
    nq_status status = nq_board_reduce(call->problem, &board);
    if (status != NQ_OK) return status;
    nq_tally tally = {0};
    filter f = {visit, context, call->options.unique, call->options.skip};
    nq_visitor visitor = {
        .visit = visit, .context = context, .control = &call->control, .tally = &tally};
    if (f.unique || f.skip.low || f.skip.high) {
        visitor.visit = visit_if_wanted;
        visitor.context = &f;
    }
    /* The mirror image of a placement that starts in the right half is less. */
    if (f.unique) board.candidates[0] &= nq_low_bits((board.n + 1) / 2);
    status = nq_choose_to_enumerate(call)->enumerate(call, &board, visitor);
    call->report.nodes = tally.nodes;
    return status;
}

/* ---- From the middle ---- */

/* Takes each square of the first open row in turn. If its placements all come before the start they
 * are only counted, and else the same is done one row down.
 *
 * The first subtree of a large board may take years to count, however small the skip. So the way to
 * the first placement is entered uncounted, and the subtrees that are counted grow from there. */

/* So few placements are quicker to walk past than to count. */
enum { WALKED_SKIP = 1 << 14 };

static bool is_worth_counting(nq_u128 skip) { return skip.high || skip.low > WALKED_SKIP; }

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
    if (status == NQ_OK) status = list_by_walking(&part, visit, context);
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
    if (!is_worth_counting(s->skip) || problem->placed == problem->n)
        return list(s, problem, skip_or_visit, s);
    nq_board board;
    nq_u128 sizes[NQ_MAX_OPEN_ROWS] = {{0, 0}}; /* of the subtrees passed over */
    nq_status status = nq_board_reduce(problem, &board);
    at_first &= board.open - 1 > QUICK_ROWS;
    for (uint32_t j = 0; j < board.open && status == NQ_OK; j++) {
        const uint32_t row = board.row[0], column = board.column[j], mirror = board.open - 1 - j;
        if (!(board.candidates[0] >> j & 1) || (at_first && column < s->first[row])) continue;
        const bool leads_to_first = at_first && column == s->first[row];
        const bool counted = !leads_to_first && is_worth_counting(s->skip);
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

static nq_status enumerate_from(nq_call *call, nq_placement_fn *visit, void *context) {
    const nq_problem *problem = call->problem;
    skipper s = {call, visit, context, call->options.skip,
                 malloc((problem->n + 1) * sizeof *s.first)};
    nq_status status = s.first ? list(&s, problem, keep_first, s.first) : NQ_NO_MEMORY;
    if (status == NQ_STOPPED && nq_control_verdict(&call->control) == NQ_OK)
        status = descend(&s, problem, true);
    free(s.first);
    return status;
}

nq_status nq_enumerate(const nq_problem *problem, const nq_options *options, nq_placement_fn *visit,
                       void *context, nq_report *report) {
    nq_call call;
    nq_status status = nq_call_begin(&call, NQ_TASK_ENUMERATE, visit ? problem : NULL, options);
    if (status != NQ_OK) return nq_call_end(&call, status, report);
    const bool counts =
        is_worth_counting(call.options.skip) && !call.options.unique && !call.options.symmetry;
    status =
        counts ? enumerate_from(&call, visit, context) : list_by_walking(&call, visit, context);
    return nq_call_end(&call, status, report);
}
