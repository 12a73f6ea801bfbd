/* Stage 3 of the reader: each line is classified, and handed on as pieces. */
#ifndef NQ_TEXT_READ_LINES_LINES_H
#define NQ_TEXT_READ_LINES_LINES_H

#include "text/read/lines/essence.h"

/* Reads to the end of the source. Any Essence' statements go into `statements`. */
bool classify_lines(source *in, const reader_settings *settings, instance *statements,
                    const piece_taker *next);

#endif
