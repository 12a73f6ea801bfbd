/* The order in which a walk takes the rows of each row set.
 *
 * Sets whose paths begin alike share the lists of those first rows, so the paths form a tree:
 *
 *     7 -- 8 --+-- 6 --+-- 2 11       Here three sets of five rows need four steps in all,
 *              |       '-- 2 12       and the first two differ only in their tails.
 *              '-- 9 ----- 3 12
 *
 * Any order gives the same counts. A good one shares much, and starts near the middle, where the
 * start's queens attack the most squares and so keep the lists short. */
#ifndef NQ_METHODS_PARITY_JOINS_PATHS_H
#define NQ_METHODS_PARITY_JOINS_PATHS_H

#include "methods/parity/data/routes.h"

/* The start lies on the even rows and columns of the board. The walked lattice lies on the odd
 * ones, and goes on past the edges: its 32 rows, and columns, are numbered so that this is line 1.
 */
enum { NQ_WALK_ORIGIN = 16 };

typedef struct nq_path {
    uint8_t row[NQ_MAX_WIDTH];
    uint32_t set; /* its index in the caller's list */
} nq_path;

/* The space for planning. It starts zeroed. */
typedef struct nq_planner {
    nq_buffer paths, nodes, offers, choices;
} nq_planner;

/* A path for each of `count` different sets of one size, sorted so that those that begin alike are
 * neighbours. They last until the next call. NULL if memory ran out. */
const nq_path *nq_plan_paths(nq_planner *planner, uint32_t n, uint32_t start_rows,
                             const uint32_t *sets, uint32_t count);

size_t nq_planner_bytes(const nq_planner *planner);
void nq_planner_free(nq_planner *planner);

#endif
