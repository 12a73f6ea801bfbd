/* Stage 3: the part of a line that is not data. It is the label of the data that follows, or text.
 */
#ifndef NQ_TEXT_READ_LINES_PROSE_H
#define NQ_TEXT_READ_LINES_PROSE_H

#include "text/read/pieces.h"
#include "text/read/tokens.h"

/* The tokens since the last word or colon: what may be left of a placement. */
typedef struct remains {
    uint32_t tokens;
    label label;
    start start;      /* of the first */
    bool only_values; /* each is a number or a hole */
    bool has_hole;    /* null, or -1 */
    bool all_digits;  /* each starts with one */
    bool closed;      /* by a bracket */
} remains;

typedef struct prose {
    /* Since the line's start, or its last data. */
    label label;
    bool label_has_word, after_colon;
    clue row_word; /* left by "row" or "column" if a number follows; else 0 */
    remains remains;
    remains past_number; /* the same without a first number, which may be the label's */
    text_piece text;
    /* On the whole line. */
    uint32_t tokens, words, signs, commas;
    uint32_t loose, last_loose[2]; /* whole numbers outside any data, and the last two of them */
    bool starts_with_number, has_plain_word;
    uint32_t holes, scraps; /* the second are marks, signs and tokens with a hole in them */
    bool says_none;         /* its last token is None or -1, say */
    bool names_solution, names_placement, names_outcome;
} prose;

/* Every token of the line goes to the first, and then to the second unless it was data. */
void prose_count(prose *p, const token *t);
void prose_add(prose *p, const token *t);

/* Says that a token was no data after all, but a word or a number among words. */
void prose_add_word(prose *p, const token *t);
void prose_add_loose(prose *p, uint32_t value);

void add_clue(text_piece *text, clue c);

/* Data has been found, and what came before it was its label. */
void prose_restart(prose *p);

/* Completes `text` at the end of the line. */
void prose_finish(prose *p);

/* Whether a plain line could be the placement of n = 1. */
only_queen find_only_queen(const prose *p, const char *line);

#endif
