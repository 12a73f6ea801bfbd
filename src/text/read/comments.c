/* Comments start with #, %, $ or //, or are a Markdown fence. But '#' is also a blocked square, a
 * number sign and a spreadsheet's error, so it starts one only where none of those fits. */
#include "text/read/comments.h"

#include "text/read/chars.h"

#define COMMENT_SIGNS "#%$/`"

/* "#N/A", or "#NUM!" in a field of its own. */
static bool is_spreadsheet_error(const char *hash) {
    const size_t length = strcspn(hash, BLANKS ",;");
    if (starts_with(hash, "#n/a")) return true;
    return length > 4 && is_letter(hash[1]) && is_one_of(hash[length - 1], "!?") &&
           is_one_of(hash[length], "\t,;");
}

static bool hash_starts_comment(const char *hash, bool first) {
    if (is_digit(hash[1]) || is_spreadsheet_error(hash)) return false;
    if (first) return true;
    const bool is_square = is_one_of(*past(hash + 1, BLANKS), "#._*q") || is_one_of(hash[1], ",]");
    const bool is_number_sign = *past(hash + 1, DIGITS " ") == ':'; /* "Board #: 1" */
    return !is_square && !is_number_sign;
}

static bool starts_comment(const char *sign, bool first) {
    if (!first && (*sign == '`' || !is_one_of(sign[-1], BLANKS ";"))) return false;
    if (*sign == '#') return hash_starts_comment(sign, first);
    return is_one_of(*sign, "%$") || sign[1] == *sign;
}

char *find_comment(char *text, bool one_square) {
    char *start = text + strspn(text, BLANKS), *sign = strpbrk(start, COMMENT_SIGNS);
    if (!sign) return NULL;
    if (*start == '#' && has_only(start + 1, " ") && !one_square) return start;
    if (has_only(past(start, DIGITS ":"), MARKS SEPARATORS "[]")) return NULL; /* a grid's row */
    while (sign && !starts_comment(sign, sign == start)) sign = strpbrk(sign + 1, COMMENT_SIGNS);
    return sign;
}
