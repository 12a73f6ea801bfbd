/* Reads files of placements and judges each, for the modes --verify and --convert. */
#include "cli/judging.h"

#include "base/number.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Sorts n queens into their rows, unless two share one or one has none. */
static nq_status sort_into_rows(judging *j, const figure *f, nq_flaw *flaw) {
    const uint32_t n = f->n, empty = UINT32_MAX;
    if (n > j->room) {
        free(j->by_row);
        j->by_row = malloc(n * sizeof *j->by_row);
        j->room = j->by_row ? n : 0;
    }
    if (!j->by_row) return NQ_NO_MEMORY;
    for (uint32_t row = 0; row < n; row++) j->by_row[row] = empty;
    for (uint32_t i = 0; i < n; i++) {
        uint32_t row = f->rows.at[i], column = f->columns.at[i];
        if (row >= n || column >= n) {
            *flaw = (nq_flaw){NQ_FLAW_OFF_BOARD, row, column, 0, 0};
            return NQ_NO_SOLUTION;
        }
        if (j->by_row[row] != empty) {
            *flaw = (nq_flaw){NQ_FLAW_ROW, row, j->by_row[row], row, column};
            return NQ_NO_SOLUTION;
        }
        j->by_row[row] = column;
    }
    return NQ_OK;
}

/* Sets the verdict's columns, and `reason` if the result is NQ_NO_SOLUTION. */
static nq_status examine(judging *j, verdict *v, char reason[FLAW_TEXT_SIZE]) {
    const figure *f = v->figure;
    const request *r = &j->p->request;
    const uint32_t n = nq_problem_size(j->problem);
    nq_flaw flaw = NQ_FLAW_INIT;
    nq_status status = f->columns.count == f->n ? NQ_OK : NQ_NO_SOLUTION;
    if (status == NQ_OK && f->rows.count) status = sort_into_rows(j, f, &flaw);
    if (status == NQ_OK) v->columns = f->rows.count ? j->by_row : f->columns.at;
    if (status == NQ_NO_MEMORY) return status;
    if (r->is_range && (f->n < r->n || f->n > r->last_n)) {
        (void)snprintf(reason, FLAW_TEXT_SIZE,
                       "the board has size %" PRIu32 ", not %" PRIu32 " to %" PRIu32, f->n, r->n,
                       r->last_n);
        return NQ_NO_SOLUTION;
    }
    if (f->columns.count != n) {
        (void)snprintf(reason, FLAW_TEXT_SIZE,
                       "%" PRIu32 " queens, where a board of size %" PRIu32 " needs %" PRIu32,
                       f->columns.count, n, n);
        return NQ_NO_SOLUTION;
    }
    if (f->n != n) {
        (void)snprintf(reason, FLAW_TEXT_SIZE, "the board has size %" PRIu32 ", not %" PRIu32, f->n,
                       n);
        return NQ_NO_SOLUTION;
    }
    if (status == NQ_OK) status = nq_verify(j->problem, v->columns, &flaw);
    if (status == NQ_NO_SOLUTION) describe_flaw(&flaw, f->base, reason);
    return status;
}

/* Without -n, a sound placement of another size more likely means that the file has several. */
static bool shows_several_sizes(judging *j, verdict v) {
    const request *r = &j->p->request;
    const uint32_t n = nq_problem_size(j->problem), own_n = v.figure->n;
    if (own_n == n || !v.columns || r->sized || r->board || r->mode != MODE_VERIFY) return false;
    nq_problem *own = NULL;
    nq_status status = nq_problem_new(own_n, r->rules, &own);
    if (status == NQ_OK) status = nq_verify(own, v.columns, NULL);
    nq_problem_free(own);
    if (status == NQ_NO_SOLUTION) return false;
    if (status != NQ_OK)
        source_out_of_memory(j->in);
    else
        source_fail(j->in, v.figure->line,
                    "'%s' is right for n = %" PRIu32 ", but the file began with n = %" PRIu32
                    "; if it has several sizes, give their range, as in -n %" PRIu32 "..%" PRIu32,
                    v.figure->quote, own_n, n, nq_min(n, own_n), nq_max(n, own_n));
    return true;
}

