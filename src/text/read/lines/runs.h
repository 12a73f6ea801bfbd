/* Stage 3: a run is numbers with only separators between them, as in "2, 4, 1, 3" or "{1: 2}". */
#ifndef NQ_TEXT_READ_LINES_RUNS_H
#define NQ_TEXT_READ_LINES_RUNS_H

#include "text/read/pieces.h"
#include "text/read/tokens.h"

typedef struct run {
    numbers *values;
    char closer; /* of the bracket that it began right after, or 0 */
    uint64_t line;
    label label;
    trust trust;
    token before;       /* the token before it, but with the commas that follow that token */
    uint32_t keys;      /* how many numbers came after a sign, as a mapping's values do */
    uint32_t tight;     /* after a comma with no space, as in "1,2 2,4" */
    uint32_t odd;       /* are not whole */
    bool missing;       /* one of those is no number at all */
    bool commas_within; /* rather than just spaces */
    uint64_t odd_line;
    char odd_text[SOURCE_QUOTE_BYTES]; /* the first that is not whole */
} run;

/* `last` is the token before. False if the source has failed. */
bool run_add(source *in, run *r, const token *last, const token *t);

/* Empties it, for the next. */
void run_clear(run *r);

/* Whether its bracket closes at the token `end`. */
bool run_is_closed(const run *r, const token *end);

/* Whether it is a row and then something that is no column, as in "3 nan" or "(3, x)". */
bool run_is_half_pair(const run *r, const token *end);

/* Whether it is rows and columns in turn, as in "1,2 2,4 3,1" or "{1: 2, 2: 4}". */
bool run_is_pairs(const run *r);

/* Refuses a run of three or more that is broken. `size` is the board's if that is known, else 0. */
bool run_check(source *in, const run *r, const token *end, uint32_t size);

/* Whether it goes on in the next line, as it ends in a comma and has columns still to come. */
bool run_is_wrapped(const run *r, const token *end);

#endif
