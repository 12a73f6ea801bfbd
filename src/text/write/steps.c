/* One step as text: a line of words, an object of JSON, or a frame. */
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

/* ---- Frames ---- */

/* Draws the board and the three arrays as one step has left them. Brackets and words say all that
 * colour does. Colours are the terminal's own, or set on both sides, so any background will do. */

#define FAINT "\033[38;5;244m"

/* For each kind of step. */
static const char *const highlights[] = {"\033[1;38;5;231;48;5;28m", "\033[1;38;5;231;48;5;25m",
                                         "\033[1;38;5;231;48;5;160m", "\033[1;38;5;231;48;5;28m"};

enum { LABEL_WIDTH = 10, LONGEST_LINE = 64 };

uint32_t frame_width(uint32_t n) {
    const uint32_t arrays = LABEL_WIDTH + 3 * (2 * n) - 3;
    return arrays > LONGEST_LINE ? arrays : LONGEST_LINE;
}

uint32_t frame_height(uint32_t n) { return n + 11; }

static void write_cell(const stage *s, char mark, const char *style, bool bracketed) {
    const bool styled = s->colour && *style;
    sink_format(s->out, "%s%c%c%c%s", styled ? style : "", bracketed ? '[' : ' ', mark,
                bracketed ? ']' : ' ', styled ? PLAIN : "");
}

static void write_indexes(const stage *s, const char *label, uint32_t first, uint32_t count) {
    sink_format(s->out, "%s%*s", s->colour ? FAINT : "", LABEL_WIDTH - 1, label);
    for (uint32_t i = 0; i < count; i++) sink_format(s->out, "%3" PRIu32, first + i);
    sink_format(s->out, "%s%s", s->colour ? PLAIN : "", s->newline);
}

/* What the arrays say of an empty square: the line that attacks it, or * for several. */
static char attack_on(const stage *s, const nq_step *step, uint32_t row, uint32_t column) {
    const uint32_t n = nq_problem_size(s->problem), keys = s->toroidal ? n : 2 * n - 1;
    return ".|/*\\***"[step->column_taken[column] + 2 * step->sum_taken[(row + column) % keys] +
                       4 * step->difference_taken[(row - column + n - 1) % keys]];
}

static void write_square(const stage *s, const nq_step *step, uint32_t row, uint32_t column) {
    const bool queen = step->queens[row] == column;
    const char attack = attack_on(s, step, row, column);
    if (step->kind == NQ_STEP_SOLUTION)
        write_cell(s, queen ? 'Q' : '.', queen ? highlights[step->kind] : FAINT, false);
    else if (row == step->row && column == step->column)
        write_cell(s, "Q ?"[step->kind], highlights[step->kind], true);
    else if (nq_problem_is_placed(s->problem, row, column))
        write_cell(s, 'G', BOLD, false);
    else if (queen)
        write_cell(s, 'Q', BOLD, false);
    else if (nq_problem_is_blocked(s->problem, row, column))
        write_cell(s, '#', "", false);
    else
        write_cell(s, attack, attack == '.' ? BOLD : FAINT, false);
}

static void write_array(const stage *s, const nq_step *step, nq_test test, const bool *taken) {
    const uint32_t length = keys_in(nq_problem_size(s->problem), test);
    sink_format(s->out, "%c ", "|/\\"[test]);
    write_key_line(s, step, test);
    sink_text(s->out, s->newline);
    write_indexes(s, "key", 0, length);
    sink_format(s->out, "%*s ", LABEL_WIDTH - 1, "taken");
    for (uint32_t i = 0; i < length; i++) {
        const bool mine = key_stands_out(step, test) && i == key_of(step, test);
        write_cell(s, taken[i] ? 'x' : '.', mine ? highlights[step->kind] : "", mine);
    }
    sink_text(s->out, s->newline);
}

void write_frame(const stage *s, const nq_step *step) {
    const uint32_t n = nq_problem_size(s->problem);
    stage title = *s;
    title.newline = "";
    write_step(&title, step);
    if (s->base && step->kind != NQ_STEP_SOLUTION)
        sink_format(s->out, "   (from 0: %" PRIu32 ",%" PRIu32 ")", step->row, step->column);
    sink_text(s->out, s->newline);
    write_indexes(s, "", s->base, n);
    for (uint32_t row = 0; row < n; row++) {
        sink_format(s->out, "%s%*" PRIu32 "%s ", s->colour ? FAINT : "", LABEL_WIDTH - 1,
                    row + s->base, s->colour ? PLAIN : "");
        for (uint32_t column = 0; column < n; column++) write_square(s, step, row, column);
        sink_text(s->out, s->newline);
    }
    write_array(s, step, NQ_TEST_COLUMN, step->column_taken);
    write_array(s, step, NQ_TEST_SUM, step->sum_taken);
    write_array(s, step, NQ_TEST_DIFFERENCE, step->difference_taken);
}