static bool judge(void *context, const figure *f) {
    judging *j = context;
    if (!j->fixed && (!j->problem || nq_problem_size(j->problem) != f->n)) {
        nq_problem_free(j->problem);
        j->trouble = build_problem(j->p, f->n, &j->problem);
        if (j->trouble != DONE) return false;
    }
    if (f->late_zero && !j->noted_zero)
        say(j->p, DONE,
            "%s:%" PRIu64 ": there is a 0 here, but none in the first placement; if the file "
            "counts from 0, say --zero-based",
            j->name, f->line);
    j->noted_zero |= f->late_zero;

    char reason[FLAW_TEXT_SIZE];
    verdict v = {.figure = f};
    const nq_status status = examine(j, &v, reason);
    if (status == NQ_NO_SOLUTION) v.reason = reason;
    if (shows_several_sizes(j, v)) return false;
    j->fixed |= status == NQ_OK && !j->p->request.is_range;
    j->trouble = status == NQ_OK || v.reason ? j->take(j, v) : conclude(j->p, status, NULL);
    return j->trouble == DONE && !j->p->out.error;
}

static void read_placements(source *in, void *context) {
    judging *j = context;
    const request *r = &j->p->request;
    const bool sized = j->fixed || r->is_range;
    const reader_settings settings = {.prefer = r->prefer,
                                      .zero_based = r->zero_based,
                                      .strict = r->strict,
                                      .may_be_empty = sized && j->may_be_empty,
                                      .sized = sized,
                                      .n = j->fixed ? nq_problem_size(j->problem) : r->n,
                                      .last_n = j->fixed ? nq_problem_size(j->problem) : r->last_n,
                                      .found = judge,
                                      .context = j};
    j->in = in;
    read_figures(in, &settings, &j->p->read);
}

outcome judge_file(judging *j) {
    outcome result = with_source(j->p, j->name, read_placements, j);
    return j->trouble > result ? j->trouble : result;
}

outcome for_each_file(program *p, const judging *settings, outcome (*each)(judging *j)) {
    const request *r = &p->request;
    nq_problem *shared = NULL; /* without one, each file has a size of its own */
    outcome worst = (r->sized && !r->is_range) || r->board ? build_problem(p, r->n, &shared) : DONE;
    size_t files = worst != DONE ? 0 : r->operand_count ? r->operand_count : 1;
    for (size_t i = 0; i < files && worst <= BAD_INPUT; i++) {
        judging j = *settings;
        j.p = p;
        j.name = r->operand_count ? r->operands[i] : "-";
        j.problem = shared;
        j.fixed = shared != NULL;
        outcome result = each(&j);
        if (result > worst) worst = result;
        if (!shared) nq_problem_free(j.problem);
        free(j.by_row);
    }
    nq_problem_free(shared);
    write_own_stats(p, mode_table[r->mode].name);
    return worst;
}

/* ---- --verify ---- */

/* A line of 0 is none. */
static bool write_verdict_row(const judging *j, uint64_t line, const char *reason) {
    return write_as_table(j->p,
                          (const field[]){{"valid", reason ? "false" : "true", false},
                                          {"file", j->name, true},
                                          {"line", line ? NUMERAL("%" PRIu64, line) : NULL, false},
                                          {"reason", reason, true},
                                          {0}});
}

static outcome write_verdict(judging *j, verdict v) {
    sink *out = &j->p->out;
    *(bool *)j->context |= v.reason != NULL;
    if (j->p->request.format_given) {
        write_verdict_row(j, v.figure->line, v.reason);
    } else if (v.reason) {
        sink_text(out, "invalid: ");
        sink_untrusted(out, j->name, ESCAPE_NOTHING);
        sink_format(out, ":%" PRIu64 ": %s\n", v.figure->line, v.reason);
    } else {
        sink_text(out, "valid\n");
    }
    return DONE;
}

