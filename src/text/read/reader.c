/* Takes the comment off each line, cuts the rest into groups at its brackets, and offers each group
 * to the forms. A line in which none of them finds data is text. */
#include "text/read/forms.h"

#include <stdlib.h>

enum { DEEPEST = 64 };

typedef struct bracket {
    place place;
    char closer;
    bool innermost; /* so far */
    bool holds_data;
} bracket;

typedef struct scanner {
    reader r;
    bracket open[DEEPEST];
    bool in_line;    /* it has begun, and wraps or comes in parts */
    bool in_comment; /* of a line that comes in parts */
    bool indented, has_groups, has_tokens;
    place as_row;       /* the line, with the label that it would have as a broken row */
    place heading;      /* a label with nothing after it, which the next line's data may take */
    uint64_t only_line; /* the latest that is more than a comment */
    int only_queen;     /* see column_of_only_queen */
    token *tokens;
    size_t token_room, length;
    char text[2 * GROUP_BYTES]; /* of the group */
} scanner;

// clang-format off
static const struct { const char *name; preference prefer; } input_formats[] = {
    {"auto", PREFER_NOTHING}, {"grid", PREFER_GRID}, {"essence", PREFER_NOTHING},
    {"board", PREFER_GRID}, {"list", PREFER_LIST}, {"json", PREFER_LIST},
    {"algebraic", PREFER_NOTHING}, {"fen", PREFER_NOTHING}, {"csv", PREFER_NOTHING}};
// clang-format on

const char *input_format_name(size_t index) {
    return index < sizeof input_formats / sizeof *input_formats ? input_formats[index].name : NULL;
}

preference input_format_preference(size_t index) { return input_formats[index].prefer; }

void end_pending(reader *r) {
    end_grid(r);
    end_squares(r);
}

/* ---- Groups ---- */

static bool cut_into_tokens(scanner *s, group *g) {
    s->text[s->length] = '\0';
    for (const char *at = s->text;; g->count++) {
        if (g->count == s->token_room) {
            token *larger = realloc(s->tokens, (2 * s->token_room + 64) * sizeof *larger);
            if (!larger) {
                source_out_of_memory(s->r.in);
                return false;
            }
            s->tokens = larger;
            s->token_room = 2 * s->token_room + 64;
        }
        token *t = &s->tokens[g->count];
        *t = scan_token(s->text, at);
        if (t->kind == TOKEN_END) break;
        at = t->text + t->length;
    }
    g->text = s->text;
    g->tokens = s->tokens;
    return true;
}

static void take_group(scanner *s, group g) {
    reader *r = &s->r;
    const size_t length = s->length;
    if (!length || !cut_into_tokens(s, &g)) return;
    s->length = 0;
    bool holds_data = false;
    for (const token *t = g.tokens; t->kind != TOKEN_END; t++) {
        r->has_words |= t->kind == TOKEN_WORD;
        holds_data |= t->kind != TOKEN_WORD && t->kind != TOKEN_SIGN;
    }
    s->has_tokens |= g.count > 0;
    if (r->run.continues || (!take_rows(r, &g) && !take_squares(r, &g))) take_lists(r, &g);
    extend_label(r, g.text, g.text + length);
    for (uint32_t i = 0; i < r->depth; i++) s->open[i].holds_data |= holds_data || r->has_data;
}

/* ---- Lines ---- */

/* Whether the line is nothing but Q, 1, a1 or the like: then the column's number, and else -1. */
static int column_of_only_queen(const char *line) {
    char kept[4];
    size_t length = 0;
    for (; *line && length < sizeof kept; line++)
        if (!is_one_of(*line, BLANKS QUOTES BRACKETS "|")) kept[length++] = *line;
    if (is_among(kept, length, " 0 0, 0,0 ")) return 0;
    if (is_among(kept, length, " 1 1, 1,1 ")) return 1;
    return is_among(kept, length, " q a1 ") ? 2 : -1;
}

