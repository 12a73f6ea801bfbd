/* Stage 3: brackets, which hold a run, a row, or other brackets. */
#ifndef NQ_TEXT_READ_LINES_BRACKETS_H
#define NQ_TEXT_READ_LINES_BRACKETS_H

#include "text/read/lines/phrase.h"

/* A bracket is one of the outer ones if the next thing in it is another. */
bool open_bracket(phrase *s, const token *t);

bool close_bracket(phrase *s, const token *t);

#endif
