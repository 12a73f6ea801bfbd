/* The core's search tree, gathered from its steps and drawn as SVG or for Graphviz. */
#ifndef NQ_TEXT_WRITE_TREE_H
#define NQ_TEXT_WRITE_TREE_H

#include "text/write/steps.h"

enum { MOST_TREE_NODES = 5000 };

/* A node is a board: its parent's, and one more queen. Nodes lie in the order of the search. */
typedef struct node {
    uint32_t parent, depth, children;
    uint32_t row, column; /* of that queen */
    uint32_t next_row;    /* where the search looked for the next */
    bool solves;
} node;

/* It starts zeroed, which is a root alone. */
typedef struct tree {
    uint32_t last, current;
    node node[MOST_TREE_NODES];
} tree;

/* False if that would make too many nodes. */
bool tree_add(tree *t, const nq_step *step);

void write_tree_dot(const tree *t, const stage *s);
void write_tree_svg(const tree *t, const stage *s);

#endif