static void begin_line(scanner *s) {
    reader *r = &s->r;
    r->here.line = r->in->line;
    r->here.label[0] = '\0';
    source_quote(r->in, r->here.quote);
    label_as_row(r->in->text, s->as_row.label);
    r->has_data = r->has_words = r->has_list = s->has_groups = s->has_tokens = false;
    s->indented = is_one_of(*r->in->text, BLANKS);
    s->in_line = true;
}

static void note_broken_row(scanner *s) {
    if (!s->as_row.label[0]) return;
    s->as_row.line = s->r.here.line;
    memcpy(s->as_row.quote, s->r.here.quote, QUOTE_BYTES);
    note_text_label(&s->r, &s->as_row);
}

static void end_line(scanner *s) {
    reader *r = &s->r;
    s->in_line = false;
    squares_meet_line_end(r);
    if (!s->has_tokens && !r->has_data) {
        if (!s->has_groups) grid_meets_empty_line(r);
        if (!s->has_groups) squares_meet_empty_line(r);
        return;
    }
    const bool heads_data = r->has_data && strcmp(s->heading.label, r->here.label) != 0;
    if (s->heading.line && !heads_data) note_text_label(r, &s->heading);
    s->heading.line = 0;
    if (r->has_data) return;
    end_pending(r);
    note_broken_row(s);
    const size_t length = strlen(r->here.label);
    if (length && is_one_of(r->here.label[length - 1], SIGNS))
        s->heading = r->here;
    else
        note_text_label(r, &r->here);
    note_text(r, &r->here, 1);
}

/* The length of the sign of a comment, such as #, %% or //; or 0. */
static size_t sign_length(const char *at) {
    if (*at == '/') return at[1] == '/' ? strspn(at, "/") : 0;
    return strspn(at, *at == '#' ? "#" : "%");
}

/* Returns where the comment starts, or NULL. */
static char *find_comment(reader *r, char *line) {
    for (char *at = strpbrk(line, "#%/"); at; at = strpbrk(at + 1, "#%/")) {
        const size_t sign = at == line || is_one_of(at[-1], BLANKS ";") ? sign_length(at) : 0;
        if (!sign || scan_token(at, at).kind == TOKEN_HOLE) continue;
        const char *word = past(at + sign, BLANKS);
        if (is_letter(word[0]) && is_letter(word[1]) && *past(word, MARKS SEPARATORS)) {
            *at = '\0';
            find_comment(r, line);
            return at;
        }
    }
    char *first = line + strspn(line, BLANKS);
    const size_t sign = sign_length(first);
    if (!sign || (first[sign] ? !is_one_of(first[sign], BLANKS) : sign > 1)) return NULL;
    if (!*past(first, MARKS SEPARATORS) && find_cells(r, first)) return NULL;
    *first = '\0';
    return first;
}

/* Makes a label of the number in "1. ", "1) ", "(1) " and "[1] ", by writing it as "1: ". */
static void rewrite_enumerator(char *line) {
    char *first = line + strspn(line, BLANKS), *digits = first + is_one_of(*first, "#[(");
    char *end = digits + strspn(digits, DIGITS);
    if (end == digits || !is_one_of(*end, *first == '[' ? "]" : ".)") || !is_one_of(end[1], BLANKS))
        return;
    const char *next = past(end + 1, BLANKS);
    const bool more_floats = *end == '.' && is_digit(*next) && *past(next, DIGITS) == '.';
    if (!*next || more_floats) return;
    if (digits > first) *first = ' ';
    *end = ':';
}

/* Makes a row of [0][1][0][0], by writing it as |0| 1| 0| 0|. */
static void rewrite_boxes(char *line) {
    char *first = strchr(line, '['), *at = first;
    size_t boxes = 0;
    for (; at && at[0] == '[' && at[1] && at[2] == ']'; boxes++) at += 3 + strspn(at + 3, BLANKS);
    if (boxes < 3 || *at || (first > line && is_letter(first[-1]))) return;
    for (at = first; *at; at += 3 + strspn(at + 3, BLANKS)) {
        at[0] = at == first ? '|' : ' ';
        at[2] = '|';
    }
}

/* ---- Brackets ---- */

