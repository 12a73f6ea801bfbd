/* Gathers the tree, and writes it for Graphviz. */
#include "text/write/tree.h"

#include <inttypes.h>

bool tree_add(tree *t, const nq_step *step) {
    node *here = &t->node[t->current];
    switch (step->kind) {
    case NQ_STEP_SOLUTION: here->solves = true; break;
    case NQ_STEP_REJECT: here->next_row = step->row; break;
    case NQ_STEP_REMOVE: t->current = here->parent; break;
    case NQ_STEP_PLACE:
        if (t->last + 1 == MOST_TREE_NODES) return false;
        here->children++;
        t->node[++t->last] = (node){.parent = t->current,
                                    .depth = here->depth + 1,
                                    .row = step->row,
                                    .column = step->column};
        t->current = t->last;
    }
    return true;
}

bool tree_has_boards(const tree *t, const stage *s) {
    enum { MOST_BOARDS = 600, LARGEST_BOARD = 12 };
    return t->last < MOST_BOARDS && nq_problem_size(s->problem) <= LARGEST_BOARD;
}

bool node_has_queen(const tree *t, uint32_t index, uint32_t row, uint32_t column) {
    for (; index; index = t->node[index].parent)
        if (t->node[index].row == row) return t->node[index].column == column;
    return false;
}

static void write_label(const tree *t, const stage *s, uint32_t index) {
    const uint32_t n = nq_problem_size(s->problem);
    if (!tree_has_boards(t, s) && index)
        sink_format(s->out, "%" PRIu32 ",%" PRIu32, t->node[index].row + s->base,
                    t->node[index].column + s->base);
    for (uint32_t row = 0; row < n && tree_has_boards(t, s); row++)
        for (uint32_t column = 0; column < n; column++) {
            char mark = nq_problem_is_blocked(s->problem, row, column) ? '#' : '.';
            if (nq_problem_is_placed(s->problem, row, column)) mark = 'G';
            if (node_has_queen(t, index, row, column)) mark = 'Q';
            sink_format(s->out, "%c%s", mark, column + 1 < n ? " " : "\\n");
        }
}

void write_tree_dot(const tree *t, const stage *s) {
    sink_text(s->out,
              "digraph search {\n  ordering=out\n  node [shape=box, fontname=\"Courier\"]\n");
    if (s->cut)
        sink_text(s->out, "  label=\"The search was stopped here, and may have more solutions\"\n");
    for (uint32_t i = 0; i <= t->last; i++) {
        const node *v = &t->node[i];
        sink_format(s->out, "  n%" PRIu32 " [label=\"", i);
        write_label(t, s, i);
        sink_char(s->out, '"');
        if (v->solves)
            sink_text(s->out, ", class=solution, peripheries=2, color=\"#1a7f37\", style=filled, "
                              "fillcolor=\"#d7f5dd\"");
        if (is_dead_end(v))
            sink_text(s->out, ", class=\"dead-end\", style=dashed, color=\"#c62828\"");
        sink_text(s->out, "]\n");
        if (i) sink_format(s->out, "  n%" PRIu32 " -> n%" PRIu32 "\n", v->parent, i);
    }
    sink_text(s->out, "}\n");
}
