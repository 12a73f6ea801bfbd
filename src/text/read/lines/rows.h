/* Stage 3: one row of a grid, cut into its cells. */
#ifndef NQ_TEXT_READ_LINES_ROWS_H
#define NQ_TEXT_READ_LINES_ROWS_H

#include "text/read/pieces.h"

/* A row that is too wide keeps one cell more than the most. */
enum { ROW_ROOM = LARGEST_GRID + 2 };

typedef struct row_splitter {
    bool board; /* the file is a board of givens */
    char cells[ROW_ROOM], past_mark[ROW_ROOM];
} row_splitter;

/* False if the text is no row of marks. Numbers, and rows given as words side by side, are not.
 * Extends `before` by the row's label. The cells last until the next call. */
bool split_row(row_splitter *s, const char *text, const char *end, row_piece *row, label *before);

#endif
