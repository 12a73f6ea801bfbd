/* Builds the problem from the size, --board, --place and --block. */
#include "cli/program.h"

#include <inttypes.h>

typedef struct board_file {
    program *p;
    source *in;
    nq_problem **problem;
} board_file;

static bool read_givens(void *context, const figure *f) {
    const board_file *b = context;
    const request *r = &b->p->request;
    if (r->sized && f->n != r->n)
        return source_fail(b->in, f->line, "the board has size %" PRIu32 ", but -n is %" PRIu32,
                           f->n, r->n);
    nq_status status = nq_problem_new(f->n, r->rules, b->problem);
    for (uint32_t i = 0; i < f->columns.count && status == NQ_OK; i++)
        status = nq_problem_place(*b->problem, figure_row(f, i), f->columns.at[i]);
    for (uint32_t i = 0; i < f->blocked.count && status == NQ_OK; i++)
        status = nq_problem_block(*b->problem, row_of_square(f->blocked.at[i]),
                                  column_of_square(f->blocked.at[i]));
    if (status == NQ_OK) return true;
    b->in->out_of_memory = status == NQ_NO_MEMORY;
    if (status == NQ_TOO_LARGE)
        return source_fail(b->in, f->line, "a board with givens takes n up to %u",
                           NQ_MAX_SIZE_WITH_GIVENS);
    return source_fail(b->in, f->line, "a square is off the board of size %" PRIu32 "%s", f->n,
                       r->sized ? "" : "; if the file does not state the size, give it with -n");
}

static reply take_board(void *context, const figure *f) {
    return read_givens(context, f) ? SETTLE : STOP;
}

static void read_board(source *in, void *context) {
    board_file *b = context;
    const request *r = &b->p->request;
    reader_tally tally = {0, 0};
    b->in = in;
    /* Where there are files of placements, --input-format speaks of those. */
    read_figures(
        in,
        &(reader_settings){.form = mode_table[r->mode].takes_files ? FORM_ANY : r->input_form,
                           .zero_based = r->zero_based,
                           .board = true,
                           .sized = r->sized,
                           .n = r->n,
                           .strict = r->strict,
                           .found = take_board,
                           .context = b},
        &tally);
    if (!mode_table[r->mode].takes_files) b->p->read = tally;
}

static outcome add_given(program *p, nq_problem *problem, const given *g) {
    uint32_t n = nq_problem_size(problem), base = !p->request.zero_based;
    uint32_t row = g->algebraic ? n - g->row : g->row - base,
             column = g->column - (g->algebraic ? 0 : base);
    if (g->algebraic && g->row > n) row = n;
    nq_status status = (g->blocks ? nq_problem_block : nq_problem_place)(problem, row, column);
    if (status == NQ_TOO_LARGE)
        return say(p, BAD_INPUT, "a board with givens takes n up to %u, not %" PRIu32,
                   NQ_MAX_SIZE_WITH_GIVENS, n);
    if (status == NQ_BAD_INPUT)
        return say(p, BAD_INPUT, "--%s %s is off the board of size %" PRIu32 "%s",
                   g->blocks ? "block" : "place", g->text, n,
                   !g->algebraic && base && (!g->row || !g->column)
                       ? "; rows and columns start at 1"
                       : "");
    return conclude(p, status, NULL);
}

outcome build_problem(program *p, uint32_t n, nq_problem **problem) {
    const request *r = &p->request;
    board_file file = {p, NULL, problem};
    *problem = NULL;
    outcome result = r->board ? with_source(p, r->board, read_board, &file)
                              : conclude(p, nq_problem_new(n, r->rules, problem), NULL);
    for (size_t i = 0; i < r->given_count && result == DONE; i++)
        result = add_given(p, *problem, &r->givens[i]);
    return result;
}

char *describe_flaw(const nq_flaw *flaw, uint32_t base, char text[FLAW_TEXT_SIZE]) {
    static const char *const verdicts[] = {"share a row",         "share a column",
                                           "share a diagonal",    "are a knight's move apart",
                                           "is off the board",    "is on a blocked square",
                                           "is given but missing"};
    uint32_t row = flaw->row + base, column = flaw->column + base;
    if (flaw->kind <= NQ_FLAW_KNIGHT)
        (void)snprintf(
            text, FLAW_TEXT_SIZE,
            "the queens at %" PRIu32 ",%" PRIu32 " and %" PRIu32 ",%" PRIu32 " (row,column) %s",
            row, column, flaw->other_row + base, flaw->other_column + base, verdicts[flaw->kind]);
    else
        (void)snprintf(text, FLAW_TEXT_SIZE, "the queen at %" PRIu32 ",%" PRIu32 " (row,column) %s",
                       row, column, verdicts[flaw->kind]);
    return text;
}

outcome check_problem(program *p, nq_task task, const nq_problem *problem) {
    nq_report report = NQ_REPORT_INIT;
    nq_flaw flaw = NQ_FLAW_INIT;
    char text[FLAW_TEXT_SIZE];
    nq_status status = nq_check(task, problem, &p->request.options, &report);
    if (status != NQ_OK) return conclude(p, status, &report);
    status = nq_verify_givens(problem, &flaw);
    if (status != NQ_NO_SOLUTION) return conclude(p, status, NULL);
    return say(p, DONE, "the givens leave no solution: %s",
               describe_flaw(&flaw, !p->request.zero_based, text));
}

outcome with_problem(program *p, nq_task task,
                     outcome (*run)(program *p, const nq_problem *problem)) {
    nq_problem *problem = NULL;
    outcome result = build_problem(p, p->request.n, &problem);
    if (result == DONE) result = check_problem(p, task, problem);
    if (result == DONE) result = run(p, problem);
    nq_problem_free(problem);
    return result;
}
