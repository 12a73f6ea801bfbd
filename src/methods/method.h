/* What a method says of itself. To add one, define an nq_method and list it in api/methods.c. */
#ifndef NQ_METHODS_METHOD_H
#define NQ_METHODS_METHOD_H

#include "backtrack.h"
#include "base/message.h"
#include "model/board.h"

/* One call of a public task, as a method sees it. */
typedef struct nq_call {
    const nq_problem *problem;
    nq_options options; /* complete, with `threads` and `kernel` resolved */
    bool stored; /* in a checkpoint or a shard's record, so a count must keep to its scheme */
    bool default_threads;
    nq_conflicts_fn *observe; /* of a heuristic's steps, or NULL */
    void *observer;           /* its context */
    nq_report report;
    nq_control control;
} nq_call;

typedef struct nq_method {
    const char *name;

    /* What it accepts. */
    uint32_t largest;    /* n */
    bool takes_any_rows; /* else at most NQ_MAX_OPEN_ROWS may lack a given queen */
    bool takes_givens;
    bool is_heuristic; /* it takes steps, which can be traced and limited */
    unsigned rules;    /* the variants that it can honour */
    /* If not NULL, gives NULL or what else it cannot do, to complete "the method cannot ...". */
    const char *(*objection)(const nq_problem *problem);

    /* The scheme of the counts that it stores. NULL: no shards, checkpoints or forecasts. */
    const char *scheme;

    /* Its entry points, each NULL if it cannot do that task. A board outlives its job. */
    nq_status (*count)(nq_call *call, nq_board *board, nq_job *job);
    nq_status (*enumerate)(nq_call *call, const nq_board *board, nq_visitor visitor);
    nq_status (*find_one)(nq_call *call, nq_rows_fn *visit, void *context);
} nq_method;

extern const nq_method nq_method_backtrack, nq_method_bitset, nq_method_parity, nq_method_dp,
    nq_method_permutations, nq_method_construct, nq_method_local, nq_method_anneal, nq_method_tabu,
    nq_method_genetic, nq_method_memetic, nq_method_necklace, nq_method_torus, nq_method_necklace_2;

#endif
