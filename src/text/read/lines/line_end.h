/* Stage 3: what is left of a line once its last token is read. */
#ifndef NQ_TEXT_READ_LINES_LINE_END_H
#define NQ_TEXT_READ_LINES_LINE_END_H

#include "text/read/lines/phrase.h"

/* A line without data is text if it has words, and not many more numbers. */
bool end_text(phrase *s);

bool end_data(phrase *s);

#endif
