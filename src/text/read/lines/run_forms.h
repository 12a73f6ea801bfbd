/* Stage 3: the forms that a run of numbers can take. */
#ifndef NQ_TEXT_READ_LINES_RUN_FORMS_H
#define NQ_TEXT_READ_LINES_RUN_FORMS_H

#include "text/read/lines/phrase.h"

bool add_to_run(phrase *s, const token *t);

/* Hands on what the run turns out to be, now that the token `end` has come after it. */
bool end_run(phrase *s, const token *end);

/* A line with no words and just two numbers is a pair, or a list for n = 2. */
bool emit_two_numbers(phrase *s);

#endif
