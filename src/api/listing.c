/* Lets a method walk the placements, and passes over those that are not wanted. */
#include "api/listing.h"

#include "api/choice.h"
#include "model/symmetry.h"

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

nq_status nq_list_by_walking(nq_call *call, nq_placement_fn *visit, void *context) {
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
