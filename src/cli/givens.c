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
        status = nq_problem_block(*b->problem, f->blocked.at[i] / f->n, f->blocked.at[i] % f->n);
    if (status == NQ_OK) return true;
    b->in->out_of_memory = status == NQ_NO_MEMORY;
    if (status == NQ_TOO_LARGE)
        return source_fail(b->in, f->line, "a board with givens takes n up to %u",
                           NQ_MAX_SIZE_WITH_GIVENS);
    return source_fail(b->in, f->line, "a square is off the board of size %" PRIu32 "%s", f->n,
                       r->sized ? "" : "; if the file does not state the size, give it with -n");
}

static void read_board(source *in, void *context) {
    board_file *b = context;
    const request *r = &b->p->request;
    reader_tally tally = {0, 0};
    b->in = in;
    /* Where there are files of placements, --input-format speaks of those. */
    read_figures(
        in,
        &(reader_settings){.prefer = mode_table[r->mode].takes_files ? PREFER_NOTHING : r->prefer,
                           .zero_based = r->zero_based,
                           .board = true,
                           .sized = r->sized,
                           .n = r->n,
                           .last_n = r->n,
                           .strict = r->strict,
                           .found = read_givens,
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
