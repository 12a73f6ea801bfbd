/* The walked join, for large cells.
 *
 * It starts from the pieces of one cell, and adds the other lattice's queens to them a row at a
 * time. A partial placement is just the mask of its diagonals, and those that have used the same
 * columns lie in one list, so each step is a filter over long lists. No probe is ever listed, and
 * every cell of the walked lattice is reached at once. */
#ifndef NQ_METHODS_PARITY_JOINS_WALK_H
#define NQ_METHODS_PARITY_JOINS_WALK_H

#include "methods/parity/joins/join.h"

/* The start lies on the even rows and columns of the board. The walked lattice lies on the odd
 * ones, and goes on past the edges: its 32 rows, and columns, are numbered so that this is line 1.
 */
enum { NQ_WALK_ORIGIN = 16 };

/* The start together with any one row set, or cell, must span no more than n lines. */
typedef struct nq_walk {
    uint32_t n;
    uint32_t start_rows, start_columns; /* sets */
    const uint32_t *row_sets;           /* of the walked lattice */
    uint32_t sets;
    const nq_routes *routes;
} nq_walk;

/* The space for walks. It starts zeroed. */
typedef struct nq_walker {
    nq_buffer lists[2], runs, tails, look_up;
} nq_walker;

size_t nq_walker_bytes(const nq_walker *walker);
void nq_walker_free(nq_walker *walker);

/* Whether some row sets have enough rows in common to be walked together. Then only their tails
 * are filled apart. */
bool nq_walk_can_share(const uint32_t *row_sets, uint32_t count);

/* Sets counts[s * cells + c] to the pairs that fit, of a piece of the start and one on row set s
 * and the columns of the routes' cell c. NQ_OVERFLOW as for nq_join_count. */
nq_status nq_walk_count(nq_joiner *joiner, nq_walker *walker, const nq_walk *walk, uint32_t *counts,
                        nq_control *control);

#endif
