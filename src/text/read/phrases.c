/* Finds placements in running text. A run is numbers with only separators between them. Three or
 * more are a list, or a row of a grid; two in brackets are a pair. What is left over of a line must
 * be plainly text, or the file is refused. */
#include "text/read/tokens.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct phrase {
    parser *p;
    token last; /* the token before this one */
    /* The run. */
    char closer; /* of the bracket that it began right after, or 0 */
    trust trust;
    uint64_t line;
    uint32_t tight, keys, odd; /* numbers after a bare comma; after a sign; that are not whole */
    bool missing, commas_within;
    token before; /* the word before it, but with the commas that follow that word */
    uint64_t odd_line;
    char odd_text[SOURCE_QUOTE_BYTES];
    /* The line. */
    uint32_t tokens, words, commas, signs, items; /* items are pairs or squares */
    uint32_t loose, value[2], digits;             /* numbers outside any data */
    uint32_t row;                                 /* after the word "row", plus 1 */
    bool data, starts_with_number, titled, boxed;
    bool singular, outcome; /* a word for one placement; for either placements or their count */
} phrase;

static bool is_word(token t, const char *word) {
    return t.kind == WORD && t.length == strlen(word) && starts_with(t.text, word);
}

static bool add_item(phrase *s, shape of, uint32_t row, uint32_t column, trust how) {
    parser *p = s->p;
    if (p->shape != of && !begin_figure(p, of)) return false;
    if (how < p->trust) p->trust = how;
    s->items++;
    s->data = true;
    return push(p, &p->figure.rows, row) && push(p, &p->figure.columns, column);
}

static bool take_pairs(phrase *s) {
    parser *p = s->p;
    for (uint32_t i = 0; i < p->run.count; i += 2)
        if (!add_item(s, PAIRS, p->run.at[i], p->run.at[i + 1], LABELLED)) return false;
    return begin_figure(p, NOTHING);
}

/* Three numbers or more: a row of 0s and 1s, perhaps after its label; a ruler; or a list. */
static bool take_run(phrase *s, bool nested) {
    parser *p = s->p;
    const uint32_t count = p->run.count, *at = p->run.at;
    const uint32_t label = p->labels + 1 == count && (p->shape != GRID || p->grid.labelled);
    bool binary = count <= LARGEST_GRID && (nested || p->settings.form == FORM_GRID ||
                                            (p->settings.form == FORM_ANY && !p->had_list));
    bool ruler = at[0] <= 1 && !s->closer && !s->words && p->settings.form != FORM_LIST;
    for (uint32_t i = 0; i < count && (binary || ruler); i++) {
        binary &= i < label || at[i] <= 1;
        ruler &= at[i] == at[0] + i;
        if (binary && i >= label) p->cells[i - label] = (char)('0' + at[i]);
    }
    s->data = true;
    if (nested && p->shape == PAIRS)
        return source_fail(p->in, s->line, "the items of a list must all be of the same kind");
    if (binary && p->shape != GRID) p->grid = (grid){.labelled = label};
    if (binary) return add_row(p, count - label, true);
    if (ruler && p->shape == NOTHING && p->labels == count) return true; /* below a grid */
    if (!ruler) return emit_list(p, s->trust, s->line);
    if (!begin_figure(p, RULER)) return false;
    p->labels = p->figure.n = count;
    for (uint32_t i = 0; i < count; i++)
        if (!push(p, &p->figure.columns, at[i])) return false;
    return true;
}

/* Whether a word beside the run may stand for one more of its numbers, as in "x, 3, 1, 4, 2". */
static bool may_be_a_field(const phrase *s, token t) {
    if (t.kind != WORD && t.kind != SQUARE && t.kind != SIGN) return false;
    return (t.commas && s->commas_within) || (t.length == 1 && t.kind == WORD);
}

