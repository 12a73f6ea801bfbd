/* What the methods that find one placement share. */
#ifndef NQ_METHODS_FINDING_H
#define NQ_METHODS_FINDING_H

#include "base/control.h"
#include "methods/method.h"

/* Fills the open rows of `columns`, or returns NQ_NO_SOLUTION. */
typedef nq_status nq_completion_fn(const nq_board *board, nq_control *control, nq_tally *tally,
                                   uint32_t *columns);

/* NQ_NO_SOLUTION if the givens clash, or the rules allow no placement of this size. */
nq_status nq_rule_out(const nq_problem *problem);

/* Completes a problem by an exact search, and adds its nodes to `tally`. Sets `columns` to NULL or
 * a new array, which the caller frees whatever the result. */
nq_status nq_complete(const nq_problem *problem, nq_completion_fn *search, nq_control *control,
                      nq_tally *tally, uint32_t **columns);

/* Gives a placement to the caller's function, some rows at a time. */
nq_status nq_hand_over(nq_call *call, const uint32_t *columns, nq_rows_fn *visit, void *context);

/* The whole task, for a method that searches exactly. */
nq_status nq_find_by_search(nq_call *call, nq_completion_fn *search, nq_rows_fn *visit,
                            void *context);

/* Gives a queen to each row or column that has one free square, for as long as there is such a
 * line. NQ_NO_SOLUTION if some line has none. The givens do not clash. */
nq_status nq_place_forced(nq_problem *problem, nq_control *control);

#endif
