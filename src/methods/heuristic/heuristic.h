/* What the local searches share: they improve a table of conflicts until none is left. */
#ifndef NQ_METHODS_HEURISTIC_HEURISTIC_H
#define NQ_METHODS_HEURISTIC_HEURISTIC_H

#include "methods/heuristic/conflicts.h"
#include "methods/method.h"

/* Leaves a placement in the table, or returns NQ_GAVE_UP when its budget of steps is spent. The
 * table has at least two open rows. */
typedef nq_status nq_heuristic_fn(nq_conflicts *table);

/* The whole task of finding one placement. The result is verified before it is handed over. */
nq_status nq_find_by_heuristic(nq_call *call, nq_heuristic_fn *improve, nq_rows_fn *visit,
                               void *context);

/* The metaheuristics are for comparison, and take time quadratic in n or worse. */
enum { NQ_METAHEURISTIC_LIMIT = 10000 };

/* Defines nq_method_NAME. They differ only in their search and their largest n. */
#define NQ_HEURISTIC_METHOD(method_name, improve, largest_n)                                       \
    static nq_status find_by_##method_name(nq_call *call, nq_rows_fn *visit, void *context) {      \
        return nq_find_by_heuristic(call, improve, visit, context);                                \
    }                                                                                              \
    const nq_method nq_method_##method_name = {                                                    \
        .name = #method_name,                                                                      \
        .largest = (largest_n),                                                                    \
        .takes_any_rows = true,                                                                    \
        .takes_givens = true,                                                                      \
        .is_heuristic = true,                                                                      \
        .rules = NQ_TOROIDAL | NQ_KNIGHT,                                                          \
        .find_one = find_by_##method_name,                                                         \
    }

#endif
