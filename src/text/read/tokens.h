/* The words of a line that is not simply a row of a grid. */
#ifndef NQ_TEXT_TOKENS_H
#define NQ_TEXT_TOKENS_H

#include "text/read/parser.h"

typedef enum kind {
    END,     /* of the line */
    NUMBER,  /* whole, perhaps written 2.0 */
    DECIMAL, /* any other number */
    MISSING, /* what programs print for no number, such as nan */
    SQUARE,  /* b4 */
    STRING,  /* marks, as in .Q.. */
    FEN,
    OPEN,
    CLOSE,
    SIGN, /* a colon, an arrow or other punctuation */
    WORD  /* also a date, a time or 1,000 */
} kind;

typedef struct token {
    kind kind;
    const char *text;
    uint32_t length;
    uint32_t value, file; /* a number; or a square's rank and file */
    uint32_t commas;      /* before it */
    bool spaced;          /* so is a blank */
} token;

token next_token(parser *p);

#endif
