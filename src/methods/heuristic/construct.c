/* Closed forms: staircases in which each queen stands a fixed step to the right of the last. */
#include "methods/method.h"

/* Hoffman, Loessi and Moore's two patterns for an even board. Neither uses the main diagonal, so an
 * odd board adds a queen in the corner. */
static uint32_t flat_column(uint32_t n, uint32_t row) {
    uint32_t even = n - n % 2, half = even / 2;
    if (row == even) return row;
    if (even % 6 != 2) return row < half ? 2 * row + 1 : 2 * (row - half);
    if (row < half) return (2 * row + half - 1) % even;
    return even - 1 - (2 * (even - 1 - row) + half - 1) % even;
}

/* A step s works on the torus when s - 1, s and s + 1 share no factor with n. Two is a knight's
 * move. Three is not, unless two such steps wrap round to one, as they do for n = 5 and 7. */
static uint32_t torus_column(uint32_t n, unsigned rules, uint32_t row) {
    return row * (rules & NQ_KNIGHT ? 3 : 2) % n;
}

/* How far the torus's staircase must slide to the right to meet the given queen, if there is one.
 */
static uint32_t slide_of(const nq_problem *problem) {
    for (uint32_t row = 0; problem->given && row < problem->n; row++)
        if (problem->given[row] != NQ_NONE)
            return problem->given[row] + problem->n - torus_column(problem->n, problem->rules, row);
    return 0;
}

static const char *objection(const nq_problem *problem) {
    const uint32_t most_queens = problem->rules & NQ_TOROIDAL ? 1 : 0;
    if (problem->placed > most_queens || problem->blocked || problem->rivals)
        return "honour placed queens or blocked squares";
    bool stepped = (problem->rules & NQ_TOROIDAL) && problem->n != 5 && problem->n != 7;
    return (problem->rules & NQ_KNIGHT) && !stepped ? "avoid knight moves on this board" : NULL;
}

static nq_status find_one(nq_call *call, nq_rows_fn *visit, void *context) {
    enum { CHUNK = 1024 };
    const uint32_t n = call->problem->n;
    const unsigned rules = call->problem->rules;
    if (n == 2 || n == 3 || nq_torus_forbids(n, rules)) return NQ_NO_SOLUTION;
    nq_status status = NQ_OK;
    const uint32_t slide = slide_of(call->problem);
    uint32_t first = 0;
    do {
        uint32_t columns[CHUNK], count = nq_min(CHUNK, n - first);
        for (uint32_t i = 0; i < count; i++)
            columns[i] = rules & NQ_TOROIDAL ? (torus_column(n, rules, first + i) + slide) % n
                                             : flat_column(n, first + i);
        if (!visit(context, first, columns, count)) return NQ_STOPPED;
        first += count;
    } while (first < n && (status = nq_control_poll(&call->control)) == NQ_OK);
    return status;
}

const nq_method nq_method_construct = {
    .name = "construct",
    .largest = NQ_MAX_SIZE,
    .takes_any_rows = true,
    .takes_givens = true,
    .rules = NQ_TOROIDAL | NQ_KNIGHT,
    .objection = objection,
    .find_one = find_one,
};
