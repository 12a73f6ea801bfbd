/* Tabu search (Glover). A queen at fault makes her best swap, even one that adds conflicts. Her
 * partners may not be rows that moved lately, which keeps the search from undoing its own steps,
 * unless the swap would beat the best board so far. */
#include "methods/heuristic/heuristic.h"

#include <stdlib.h>

enum { LONGEST_TENURE = 8, BUDGET = 100000000 };

static nq_status best_partner(nq_conflicts *table, uint32_t i, const uint64_t *free_at,
                              uint64_t move, uint64_t record, uint32_t *partner) {
    uint64_t least = UINT64_MAX;
    *partner = i;
    for (uint32_t j = 0, ties = 0; j < table->open; j++) {
        const nq_status status = nq_conflicts_step(table);
        if (status != NQ_OK) return status;
        nq_conflicts_swap(table, i, j);
        uint64_t cost = table->cost;
        nq_conflicts_swap(table, i, j);
        if (j == i || cost > least || (move < free_at[j] && cost >= record)) continue;
        ties = cost < least ? 1 : ties + 1;
        least = cost;
        if (nq_random_below(&table->random, ties) == 0) *partner = j;
    }
    return NQ_OK;
}

static nq_status search(nq_conflicts *table) {
    uint64_t *free_at = calloc(table->open, sizeof *free_at); /* the move at which a row is free */
    nq_status status = free_at ? nq_conflicts_shuffle(table) : NQ_NO_MEMORY;
    for (uint64_t move = 0, record = table->cost; status == NQ_OK && table->cost; move++) {
        uint32_t i = nq_conflicts_pick_faulty(table), j = i;
        if (nq_conflicts_gives_up(table, table->steps > BUDGET)) status = NQ_GAVE_UP;
        if (status == NQ_OK) status = best_partner(table, i, free_at, move, record, &j);
        if (status != NQ_OK) break;
        nq_conflicts_swap(table, i, j);
        free_at[i] = free_at[j] =
            move + 2 + nq_random_below(&table->random, nq_min(LONGEST_TENURE, table->open));
        if (table->cost < record) record = table->cost;
    }
    free(free_at);
    return status;
}

NQ_HEURISTIC_METHOD(tabu, search, NQ_METAHEURISTIC_LIMIT);
