/* Cuts a line into tokens, and tells their kinds by their spelling alone. */
#include "text/read/tokens.h"

#include "base/number.h"

#include <stdlib.h>

/* A number too large for any board becomes one that is still too large. */
static bool scan_whole(const char **text, uint32_t *value) {
    const char *first = *text;
    uint64_t number = 0;
    *value = nq_scan_number(text, 4000000000U, &number) ? (uint32_t)number : 4000000000U;
    return *text != first;
}

bool scan_algebraic(const char **text, uint32_t *column, uint32_t *rank) {
    enum { MOST_LETTERS = 6 };
    const char *at = *text;
    uint32_t file = 0;
    for (; is_letter((char)(*at | ('a' - 'A'))) && at - *text < MOST_LETTERS; at++)
        file = file * 26 + (uint32_t)((*at | ('a' - 'A')) - 'a') + 1;
    if (!file || !scan_whole(&at, rank)) return false;
    *column = file - 1;
    *text = at;
    return true;
}

static uint32_t count_in(const token *t, const char *set) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < t->length; i++) count += is_one_of(t->text[i], set);
    return count;
}

static bool is_missing(const token *t) {
    static const char *const words[] = {"nan", "none", "null",      "nil", "na",
                                        "n/a", "inf",  "undefined", "?",   "#n/a"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (strlen(words[i]) == t->length && starts_with(t->text, words[i])) return true;
    return t->text[0] == '#' && t->length > 4 &&
           is_one_of(t->text[t->length - 1], "!?"); /* #NUM! */
}

static kind classify(token *t) {
    const char *end = t->text + t->length, *at = t->text;
    const uint32_t digits = count_in(t, DIGITS), slashes = count_in(t, "/"),
                   dots = count_in(t, ".");
    if (scan_whole(&at, &t->value) &&
        (at == end || (*at == '.' && at + 1 + strspn(at + 1, "0") == end)))
        return NUMBER;
    if (at > t->text && count_in(t, "e+") == 2 && digits + dots + 2 == t->length) {
        const double value = strtod(t->text, NULL); /* 2.0e+00, as NumPy saves it */
        t->value = value < 4e9 ? (uint32_t)value : 0;
        return value == t->value ? NUMBER : DECIMAL;
    }
    if (digits && slashes &&
        (count_in(t, "q") ? slashes > 1 || digits + slashes + 2 >= t->length : slashes > 2) &&
        2 * (digits + slashes) >= t->length && !dots)
        return FEN;
    if (digits && dots <= 1 && digits + dots + is_one_of(t->text[0], "-+") == t->length)
        return DECIMAL;
    if (is_missing(t)) return MISSING;
    if (t->length >= 4 && count_in(t, MARKS) == t->length && !digits) return STRING;
    at = t->text;
    if (scan_algebraic(&at, &t->file, &t->value) && at + (*at == '.') == end) return SQUARE;
    if (digits >= 4 && count_in(t, DIGITS "-_+") == t->length && t->length - digits >= 3)
        return MISSING; /* 2-4-1-3 */
    return count_in(t, "!#$%&*+-./<>@^_~`\\") == t->length ? SIGN : WORD;
}

/* The length of a time such as 10:30:01, a total such as 1,000,000 or a size such as 8 x 8; or 0.
 */
static size_t stamp_length(const char *text, bool after_comma) {
    size_t first = strspn(text, DIGITS), length = first;
    if (text[first] == ':' && strspn(text + first + 1, DIGITS) == 2 && text[first + 3] == ':' &&
        strspn(text + first + 4, DIGITS) == 2)
        return first + 4 + strspn(text + first + 4, DIGITS ".");
    if (starts_with(text + first, " x ") && strncmp(text, text + first + 3, first) == 0)
        return 2 * first + 3;
    while (!after_comma && length < first + 12 && text[length] == ',' &&
           strspn(text + length + 1, DIGITS) == 3)
        length += 4;
    return first <= 3 && length > first + 4 &&
                   (text[length] != ',' || !is_digit(text[length + 1])) &&
                   !is_one_of(text[length], "])}")
               ? length
               : 0;
}

token next_token(parser *p) {
    token t = {.kind = END};
    do
        for (; is_one_of(*p->at, SEPARATORS); p->at++) {
            t.commas += *p->at == ',' || *p->at == ';' || *p->at == '|';
            t.spaced |= *p->at == ' ' || *p->at == '\t';
        }
    while (!*p->at && p->in->continues && next_line(p));
    t.text = p->at;
    if (is_digit(*p->at) && scan_whole(&p->at, &t.value) &&
        (!*p->at || (is_one_of(*p->at, " ,") && p->run.count > 1))) {
        t.length = (uint32_t)(p->at - t.text); /* the common case */
        t.kind = NUMBER;
        return t;
    }
    size_t stamp = is_digit(*t.text) ? stamp_length(t.text, t.commas && p->run.count) : 0;
    t.length = (uint32_t)(stamp ? stamp : strcspn(t.text, SEPARATORS "[](){}:=>"));
    if (t.length) {
        t.kind = stamp ? WORD : classify(&t);
    } else if (*t.text) {
        t.length = 1;
        t.kind = is_one_of(*t.text, "[({") ? OPEN : is_one_of(*t.text, "])}") ? CLOSE : SIGN;
    }
    p->at = t.text + t.length;
    return t;
}
