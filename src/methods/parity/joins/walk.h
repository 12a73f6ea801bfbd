/* The walked join, for large cells.
 *
 * It starts from the pieces of one cell, and adds the other lattice's queens to them a row at a
 * time. A partial placement is just the mask of its diagonals, and those that have used the same
 * columns lie in one list, so each step is a filter over long lists. No probe is ever listed. The
 * routes reach every cell of the walked lattice at once, and the paths every row set. */
#ifndef NQ_METHODS_PARITY_JOINS_WALK_H
#define NQ_METHODS_PARITY_JOINS_WALK_H

#include "methods/parity/joins/join.h"
#include "methods/parity/joins/paths.h"

/* Pieces walked at a time, unless the board is crowded. More make longer lists, which waste less,
 * but the lists of a heavy unit of n = 30 must fit in 2 GB beside its table, with room to spare. */
enum { NQ_WALK_BATCH = 6144 };

/* The start together with any one row set, or cell, must span no more than n lines. */
typedef struct nq_walk {
    uint32_t n;
    uint32_t start_rows, start_columns; /* sets */
    const nq_path *path;                /* any run of those that were planned */
    uint32_t paths;
    const nq_routes *routes;
} nq_walk;

/* The space for walks. It starts zeroed. */
typedef struct nq_walker {
    nq_planner planner;
    nq_buffer sums[NQ_MAX_WIDTH], differences[NQ_MAX_WIDTH]; /* the lists of each level */
    nq_buffer runs, branches, counts;
    nq_buffer look_up; /* for building routes */
} nq_walker;

size_t nq_walker_bytes(const nq_walker *walker);
void nq_walker_free(nq_walker *walker);

/* Sets `counts` to a matrix with a row for each cell of the routes and a column for each path: the
 * pairs that fit, of a piece of the start and one of that cell on those rows. It lasts until the
 * next walk. NQ_OVERFLOW as for nq_join_count. */
nq_status nq_walk_count(nq_joiner *joiner, nq_walker *walker, const nq_walk *walk,
                        nq_matrix *counts, nq_control *control);

#endif
