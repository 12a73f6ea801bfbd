/* Numbers and files as characters, for output too plentiful for printf. Each returns the end of
 * what it wrote. */
#ifndef NQ_TEXT_WRITE_NOTATION_H
#define NQ_TEXT_WRITE_NOTATION_H

#include <stddef.h>
#include <stdint.h>

static inline char *put_reversed(char *at, const char *reversed, size_t length) {
    while (length) *at++ = reversed[--length];
    return at;
}

static inline char *put_number(char *at, uint32_t number) {
    if (number < 100) { /* without a branch: one digit or two is as good as random */
        at[0] = (char)('0' + number / 10);
        at += number >= 10;
        at[0] = (char)('0' + number % 10);
        return at + 1;
    }
    char digits[10];
    size_t length = 0;
    for (; number; number /= 10) digits[length++] = (char)('0' + number % 10);
    return put_reversed(at, digits, length);
}

/* A column's letters: "a" to "z", "aa" and so on, at most 7. */
static inline char *put_file(char *at, uint32_t column) {
    char letters[7];
    size_t length = 0;
    for (column++; column; column = (column - 1) / 26)
        letters[length++] = (char)('a' + (column - 1) % 26);
    return put_reversed(at, letters, length);
}

#endif
