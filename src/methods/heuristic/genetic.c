/* A steady-state genetic algorithm over permutations, and its memetic form. Two parents chosen by
 * tournament breed by partially mapped crossover (Goldberg and Lingle). The child mutates, in the
 * memetic form also climbs, and replaces the loser of another tournament. A step is one child, or
 * one swap tried while climbing. */
#include "methods/heuristic/heuristic.h"

#include <stdlib.h>
#include <string.h>

enum {
    POPULATION = 32,
    TOURNAMENT = 4,
    STALE_BIRTHS = 400, /* per queen with no new record, before a fresh population */
    CLIMB_SWAPS = 4,    /* tried per queen */
    BUDGET = 500000000  /* squares copied and swaps tried */
};

typedef struct population {
    nq_conflicts *table; /* holds the child */
    size_t n;
    uint32_t *boards; /* POPULATION placements */
    uint32_t *row_of; /* for each column, the child's row there */
    uint64_t cost[POPULATION];
} population;

static size_t tournament(population *p, bool loser) {
    size_t chosen = nq_random_below(&p->table->random, POPULATION);
    for (int round = 1; round < TOURNAMENT; round++) {
        size_t rival = nq_random_below(&p->table->random, POPULATION);
        if (loser ? p->cost[rival] > p->cost[chosen] : p->cost[rival] < p->cost[chosen])
            chosen = rival;
    }
    return chosen;
}

/* The child is the mother, swapped about until a stretch of its rows matches the father. Both hold
 * the given queens, so those never move. */
static nq_status breed(population *p) {
    nq_conflicts *table = p->table;
    uint32_t *child = table->columns, n = (uint32_t)p->n;
    memcpy(child, p->boards + tournament(p, false) * p->n, p->n * sizeof *child);
    const uint32_t *father = p->boards + tournament(p, false) * p->n;
    for (uint32_t row = 0; row < n; row++) p->row_of[child[row]] = row;
    uint32_t cut = nq_random_below(&table->random, n),
             other_cut = nq_random_below(&table->random, n);
    for (uint32_t row = nq_min(cut, other_cut); row <= nq_max(cut, other_cut); row++) {
        uint32_t other = p->row_of[father[row]];
        nq_swap(&p->row_of[child[row]], &p->row_of[child[other]]);
        nq_swap(&child[row], &child[other]);
    }
    nq_status status = nq_conflicts_recount(table);
    if (status == NQ_OK && table->cost) { /* mutate a queen at fault */
        uint32_t i = nq_conflicts_pick_faulty(table);
        nq_conflicts_swap(table, i, nq_conflicts_pick(table));
    }
    return status;
}

static nq_status climb(nq_conflicts *table, uint32_t swaps) {
    for (; swaps && table->cost; swaps--) {
        uint32_t i = nq_conflicts_pick(table);
        if (!nq_conflicts_at(table, i)) continue;
        uint32_t j = nq_conflicts_pick(table);
        uint64_t before = table->cost;
        const nq_status status = nq_conflicts_step(table);
        if (status != NQ_OK) return status;
        nq_conflicts_swap(table, i, j);
        if (table->cost > before) nq_conflicts_swap(table, i, j);
    }
    return NQ_OK;
}

static nq_status evolve(population *p, uint32_t swaps) {
    nq_conflicts *table = p->table;
    uint64_t born = 0, record = UINT64_MAX, stale = 0;
    nq_status status = nq_conflicts_shuffle(table); /* the first member, which step 0 shows */
    if (status != NQ_OK || !table->cost) return status;
    for (uint64_t spent = 0; !nq_conflicts_gives_up(table, spent >= BUDGET);
         spent += p->n + swaps + POPULATION, born++) {
        if (++stale > STALE_BIRTHS * p->n) born = stale = 0, record = UINT64_MAX;
        status = nq_control_poll(table->control);
        if (status == NQ_OK) status = nq_conflicts_step(table);
        if (status == NQ_OK && spent)
            status = born < POPULATION ? nq_conflicts_shuffle(table) : breed(p);
        if (status == NQ_OK) status = climb(table, swaps);
        if (status != NQ_OK || !table->cost) return status;
        if (table->cost < record) record = table->cost, stale = 0;
        size_t replaced = born < POPULATION ? (size_t)born : tournament(p, true);
        memcpy(p->boards + replaced * p->n, table->columns, p->n * sizeof *p->boards);
        p->cost[replaced] = table->cost;
    }
    return NQ_GAVE_UP;
}

static nq_status run(nq_conflicts *table, uint32_t swaps) {
    population p = {.table = table, .n = table->problem->n};
    p.boards = calloc((POPULATION + 1) * p.n, sizeof *p.boards);
    if (!p.boards) return NQ_NO_MEMORY;
    p.row_of = p.boards + POPULATION * p.n;
    nq_status status = evolve(&p, swaps);
    free(p.boards);
    return status;
}

static nq_status breed_only(nq_conflicts *table) { return run(table, 0); }
static nq_status breed_and_climb(nq_conflicts *table) {
    return run(table, CLIMB_SWAPS * table->open);
}

NQ_HEURISTIC_METHOD(genetic, breed_only, NQ_METAHEURISTIC_LIMIT);
NQ_HEURISTIC_METHOD(memetic, breed_and_climb, NQ_METAHEURISTIC_LIMIT);