static void open_bracket(scanner *s, char opener) {
    reader *r = &s->r;
    take_group(s, (group){.before_bracket = true});
    if (r->here.line != r->in->line) {
        s->has_groups = true;
        end_line(s);
        begin_line(s);
    }
    s->has_groups = true;
    if (r->depth && s->open[r->depth - 1].innermost) {
        s->open[r->depth - 1].innermost = false;
        end_squares(r);
    }
    if (r->depth == DEEPEST) {
        refuse_line(r, &r->here, "is within more than %d brackets; close some", DEEPEST);
        return;
    }
    s->open[r->depth++] = (bracket){r->here, strchr(BRACKETS, opener)[1], true, false};
}

/* A bracket around several squares, or around brackets, ends their set. */
static void close_bracket(scanner *s) {
    reader *r = &s->r;
    const bool innermost = s->open[r->depth - 1].innermost;
    take_group(s, (group){.bracketed = innermost});
    r->depth--;
    if (innermost) return;
    if (!r->has_words || r->has_list) squares_meet_list(r);
    end_squares(r);
}

static void add_to_group(scanner *s, const char *text, size_t length) {
    const bool bracketed = s->r.depth && s->open[s->r.depth - 1].innermost;
    while (s->length + length > GROUP_BYTES && length && !s->r.in->failed) {
        const bool is_overdue = s->length > GROUP_BYTES + 1024;
        if (s->length >= GROUP_BYTES && is_one_of(*text, is_overdue ? SEPARATORS : ",")) {
            take_group(s, (group){.bracketed = bracketed, .continues = true});
        } else if (s->length == sizeof s->text - 1) {
            source_fail(s->r.in, s->r.in->line, "the line is too long");
        } else {
            s->text[s->length++] = *text++;
            length--;
        }
    }
    if (s->r.in->failed) return;
    memcpy(s->text + s->length, text, length);
    s->length += length;
}

/* A subscript is part of its word or label, and a parenthesis that closes nothing is a mark. */
static void cut_into_groups(scanner *s, const char *line) {
    reader *r = &s->r;
    for (const char *at = line; *at && !r->in->failed;) {
        size_t subscript = subscript_length(at);
        if (at[subscript] != ':' && (at == line || !is_letter(at[-1]))) subscript = 0;
        size_t length = subscript ? subscript : strcspn(at, BRACKETS);
        if (!length && is_one_of(*at, "[({")) {
            open_bracket(s, *at++);
        } else if (!length && r->depth && *at == s->open[r->depth - 1].closer) {
            close_bracket(s);
            at++;
        } else {
            if (!length && *at != ')')
                note_scrap(r, EVERY_FORM, &r->here, "closes a bracket that was never opened");
            length += !length;
            add_to_group(s, at, length);
            at += length;
        }
    }
}

static bool has_word(const char *text) {
    for (token t = scan_token(text, text); t.kind != TOKEN_END;
         t = scan_token(text, t.text + t.length))
        if (t.kind == TOKEN_WORD && !token_is(&t, " true false ")) return true;
    return false;
}

/* A bracket wraps unless it holds prose. A bare list wraps from a comma onto an indented line. */
static bool wraps(scanner *s, const char *line) {
    const reader *r = &s->r;
    size_t length = s->length;
    while (length && is_one_of(s->text[length - 1], BLANKS)) length--;
    const bool after_comma = length && s->text[length - 1] == ',';
    if (!r->depth || !s->open[r->depth - 1].innermost)
        return after_comma && length > 1 && is_digit(s->text[length - 2]) && !s->indented &&
               strstr(line, ", ") && source_next_is_indented(r->in);
    const size_t on_line = strlen(line) < s->length ? strlen(line) : s->length;
    s->text[s->length] = '\0';
    return after_comma || s->open[r->depth - 1].closer == '}' ||
           !has_word(s->text + s->length - on_line);
}

static void finish_line(scanner *s) {
    reader *r = &s->r;
    take_group(s, (group){.whole_line = !s->has_groups});
    if (r->run.continues) take_lists(r, &(group){.text = "", .tokens = &(token){.text = ""}});
    if (r->depth) s->open[r->depth - 1].innermost = false;
    if (r->depth && !s->open[r->depth - 1].holds_data && r->has_words) r->depth--;
    end_line(s);
}

