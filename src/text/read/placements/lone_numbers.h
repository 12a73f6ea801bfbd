/* Stage 4: numbers that stand on their own, and are not the digits of a placement. Each must turn
 * out to be the board's size, or to number or count the placements. */
#ifndef NQ_TEXT_READ_PLACEMENTS_LONE_NUMBERS_H
#define NQ_TEXT_READ_PLACEMENTS_LONE_NUMBERS_H

#include "text/read/pieces.h"

typedef struct lone_number {
    uint64_t line; /* 0 if this entry is free */
    uint32_t value, digits;
    uint64_t figures_before;
    bool could_be_cut; /* a bare list that was cut short would look just so */
} lone_number;

typedef struct lone_numbers {
    lone_number waiting[2]; /* not yet explained */
    uint32_t n;             /* of the last figure */
    bool had_digits;        /* some placement was written as 2413 */
    bool heads_next;        /* one has come since the last figure */
    uint64_t headed;        /* how many figures came after one */
    uint64_t doubtful_line; /* the first that was explained, but could also be a cut list */
    uint64_t total_line;    /* of one that is let off if the file has `total` figures; or 0 */
    uint32_t total;
} lone_numbers;

bool lone_add(lone_numbers *l, source *in, lone_number number);

/* Explains what it can by a new figure of size n, which is the last of `figures`. */
void lone_see_figure(lone_numbers *l, uint32_t n, uint64_t figures);

/* Refuses any that is still unexplained, or that is in doubt in a file with bare lists. */
bool lone_end(lone_numbers *l, source *in, uint64_t figures, bool bare_lists);

#endif
