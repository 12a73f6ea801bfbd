/* The ways in which a walk can reach its cells, worked out once for many walks.
 *
 * A walk gives a queen to one row after another. The columns that it has used so far are a stop,
 * and the stops with so many columns are a level. The last three queens are placed together, so
 * the last level is three short of the cells. */
#ifndef NQ_METHODS_PARITY_DATA_ROUTES_H
#define NQ_METHODS_PARITY_DATA_ROUTES_H

#include "methods/parity/data/buffer.h"
#include "methods/parity/data/sets.h"

enum {
    NQ_WALK_COLUMNS = 32, /* more than a board has of one parity, so that cells can be shifted */
    NQ_TAIL_ROWS = 3,
    NQ_TRIOS = NQ_WALK_COLUMNS * (NQ_MAX_WIDTH - 1) * (NQ_MAX_WIDTH - 2) / 2,
    NQ_TRIO_BITS = 12
};

/* Numbers the sets of three columns a < b < c that lie within the width of a board. */
static inline uint32_t nq_trio(uint32_t a, uint32_t b, uint32_t c) {
    return a * (NQ_TRIOS / NQ_WALK_COLUMNS) + (c - a - 1) * (c - a - 2) / 2 + (b - a - 1);
}

typedef struct nq_stop {
    uint32_t used;  /* columns */
    uint32_t reach; /* the others that some cell beyond it has */
    /* Its links, one for each used column from the lowest: the index of the stop without it. */
    uint32_t first_link;
    /* At the last level, its endings: cell << NQ_TRIO_BITS | the trio that leads there. */
    uint32_t first_ending, endings;
} nq_stop;

typedef struct nq_routes {
    uint32_t cells, queens;
    uint32_t reach; /* every column of any cell */
    uint32_t last_level;
    uint32_t level_start[NQ_MAX_WIDTH + 1], level_end[NQ_MAX_WIDTH + 1]; /* in `stop` */
    nq_stop *stop;
    uint32_t stops;
    uint32_t *link, *ending;
    nq_buffer stop_buffer, link_buffer, ending_buffer;
} nq_routes;

/* `cells` are `count` different sets of `queens` columns, none spanning more than NQ_MAX_WIDTH.
 * `look_up` is scratch space that must be used for nothing else. */
nq_status nq_routes_build(nq_routes *routes, const uint32_t *cells, uint32_t count, uint32_t queens,
                          nq_buffer *look_up);
size_t nq_routes_bytes(const nq_routes *routes);
void nq_routes_free(nq_routes *routes);

#endif