/* A row whose column is no number, as in "3 nan" or "(3, x)". */
static bool is_broken_pair(const phrase *s, token end) {
    const numbers *run = &s->p->run;
    if ((!s->closer && s->trust != SURE) || (s->p->shape != PAIRS && run->at[0] > 1)) return false;
    if (run->count != 1) return run->count == 2 && s->odd == 1;
    if (s->odd || end.kind == CLOSE || end.kind == END) return false;
    return s->closer ? end.commas : may_be_a_field(s, end) && *end.text != 's';
}

static bool judge_run(phrase *s, token end) {
    parser *p = s->p;
    const uint32_t count = p->run.count;
    const bool closed = s->closer && end.kind == CLOSE && *end.text == s->closer;
    if (!count)
        return !closed || s->closer != ']' || s->last.kind != OPEN ||
               source_fail(p->in, p->in->line, "an empty list is not a placement");
    const bool broken_pair = is_broken_pair(s, end);
    if (broken_pair && !s->odd) return fail_at(p, end.text, "a whole number");
    if (count >= 3 && !s->closer && !(p->settings.sized && count == p->settings.n) &&
        (may_be_a_field(s, s->before) || may_be_a_field(s, end)))
        return fail_at(p, may_be_a_field(s, end) ? end.text : p->in->text, "only whole numbers");
    if (s->odd && (count >= 3 || broken_pair || (closed && count == 2)) &&
        (s->odd < count || s->missing))
        return source_fail(p->in, s->odd_line, "expected a whole number, but found '%s'",
                           s->odd_text);
    if (s->closer && !closed && count >= 3)
        return fail_at(p, end.text, "a number or the closing bracket");
    if (!closed &&
        (end.kind == WORD || end.kind == SQUARE || (end.kind == SIGN && *end.text != '.')))
        s->trust = DOUBTFUL;
    if (closed)
        s->trust = s->words && *end.text == ')' ? DOUBTFUL
                   : s->words && !p->outer[0]   ? LABELLED
                                                : SURE;
    bool paired = 2 * s->keys == count || (2 * s->tight == count && count > 4);
    if (s->keys && count >= 3 && !paired) return fail_at(p, end.text, "a value for each key");
    if (!s->odd && count >= 4 && paired) return begin_figure(p, NOTHING) && take_pairs(s);
    if (!s->odd && count >= 3) return take_run(s, p->outer[0]);
    if (!s->odd && count == 2 && closed && !s->keys &&
        (p->outer[0] || s->words || s->items || p->at[strspn(p->at, BLANKS ",;")] ||
         *end.text == ')' || p->shape == PAIRS))
        return add_item(s, PAIRS, p->run.at[0], p->run.at[1], p->outer[0] ? SURE : LABELLED);
    for (uint32_t i = 0; i < count && !s->odd; i++) s->value[s->loose++ % 2] = p->run.at[i];
    s->words += s->odd;
    s->boxed = closed;
    return true;
}

static bool end_run(phrase *s, token end) {
    bool sound = judge_run(s, end);
    s->p->run.count = s->tight = s->keys = s->odd = 0;
    s->missing = s->commas_within = false;
    s->closer = '\0';
    return sound;
}

static bool add_number(phrase *s, token t) {
    parser *p = s->p;
    if (!p->run.count) {
        s->line = p->in->line;
        s->before = s->last;
        s->before.commas = t.commas;
        s->trust = s->tokens == 0                                                        ? SURE
                   : s->last.kind == SIGN || s->last.kind == CLOSE || t.text[-1] == '\t' ? LABELLED
                                                                                         : DOUBTFUL;
    } else if (t.commas > 1) {
        return fail_at(p, t.text, "a number in the empty field");
    }
    s->commas_within |= p->run.count && t.commas;
    s->tight += p->run.count && t.commas && !t.spaced;
    s->keys += p->run.count && s->last.kind == SIGN;
    s->missing |= t.kind == MISSING;
    s->digits = (uint32_t)strspn(t.text, DIGITS);
    if (t.kind != NUMBER && !s->odd++) {
        s->odd_line = p->in->line;
        (void)snprintf(s->odd_text, sizeof s->odd_text, "%s", source_quote(p->in, t.text));
    }
    return push(p, &p->run, t.value);
}

