/* The one table of methods, and the choice among them. */
#include "api/methods.h"

#include <string.h>

/* Callers see this order through nq_method_name, so a new method goes last. */
static const nq_method *const methods[] = {
    &nq_method_backtrack,    &nq_method_bitset,     &nq_method_parity,  &nq_method_dp,
    &nq_method_permutations, &nq_method_construct,  &nq_method_local,   &nq_method_anneal,
    &nq_method_tabu,         &nq_method_genetic,    &nq_method_memetic, &nq_method_necklace,
    &nq_method_torus,        &nq_method_necklace_2,
};

enum { METHODS = sizeof methods / sizeof(const nq_method *) };

const char *nq_method_name(size_t index) {
    if (index == 0) return "auto";
    return index <= METHODS ? methods[index - 1]->name : NULL;
}

const nq_method *nq_method_named(const char *name) {
    for (size_t i = 0; i < METHODS && name; i++)
        if (strcmp(name, methods[i]->name) == 0) return methods[i];
    return NULL;
}

const char *nq_method_objection(const nq_method *method, const nq_problem *problem) {
    if (nq_has_givens(problem) && !method->takes_givens)
        return "honour placed queens or blocked squares";
    if ((problem->rules & ~method->rules) != 0)
        return method->rules ? "honour knight rules" : "honour toroidal or knight rules";
    return method->objection ? method->objection(problem) : NULL;
}

bool nq_method_accepts(const nq_method *method, const nq_problem *problem) {
    return problem->n <= method->largest && !nq_method_objection(method, problem);
}

const nq_method *nq_method_for_scheme(const char *scheme) {
    for (size_t i = METHODS; i--;)
        if (methods[i]->scheme && strcmp(scheme, methods[i]->scheme) == 0) return methods[i];
    return NULL;
}

bool nq_method_is_heuristic(const char *name) {
    const nq_method *method = nq_method_named(name);
    return method && method->is_heuristic;
}

/* ---- What "auto" means ---- */

/* The choice for a count depends on the problem alone, and only integers decide
 * it, so that every shard picks the same scheme on every machine. */

/* Below this size a search for one placement is instant, and can also prove that there is none. */
enum { SEARCHED_SIZE = 20 };

/* On an even board from this size on, sharing counts between shifted sets pays for itself. */
enum { NECKLACE_SIZE = 20 };

/* From this size on, walks that many row sets share beat listed joins. */
enum { NECKLACE_2_SIZE = 25 };

/* A search takes time in step with the solutions that the givens leave, while the parity split must
 * go through all its cells however empty they are. So start from the split's lead over the search
 * on an empty board, and scale it by the share of the solutions that each row keeps. */
static bool split_beats_search(const nq_board *board) {
    enum { ONE = 1 << 16 }; /* the lead is a fixed-point number */
    const uint32_t n = board->n, open = board->open;

    /* The lead is 16 at NQ_CORE_SIZE, and grows by three quarters with each row. */
    uint64_t lead = ONE;
    for (uint32_t size = NQ_CORE_SIZE; size < n; size++) lead += lead * 3 / 4;
    lead *= 16;

    /* Given queens leave a row about this many candidates, and that loss is counted with them
     * below. Only a row with fewer, through blocked squares, cuts the solutions further. */
    const uint32_t usual = open * open / n * open / n + 1;
    for (uint32_t i = 0; i < open; i++) {
        uint32_t candidates = nq_popcount(board->candidates[i]);
        if (candidates < usual) lead = lead * candidates / nq_min(usual, n);
    }
    /* A given queen keeps 1 / n of the solutions, but also about halves the split's work. */
    for (uint32_t given = open; given < n; given++) lead /= n / 2;
    return lead >= ONE;
}

static const nq_method *best_search(uint32_t n) {
    return n <= NQ_CORE_SIZE ? &nq_method_backtrack : &nq_method_bitset;
}

static const nq_method *fastest_counter(const nq_call *call, const nq_board *board) {
    if (call->options.symmetry) return &nq_method_bitset;
    if (board->n > NQ_CORE_SIZE && nq_method_accepts(&nq_method_torus, call->problem))
        return &nq_method_torus;
    if (board->n >= NECKLACE_2_SIZE && nq_method_accepts(&nq_method_necklace_2, call->problem))
        return &nq_method_necklace_2;
    if (board->n >= NECKLACE_SIZE && board->n % 2 == 0 &&
        nq_method_accepts(&nq_method_necklace, call->problem))
        return &nq_method_necklace;
    if (board->n > NQ_CORE_SIZE && nq_method_accepts(&nq_method_parity, call->problem) &&
        (board->bare || split_beats_search(board)))
        return &nq_method_parity;
    return best_search(board->n);
}

/* A checkpoint resumes under its own scheme, whatever method began it. If no method has that
 * scheme, any will do, as the checkpoint will refuse it. */
static const nq_method *counter_for(const nq_call *call, const nq_board *board,
                                    const char *scheme) {
    const nq_method *search = best_search(board->n), *method = nq_method_for_scheme(scheme);
    if (strcmp(scheme, search->scheme) == 0) return search;
    return method && nq_method_accepts(method, call->problem) ? method : search;
}

static const nq_method *best_finder(const nq_problem *problem) {
    if (nq_method_accepts(&nq_method_construct, problem) &&
        (!problem->given || problem->n >= SEARCHED_SIZE))
        return &nq_method_construct;
    bool searched = nq_has_givens(problem) ? problem->n - problem->placed <= NQ_MAX_OPEN_ROWS
                                           : problem->n < SEARCHED_SIZE;
    return searched ? &nq_method_bitset : &nq_method_local;
}

static const nq_method *settle(nq_call *call, const nq_method *automatic) {
    const nq_method *named = nq_method_named(call->options.method);
    const nq_method *method = named ? named : automatic;
    call->report.method = method->name;
    return method;
}

const nq_method *nq_choose_to_count(nq_call *call, const nq_board *board, const char *scheme) {
    return settle(call, scheme ? counter_for(call, board, scheme) : fastest_counter(call, board));
}

const nq_method *nq_choose_to_enumerate(nq_call *call) {
    return settle(call, call->options.symmetry ? &nq_method_bitset : best_search(call->problem->n));
}

const nq_method *nq_choose_to_find_one(nq_call *call) {
    return settle(call, best_finder(call->problem));
}
