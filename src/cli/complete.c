/* The mode --verify --complete. */
#include "cli/hints.h"

#include "base/number.h"
#include "base/random.h"

#include <inttypes.h>
#include <string.h>

enum { EXAMPLES = 5, EXAMPLE_BYTES = 256 };
enum { MISSING, REPEATED, INVALID, FAULTS };

static const char *const fault_names[FAULTS] = {"missing", "repeated", "invalid"};

/* No list is this long, and counting so many placements could take hours or years. */
#define HOPELESSLY_MANY 1e12

typedef struct one_size {
    nq_problem *own; /* in a range; else the problem is the file's */
    const nq_problem *problem;
    nq_checklist *list;
} one_size;

typedef struct checking {
    one_size size[NQ_MAX_OPEN_ROWS + 1]; /* by n in a range; else only the first */
    uint32_t base;
    uint64_t last_digest; /* of the last placement's queens */
    bool last_drawn, may_have_twin;
    uint64_t faults[FAULTS];
    nq_u128 missing; /* 0 if they are too many to count */
    symptoms symptoms;
    const char *hint;
    struct {
        uint64_t line; /* 0 for one that is missing */
        char text[EXAMPLE_BYTES];
    } example[FAULTS][EXAMPLES];
} checking;

/* Counts a fault. Returns where its text goes, or NULL if there are examples enough. */
static char *add_fault(checking *c, size_t kind, uint64_t line) {
    uint64_t i = c->faults[kind]++;
    if (i >= EXAMPLES) return NULL;
    c->example[kind][i].line = line;
    return c->example[kind][i].text;
}

static void spell(char *text, const uint32_t *columns, uint32_t n, uint32_t base) {
    for (size_t row = 0, length = 0; text && row < n; row++) {
        if (length + 16 > EXAMPLE_BYTES) {
            (void)snprintf(text + length, EXAMPLE_BYTES - length, " ...");
            return;
        }
        length += (size_t)snprintf(text + length, EXAMPLE_BYTES - length, "%s%" PRIu32,
                                   row ? " " : "", columns[row] + base);
    }
}

static outcome start_list(judging *j, one_size *size, uint32_t n) {
    nq_report report = NQ_REPORT_INIT;
    if (size->list) return DONE;
    const outcome built = j->p->request.is_range ? build_problem(j->p, n, &size->own) : DONE;
    if (built != DONE) return built;
    size->problem = size->own ? size->own : j->problem;
    return conclude(j->p,
                    nq_checklist_new(size->problem, &j->p->request.options, &size->list, &report),
                    &report);
}

/* The same for the same queens, in whatever order. */
static uint64_t digest_of(const figure *f, bool transposed) {
    uint64_t digest = 0;
    for (uint32_t i = 0; i < f->columns.count; i++) {
        const uint64_t row = figure_row(f, i), column = f->columns.at[i];
        digest +=
            nq_random_next(&(nq_random){transposed ? column << 32 | row : row << 32 | column});
    }
    return digest;
}

/* Many programs print each placement twice running, as a list and as a grid. The list may give
 * each column's row. */
static bool is_twin(checking *c, const figure *f) {
    const uint64_t digest = digest_of(f, false);
    const bool twin = c->may_have_twin && f->drawn != c->last_drawn &&
                      (digest == c->last_digest || digest_of(f, true) == c->last_digest);
    c->last_digest = digest;
    c->last_drawn = f->drawn;
    c->may_have_twin = !twin;
    return twin;
}

static outcome tick_off(judging *j, verdict v) {
    checking *c = j->context;
    if (is_twin(c, v.figure)) return DONE;
    if (v.reason) {
        char *text = add_fault(c, INVALID, v.figure->line);
        if (text) (void)snprintf(text, EXAMPLE_BYTES, "%s", v.reason);
        return note_symptoms(&c->symptoms, j, v);
    }
    bool repeated = false;
    c->base = v.figure->base;
    one_size *size = &c->size[j->p->request.is_range ? v.figure->n : 0];
    outcome result = start_list(j, size, v.figure->n);
    if (result == DONE)
        result = conclude(j->p, nq_checklist_add(size->list, v.columns, &repeated, NULL), NULL);
    if (repeated) spell(add_fault(c, REPEATED, v.figure->line), v.columns, v.figure->n, c->base);
    return result == DONE && !repeated ? note_symptoms(&c->symptoms, j, v) : result;
}

static bool note_missing(void *context, const uint32_t *columns, uint32_t n) {
    checking *c = context;
    spell(add_fault(c, MISSING, 0), columns, n, c->base);
    return c->faults[MISSING] < EXAMPLES;
}