static bool add_string(phrase *s, token t) {
    if (t.length > LARGEST_GRID) return add_row(s->p, LARGEST_GRID + 1, false);
    memcpy(s->p->cells, t.text, t.length);
    s->data = true;
    return add_row(s->p, t.length, false);
}

static bool read_fen(phrase *s, token t) {
    parser *p = s->p;
    if (!begin_figure(p, NOTHING)) return false;
    for (const char *at = t.text; at < t.text + t.length; at += *at == '/') {
        uint32_t width = 0;
        while (width <= LARGEST_GRID && (*at == 'q' || is_digit(*at))) {
            char *end = NULL;
            unsigned long empty = strtoul(at, &end, 10);
            if (*at == 'q') p->cells[width++] = *end++;
            for (at = end; empty && width <= LARGEST_GRID; empty--) p->cells[width++] = '.';
        }
        if (!width) return fail_at(p, at, "only queens and empty squares in this FEN");
        if (!add_row(p, width, false)) return false;
    }
    /* A full FEN goes on with the side to move, and so on. */
    if (*p->at == ' ' && is_one_of(p->at[1], "wb") && has_only(p->at + 2, SEPARATORS DIGITS "-kq"))
        p->at = "";
    s->data = true;
    return begin_figure(p, NOTHING);
}

/* A bracket is one of the outer ones if the next thing in it is another. */
static bool open_bracket(phrase *s, token t) {
    parser *p = s->p;
    const char closer = "])}"[strcspn("[({", (char[]){*t.text, '\0'})],
               *end = strchr(t.text, closer);
    size_t depth = strlen(p->outer);
    if (s->last.kind == OPEN && s->closer) {
        if (depth == DEEPEST) return fail_at(p, t.text, "a number");
        p->outer[depth] = s->closer;
        s->closer = '\0';
    }
    if (!end_run(s, t)) return false;
    size_t inside = strcspn(t.text + 1, "[]({})");
    uint32_t width = end == t.text + 1 + inside && inside ? split_row(p, t.text + 1, end) : 0;
    if (!width || (width < 3 && p->cells[0] != 'q') || p->cells[0] == ' ') {
        s->closer = closer;
        return true;
    }
    p->at = end + 1;
    s->data = true;
    return add_row(p, width, false);
}

static bool close_bracket(phrase *s, token t) {
    parser *p = s->p;
    size_t depth = strlen(p->outer);
    bool inner = s->closer == *t.text;
    if (!end_run(s, t)) return false;
    if (inner || !depth || p->outer[depth - 1] != *t.text) return true;
    p->outer[depth - 1] = '\0';
    return begin_figure(p, NOTHING);
}

/* Words matter to a board, where they may say that its squares are not queens. */
static void note_word(phrase *s, token t) {
    static const char *const other[] = {"block", "hole",  "forbid", "exclu", "obstac",  "wall",
                                        "diag",  "avoid", "ban",    "no",    "unavail", "remov"};
    static const char *const titles[] = {"solution", "placement", "answer", "queens", "board"};
    bool doubtful = t.kind == SQUARE;
    for (size_t i = 0; i < sizeof other / sizeof *other; i++)
        doubtful |= starts_with(t.text, other[i]);
    for (size_t i = 0; i < sizeof titles / sizeof *titles; i++) s->titled |= is_word(t, titles[i]);
    s->singular |= is_word(t, "solution") || is_word(t, "placement");
    s->outcome |= is_word(t, "solutions");
    s->outcome |= !s->tokens && (is_word(t, "result") || is_word(t, "found") || is_word(t, "q"));
    if (doubtful && !s->p->doubtful_text) s->p->doubtful_text = s->p->in->line;
    s->words++;
}

/* A square is one if it is alone on its line, or among others; else it is a word such as "v2". */
static bool is_real_square(const phrase *s, token t) {
    const char *next = s->p->at + strspn(s->p->at, SEPARATORS);
    uint32_t file = 0, rank = 0;
    if (s->last.kind == SQUARE || (s->items && s->p->shape == SQUARES)) return s->items != 0;
    if (!scan_algebraic(&next, &file, &rank))
        return !*next && (!s->words || (s->last.kind == SIGN && s->p->settings.board)) &&
               t.file < 26 * 27;
    return file != t.file || t.file < 16; /* q1, q2, ... head a table */
}

