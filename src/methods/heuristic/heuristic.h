/* What the local searches share: they improve a table of conflicts until none is left.
 *
 * The queens always form a permutation, so only diagonals, knight moves and blocked squares can be
 * at fault. The one move swaps the columns of two open rows, in constant time. */
#ifndef NQ_METHODS_HEURISTIC_HEURISTIC_H
#define NQ_METHODS_HEURISTIC_HEURISTIC_H

#include "base/control.h"
#include "base/random.h"
#include "methods/method.h"
#include "model/problem.h"

typedef struct nq_conflicts {
    const nq_problem *problem;
    uint32_t open;      /* rows without a given queen, which the searches number from 0 */
    uint32_t *open_row; /* where they lie; NULL if every row is open */
    uint32_t *columns;  /* for each row of the board */
    /* Queens on each diagonal. No search comes near 2^16 of them on one, and the result is verified
     * independently. */
    uint16_t *sums, *differences;
    uint64_t cost; /* pairs of queens that attack each other, and queens on blocked squares */
    nq_random random;
    nq_control *control;
    uint64_t steps, most_steps; /* the second is 0 unless the caller set a limit */
    nq_conflicts_fn *observe;   /* or NULL */
    void *observer;
} nq_conflicts;

/* The givens do not clash. Free the table whatever the result. Its costs mean nothing until the
 * first recount. */
nq_status nq_conflicts_init(nq_conflicts *table, const nq_problem *problem, uint64_t seed,
                            nq_control *control);
void nq_conflicts_free(nq_conflicts *table);

static inline uint32_t nq_conflicts_row(const nq_conflicts *table, uint32_t i) {
    return table->open_row ? table->open_row[i] : i;
}

static inline uint32_t nq_conflicts_pick(nq_conflicts *table) {
    return nq_random_below(&table->random, table->open);
}

/* Shows the observer what the steps so far have left. False if it asks to stop. */
static inline bool nq_conflicts_show(const nq_conflicts *table) {
    return !table->observe || table->observe(table->observer, table->steps, table->cost);
}

/* Comes before each step, which may be taken only after NQ_OK. It polls now and then. */
static inline nq_status nq_conflicts_step(nq_conflicts *table) {
    if (table->steps == table->most_steps && table->most_steps) return NQ_GAVE_UP;
    if (!nq_conflicts_show(table)) return NQ_STOPPED;
    return nq_control_step(table->control, ++table->steps);
}

/* A method's own budget holds only if the caller set no limit. */
static inline bool nq_conflicts_gives_up(const nq_conflicts *table, bool budget_spent) {
    return budget_spent && !table->most_steps;
}

/* Brings the table up to date after `columns` was changed directly. */
nq_status nq_conflicts_recount(nq_conflicts *table);

/* Puts the open rows' queens in random order, and recounts. */
nq_status nq_conflicts_shuffle(nq_conflicts *table);

/* Swapping the same rows again undoes it. */
void nq_conflicts_swap(nq_conflicts *table, uint32_t i, uint32_t j);

bool nq_conflicts_at(const nq_conflicts *table, uint32_t i);

/* An open row at fault, found by looking on from a random one. The cost is not 0. */
uint32_t nq_conflicts_pick_faulty(nq_conflicts *table);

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
