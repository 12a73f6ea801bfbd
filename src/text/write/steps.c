/* One line for each step, as words or as JSON. */
#include "text/write/steps.h"

#include <inttypes.h>

static const char *const kinds[] = {"place", "remove", "reject", "solution"};
static const char *const tests[] = {"column", "sum", "difference", "given", "knight"};

uint32_t key_of(const nq_step *step, nq_test test) {
    const uint32_t keys[] = {step->column, step->sum, step->difference};
    return keys[test];
}

uint32_t keys_in(uint32_t n, nq_test test) { return test == NQ_TEST_COLUMN || !n ? n : 2 * n - 1; }

bool key_stands_out(const nq_step *step, nq_test test) {
    return step->kind == NQ_STEP_REJECT ? step->failed == test : step->kind != NQ_STEP_SOLUTION;
}

/* What the step did with one of its keys; NULL if it did not get to it. */
static const char *fate_of(const nq_step *step, nq_test test) {
    if (step->kind == NQ_STEP_PLACE) return "set";
    if (step->kind == NQ_STEP_REMOVE) return "cleared";
    if (step->kind == NQ_STEP_SOLUTION || step->failed < test) return NULL;
    return step->failed == test ? "taken" : "free";
}

void write_key_line(const stage *s, const nq_step *step, nq_test test) {
    const uint32_t n = nq_problem_size(s->problem);
    const char *fate = fate_of(step, test);
    sink_text(s->out, tests[test]);
    if (!fate) return;
    sink_format(s->out, ": %s", s->colour && key_stands_out(step, test) ? BOLD : "");
    if (test == NQ_TEST_SUM)
        sink_format(s->out, "%" PRIu32 " + %" PRIu32 " = ", step->row, step->column);
    if (test == NQ_TEST_DIFFERENCE)
        sink_format(s->out, "%" PRIu32 " - %" PRIu32 " + %" PRIu32 " = ", step->row, step->column,
                    n - 1);
    sink_format(s->out, "%" PRIu32, key_of(step, test));
    if (s->toroidal && test != NQ_TEST_COLUMN) sink_format(s->out, " (mod %" PRIu32 ")", n);
    sink_format(s->out, " is %s%s", fate, s->colour ? PLAIN : "");
}

void write_solution(const stage *s, bool json, uint32_t first_row, const uint32_t *columns,
                    uint32_t count) {
    if (first_row == 0)
        sink_text(s->out, json ? "{\"step\":\"solution\",\"placement\":[" : "solution");
    for (uint32_t i = 0; i < count; i++) {
        if (!json || first_row + i) sink_char(s->out, json ? ',' : ' ');
        sink_format(s->out, "%" PRIu32, columns[i] + s->base);
    }
    if (first_row + count == nq_problem_size(s->problem))
        sink_text(s->out, json ? "]}\n" : s->newline);
}

void write_step(const stage *s, const nq_step *step) {
    sink *out = s->out;
    if (step->kind == NQ_STEP_SOLUTION) {
        write_solution(s, false, 0, step->queens, nq_problem_size(s->problem));
        return;
    }
    sink_format(out, "%s %" PRIu32 ",%" PRIu32, kinds[step->kind], step->row + s->base,
                step->column + s->base);
    if (step->kind == NQ_STEP_PLACE || step->kind == NQ_STEP_REMOVE)
        sink_format(out, " column %" PRIu32 " sum %" PRIu32 " difference %" PRIu32, step->column,
                    step->sum, step->difference);
    if (step->kind == NQ_STEP_REJECT) sink_format(out, " %s", tests[step->failed]);
    if (step->kind == NQ_STEP_REJECT && step->failed <= NQ_TEST_DIFFERENCE)
        sink_format(out, " %" PRIu32, key_of(step, step->failed));
    sink_text(out, s->newline);
}

void write_step_json(const stage *s, const nq_step *step) {
    sink *out = s->out;
    if (step->kind == NQ_STEP_SOLUTION) {
        write_solution(s, true, 0, step->queens, nq_problem_size(s->problem));
        return;
    }
    sink_format(out, "{\"step\":\"%s\",", kinds[step->kind]);
    sink_format(out,
                "\"square\":[%" PRIu32 ",%" PRIu32 "],\"column\":%" PRIu32 ",\"sum\":%" PRIu32
                ",\"difference\":%" PRIu32,
                step->row + s->base, step->column + s->base, step->column, step->sum,
                step->difference);
    if (step->kind == NQ_STEP_REJECT) sink_format(out, ",\"failed\":\"%s\"", tests[step->failed]);
    sink_text(out, "}\n");
}
