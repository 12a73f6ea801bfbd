/* The ways in which a walk can reach its cells, worked out once for many walks.
 *
 * A walk gives a queen to one row after another. The columns that it has used so far are a stop,
 * and the stops with so many columns are a level. The last two queens are placed together, so the
 * last level is two short of the cells. An ending is two columns that lead from there to a cell.
 *
 *     level 0     level 1     level 2       ending        cell
 *       {} --+--- {0} --+--- {0,1} --+---   + 2,3  ------ {0,1,2,3}
 *            |          |            '---   + 3,5  --+--- {0,1,3,5}
 *            :          '--- {0,3} ------   + 1,5  --'                  */
#ifndef NQ_METHODS_PARITY_DATA_ROUTES_H
#define NQ_METHODS_PARITY_DATA_ROUTES_H

#include "methods/parity/data/buffer.h"
#include "methods/parity/data/sets.h"

enum {
    NQ_WALK_LINES = 32, /* more than a board has of one parity, so that sets can be shifted */
    NQ_TAIL_ROWS = 2
};

typedef struct nq_ending {
    uint32_t cell : 22;
    uint32_t first : 5, second : 5; /* columns, ascending */
} nq_ending;

typedef struct nq_stop {
    uint32_t used;  /* columns */
    uint32_t reach; /* at the last level, the columns of its endings */
    /* Its links, one for each used column from the lowest: the index of the stop without it. */
    uint32_t first_link;
    uint32_t first_ending, endings;
} nq_stop;

typedef struct nq_routes {
    uint32_t cells, queens;
    uint32_t last_level;
    uint32_t level_start[NQ_MAX_WIDTH + 1], level_end[NQ_MAX_WIDTH + 1]; /* in `stop` */
    nq_stop *stop;
    uint32_t stops;
    uint32_t *link;
    nq_ending *ending;
    nq_buffer stop_buffer, link_buffer, ending_buffer;
} nq_routes;

/* `cells` are `count` different sets of `queens` columns, none spanning more than NQ_MAX_WIDTH.
 * `look_up` is scratch space that must be used for nothing else. */
nq_status nq_routes_build(nq_routes *routes, const uint32_t *cells, uint32_t count, uint32_t queens,
                          nq_buffer *look_up);
size_t nq_routes_bytes(const nq_routes *routes);
void nq_routes_free(nq_routes *routes);

#endif
