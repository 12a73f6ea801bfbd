/* The table of methods, and which of them runs. */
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

/* The core counts and lists the boards up to this size, which take it a few milliseconds. */
enum { NQ_CORE_SIZE = 12 };

/* Each takes the method that the options name, or else works out what "auto" means, and notes its
 * choice in the report. `scheme` is that of a checkpoint to resume, or NULL. */
const nq_method *nq_choose_to_count(nq_call *call, const nq_board *board, const char *scheme);
const nq_method *nq_choose_to_enumerate(nq_call *call);
const nq_method *nq_choose_to_find_one(nq_call *call);

#endif
