/* CSPLib's instances. `init` has queens, counted from 0; `blocks` has squares, counted from 1; and
 * the first `numdiags` of `diags` are excluded diagonals. The word `letting` may be left out. */
#include "text/read/forms.h"

#include <inttypes.h>

typedef enum statement { SIZE, NUMDIAGS, INIT, BLOCKS, DIAGS, STATEMENTS } statement;
static const char *const names[STATEMENTS] = {"n", "numdiags", "init", "blocks", "diags"};

/* Until the size is known, a blocked square is row * STRIDE + column. */
enum { STRIDE = LARGEST_GRID };

static bool is_comment(const char *at) {
    return is_one_of(*at, "$#%") || (*at == '/' && at[1] == '/');
}

/* The next token of this line, which is not taken yet. */
static token peek(const char *at) {
    const token t = scan_token(at, at);
    return is_comment(t.text) ? scan_token("", "") : t;
}

/* Takes the next token, on whatever line. */
static token next(reader *r, const char **at) {
    token t = peek(*at);
    while (t.kind == TOKEN_END && source_next(r->in)) {
        r->here.line = r->in->line;
        source_quote(r->in, r->here.quote);
        t = peek(r->in->text);
    }
    *at = t.text + t.length;
    return t;
}

static void add_pair(reader *r, statement of, uint32_t first, uint32_t second) {
    essence *e = &r->essence;
    const uint32_t n = r->states_n ? r->stated_n : LARGEST_GRID, base = of == BLOCKS;
    const bool fits =
        of == DIAGS ? first + 2 <= 2 * n && second <= 1 : first - base < n && second - base < n;
    if (!fits)
        refuse_line(r, &r->here,
                    "has [%" PRIu32 ", %" PRIu32
                    "], which is off the board: '%s' counts from %" PRIu32,
                    first, second, names[of], base);
    if (e->blocked.count / 4 > n * n || e->rows.count + e->diagonals.count > MOST_GIVENS)
        refuse_line(r, &r->here, "is too large: it lists far more squares than the board has");
    source_found_data(r->in);
    if (of == BLOCKS) numbers_push(r, &e->blocked, (first - 1) * STRIDE + second - 1);
    if (of == DIAGS) numbers_push(r, &e->diagonals, 2 * first + second);
    if (of == INIT) numbers_push(r, &e->rows, first);
    if (of == INIT) numbers_push(r, &e->columns, second);
}

static void read_pairs(reader *r, const char **at, statement of) {
    bool sound = *next(r, at).text == '[';
    char opening = *next(r, at).text;
    for (; sound && opening == '[' && !r->in->failed; opening = *next(r, at).text) {
        const token first = next(r, at), second = next(r, at);
        sound =
            first.kind == TOKEN_NUMBER && second.kind == TOKEN_NUMBER && *next(r, at).text == ']';
        if (!sound) break;
        add_pair(r, of, first.value, second.value);
    }
    if (!sound || opening != ']')
        refuse_line(r, &r->here, "breaks the list '%s'; write it as [[1, 2], [3, 4]]", names[of]);
}

static void read_value(reader *r, const char **at, statement of) {
    essence *e = &r->essence;
    if (e->given >> of & 1)
        refuse_line(r, &r->here, "gives '%s' a second time; keep one", names[of]);
    e->given |= 1U << of;
    if (of != SIZE && of != NUMDIAGS) {
        read_pairs(r, at, of);
        return;
    }
    const token t = next(r, at);
    if (t.kind != TOKEN_NUMBER)
        refuse_line(r, &r->here, "must give '%s' a whole number", names[of]);
    if (of == NUMDIAGS) e->diagonals_used = t.value;
    if (of == NUMDIAGS) return;
    if (t.value > LARGEST_GRID)
        refuse_line(r, &r->here, "is too large: a board with givens takes n up to %d",
                    LARGEST_GRID);
    r->states_n = true;
    r->stated_n = t.value;
}

