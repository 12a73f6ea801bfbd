/* What stage 3 makes of a line: one piece or several, each a part of a placement or text. A piece
 * says what the line itself shows. What depends on its neighbours is left to stage 4. */
#ifndef NQ_TEXT_READ_PIECES_H
#define NQ_TEXT_READ_PIECES_H

#include "text/read/numbers.h"
#include "text/read/openings.h"

enum { LARGEST_GRID = 10000 };

typedef enum piece_kind {
    PIECE_GAP,        /* an empty line */
    PIECE_BREAK,      /* the end of whatever was being listed, as at a closing bracket */
    PIECE_FRAME,      /* +---+, or the letters above a board */
    PIECE_RULE,       /* ===== */
    PIECE_ROW,        /* . Q . . */
    PIECE_LIST,       /* 2 4 1 3, which may also be a row of 0s and 1s, or a ruler */
    PIECE_SQUARE,     /* b4, or a pair such as (1,2) */
    PIECE_LINE_END,   /* of a line that had squares */
    PIECE_HALF_PAIR,  /* 3 nan: it may be a pair that is broken */
    PIECE_EMPTY_LIST, /* [] */
    PIECE_TEXT,       /* a whole line without data */
    PIECE_ASIDE,      /* text in a line that may also have data */
    PIECE_SIZE        /* n = 8, for --board */
} piece_kind;

/* How surely some numbers are meant as a placement. The less so, the more they must look like one.
 */
typedef enum trust { DOUBTFUL, LABELLED, SURE } trust;

/* In a row's cells, a field with nothing in it. */
#define BLANK_CELL ' '

typedef struct cells {
    char *at; /* terminated */
    uint32_t width;
    bool in_fields; /* commas or the like set them apart, so some may be blank */
} cells;

typedef struct row_piece {
    cells cells;
    /* In "1 . Q . ." and "x . Q . ." the first mark may be a label. Then these are the rest. */
    cells past_mark;
    bool mark_is_label; /* that is plain from the row alone */
    uint32_t indent;
    bool numbered; /* it had a label such as 8 or b, which no cell can be */
    bool ends_in_comma;
    bool may_be_text; /* it is, unless a second row follows */
} row_piece;

typedef struct list_piece {
    numbers *values; /* two or more; stage 4 may change them */
    trust trust;
    bool has_words; /* so far, on its line */
    bool has_signs; /* as "1: 2" does */
} list_piece;

typedef enum spelling { AS_PAIR, AS_ALGEBRAIC, AS_VARIABLE } spelling;

typedef struct square_piece {
    uint32_t row, column; /* as written; an algebraic square has its rank and its column from 0 */
    spelling spelling;
    trust trust;
} square_piece;

typedef struct line_end_piece {
    uint32_t squares;
    bool has_words, text_after_squares;
} line_end_piece;

typedef struct half_pair_piece {
    uint32_t row;
    const char *found; /* in place of the column */
} half_pair_piece;

/* The number that a line of text ends in, which may be the digits of a placement. */
typedef enum standing {
    NO_NUMBER,
    AFTER_ANY_LABEL, /* Time: 2413 */
    ON_ITS_OWN       /* 2413, or Solution 1: 2413 */
} standing;

typedef struct last_number {
    standing standing;
    uint32_t value;
    uint32_t digits;  /* 0 if it is not written so that they could be columns */
    bool bare;        /* it is all that the line has */
    const char *bits; /* its digits, if they could be a row such as 0100 */
    opening opening;
} last_number;

/* "Solution 1: 1" and "q = [0]" may be the placement of n = 1. */
typedef struct only_queen {
    bool found, may_be_heading;
    bool boxed;    /* in a bracket */
    bool numbered; /* else it is drawn, as Q or a1 */
    uint32_t column;
    opening opening;
} only_queen;

enum { MOST_CLUES = 24 };

typedef struct text_piece {
    clue clues[MOST_CLUES];
    uint32_t clue_count;
    clue heading;    /* if it ends as a label does; else 0 */
    uint32_t size;   /* if its only number could state the board's size; else 0 */
    uint32_t fields; /* if it is shaped like a list of so many; else 0 */
    bool has_words, has_numbers;
    bool may_change_squares; /* it has a word such as "blocked", or numbers that may be a square */
    last_number number;
    only_queen only_queen;
} text_piece;

typedef struct piece {
    piece_kind kind;
    uint64_t line;
    bool nested;     /* in a bracket that holds other brackets */
    opening opening; /* of a row, a list or a square */
    union {
        const row_piece *row;
        const list_piece *list;
        const square_piece *square;
        const line_end_piece *line_end;
        const half_pair_piece *half_pair;
        const text_piece *text; /* also of an aside */
        uint32_t size;
    } as;
} piece;

/* Where the pieces go. `take` returns false when reading must stop. */
typedef struct piece_taker {
    bool (*take)(void *context, const piece *p);
    void *context;
} piece_taker;

static inline bool hand_on(const piece_taker *next, const piece *p) {
    return next->take(next->context, p);
}

#endif
