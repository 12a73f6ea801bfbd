/* What the reader is asked for, and what it gives. */
#ifndef NQ_TEXT_READ_FIGURE_H
#define NQ_TEXT_READ_FIGURE_H

#include "text/read/numbers.h"

/* One board as the file gives it, not yet judged. Squares count from 0, and a queen may lie off the
 * board: one before the first line is at UINT32_MAX. The lists last for the call to `found`. */
typedef struct figure {
    uint64_t line;
    uint32_t n;
    uint32_t base;         /* what the file calls the first row or column */
    bool late_zero;        /* it holds a 0, though the file's first placement did not */
    bool drawn;            /* as a grid */
    numbers rows, columns; /* of the queens; no rows means that queen i is in row i */
    numbers blocked;       /* each a square_number; kept only for a --board */
} figure;

static inline uint32_t figure_row(const figure *f, uint32_t queen) {
    return f->rows.count ? f->rows.at[queen] : queen;
}

/* A square of a board that may have givens, as one number. */
enum { SQUARE_STRIDE = 1 << 14 };
static inline uint32_t square_number(uint32_t row, uint32_t column) {
    return row * SQUARE_STRIDE + column;
}
static inline uint32_t row_of_square(uint32_t square) { return square / SQUARE_STRIDE; }
static inline uint32_t column_of_square(uint32_t square) { return square % SQUARE_STRIDE; }

/* A board of givens lists no more queens than this, though it may block every square. */
enum { MOST_GIVENS = 1000000 };

/* What lines of nothing but 0s and 1s, or of two numbers, are taken for. */
typedef enum form { FORM_ANY, FORM_GRID, FORM_LIST } form;

/* SETTLE fixes the file's size and base as those of this figure, and SETTLE_BASE only the base. */
typedef enum reply { STOP, GO_ON, SETTLE, SETTLE_BASE } reply;

typedef struct reader_settings {
    form form;
    bool zero_based;
    bool board;  /* one board with givens, rather than any number of placements */
    bool sized;  /* then `n` is the size, for the forms that do not state one */
    bool strict; /* text is refused */
    bool may_be_empty;
    bool may_start_at_one; /* the sizes vary, and the first placement may be that of one queen */
    uint32_t n;
    reply (*found)(void *context, const figure *figure);
    void *context;
} reader_settings;

typedef struct reader_tally {
    uint64_t figures, text_lines;
} reader_tally;

#endif
