/* Stage 4: holds a file's text against its placements, so that a broken placement cannot pass for
 * text, whichever comes first. openings.h says how. */
#ifndef NQ_TEXT_READ_PLACEMENTS_TEXTS_H
#define NQ_TEXT_READ_PLACEMENTS_TEXTS_H

#include "text/read/pieces.h"

/* Lines count from 1, so this is none. */
#define NO_LINE ((uint64_t)0)

/* Who has left one clue. */
typedef struct clue_entry {
    clue clue;
    uint64_t placement, first_text, last_text; /* lines */
    uint32_t size; /* if each such text came before any figure and could state this size; else 0 */
} clue_entry;

typedef struct texts {
    source *in;
    uint64_t lines, first_line; /* that were taken for text */
    bool had_placement;
    clue_entry
        *table; /* open addressing, at most half full; it grows only with new kinds of line */
    size_t capacity, used;
    opening last;            /* of the last placement, whose clues are in the table already */
    uint32_t last_fields;    /* likewise */
    clue_entry size_claimed; /* text that is let off if the figure being read has its size */
    clue heading;            /* "Solution 2:" is let off if data with no label follows it */
    uint64_t heading_line;
} texts;

void texts_free(texts *t);

void texts_count_line(texts *t, uint64_t line);

/* Each of these refuses the file, and returns false, if text and a placement now share a clue. */
bool texts_add_text(texts *t, const text_piece *text, uint64_t line);
bool texts_add_clue(texts *t, clue c, uint64_t line);

/* `own_text` is a line of text that has turned out to be this placement, or NO_LINE. */
bool texts_add_placement(texts *t, opening begins, uint64_t line, uint64_t own_text);
bool texts_add_placement_clue(texts *t, clue c, uint64_t line);

/* For each figure, once its size is known. */
bool texts_add_figure(texts *t, uint32_t n, uint64_t line);

bool texts_end(texts *t);

/* Whether some placement has left this clue. */
bool texts_knows(const texts *t, clue c);

#endif
