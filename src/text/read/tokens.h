/* Plain text becomes tokens. A token's kind follows from its spelling alone. */
#ifndef NQ_TEXT_READ_TOKENS_H
#define NQ_TEXT_READ_TOKENS_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define BLANKS " \t"
#define DIGITS "0123456789"
#define QUOTES "'\""
#define SEPARATORS BLANKS ",;|" QUOTES
#define SIGNS ":=>" /* these end a label */
#define BRACKETS "[](){}"
#define MARKS ".-_*#%$+@~qxo01" /* these may stand side by side in a row of a grid */

typedef enum token_kind {
    TOKEN_END,
    TOKEN_NUMBER, /* whole, perhaps written 2.0 */
    TOKEN_HOLE,   /* it stands where a column could, but is none: -1, 2.5, ? or null */
    TOKEN_NAME,   /* letters and a number: b4, q_1 or q[1] */
    TOKEN_FEN,
    TOKEN_SIGN,
    TOKEN_WORD, /* two letters or more; also a date, a time, 8x8 or 1,000 */
    TOKEN_MARK  /* any other character */
} token_kind;

typedef struct token {
    token_kind kind;
    uint32_t length;
    const char *text;
    uint32_t value;  /* of a number or a name; a huge one is still off every board */
    uint32_t commas; /* how many commas, semicolons and bars come before it */
    bool quoted;     /* a quote does */
} token;

/* The first token from `at` on, in the string that begins at `start`. */
token scan_token(const char *start, const char *at);

static inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
static inline bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c & 0x80); }
static inline const char *past(const char *at, const char *set) { return at + strspn(at, set); }

/* For a constant set this compiles to a few comparisons, which strchr does not. */
static inline bool is_one_of(char c, const char *set) {
    bool found = false;
    for (size_t i = 0, size = strlen(set); i < size; i++) found |= c == set[i];
    return found;
}

static inline bool is_value(const token *t) {
    return t->kind == TOKEN_NUMBER || t->kind == TOKEN_HOLE;
}

/* Whether so many characters spell one of the words, which stand between spaces. */
bool is_among(const char *text, size_t length, const char *words);

static inline bool token_is(const token *t, const char *words) {
    return is_among(t->text, t->length, words);
}

/* The length of the subscripts at `at`, as in q[1] or solve(8). */
size_t subscript_length(const char *at);

/* Whether the character is a mark, rather than the start of a word such as "queen" or "output". */
bool is_mark_at(const char *at);

#endif
