/* Gathers the tree, and writes it for Graphviz or as SVG. */
#include "text/write/tree.h"

#include "text/write/svg.h"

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

static bool is_dead_end(const node *v) { return !v->children && !v->solves; }

/* Whether there is room to draw a board at each node. */
static bool tree_has_boards(const tree *t, const stage *s) {
    enum { MOST_BOARDS = 600, LARGEST_BOARD = 12 };
    return t->last < MOST_BOARDS && nq_problem_size(s->problem) <= LARGEST_BOARD;
}

/* Whether a node's board has a queen of the search on that square. */
static bool node_has_queen(const tree *t, uint32_t index, uint32_t row, uint32_t column) {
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

/* ---- SVG ---- */

/* Lays the tree out and draws it. Leaves stand side by side, and a parent midway between its first
 * and last child. A small tree grows downwards, to fit a slide; a large one to the right, so that
 * it scrolls like a page. */

enum { MARGIN = 20, HEADING = 64, NARROWEST = 560, MOST_LEAVES_ACROSS = 14, BADGE = 16 };

typedef struct layout {
    const tree *tree;
    const stage *stage;
    bool boards, downwards;
    int size, across, along; /* in pixels: of a node; from leaf to leaf; from depth to depth */
    int leaves, depths;
    uint32_t solutions;
    int slot[MOST_TREE_NODES]; /* in pixels across */
} layout;

typedef struct point {
    int x, y;
} point;

static void lay_out(layout *l) {
    const tree *t = l->tree;
    const int n = (int)nq_problem_size(l->stage->problem);
    for (uint32_t i = 0; i <= t->last; i++) {
        l->leaves += !t->node[i].children;
        l->solutions += t->node[i].solves;
        if ((int)t->node[i].depth >= l->depths) l->depths = (int)t->node[i].depth + 1;
    }
    l->boards = n && tree_has_boards(t, l->stage);
    l->downwards = l->leaves <= MOST_LEAVES_ACROSS;
    l->size = l->boards ? n * (n <= 5 ? 20 : 12) : 18;
    l->across = l->size + (l->downwards ? 72 : l->boards ? 10 : 3);
    l->along = l->size + (l->downwards ? 36 : 56);
    /* Backwards, a node's last child comes first of its children, and its first child last. */
    int leaf = l->leaves;
    for (uint32_t i = 0; i <= t->last; i++) l->slot[i] = -1;
    for (uint32_t i = t->last + 1; i--;) {
        const node *v = &t->node[i];
        l->slot[i] = v->children ? (l->slot[i] + l->slot[i + 1]) / 2 : --leaf * l->across;
        if (i && l->slot[v->parent] < 0) l->slot[v->parent] = l->slot[i];
    }
}

/* The top left corner of a node. */
static point corner(const layout *l, uint32_t index) {
    const int along = (int)l->tree->node[index].depth * l->along, across = l->slot[index];
    return l->downwards ? (point){MARGIN + across, HEADING + along}
                        : (point){MARGIN + along, HEADING + across};
}

static void draw_edge(const layout *l, uint32_t index) {
    const point from = corner(l, l->tree->node[index].parent), to = corner(l, index);
    const int half = l->size / 2;
    if (l->downwards)
        sink_format(l->stage->out, "M%d %dV%dH%dV%d\n", from.x + half, from.y + l->size,
                    (from.y + l->size + to.y) / 2, to.x + half, to.y);
    else
        sink_format(l->stage->out, "M%d %dH%dV%dH%d\n", from.x + l->size, from.y + half,
                    (from.x + l->size + to.x) / 2, to.y + half, to.x);
}

/* At a dead end, the row that has no safe square is shaded. */
static void draw_board(const layout *l, uint32_t index) {
    sink *out = l->stage->out;
    const nq_problem *problem = l->stage->problem;
    const uint32_t n = nq_problem_size(problem), side = n * SVG_SQUARE;
    const node *v = &l->tree->node[index];
    sink_format(out,
                "<svg width=\"%d\" height=\"%d\" viewBox=\"0 0 %" PRIu32 " %" PRIu32 "\">"
                "<rect width=\"100%%\" height=\"100%%\" fill=\"url(#squares)\" opacity=\".55\"/>",
                l->size, l->size, side, side);
    if (is_dead_end(v))
        sink_format(out,
                    "<rect y=\"%" PRIu32
                    "\" width=\"100%%\" height=\"%d\" fill=\"#c62828\" opacity=\".6\"/>",
                    v->next_row * SVG_SQUARE, SVG_SQUARE);
    for (uint32_t row = 0; row < n; row++)
        for (uint32_t column = 0; column < n; column++) {
            const bool given = nq_problem_is_placed(problem, row, column);
            if (given) svg_use(out, "given", row, column, "");
            if (nq_problem_is_blocked(problem, row, column))
                svg_use(out, "blocked", row, column, "");
            if (given || node_has_queen(l->tree, index, row, column))
                svg_use(out, "queen", row, column, "");
        }
    sink_text(out, "</svg>");
}

static void draw_node(const layout *l, uint32_t index) {
    sink *out = l->stage->out;
    const node *v = &l->tree->node[index];
    const point at = corner(l, index);
    const char *kind = v->solves ? "solution" : is_dead_end(v) ? "dead-end" : "node";
    sink_format(out, "<g class=\"%s\" transform=\"translate(%d %d)\">", kind, at.x, at.y);
    if (l->boards) draw_board(l, index);
    sink_format(out, "<rect class=\"rim\" width=\"%d\" height=\"%d\"/>", l->size, l->size);
    if (!l->boards && index)
        sink_format(out,
                    "<text x=\"%d\" y=\"13\" font-size=\"11\" text-anchor=\"middle\">%" PRIu32
                    "</text>",
                    l->size / 2, v->column + l->stage->base);
    const int middle = l->size / 2, beyond = l->size + BADGE;
    if (!v->children)
        sink_format(out, "<use xlink:href=\"#%s\" x=\"%d\" y=\"%d\"/>", kind,
                    l->downwards ? middle : beyond, l->downwards ? beyond : middle);
    sink_text(out, "</g>\n");
}

static void draw_heading(const layout *l) {
    sink *out = l->stage->out;
    const int x = l->stage->cut ? 188 : 168;
    const uint32_t dead_ends = (uint32_t)l->leaves - l->solutions;
    sink_format(out,
                "<text x=\"%d\" y=\"26\" font-size=\"18\">The search for %" PRIu32
                " queens: %" PRIu32 " node%s%s</text>\n",
                MARGIN, nq_problem_size(l->stage->problem), l->tree->last + 1,
                l->tree->last ? "s" : "", l->stage->cut ? ", until it was stopped" : "");
    sink_format(out,
                "<use xlink:href=\"#solution\" x=\"28\" y=\"43\"/><text x=\"42\" y=\"48\">%" PRIu32
                " solution%s%s</text>\n",
                l->solutions, l->solutions == 1 ? "" : "s", l->stage->cut ? " so far" : "");
    sink_format(out,
                "<use xlink:href=\"#dead-end\" x=\"%d\" y=\"43\"/><text x=\"%d\" y=\"48\">%" PRIu32
                " dead end%s: a row has no safe square</text>\n",
                x, x + 14, dead_ends, dead_ends == 1 ? "" : "s");
}

void write_tree_svg(const tree *t, const stage *s) {
    layout l = {.tree = t, .stage = s};
    lay_out(&l);
    const int across = (l.leaves - 1) * l.across + l.size,
              along = (l.depths - 1) * l.along + l.size + 2 * BADGE;
    const int wanted = 2 * MARGIN + (l.downwards ? across : along),
              width = wanted > NARROWEST ? wanted : NARROWEST;
    const int height = HEADING + MARGIN / 2 + (l.downwards ? along : across);
    sink_format(
        s->out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
        "viewBox=\"0 0 %d %d\" width=\"%d\" height=\"%d\" font-family=\"sans-serif\" "
        "font-size=\"14\">\n"
        "<title>The backtracking search tree</title>\n"
        "<style>.rim{fill:none;stroke:#5c4327}.solution .rim{stroke:#1a7f37;stroke-width:4}"
        ".dead-end .rim{stroke:#c62828;stroke-width:2}</style>\n<defs>\n"
        "<path id=\"solution\" d=\"M-7 0l5 6 9-12\" fill=\"none\" stroke=\"#1a7f37\" "
        "stroke-width=\"3.5\"/>\n"
        "<path id=\"dead-end\" d=\"M-5-5L5 5M5-5L-5 5\" stroke=\"#c62828\" stroke-width=\"3\"/>\n",
        width, height, width, height);
    svg_define_shapes(s->out);
    sink_text(s->out, "</defs>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n");
    draw_heading(&l);
    sink_text(s->out, "<path fill=\"none\" stroke=\"#777\" stroke-width=\"1.5\" d=\"");
    for (uint32_t i = 1; i <= t->last; i++) draw_edge(&l, i);
    sink_text(s->out, "\"/>\n");
    for (uint32_t i = 0; i <= t->last; i++) draw_node(&l, i);
    svg_end(s->out);
}
