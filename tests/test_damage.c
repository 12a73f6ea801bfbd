/* Damages one placement of a sound file in every small way, and checks that the reader never passes
 * over it. It runs the reader itself rather than the program, as there are so many cases. */
#include "spellings.h"
#include "styles.h"
#include "text/read/reader.h"

#include <ctype.h>

typedef struct reading {
    const char *next;
    uint32_t judged, n;
    bool all_valid;
} reading;

static size_t read_text(void *context, char *to, size_t room) {
    reading *r = context;
    const size_t count = strnlen(r->next, room);
    memcpy(to, r->next, count);
    r->next += count;
    return count;
}

static reply judge(void *context, const figure *f) {
    reading *r = context;
    uint32_t columns[LARGEST];
    bool valid = f->n <= LARGEST && f->columns.count == f->n && (!r->n || f->n == r->n);
    memset(columns, 0xff, sizeof columns);
    for (uint32_t i = 0; valid && i < f->n; i++) {
        valid = figure_row(f, i) < f->n;
        if (valid) columns[figure_row(f, i)] = f->columns.at[i];
    }
    for (uint32_t i = 0; valid && i < f->n; i++) valid = columns[i] < f->n;
    valid = valid && !attack(columns, f->n);
    if (valid) r->n = f->n;
    r->judged++;
    r->all_valid &= valid;
    return valid ? SETTLE : GO_ON;
}

/* How many placements were judged, if --verify would exit with 0; else UINT32_MAX. */
static uint32_t judged_if_passed(const char *file) {
    static source in;
    reading r = {.next = file, .all_valid = true};
    reader_tally tally = {0, 0};
    memset(&in, 0, offsetof(source, wide));
    in.read = read_text;
    in.context = &r;
    const bool read = read_figures(&in, &(reader_settings){.found = judge, .context = &r}, &tally);
    return read && r.all_valid ? r.judged : UINT32_MAX;
}

/* One placement of `text`, which has `count` of them. */
typedef struct victim {
    size_t start, end;
    uint32_t count;
    uint32_t size, total; /* what it could pass for; or 0 */
} victim;

static uint64_t cases;

/* A digit, or a queen that is not the start of a name, as in "Qs =" or "queen(1,2)". */
static bool is_data(const char *at) {
    if (isdigit((unsigned char)*at)) return true;
    return strchr("QqX*", *at) && !strchr("su\"_", at[1]) && strncmp(at + 1, " =", 2) != 0;
}

/* Puts `instead` for the bytes from `from` to `to`. */
static void try_damage(victim v, size_t from, size_t to, const char *instead) {
    char damaged[sizeof text + 1024];
    bool left = false;
    for (size_t i = v.start; i < v.end; i++) left |= (i < from || i >= to) && is_data(text + i);
    if (!left && strlen(instead) <= 4) return;
    (void)snprintf(damaged, sizeof damaged, "%.*s%s%s", (int)from, text, instead, text + to);
    cases++;
    if (judged_if_passed(damaged) < v.count) fail_msg("passed over a placement of\n%s", damaged);
}

static size_t token_length(const char *at) {
    if (isalnum((unsigned char)*at)) {
        size_t size = 1;
        while (isalnum((unsigned char)at[size]) || at[size] == '.') size++;
        return size;
    }
    return isspace((unsigned char)*at) ? 0 : 1;
}

static void replace_every_number(victim v, const char *hole) {
    char instead[sizeof text] = "", *end = instead;
    for (size_t i = v.start; i < v.end; i++) {
        const bool first = isdigit((unsigned char)text[i]);
        while (first && i + 1 < v.end && strchr("0123456789.e+E", text[i + 1])) i++;
        end += first ? sprintf(end, "%s", hole) : sprintf(end, "%c", text[i]);
    }
    /* Of 2413, or of rows such as 0100, that leaves nothing. */
    if (strstr(instead, hole) && strcspn(instead, "\n") > strlen(hole))
        try_damage(v, v.start, v.end, instead);
}

/* A bare list that is cut down to one number cannot be told from the board's size if it comes
 * first, nor from the count of all the solutions. */
static bool leaves_only(victim v, size_t cut, uint32_t number) {
    const char *start = text + v.start + (text[v.start] == '"');
    char *end = NULL;
    if (!number || strtoul(start, &end, 10) != number) return false;
    return strspn(end, " \t,;\"") >= (size_t)(text + cut - end);
}

