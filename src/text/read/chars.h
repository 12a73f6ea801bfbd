/* Tests on the plain form of a line, which is ASCII in lower case: see glyphs.h. */
#ifndef NQ_TEXT_READ_CHARS_H
#define NQ_TEXT_READ_CHARS_H

#include <stdbool.h>
#include <string.h>

#define BLANKS " \t"
#define DIGITS "0123456789"
#define QUOTES "\"'"
#define SEPARATORS BLANKS ",;|" QUOTES

/* A mark draws one square of a grid. Any of the rare ones may be the queens. */
#define RARE_MARKS "q1x*@o+#~0"
#define MARKS RARE_MARKS "._-"

static inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
static inline bool is_letter(char c) { return c >= 'a' && c <= 'z'; }
static inline bool is_one_of(char c, const char *set) { return c && strchr(set, c); }
static inline const char *past(const char *text, const char *set) {
    return text + strspn(text, set);
}
static inline bool has_only(const char *text, const char *set) { return !*past(text, set); }
static inline bool starts_with(const char *text, const char *word) {
    return strncmp(text, word, strlen(word)) == 0;
}

#endif
