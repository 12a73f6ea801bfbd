/* Cuts a line into tokens, and tells their kinds. */
#include "text/read/tokens.h"

#include "base/number.h"
#include "text/read/chars.h"
#include "text/read/comments.h"

#include <assert.h>
#include <stdlib.h>

#define BRACKETS_AND_SIGNS "[](){}:=>"

/* Any larger number is read as this, which is still off every board. */
#define HUGE_NUMBER 4000000000U

bool next_line(lexer *lex) {
    source *in = lex->in;
    *lex = (lexer){.in = in, .one_square = lex->one_square, .at = in->text, .streak = lex->streak};
    for (bool in_comment = false; source_next(in); in_comment = in->continues) {
        char *comment = in_comment ? in->text : find_comment(in->text, lex->one_square);
        if (!comment) return true;
        *comment = '\0';
        if (has_only(in->text, BLANKS)) continue;
        return !in->continues || source_fail(in, in->line, "the comment is too long");
    }
    return false;
}

static bool scan_whole(const char **text, uint32_t *value) {
    const char *first = *text;
    uint64_t number = 0;
    *value = nq_scan_number(text, HUGE_NUMBER, &number) ? (uint32_t)number : HUGE_NUMBER;
    return *text != first;
}

bool scan_algebraic(const char **text, uint32_t *column, uint32_t *rank) {
    enum { MOST_LETTERS = 6, LOWER_CASE = 'a' - 'A' };
    const char *at = *text;
    uint32_t file = 0;
    for (; is_letter((char)(*at | LOWER_CASE)) && at - *text < MOST_LETTERS; at++)
        file = file * 26 + (uint32_t)((*at | LOWER_CASE) - 'a') + 1;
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

static bool is_made_of(const token *t, const char *set) {
    return strspn(t->text, set) >= t->length;
}

static bool is_spelt(const token *t, const char *word) {
    return t->first == word[0] && strlen(word) == t->length && starts_with(t->text, word);
}

/* 2, 2., 2.0, and NumPy's -0. and 2.0e+00. */
static bool read_whole(token *t) {
    const char *end = t->text + t->length, *at = t->text + (t->first == '-');
    if (!scan_whole(&at, &t->value)) return false;
    if (at == end) return t->first != '-';
    if (*at == '.' && past(at + 1, "0") == end) return t->first != '-' || t->value == 0;
    if (count_in(t, "e+") != 2 || !is_made_of(t, DIGITS ".e+-") || !is_digit(end[-1])) return false;
    const double value = strtod(t->text, NULL);
    t->value = value > 0 && value < HUGE_NUMBER ? (uint32_t)value : 0;
    return value == t->value;
}

static bool is_decimal(const token *t) {
    const uint32_t digits = count_in(t, DIGITS), dots = count_in(t, ".");
    if (!digits || dots > 1) return false;
    if (is_digit(t->first) && count_in(t, "e+") == 2) return digits + dots + 2 == t->length;
    return digits + dots + is_one_of(t->first, "-+") == t->length;
}

/* A queen in each row, or mostly digits and slashes. A date has too few slashes, and no queen. */
static bool is_fen(const token *t) {
    const uint32_t digits = count_in(t, DIGITS), slashes = count_in(t, "/"), q = count_in(t, "q");
    if (slashes > 2 && q > slashes) return true;
    if (!digits || !slashes || count_in(t, ".")) return false;
    if (2 * (digits + slashes) < t->length) return false;
    return q ? slashes > 1 || digits + slashes + 2 >= t->length : slashes > 2;
}

static bool is_missing(const token *t) {
    static const char *const words[] = {"nan", "none", "null",      "nil", "na",
                                        "n/a", "inf",  "undefined", "?",   "#n/a"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (is_spelt(t, words[i])) return true;
    const char last = t->text[t->length - 1];
    if (t->first == '#') return t->length > 4 && is_one_of(last, "!?"); /* #NUM! */
    return is_digit(t->first) && is_one_of(last, "e+") && count_in(t, ".") == 1 &&
           is_made_of(t, DIGITS ".e+"); /* 2.0e, cut short */
}

/* 2-4-1-3 could be meant as a list, so it must not pass for a word. */
static bool is_joined_list(const token *t) {
    const uint32_t digits = count_in(t, DIGITS);
    return digits >= 4 && t->length - digits >= 3 && is_made_of(t, DIGITS "-_+");
}

/* Only in quotes may it have 0s or 1s. +---+ is a frame. */
static bool is_string(const token *t) {
    if (t->length < 4 || !is_made_of(t, MARKS) || (count_in(t, DIGITS) && !t->quoted)) return false;
    return !starts_with(t->text, "+--") || !is_made_of(t, "+-") || count_in(t, "+") == 1;
}

static bool read_square(token *t) {
    const char *at = t->text;
    return scan_algebraic(&at, &t->file, &t->value) && at + (*at == '.') == t->text + t->length;
}

static token_kind kind_of(token *t) {
    if (read_whole(t)) return TOKEN_NUMBER;
    if (is_missing(t)) return TOKEN_MISSING;
    if (is_fen(t)) return TOKEN_FEN;
    if (is_decimal(t)) return TOKEN_DECIMAL;
    const bool square = read_square(t);
    if (is_string(t) && !(square && t->value)) return TOKEN_STRING;
    if (square) return TOKEN_SQUARE;
    if (is_joined_list(t)) return TOKEN_MISSING;
    return is_made_of(t, "!#$%&*+-./<>@^_~`\\") ? TOKEN_SIGN : TOKEN_WORD;
}

/* A variable in the form q[2] takes its brackets into the token. */
static bool read_variable(token *t) {
    if (t->first != 'q') return false;
    const char *at = t->text + (starts_with(t->text, "queen") ? 5 : 1);
    at += *at == 's';
    const bool subscript = *at == '[';
    at += subscript || *at == '_';
    uint32_t index = 0;
    if (!scan_whole(&at, &index)) return false;
    if (subscript ? *at != ']' || !is_one_of(*past(at + 1, BLANKS), ":=")
                  : at != t->text + t->length)
        return false;
    t->length = (uint32_t)(at + subscript - t->text);
    t->value = index;
    return true;
}

static keyword keyword_of(token *t) {
    static const struct {
        const char *word;
        keyword keyword;
    } keywords[] = {{"row", KEYWORD_ROW},
                    {"col", KEYWORD_COLUMN},
                    {"column", KEYWORD_COLUMN},
                    {"true", KEYWORD_TRUE},
                    {"false", KEYWORD_FALSE},
                    {"solution", KEYWORD_SOLUTION},
                    {"placement", KEYWORD_SOLUTION},
                    {"answer", KEYWORD_TITLE},
                    {"queens", KEYWORD_TITLE},
                    {"board", KEYWORD_TITLE},
                    {"solutions", KEYWORD_SOLUTIONS},
                    {"result", KEYWORD_RESULT},
                    {"found", KEYWORD_RESULT},
                    {"output", KEYWORD_RESULT},
                    {"best", KEYWORD_RESULT},
                    {"q", KEYWORD_RESULT}};
    if (read_variable(t)) return KEYWORD_VARIABLE;
    for (size_t i = 0; i < sizeof keywords / sizeof *keywords; i++)
        if (is_spelt(t, keywords[i].word)) return keywords[i].keyword;
    return KEYWORD_NONE;
}

static bool has_two_letters(const token *t) {
    for (uint32_t i = 0; i < t->length; i++)
        if ((t->text[i] & 0x80) || (i && is_letter(t->text[i]) && is_letter(t->text[i - 1])))
            return true;
    return false;
}

bool has_hole(const token *t) {
    if (t->kind != TOKEN_WORD)
        return t->kind == TOKEN_MISSING || (t->kind == TOKEN_DECIMAL && t->first == '-');
    const uint32_t dashes = count_in(t, "-");
    bool sign = false;
    for (const char *at = t->text; at < t->text + t->length; at++) {
        if (starts_with(at, "null") || starts_with(at, "none")) return true;
        const bool in_date = at > t->text && is_digit(at[-1]) && (at[1] != '1' || dashes > 1);
        sign |= *at == '?' || (*at == '-' && is_digit(at[1]) && !in_date);
    }
    return sign && !has_two_letters(t);
}

bool is_plain_word(const token *t) {
    if (t->kind != TOKEN_WORD || has_hole(t)) return false;
    return has_two_letters(t) && !is_made_of(t, MARKS) && !is_made_of(t, DIGITS "q/");
}

/* The length of a time such as 10:30:01, or 0. */
static size_t time_length(const char *text) {
    const char *at = past(text, DIGITS);
    for (int part = 0; part < 2; part++, at += 3)
        if (*at != ':' || strspn(at + 1, DIGITS) != 2) return 0;
    return (size_t)(past(at, DIGITS ".") - text);
}

/* Of a size such as 8 x 8. */
static size_t size_length(const char *text) {
    const size_t digits = strspn(text, DIGITS);
    const bool square =
        starts_with(text + digits, " x ") && strncmp(text, text + digits + 3, digits) == 0;
    return square ? 2 * digits + 3 : 0;
}

/* Of a total such as 1,000,000, unless it goes on or ends as a list does. */
static size_t total_length(const char *text) {
    const size_t first = strspn(text, DIGITS);
    const char *at = text + first;
    size_t groups = 0;
    for (; groups < 3 && *at == ',' && strspn(at + 1, DIGITS) == 3; groups++) at += 4;
    const bool in_list = (*at == ',' && is_digit(at[1])) || is_one_of(*at, "])}");
    return first <= 3 && groups >= 2 && !in_list ? (size_t)(at - text) : 0;
}

/* These are made of numbers, but are one word. */
static size_t stamp_length(const lexer *lex, const token *t) {
    size_t length = time_length(t->text);
    if (!length) length = size_length(t->text);
    if (!length && !(t->commas && lex->streak)) length = total_length(t->text);
    return length;
}

/* Where the quote at `at` closes, if it holds a whole list as in '2 4 1 3' or "b4,d3,a2,c1". After
 * one such, any other on the line is meant as one, however little it holds. */
static const char *end_of_quoted_list(const lexer *lex, const char *at) {
    const char *end = at + 1;
    uint32_t values = 0;
    if (is_digit(*end) && total_length(end)) return NULL;
    for (; *end != *at; end = past(end, " ,"), values++) {
        uint32_t file = 0, rank = 0;
        if (!scan_algebraic(&end, &file, &rank) && !scan_whole(&end, &rank)) return NULL;
    }
    const bool goes_on = end[-1] == ',' || (end[-1] == ' ' && end[-2] == ',');
    return values >= (lex->had_quote ? 1U : 3U) && !goes_on ? end : NULL;
}

/* Returns true if it stopped at a quote that acts as a bracket. */
static bool skip_separators(lexer *lex, token *t) {
    for (; is_one_of(*lex->at, SEPARATORS); lex->at++) {
        const char c = *lex->at;
        t->quoted = c == '"' || c == '\'';
        if (t->quoted && (lex->quote_end || end_of_quoted_list(lex, lex->at))) return true;
        t->commas += c == ',' || c == ';' || c == '|';
        t->spaced |= c == ' ' || c == '\t';
    }
    return false;
}

static void read_quote(lexer *lex, token *t) {
    assert(!lex->quote_end || lex->quote_end == lex->at);
    t->kind = lex->quote_end ? TOKEN_CLOSE : TOKEN_OPEN;
    t->length = 1;
    lex->quote_end = lex->quote_end ? NULL : end_of_quoted_list(lex, lex->at);
    lex->had_quote = true;
}

/* Within a list a number needs no closer look. */
static bool read_listed_number(const lexer *lex, token *t) {
    const char *end = t->text;
    if (lex->streak < 2 || !scan_whole(&end, &t->value)) return false;
    if (*end != ' ' && *end != ',' && *end != '\0') return false;
    t->kind = TOKEN_NUMBER;
    t->length = (uint32_t)(end - t->text);
    return true;
}

static void read_token(const lexer *lex, token *t) {
    const size_t stamp = is_digit(t->first) ? stamp_length(lex, t) : 0;
    t->length = (uint32_t)(stamp ? stamp : strcspn(t->text, SEPARATORS BRACKETS_AND_SIGNS));
    if (t->length) {
        t->kind = stamp ? TOKEN_WORD : kind_of(t);
        if (t->kind == TOKEN_WORD || t->kind == TOKEN_SQUARE) t->keyword = keyword_of(t);
    } else if (t->first) {
        t->length = 1;
        t->kind = TOKEN_SIGN;
        if (is_one_of(t->first, "[({")) t->kind = TOKEN_OPEN;
        if (is_one_of(t->first, "])}")) t->kind = TOKEN_CLOSE;
    }
}

token next_token(lexer *lex) {
    token t = {.kind = TOKEN_END};
    bool at_quote = skip_separators(lex, &t);
    while (!*lex->at && lex->in->continues && next_line(lex)) at_quote = skip_separators(lex, &t);
    t.text = lex->at;
    t.first = *lex->at;
    if (at_quote)
        read_quote(lex, &t);
    else if (!read_listed_number(lex, &t))
        read_token(lex, &t);
    lex->streak = is_value(&t) ? lex->streak + 1 : 0;
    lex->at = t.text + t.length;
    assert((t.kind == TOKEN_END) == (t.length == 0));
    return t;
}
