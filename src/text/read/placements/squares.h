/* Stage 4: placements given square by square, as (1,2) (2,4) ... or b4 d3 ... */
#ifndef NQ_TEXT_READ_PLACEMENTS_SQUARES_H
#define NQ_TEXT_READ_PLACEMENTS_SQUARES_H

#include "text/read/placements/outlet.h"

typedef struct squares {
    numbers rows, columns; /* as written */
    uint64_t line;
    spelling spelling;
    trust trust;           /* the least of any */
    bool bare;             /* the last was just two numbers on a line */
    bool boxed, has_signs; /* as in [1, 2], or in "1: 2" */
} squares;

/* Lines of text that bear on what the squares mean. NO_LINE for none. */
typedef struct squares_context {
    uint64_t numbered_text;      /* the first that has a number */
    uint64_t doubtful_text;      /* the first that may say that they are not queens */
    uint64_t last_doubtful_text; /* the last such before these squares */
} squares_context;

bool squares_add(squares *s, source *in, const square_piece *square, uint64_t line);

/* Takes account of the end of a line. Returns whether the placement ends with it. */
bool squares_end_line(squares *s, const piece *line_end, bool board);

/* Delivers them or refuses them, and starts afresh. */
bool squares_finish(squares *s, outlet *out, squares_context context);

bool refuse_doubtful_text(outlet *out, uint64_t line);

/* In a range of sizes, one square alone above a line of several is the placement of one queen. */
bool squares_part_first(squares *s, outlet *out, const piece *line_end);

#endif
