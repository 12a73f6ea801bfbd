/* Stage 3: a board in Forsyth-Edwards notation, such as 1Q2/3Q/Q3/2Q1. */
#ifndef NQ_TEXT_READ_LINES_FEN_H
#define NQ_TEXT_READ_LINES_FEN_H

#include "text/read/lines/phrase.h"

/* Hands it on as the rows of a grid. */
bool read_fen(phrase *s, const token *t);

#endif
