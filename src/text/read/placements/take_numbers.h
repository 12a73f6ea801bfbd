/* Stage 4: squares and lists. */
#ifndef NQ_TEXT_READ_PLACEMENTS_TAKE_NUMBERS_H
#define NQ_TEXT_READ_PLACEMENTS_TAKE_NUMBERS_H

#include "text/read/placements/gatherer.h"

bool take_square(gatherer *g, const square_piece *square, const piece *p);

bool take_line_end(gatherer *g, const piece *p);

/* It is a pair if it comes among others, or could be the first. */
bool take_half_pair(gatherer *g, const piece *p);

bool take_list(gatherer *g, const piece *p);

#endif
