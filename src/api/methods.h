/* The table of methods. */
#ifndef NQ_API_METHODS_H
#define NQ_API_METHODS_H

#include "methods/method.h"

/* NULL for "auto", and for a name that is NULL or unknown. */
const nq_method *nq_method_named(const char *name);

/* The fastest method with that scheme, or NULL. */
const nq_method *nq_method_for_scheme(const char *scheme);

/* Whether the problem is within what a method accepts, whatever the task. */
bool nq_method_accepts(const nq_method *method, const nq_problem *problem);

/* NULL, or the words that complete "the method cannot ..." for this problem, whatever its size. */
const char *nq_method_objection(const nq_method *method, const nq_problem *problem);

#endif
