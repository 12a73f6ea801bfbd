/* Stage 4: the figure that is being gathered, and what the lines before it have shown. Each
 * function that returns bool returns false when reading must stop. */
#ifndef NQ_TEXT_READ_PLACEMENTS_GATHERER_H
#define NQ_TEXT_READ_PLACEMENTS_GATHERER_H

#include "text/read/placements/grid.h"
#include "text/read/placements/squares.h"

/* 1 2 3 ... numbers the columns if a grid follows it, and is else a list. */
typedef struct ruler {
    uint32_t length, first; /* no length: there is none */
    uint64_t line;
    opening opening;
} ruler;

/* Text that is the placement of n = 1 if the file has no other. */
typedef struct only_queen_text {
    only_queen queen;
    uint64_t line;
    uint32_t seen;
} only_queen_text;

/* At most one of the ruler, the grid and the squares is open. */
typedef struct gatherer {
    outlet out;
    ruler ruler;
    grid grid;
    squares squares;
    uint32_t columns_numbered; /* the width of the ruler or the grid just before here; else 0 */
    bool had_list;             /* the last figure was one, so a line of 0s and 1s is too */
    bool had_squares;
    uint32_t last_indent, last_width; /* of a row */
    bool after_grid;                  /* only frames have come since one ended */
    uint64_t frame_line;              /* of the first of the frames that no grid has claimed yet */
    uint32_t frame_count;             /* how many they are */
    uint64_t empty_list_line;
    squares_context context;
    only_queen_text only;
} gatherer;

gatherer gatherer_new(source *in, const reader_settings *settings);
void gatherer_free(gatherer *g);

static inline bool has_squares(const gatherer *g) { return g->squares.rows.count != 0; }
static inline bool has_pairs(const gatherer *g) {
    return has_squares(g) && g->squares.spelling == AS_PAIR;
}
static inline bool is_open(const gatherer *g) {
    return g->ruler.length || grid_is_open(&g->grid) || has_squares(g);
}

static inline bool add_placement(gatherer *g, opening begins, uint64_t line) {
    return texts_add_placement(&g->out.texts, begins, line, NO_LINE);
}

/* These deliver what is open. */
bool finish_grid(gatherer *g);
bool finish_figure(gatherer *g);

/* Ends the figure, and forgets what a grid that followed at once could have used. */
bool break_off(gatherer *g);

#endif
