/* Simulated annealing (Kirkpatrick, Gelatt and Vecchi). A swap that adds d conflicts stands with
 * probability p^d, where p = exp(-1 / temperature). Cooling lowers p itself, so no exp is needed.
 */
#include "methods/heuristic/heuristic.h"

/* The chance p is a fraction of 2^32. It starts at 1/8, loses a sixteenth at each stage, and after
 * the last stage the board is heated again. */
enum { HOT = 1 << 29, STAGES = 160, STEPS_PER_QUEEN_AND_STAGE = 16, BUDGET = 100000000 };

static bool accepts(nq_conflicts *table, uint64_t before, uint32_t chance) {
    for (uint64_t cost = before; cost < table->cost; cost++)
        if (nq_random_next(&table->random) >> 32 >= chance) return false;
    return true;
}

static nq_status search(nq_conflicts *table) {
    const uint64_t stage_steps = (uint64_t)table->open * STEPS_PER_QUEEN_AND_STAGE;
    nq_status status = nq_conflicts_shuffle(table);
    for (uint32_t stage = 0, chance = HOT; table->cost && status == NQ_OK; stage++) {
        if (nq_conflicts_gives_up(table, table->steps > BUDGET)) return NQ_GAVE_UP;
        chance = stage % STAGES ? chance - chance / 16 : HOT;
        for (uint64_t step = 0; step < stage_steps && table->cost; step++) {
            status = nq_conflicts_step(table);
            if (status != NQ_OK) return status;
            uint32_t i = nq_conflicts_pick(table);
            if (!nq_conflicts_at(table, i)) continue; /* only queens at fault start a move */
            uint32_t j = nq_conflicts_pick(table);
            uint64_t before = table->cost;
            nq_conflicts_swap(table, i, j);
            if (!accepts(table, before, chance)) nq_conflicts_swap(table, i, j);
        }
    }
    return status;
}

NQ_HEURISTIC_METHOD(anneal, search, NQ_METAHEURISTIC_LIMIT);