/* Moves past a name and its '='. STATEMENTS if they are not there. */
static statement read_name(const char **at) {
    const token name = peek(*at), sign = peek(name.text + name.length);
    statement of = SIZE;
    while (of < STATEMENTS &&
           (strlen(names[of]) != name.length || strncmp(names[of], name.text, name.length) != 0))
        of++;
    if (of == STATEMENTS || !token_is(&sign, " = be ")) return STATEMENTS;
    *at = sign.text + sign.length;
    return of;
}

/* A bare `n = 8` starts no instance, as it may head a grid or squares. */
bool take_statements(reader *r) {
    const char *at = past(r->in->text, BLANKS);
    if (strncmp(at, "language essence", 16) == 0) return true;
    if (*at == '$' && r->settings.board &&
        (r->essence.start.line || is_letter(*past(at + 1, BLANKS))))
        return true;
    bool any = false;
    for (; is_letter(*past(at, SEPARATORS)) && !r->in->failed; any = true) {
        const token first = peek(at);
        const bool letting = token_is(&first, " letting ");
        if (letting) at = first.text + first.length;
        const statement of = read_name(&at);
        if (!letting && (of == STATEMENTS || !r->settings.board ||
                         (of == SIZE && !any && !r->essence.start.line)))
            break;
        if (!r->settings.board)
            refuse_line(r, &r->here,
                        "states a problem in Essence, not a placement; give the file to --board");
        else if (of == STATEMENTS)
            refuse_line(
                r, &r->here,
                "is no statement that is known here; use n, init, blocks, numdiags or diags");
        if (r->in->failed || of >= STATEMENTS) return true;
        if (!r->essence.start.line) r->essence.start = r->here;
        read_value(r, &at, of);
    }
    if (any && peek(at).kind != TOKEN_END)
        refuse_line(r, &r->here, "goes on after its statement; put '$ ' before a comment");
    return any;
}

/* A sum d is row + column = d, and a difference d is row - column + n - 1 = d. */
static void block_diagonal(reader *r, uint32_t n, uint32_t d, bool is_sum) {
    essence *e = &r->essence;
    if (d + 2 > 2 * n) refuse_line(r, &e->start, "starts a board that has no diagonal %" PRIu32, d);
    for (uint32_t y = 0; y < n; y++) {
        const uint32_t x = is_sum ? d - y : y + n - 1 - d;
        if (x < n) numbers_push(r, &e->blocked, y * n + x);
    }
}

void end_essence(reader *r) {
    essence *e = &r->essence;
    if (!e->start.line) return;
    const uint32_t n = r->states_n ? r->stated_n : r->settings.n;
    const uint32_t used = e->given >> NUMDIAGS & 1 ? e->diagonals_used : e->diagonals.count;
    if (!r->states_n && !r->settings.sized)
        refuse_line(r, &e->start, "starts a board without a size; add 'letting n', or give -n");
    if (used > e->diagonals.count)
        refuse_line(r, &e->start,
                    "starts a board whose 'numdiags' is %" PRIu32 ", but 'diags' has only %" PRIu32,
                    used, e->diagonals.count);
    if (n > LARGEST_GRID)
        refuse_line(r, &e->start, "is too large: a board with givens takes n up to %d",
                    LARGEST_GRID);
    for (uint32_t i = 0; i < e->blocked.count; i++) {
        const uint32_t y = e->blocked.at[i] / STRIDE, x = e->blocked.at[i] % STRIDE;
        if (y >= n || x >= n)
            refuse_line(r, &e->start,
                        "starts a board of size %" PRIu32 ", which blocks a square off it", n);
        e->blocked.at[i] = y * n + x;
    }
    for (uint32_t i = 0; i < used && !r->in->failed; i++)
        block_diagonal(r, n, e->diagonals.at[i] / 2, e->diagonals.at[i] % 2);
    figure f = {.n = n, .rows = e->rows, .columns = e->columns, .blocked = e->blocked};
    deliver(r, EVERY_FORM, &e->start, &f);
}
