/* The placement of n = 1 is too short to be told from text by its shape, so its label must say what
 * it is. "Solution 1: 1" does. "Answer: 1" does not, as that may be a count. */
#include "text/read/lines/prose.h"

#include "text/read/chars.h"

#define WRAPPING SEPARATORS "[](){}"

/* The colon or equals sign that ends the label; NULL if there is none. A mapping has its own. */
static const char *end_of_label(const char *line) {
    const char *mapping = strrchr(line, '{'), *colon = NULL, *equals = NULL;
    if (mapping && !is_digit(*past(mapping + 1, SEPARATORS))) mapping = NULL;
    for (const char *at = line; *at && at != mapping; at++) {
        if (*at == ':') colon = at;
        if (*at == '=') equals = at;
    }
    return colon ? colon : equals;
}

/* The length of 0, 1, Q, a1, or a mapping's "0: 0" or "1: 1"; else 0. */
static size_t value_length(const char *value) {
    if (starts_with(value, "a1")) return 2;
    if (!is_one_of(*value, "01q")) return 0;
    const char *colon = past(value + 1, SEPARATORS);
    const char *twin = *colon == ':' ? past(colon + 1, SEPARATORS) : NULL;
    return twin && *twin == *value ? (size_t)(twin + 1 - value) : 1;
}

/* "Solution 12:", with no further words. */
static bool is_terse(const char *line, const char *sign) {
    while (is_letter(*line)) line++;
    return past(line, DIGITS BLANKS "#") == sign;
}

only_queen find_only_queen(const prose *p, const char *line) {
    line = past(line, BLANKS);
    const char *sign = end_of_label(line), *rest = sign ? sign + 1 : line;
    const char *value = past(rest, WRAPPING);
    const size_t length = value_length(value);
    if (!length || !has_only(value + length, WRAPPING)) return (only_queen){0};

    const bool boxed = strpbrk(rest, "[({") != NULL, bare = is_digit(*value) && !boxed;
    only_queen queen = {.numbered = is_digit(*value), .column = *value == '1'};
    queen.opening.label = extend_label(NO_LABEL, line, (size_t)(rest - line));
    if (!sign)
        queen.found = boxed;
    else if (*line == 'q' && past(line + 1, BLANKS) == sign)
        queen.found = true;
    else if (bare)
        queen.found = p->names_solution && is_terse(line, sign);
    else
        queen.found = boxed || p->names_placement || p->names_outcome || is_digit(*line) ||
                      starts_with(line, "row");
    queen.may_be_heading = bare && p->names_solution && p->loose == 1;
    return queen;
}
