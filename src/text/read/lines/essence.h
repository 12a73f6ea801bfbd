/* Stage 3: CSPLib's parameter files, which are statements such as `letting n = 8`. */
#ifndef NQ_TEXT_READ_LINES_ESSENCE_H
#define NQ_TEXT_READ_LINES_ESSENCE_H

#include "text/read/figure.h"
#include "text/read/pieces.h"
#include "text/read/tokens.h"

typedef struct instance {
    uint64_t line;       /* where it starts; 0 if the file has none */
    unsigned statements; /* a bit for each name that was given */
    uint32_t n, diagonals_used;
    numbers rows, columns, blocked;
    numbers sums, differences; /* the diagonals in order; each is NO_DIAGONAL in one of these */
} instance;

instance instance_new(void);
void instance_free(instance *i);

/* Reads any statements at the lexer's cursor. They are refused unless the file is a board. */
bool read_statements(instance *i, lexer *lex, bool board, const piece_taker *next);

/* The board that the statements describe. It lasts as long as the instance. */
bool instance_figure(instance *i, source *in, const reader_settings *settings, figure *f);

#endif