static outcome add_missing(judging *j, checking *c, const one_size *size) {
    nq_options options = call_options(j->p);
    nq_report report = NQ_REPORT_INIT;
    nq_u128 missing = {0, 0};
    nq_status status =
        nq_checklist_missing(size->list, &options, &missing, note_missing, c, &report);
    if (status == NQ_OK && !nq_u128_add(&c->missing, missing)) status = NQ_OVERFLOW;
    report.method = NULL; /* --stats speaks of the whole run */
    return conclude(j->p, status, &report);
}

static outcome count_missing(judging *j, checking *c, char text[NUMERAL_BYTES]) {
    const request *r = &j->p->request;
    const uint32_t first = r->is_range ? r->n : 0, last = r->is_range ? r->last_n : 0;
    outcome result = DONE;
    double about = 0;
    for (uint32_t n = first; n <= last && result == DONE; n++) {
        result = start_list(j, &c->size[n], n);
        if (result == DONE) about += rough_count(c->size[n].problem) / (r->options.unique ? 8 : 1);
    }
    if (about > HOPELESSLY_MANY) {
        numeral(text, "about %.0e", about);
        return result;
    }
    for (uint32_t n = first; n <= last && result == DONE; n++)
        result = add_missing(j, c, &c->size[n]);
    nq_u128_text(c->missing, text);
    return result;
}

static void write_examples(const judging *j, const checking *c) {
    sink *out = &j->p->out;
    for (size_t kind = 0; kind < FAULTS; kind++)
        for (size_t i = 0; i < EXAMPLES && i < c->faults[kind]; i++) {
            sink_format(out, "  %s: ", fault_names[kind]);
            if (kind != MISSING) {
                sink_untrusted(out, j->name, ESCAPE_NOTHING);
                sink_format(out, ":%" PRIu64 ": ", c->example[kind][i].line);
            }
            sink_format(out, "%s\n", c->example[kind][i].text);
        }
}

/* The counts are NULL for a file that could not be read. */
static bool write_row(const judging *j, bool complete, const char *missing, const char *repeated,
                      const char *invalid, const char *hint) {
    const program *p = j->p;
    char reason[SOURCE_MESSAGE_BYTES + NUMERAL_BYTES];
    (void)snprintf(reason, sizeof reason, "%s%s",
                   p->refusal.line ? NUMERAL("line %" PRIu64 ": ", p->refusal.line) : "",
                   p->refusal.cause);
    return write_as_table(j->p, (const field[]){{"complete", complete ? "true" : "false", false},
                                                {"file", j->name, true},
                                                {"missing", missing, true},
                                                {"repeated", repeated, true},
                                                {"invalid", invalid, true},
                                                {"reason", missing ? NULL : reason, true},
                                                {"hint", hint, true},
                                                {0}});
}

static outcome write_result(const judging *j, const checking *c, const char *missing) {
    sink *out = &j->p->out;
    const bool complete = strcmp(missing, "0") == 0 && !c->faults[REPEATED] && !c->faults[INVALID];
    const char *repeated = NUMERAL("%" PRIu64, c->faults[REPEATED]),
               *invalid = NUMERAL("%" PRIu64, c->faults[INVALID]);
    if (!write_row(j, complete, missing, repeated, invalid, complete ? NULL : c->hint)) {
        sink_text(out, complete ? "complete: " : "incomplete: ");
        sink_untrusted(out, j->name, ESCAPE_NOTHING);
        if (!complete)
            sink_format(out, ": %s missing, %s repeated, %s invalid", missing, repeated, invalid);
        sink_char(out, '\n');
        if (!complete && c->hint) sink_format(out, "  hint: %s\n", c->hint);
        write_examples(j, c);
    }
    return complete ? DONE : ANSWER_IS_NO;
}

static outcome check_file(judging *j) {
    checking c = {.base = !j->p->request.zero_based};
    char missing[NUMERAL_BYTES];
    j->context = &c;
    outcome result = judge_file(j);
    if (result == DONE) result = count_missing(j, &c, missing);
    if (result == DONE) result = find_hint(&c.symptoms, j, c.missing, &c.hint);
    if (result == DONE) result = write_result(j, &c, missing);
    if (result == BAD_INPUT) write_row(j, false, NULL, NULL, NULL, NULL);
    free_symptoms(&c.symptoms);
    for (size_t i = 0; i <= NQ_MAX_OPEN_ROWS; i++) {
        nq_checklist_free(c.size[i].list);
        nq_problem_free(c.size[i].own);
    }
    j->context = NULL;
    return result;
}

outcome run_complete(program *p) {
    if (p->request.is_range && p->request.last_n > NQ_MAX_OPEN_ROWS)
        return say(p, BAD_INPUT, "--complete takes a range of sizes up to %u", NQ_MAX_OPEN_ROWS);
    return for_each_file(p, &(judging){.take = tick_off, .may_be_empty = true}, check_file);
}