static outcome verify_file(judging *j) {
    bool invalid = false;
    j->context = &invalid;
    outcome result = judge_file(j);
    j->context = NULL;
    if (result == BAD_INPUT) write_verdict_row(j, j->p->refusal.line, j->p->refusal.cause);
    return result == DONE && invalid ? ANSWER_IS_NO : result;
}

outcome run_verify(program *p) {
    if (p->request.complete) return run_complete(p);
    return for_each_file(p, &(judging){.take = write_verdict}, verify_file);
}

/* ---- --convert ---- */

typedef struct converting {
    writer writer;
    nq_problem *problem; /* of the size being written */
    uint32_t *kept;      /* a picture must know how many boards it has before it draws one */
    uint64_t taken;
} converting;

static outcome refuse_figure(const judging *j, verdict v, const char *why) {
    return say(j->p, BAD_INPUT, "%s:%" PRIu64 ": cannot be written as %s: %s", j->name,
               v.figure->line, format_name(j->p->request.format), why);
}

/* A list can name a column past the edge of its board; a drawing cannot. */
static const char *objection(const request *r, verdict v) {
    const bool as_list =
        r->format == FORMAT_LIST || r->format == FORMAT_JSON || r->format == FORMAT_CSV;
    if (!v.columns) return v.reason;
    if (v.figure->n > format_size_limit(r->format)) return "the board is too large for that format";
    for (uint32_t row = 0; row < v.figure->n; row++)
        if (v.columns[row] >= (as_list ? NQ_MAX_SIZE : v.figure->n))
            return "a queen is off the board";
    return NULL;
}

static outcome keep(judging *j, converting *c, verdict v) {
    const size_t n = v.figure->n;
    if (c->writer.expected == SVG_MOST_BOARDS)
        return refuse_figure(j, v, "a picture holds no more boards; use --limit");
    if (!c->kept) c->kept = malloc(SVG_MOST_BOARDS * n * sizeof *c->kept);
    if (!c->kept) return conclude(j->p, NQ_NO_MEMORY, NULL);
    memcpy(c->kept + c->writer.expected++ * n, v.columns, n * sizeof *c->kept);
    return DONE;
}

static outcome convert(judging *j, verdict v) {
    converting *c = j->context;
    const request *r = &j->p->request;
    const uint32_t n = v.figure->n;
    if (r->limit && c->taken == r->limit) return ANSWER_IS_NO; /* see convert_file */
    const char *why = objection(r, v);
    if (why) return refuse_figure(j, v, why);
    if (r->board && nq_problem_size(j->problem) != n) return refuse_figure(j, v, v.reason);
    if (!c->problem || nq_problem_size(c->problem) != n) {
        if (c->kept) return refuse_figure(j, v, "the boards of a picture must have one size");
        nq_problem_free(c->problem);
        outcome result = build_problem(j->p, n, &c->problem);
        if (result != DONE) return result;
        c->writer.problem = c->problem;
    }
    c->taken++;
    if (r->format == FORMAT_SVG) return keep(j, c, v);
    write_rows(&c->writer, 0, v.columns, n);
    return DONE;
}

/* Reaching the limit is no failure. */
static outcome convert_file(judging *j) {
    outcome result = judge_file(j);
    return result == ANSWER_IS_NO ? DONE : result;
}

outcome run_convert(program *p) {
    converting c = {.writer = writer_for(p, NULL)};
    outcome result = for_each_file(p, &(judging){.take = convert, .context = &c}, convert_file);
    if (result == DONE && c.kept) {
        const uint32_t n = nq_problem_size(c.problem);
        write_start(&c.writer);
        for (size_t i = 0; i < c.writer.expected; i++) write_rows(&c.writer, 0, c.kept + i * n, n);
        write_end(&c.writer);
    }
    nq_problem_free(c.problem);
    free(c.kept);
    return result;
}
