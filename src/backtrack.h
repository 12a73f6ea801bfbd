/* The backtracking core. */
#ifndef NQ_BACKTRACK_H
#define NQ_BACKTRACK_H

#include "model/board.h"
#include "run/visitor.h"

/* Shows the visitor every placement on the board, in lexicographic order. */
nq_status nq_backtrack(const nq_board *board, nq_visitor visitor);

#endif
