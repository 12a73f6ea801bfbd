/* The one table of methods. */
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
