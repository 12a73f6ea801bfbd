/* Stage 2 of the reader: lines lose their comments and become tokens. A token's kind follows from
 * its spelling alone. */
#ifndef NQ_TEXT_READ_TOKENS_H
#define NQ_TEXT_READ_TOKENS_H

#include "text/read/source.h"

typedef enum token_kind {
    TOKEN_END,     /* of the line */
    TOKEN_NUMBER,  /* whole, perhaps written 2.0 */
    TOKEN_DECIMAL, /* any other number */
    TOKEN_MISSING, /* what programs print for no number, such as nan */
    TOKEN_SQUARE,  /* b4 */
    TOKEN_STRING,  /* four marks or more, as in .Q.. */
    TOKEN_FEN,
    TOKEN_OPEN, /* a bracket, or a quote around three values or more */
    TOKEN_CLOSE,
    TOKEN_SIGN, /* a colon, an arrow or other punctuation */
    TOKEN_WORD  /* all else: also a date, a time or 1,000 */
} token_kind;

/* The words that mean something to the reader. */
typedef enum keyword {
    KEYWORD_NONE,
    KEYWORD_ROW,
    KEYWORD_COLUMN,
    KEYWORD_TRUE,
    KEYWORD_FALSE,
    KEYWORD_VARIABLE,  /* q2, q_2, q[2] or queen_2, whose value is the 2 */
    KEYWORD_SOLUTION,  /* it names one placement */
    KEYWORD_TITLE,     /* it may head one, as "answer" does */
    KEYWORD_SOLUTIONS, /* it names placements or their count */
    KEYWORD_RESULT     /* so does this, at the start of a line */
} keyword;

typedef struct token {
    token_kind kind;
    keyword keyword;
    const char *text; /* in the source's plain line, so it lasts until the next is read */
    uint32_t length;
    uint32_t value, file; /* a number; or a square's rank and file */
    uint32_t commas;      /* how many commas, semicolons and bars come before it */
    bool spaced;          /* a blank does */
    bool quoted;          /* a quote does, directly */
    char first;           /* text[0], which outlasts the line */
} token;

typedef struct lexer {
    source *in;
    bool one_square;       /* the board is known to be 1 x 1 */
    const char *at;        /* the part of the line not yet read */
    uint32_t streak;       /* how many numbers in a row have just been read */
    const char *quote_end; /* where the quote that was a TOKEN_OPEN closes, or NULL */
    bool had_quote;        /* this line has had such a quote */
} lexer;

/* Moves to the next line that is more than a comment. False at the end, or on failure. */
bool next_line(lexer *lex);

/* A line that comes in parts has one TOKEN_END, after the last. */
token next_token(lexer *lex);

/* Whether the token stands where a number could. */
static inline bool is_value(const token *t) {
    return t->kind == TOKEN_NUMBER || t->kind == TOKEN_DECIMAL || t->kind == TOKEN_MISSING;
}

/* Whether it is a hole, such as null or -1, or has one in it, as "b?" and ".null.." do. */
bool has_hole(const token *t);

/* Whether it is plainly a word, and so cannot be left over from a placement as "b" or "1q2/" can.
 */
bool is_plain_word(const token *t);

/* Reads a square such as "b4" in either case, and moves past it. Its rank counts upwards from 1. */
bool scan_algebraic(const char **text, uint32_t *column, uint32_t *rank);

#endif