static void take_line(scanner *s) {
    reader *r = &s->r;
    char *line = r->in->text;
    const bool is_new = !s->in_line;
    if (is_new && !r->settings.board && take_plain_list(r)) return;
    if (is_new) begin_line(s);
    if (s->in_comment) *line = '\0';
    if (is_new && !r->depth && take_statements(r)) {
        s->in_line = false;
        return;
    }
    const bool has_comment = find_comment(r, line) != NULL;
    s->in_comment = (has_comment || s->in_comment) && r->in->continues;
    if (is_new && has_comment && !*past(line, BLANKS)) {
        if (s->as_row.label[0] && (s->as_row.label[2] || !r->here.quote[1])) note_broken_row(s);
        s->in_line = r->in->continues;
        return;
    }
    if (*past(line, SEPARATORS)) {
        s->only_queen = s->only_line ? -1 : column_of_only_queen(line);
        s->only_line = r->in->line;
    }
    if (is_new && !has_comment && take_plain_row(r)) {
        *line = '\0';
    } else if (is_new && is_frame(line)) {
        take_frame(r);
        *line = '\0';
    } else if (is_new) {
        rewrite_boxes(line);
        rewrite_enumerator(line);
    }
    cut_into_groups(s, line);
    if (r->in->continues) return;
    if (wraps(s, line))
        add_to_group(s, " ", 1);
    else
        finish_line(s);
}

/* ---- The file ---- */

/* Without -n, only a file that holds nothing else is the queen of n = 1. */
static bool take_only_queen(scanner *s) {
    reader *r = &s->r;
    if (r->found.figures || !s->only_line || s->only_queen < 0 || r->settings.sized) return false;
    const place where = {.line = s->only_line};
    uint32_t column = s->only_queen == 2 ? 0 : (uint32_t)s->only_queen;
    figure f = {.n = 1, .columns = {&column, 1, 1}};
    if (s->only_queen != 2) count_from_zero(r, &f);
    r->found.text_lines = 0;
    deliver(r, 0, &where, &f);
    return true;
}

static void end_file(scanner *s) {
    reader *r = &s->r;
    const bool was_wrapping = s->in_line && s->length > strspn(s->text, BLANKS);
    for (uint32_t i = 0; i < r->depth; i++)
        if (s->open[i].holds_data || was_wrapping)
            refuse_line(r, &s->open[i].place,
                        "opens a bracket that never closes; the file may have been cut short");
    if (s->in_line) finish_line(s);
    if (take_only_queen(s)) return;
    end_pending(r);
    if (s->heading.line) note_text_label(r, &s->heading);
    end_essence(r);
    end_board_of_squares(r);
    end_findings(r);
}

static void free_scanner(scanner *s) {
    reader *r = &s->r;
    numbers *const lists[] = {&r->grid.queen_rows, &r->grid.queen_columns, &r->grid.blocked,
                              &r->run.values,      &r->squares.rows,       &r->squares.columns,
                              &r->squares.taken,   &r->essence.rows,       &r->essence.columns,
                              &r->essence.blocked, &r->essence.diagonals,  &r->seen};
    for (size_t i = 0; i < sizeof lists / sizeof(numbers *); i++) free(lists[i]->at);
    for (size_t mark = 0; mark < ASCII; mark++) free(r->grid.squares[mark].at);
    free(s->tokens);
    free(s);
}

void read_figures(source *in, const reader_settings *settings, reader_tally *tally) {
    scanner *s = malloc(sizeof *s);
    if (!s) {
        source_out_of_memory(in);
        return;
    }
    memset(s, 0, offsetof(scanner, text) + 1);
    reader *r = &s->r;
    r->in = in;
    r->settings = *settings;
    r->found.base = !settings->zero_based;
    if (settings->sized && settings->n == settings->last_n) r->n = settings->n;
    while (!r->stopped && source_next(in)) take_line(s);
    if (!r->stopped && !in->failed) end_file(s);
    tally->figures += r->found.figures;
    tally->text_lines += r->found.text_lines;
    free_scanner(s);
}
