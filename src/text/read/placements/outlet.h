/* Stage 4: the one way out for a finished figure, and what is known of the file so far. Each
 * function returns false when reading must stop. */
#ifndef NQ_TEXT_READ_PLACEMENTS_OUTLET_H
#define NQ_TEXT_READ_PLACEMENTS_OUTLET_H

#include "text/read/figure.h"
#include "text/read/placements/lone_numbers.h"
#include "text/read/placements/texts.h"

typedef struct outlet {
    source *in;
    reader_settings settings; /* with the size, once a figure has settled it */
    uint64_t figures;
    uint32_t stated_n; /* by `n = 8` in a board; else 0 */
    uint32_t row_base, column_base;
    bool settled, first_had_zero;
    texts texts;
    lone_numbers lone;
} outlet;

/* For a figure whose squares count from 0. */
bool deliver(outlet *out, figure *f);

/* For one whose numbers are still as the file wrote them. */
bool deliver_numbered(outlet *out, figure *f);

/* With --strict, refuses the first line that was taken for text. */
bool check_strict(outlet *out);

#endif
