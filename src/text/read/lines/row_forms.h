/* Stage 3: the rows of a grid that stand in running text. */
#ifndef NQ_TEXT_READ_LINES_ROW_FORMS_H
#define NQ_TEXT_READ_LINES_ROW_FORMS_H

#include "text/read/lines/phrase.h"

/* A row of truths has no label but that of its whole grid. A row of marks fills a bracket. */
bool is_cell(const phrase *s, const token *t);

bool add_cell(phrase *s, const token *t);

/* Fewer than three, or marks that do not fill their bracket, were only words. */
bool end_cells(phrase *s, const token *end);

/* ".Q..", or "0100" in quotes. One mark repeated is a row only among others. */
bool is_row_word(const phrase *s, const token *t);

bool take_row_word(phrase *s, const token *t);

#endif
