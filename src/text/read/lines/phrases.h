/* Stage 3: finds data in a line of running text. */
#ifndef NQ_TEXT_READ_LINES_PHRASES_H
#define NQ_TEXT_READ_LINES_PHRASES_H

#include "text/read/lines/phrase.h"

/* Reads the rest of the line, and any that a list or a bracket runs on into. */
bool read_phrases(phrase_reader *reader);

#endif
