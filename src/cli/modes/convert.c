/* The mode --convert. */
#include "cli/judging.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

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
