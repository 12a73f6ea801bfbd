/* Stage 3: one line of running text while it is read, and how its pieces are handed on. Each
 * function that returns bool returns false when reading must stop. */
#ifndef NQ_TEXT_READ_LINES_PHRASE_H
#define NQ_TEXT_READ_LINES_PHRASE_H

#include "text/read/lines/prose.h"
#include "text/read/lines/rows.h"
#include "text/read/lines/runs.h"

enum { DEEPEST = 4 };

/* What lasts from one line to the next. */
typedef struct phrase_reader {
    lexer *lex;
    piece_taker next;
    row_splitter *rows;
    uint32_t size;           /* the board's, if the command line gives it; else 0 */
    numbers values;          /* room for a run */
    char outer[DEEPEST + 1]; /* the closers of the brackets around the innermost */
    bool column_first;       /* a header has said "column, row" */
    bool may_start_at_one;   /* as in reader_settings */
} phrase_reader;

typedef struct phrase {
    phrase_reader *reader;
    source *in;
    token last, second_last;
    uint64_t first_line, last_line; /* of its first token, and of the last so far */
    uint32_t last_digits;           /* of the last whole number */
    prose prose;
    bool has_data, has_row, only_brackets;

    run run;
    trust last_trust; /* of the last run */
    bool last_closed; /* that run filled a bracket */

    only_queen boxed_queen; /* if that run was [0] or [1], and no text has come since */

    /* The innermost bracket, if the run began right after it. */
    bool bracket_is_subscript; /* it touches a word, as in q[1] */
    bool bracket_after_colon;

    /* Cells that come as tokens, as in "[., Q, ., .]" over several lines, or "False True False". */
    uint32_t cells;
    bool cells_are_truths;
    label cells_label;

    uint32_t squares, squares_in_bracket;
    spelling spelling; /* of the last of them */
    bool text_after_squares;

    /* The first half of a pair: "row 2, column 4" or "q_2 = 4". */
    bool has_row_number, has_variable;
    uint32_t row_number;
    label row_label;
} phrase;

static inline bool is_nested(const phrase *s) { return s->reader->outer[0] != '\0'; }

/* A piece that has nothing but its kind. */
bool emit_plain(phrase *s, piece_kind kind);

bool emit_row(phrase *s, const row_piece *row, opening begins);
bool emit_marks(phrase *s, const char *marks, uint32_t width, opening begins);
bool emit_list(phrase *s, trust how, opening begins);
bool emit_square(phrase *s, square_piece square, opening begins);

/* A clue that must be kept even if data follows on the line. */
bool emit_clue(phrase *s, clue c, uint64_t line);

#endif