static void damage_in_every_way(victim v) {
    static const char *const stand_ins[] = {"-1", "?", "null"};
    for (size_t at = v.start; at < v.end; at++) {
        const size_t size = token_length(text + at);
        if (!leaves_only(v, at, v.size) && !leaves_only(v, at, v.total))
            try_damage(v, at, at + strcspn(text + at, "\r\n"), "");
        if (!size || (at > v.start && size > 1 && isalnum((unsigned char)text[at - 1]))) continue;
        try_damage(v, at, at + size, "");
        for (size_t i = 0; i < LENGTH(stand_ins) && !strchr(",;", text[at]); i++)
            try_damage(v, at, at + size, stand_ins[i]);
    }
    for (size_t i = 0; i < LENGTH(stand_ins); i++) replace_every_number(v, stand_ins[i]);
}

TEST(in_random_styles) {
    cases = 0;
    for (uint32_t seed = 0; seed < 250; seed++) {
        dice = (nq_random){seed};
        const uint32_t n = 4 + below(5), count = 2 + below(MOST - 1), chosen = below(count);
        nq_problem *problem = bare(n, 0);
        listing all = listing_of(problem, using("bitset", 1));
        const style s = any_style();
        victim v = {.count = count};
        length = 0;
        print(ANY(headers), n);
        for (uint32_t i = 0; i < count; i++) {
            print(s.title, i + 1);
            print(s.prefix, i + 1);
            if (i == chosen) v.start = length;
            print_placement(&s, &all, n, NONE);
            if (i == chosen) v.end = length;
        }
        print(ANY(footers), count);
        assert_int_equal(judged_if_passed(text), count);
        v.size = chosen == 0 ? n : 0;
        v.total = all.count == count - 1 && (chosen == 0 || chosen == count - 1) ? count - 1 : 0;
        damage_in_every_way(v);
        free(all.columns);
        nq_problem_free(problem);
    }
    assert_true(cases > 20000);
}

/* Where the placement starts in a spelling: past any title, comment or label. */
static size_t past_label(const char *spelling) {
    static const char *const labels[] = {"Solution 2 4", "1..4, ",     "92\n\n",  "comment\n",
                                         "sung 1\n",     "ions: 2413", "10x10\n", "#1\n",
                                         "#3:\n",        "1. ",        ": "};
    for (size_t i = 0; i < LENGTH(labels); i++) {
        const char *found = strstr(spelling, labels[i]);
        if (found)
            return (size_t)(found - spelling) + (i == 0 ? 9 : i == 5 ? 6 : strlen(labels[i]));
    }
    return 0;
}

TEST(in_every_spelling) {
    for (size_t i = 0; i < 2 * LENGTH(spellings); i++) {
        const char *spelling = spellings[i / 2];
        length = 0;
        print("%s\n\n%s\n", spelling, spelling);
        if (judged_if_passed(text) != 2) fail_msg("did not read\n%s", text);
        const size_t start = i % 2 * (strlen(spelling) + 2), first = past_label(spelling);
        const char *rest = strstr(spelling + first, "\nTotal");
        if (!rest) rest = strstr(spelling + first, " # checked");
        const size_t last = rest ? (size_t)(rest - spelling) : strlen(spelling);
        damage_in_every_way((victim){start + first, start + last, 2, 0, 0});
    }
}

TEST(in_every_file_that_people_bring) {
    char table[1 << 12], file[64], result[64], path[4096];
    read_file(FIXTURES "/inputs/expected.tsv", table, sizeof table);
    cases = 0;
    for (const char *line = table; *line; line = strchr(line, '\n') + 1) {
        if (sscanf(line, "%63[^\t]\t--verify\t%63[0-9]", file, result) != 2) continue;
        (void)snprintf(path, sizeof path, "%s/inputs/%s", FIXTURES, file);
        length = read_file(path, text, sizeof text);
        const uint32_t count = judged_if_passed(text);
        /* A line's last placement starts at its last bracket, or at a quoted square. */
        for (size_t at = 0; count != UINT32_MAX && at < length;
             at += strcspn(text + at, "\n") + 1) {
            const size_t end = at + strcspn(text + at, "\n");
            size_t start = end;
            while (start > at && text[start] != '[' && strncmp(text + start, " 'c", 3) != 0)
                start--;
            damage_in_every_way((victim){start, end, count, 0, 0});
        }
    }
    assert_true(cases > 5000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_random_styles),
        cmocka_unit_test(in_every_spelling),
        cmocka_unit_test(in_every_file_that_people_bring),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
