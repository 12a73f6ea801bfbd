/* Stage 3: squares that are named, as in b4 or "row 2, column 4". */
#ifndef NQ_TEXT_READ_LINES_SQUARE_FORMS_H
#define NQ_TEXT_READ_LINES_SQUARE_FORMS_H

#include "text/read/lines/phrase.h"

/* "null d3 a2 c1" has lost a square. */
bool note_hole_before_square(phrase *s);

/* A square is one if it is alone on its line, or among others; else it is a word such as "v2". */
bool is_real_square(const phrase *s, const token *t);

bool take_algebraic(phrase *s, const token *t);

/* Follows "row 2, column 4" as far as the 2, and a header such as "column,row". */
void follow_row_and_column(phrase *s, const token *t);

bool is_named_column(const phrase *s, const token *t);

bool take_named_column(phrase *s, const token *t);

#endif
