/* Stage 4: boards drawn square by square, as n rows of n cells. */
#ifndef NQ_TEXT_READ_PLACEMENTS_GRID_H
#define NQ_TEXT_READ_PLACEMENTS_GRID_H

#include "text/read/placements/marks.h"
#include "text/read/placements/outlet.h"

/* Blank rows that have come while no grid was open. They may be the top of the next. */
typedef struct blank_rows {
    uint32_t count, width;
    bool drawn; /* as dashes or the like, rather than as empty fields */
} blank_rows;

typedef struct grid {
    uint32_t width; /* 0 while no grid is open */
    uint64_t line;
    opening opening;
    uint32_t rows, above, below; /* the last two are blank rows, which it may or may not need */
    bool numbered;               /* its rows start with their numbers or letters */
    bool numeric;                /* its first row could also be a list */
    bool spaced;                 /* it has had an empty line */
    bool trailing_comma;         /* every row ends in an empty field, which may be no cell */
    bool may_be_text;
    blank_rows blanks;
    marks marks;
} grid;

static inline bool grid_is_open(const grid *g) { return g->width != 0; }

/* The row's cells without any label or padding. `ruled_width` is how many columns a ruler just
 * before has numbered, or 0. */
cells grid_cells(const grid *g, const row_piece *row, uint32_t ruled_width, bool *numbered);

/* A row of empty fields, or of one mark that also draws lines, may be no part of the board. */
bool is_blank_row(const grid *g, cells row);

/* Returns true if the blank rows now make a board with nothing on it. */
bool grid_add_blank(grid *g, cells row);

/* `traits` gives the line, and the flags that the first row sets. */
void grid_open(grid *g, cells first, const grid *traits);

bool grid_add_row(grid *g, source *in, cells row);

static inline bool grid_is_full(const grid *g) { return g->rows >= g->width; }
bool grid_lacks_rows(const grid *g);

/* Whether an empty line is inside the grid, as it is if the first row had one after it. */
bool grid_takes_gap(grid *g);

/* Delivers it or refuses it, and closes it. */
bool grid_finish(grid *g, outlet *out);

#endif
