/* Stage 4: placements given as each row's column. */
#ifndef NQ_TEXT_READ_PLACEMENTS_LISTS_H
#define NQ_TEXT_READ_PLACEMENTS_LISTS_H

#include "text/read/placements/outlet.h"

/* Delivers the list, or refuses it if it may be meant as something else. It changes the values. */
bool deliver_list(outlet *out, const numbers *values, trust how, uint64_t line);

/* The same for one written as 2413, with at most MOST_DIGITS digits. */
enum { MOST_DIGITS = 9 };
bool deliver_digits(outlet *out, uint32_t value, uint32_t digits, uint64_t line);

#endif
