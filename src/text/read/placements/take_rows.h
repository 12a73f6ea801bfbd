/* Stage 4: rows, and the frames and gaps among them. */
#ifndef NQ_TEXT_READ_PLACEMENTS_TAKE_ROWS_H
#define NQ_TEXT_READ_PLACEMENTS_TAKE_ROWS_H

#include "text/read/placements/gatherer.h"

/* `traits` has what a grid that starts with this row should know. */
bool add_row(gatherer *g, cells row, const grid *traits, opening begins);

bool take_row(gatherer *g, const piece *p);

bool take_frame(gatherer *g, const piece *p);

/* An empty line ends a figure, unless it is the only board, or has one after every row. */
bool take_gap(gatherer *g, const piece *p);

#endif