static bool take_token(phrase *s, token t) {
    parser *p = s->p;
    const bool quoted = t.text > p->in->text && is_one_of(t.text[-1], "\"'");
    const bool bits = t.kind == NUMBER && !p->run.count && strspn(t.text, "01") == t.length &&
                      t.length >= 4 &&
                      (quoted || (!s->tokens && !p->at[strspn(p->at, SEPARATORS)] && !p->had_list &&
                                  (p->shape == GRID || t.value != p->figures + 1 || !p->figures)));
    if (bits || (t.kind == STRING && (s->closer || p->shape == GRID ||
                                      memcmp(t.text, t.text + 1, t.length - 1) != 0))) {
        char closer = s->closer;
        bool sound = end_run(s, t) && add_string(s, t);
        s->closer = closer;
        return sound;
    }
    if (t.kind == NUMBER && is_word(s->last, "row")) s->row = t.value + 1;
    if (t.kind != SIGN && s->row && (is_word(s->last, "col") || is_word(s->last, "column")))
        return t.kind == NUMBER ? add_item(s, PAIRS, s->row - 1, t.value, DOUBTFUL)
                                : fail_at(p, t.text, "a whole number");
    /* "1." numbers a placement. */
    if (t.kind == NUMBER && !s->tokens && !s->closer && t.text[t.length - 1] == '.' && *p->at)
        return true;
    if (t.kind == NUMBER || t.kind == DECIMAL || t.kind == MISSING) return add_number(s, t);
    if (t.kind == SIGN && s->closer && p->run.count && is_one_of(*t.text, ":=->"))
        return true; /* in a mapping */
    if (t.kind == OPEN) return open_bracket(s, t);
    if (t.kind == CLOSE) return close_bracket(s, t);
    if (!end_run(s, t)) return false;
    if (t.kind == FEN) return read_fen(s, t);
    if (t.kind == SQUARE && is_real_square(s, t))
        return add_item(s, SQUARES, t.value, t.file, s->words && !s->signs ? DOUBTFUL : SURE);
    if (s->items && p->shape == SQUARES) p->trust = DOUBTFUL;
    if (t.kind == WORD || t.kind == SQUARE) note_word(s, t);
    s->signs += t.kind == SIGN;
    return true;
}

/* "Solution 1: 1", "q = [0]" and "Answer: Q" are too short to be told from text, so they count only
 * in a file with no other placement. "Solution: 1" is a heading if text follows it. */
static void note_only_queen(const phrase *s) {
    static const char wrapping[] = SEPARATORS "[]";
    parser *p = s->p;
    if (p->figures) return;
    if (p->only_queen.may_be_heading) p->only_queen.line = 0;
    const char *text = p->in->text + strspn(p->in->text, BLANKS), *sign = strrchr(text, ':');
    if (!sign) sign = strrchr(text, '=');
    if (!sign) return;
    const char *value = sign + 1 + strspn(sign + 1, wrapping);
    const size_t length = starts_with(value, "a1") ? 2 : is_one_of(*value, "01q");
    if (!length || !has_only(value + length, wrapping)) return;
    const bool bare = is_digit(*value) && !s->boxed;
    const bool variable = *text == 'q' && text + 1 + strspn(text + 1, BLANKS) == sign;
    const char *counter = text + strspn(text, "abcdefghijklmnopqrstuvwxyz");
    const bool terse = counter + strspn(counter, DIGITS BLANKS "#") == sign;
    const bool named = bare ? terse && s->singular : s->titled || s->outcome || is_digit(*text);
    if (!variable && !named) return;
    p->only_queen.line = p->only_queen.seen++ ? 0 : p->in->line;
    p->only_queen.column = is_digit(*value) ? *value == '1' : !p->settings.zero_based;
    p->only_queen.may_be_heading = bare && s->singular && s->loose == 1;
}

