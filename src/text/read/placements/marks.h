/* Stage 4: the marks of one grid, and which kind of them is the queens. */
#ifndef NQ_TEXT_READ_PLACEMENTS_MARKS_H
#define NQ_TEXT_READ_PLACEMENTS_MARKS_H

#include "text/read/chars.h"
#include "text/read/figure.h"

enum { MARK_KINDS = sizeof RARE_MARKS - 1 };

typedef struct marks {
    bool board;                  /* of givens, in which # and * are blocked squares */
    uint32_t counts[MARK_KINDS]; /* in the order of RARE_MARKS */
    numbers squares[MARK_KINDS]; /* of each kind, unless it is far commoner than queens */
    numbers blocked;
    numbers rows, columns; /* of the queens, once they are found */
} marks;

marks marks_new(bool board);
void marks_free(marks *m);
void marks_clear(marks *m);

bool marks_add_row(marks *m, source *in, uint32_t row, const char *cells, uint32_t width);
uint32_t marks_count(const marks *m, char kind);

/* Fills in the squares of a figure that has its line and size, moved down by `above` rows. */
bool marks_to_figure(marks *m, source *in, uint32_t above, figure *f);

/* Takes one row of 0s and 1s as a list instead, and fills in the figure's columns. */
bool marks_to_list(marks *m, source *in, figure *f);

#endif
