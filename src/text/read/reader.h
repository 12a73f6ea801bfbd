/* The one reader of boards and placements. docs/formats.md has its rules. It has four stages, and
 * each knows only the types of the one before it:
 *
 *     1. source.h              bytes become lines      Solution 1: [2, 4, 1, 3]
 *     2. tokens.h              lines become tokens     WORD NUMBER SIGN OPEN NUMBER ... CLOSE
 *     3. lines/lines.h         tokens become pieces    a LIST, with the label "solution 0:"
 *     4. placements/gather.h   pieces become figures   columns 1 3 0 2 of a board of 4
 *
 * A new form is a new way to make the pieces of pieces.h, so it needs only stage 3: start at
 * classify in lines/lines.c if it fills a line, and else at take_token in lines/phrases.c. */
#ifndef NQ_TEXT_READ_READER_H
#define NQ_TEXT_READ_READER_H

#include "text/read/figure.h"

/* The names that --input-format takes: "auto", the five forms, and aliases. NULL past the last. */
enum { FIRST_FORM_ALIAS = 6 };
const char *form_name(size_t index);
form form_named(size_t index);

/* False if the source failed, which includes holding no figure at all, or if `found` stopped it.
 * Adds what it read to `tally`. */
bool read_figures(source *in, const reader_settings *settings, reader_tally *tally);

#endif