/* A line without data is text if it has words, and not many more numbers. */
static bool end_text(phrase *s) {
    parser *p = s->p;
    const bool digits =
        s->loose && s->last.kind == NUMBER && s->digits >= 4 && s->trust == LABELLED;
    if (s->loose && (s->words || s->signs) && !p->numbered_text) p->numbered_text = p->in->line;
    note_only_queen(s);
    if (!s->words && s->loose == 2 && !digits && !p->outer[0]) {
        if (s->boxed && s->signs) return take_lone(p, s->value[1], s->digits); /* 1: [1] */
        if (p->settings.form != FORM_LIST && (p->shape == PAIRS || !s->boxed))
            return add_item(s, PAIRS, s->value[0], s->value[1], DOUBTFUL);
        return push(p, &p->run, s->value[0]) && push(p, &p->run, s->value[1]) &&
               emit_list(p, SURE, p->in->line);
    }
    const uint32_t last = s->value[(s->loose + 1) % 2];
    s->titled |= digits && s->outcome && spells_columns(last, s->digits);
    if (s->loose == 1 && (!s->words || (s->boxed && last == 1 && s->signs && !p->figures)))
        return take_lone(p, last, s->digits);
    if (digits && (s->titled || !s->words || (p->had_digits && s->digits == p->settings.n)))
        return take_lone(p, last, s->digits);
    if ((s->loose >= 3 && s->loose > s->words + 1) || (s->missing && !s->words))
        return fail_at(p, p->in->text, "a list of whole numbers, or text");
    bool fields =
        !s->signs && s->tokens >= 4 &&
        (s->commas + 1 >= s->tokens ? s->loose
                                    : !s->commas && s->starts_with_number && s->loose >= 2);
    if (fields && (!p->suspect.line || (p->settings.sized && p->suspect.fields != p->settings.n))) {
        p->suspect.line = p->in->line;
        p->suspect.fields = s->tokens;
    }
    if (s->loose >= 2 && !p->doubtful_text) p->doubtful_text = p->in->line;
    if (p->shape == GRID && s->words && !p->grid.numeric &&
        p->grid.rows + p->grid.above + p->grid.below + p->grid.trailing_comma < p->figure.n)
        return fail_at(p, p->in->text, "another row of the board, in marks such as Q, . and #");
    return !s->words || p->outer[0] || p->shape == INSTANCE || begin_figure(p, NOTHING);
}

/* A run goes on in the next line if it is in brackets, or ends in a comma with columns to come. */
static bool goes_on(const phrase *s, token end) {
    const numbers *run = &s->p->run;
    if (s->closer) return run->count || s->last.kind != WORD;
    for (uint32_t i = 0; i < run->count && end.commas && run->count >= 3 && !s->odd; i++)
        if (run->at[i] > run->count) return true;
    return false;
}

bool read_phrases(parser *p) {
    phrase s = {.p = p};
    const bool gathering = p->shape == PAIRS || p->shape == SQUARES;
    token t = next_token(p);
    s.starts_with_number = t.kind == NUMBER || t.kind == MISSING;
    for (;; t = next_token(p)) {
        if (t.kind == END && goes_on(&s, t) && next_line(p)) {
            s.trust = DOUBTFUL;
            continue;
        }
        if (t.kind == END) break;
        s.commas += s.tokens && t.commas;
        if (!take_token(&s, t)) return false;
        s.tokens++;
        if (t.kind != SIGN || s.closer ||
            !(is_word(s.last, "row") || is_word(s.last, "col") || is_word(s.last, "column")))
            s.last = t;
    }
    if (p->in->failed || !end_run(&s, t)) return false;
    if (!s.data) return end_text(&s);
    /* Several pairs or squares make a placement of their line. One alone waits for more. */
    if (s.items == 1 && s.words && p->shape == PAIRS) p->trust = DOUBTFUL;
    if (s.items == 1 && gathering && p->shape == SQUARES && p->trust == SURE) p->trust = LABELLED;
    return p->outer[0] || s.items < 2 || (gathering && p->settings.board) ||
           begin_figure(p, NOTHING);
}
