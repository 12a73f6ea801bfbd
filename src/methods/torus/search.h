/* Completes a torus that has two queens a step of one class apart, and none of an earlier class. */
#ifndef NQ_METHODS_TORUS_SEARCH_H
#define NQ_METHODS_TORUS_SEARCH_H

#include "methods/torus/classes.h"
#include "run/job.h"

/* The rows without a queen, ascending, and the free squares of each. */
typedef struct nq_torus_state {
    uint32_t open;
    uint64_t free_lines[3]; /* columns, sums and differences */
    uint8_t row[NQ_TORUS_SIZE];
    uint64_t squares[NQ_TORUS_SIZE];
} nq_torus_state;

typedef struct nq_torus_search {
    const nq_torus *torus;
    uint32_t class;
    nq_control *control;
    nq_tally *tally;
    uint8_t columns[NQ_TORUS_SIZE];
} nq_torus_search;

nq_torus_state nq_torus_empty(uint32_t n);

/* False if the square is not free, or the row is not open. */
bool nq_torus_try(nq_torus_search *search, nq_torus_state *state, uint32_t row, uint32_t column);

/* The squares of one open row among which the search would branch; that row goes to `row`. */
uint64_t nq_torus_choices(const nq_torus_state *state, uint32_t n, uint32_t *row);

/* Adds the weight of each completion to the tally. */
nq_status nq_torus_count(nq_torus_search *search, const nq_torus_state *state);

#endif
