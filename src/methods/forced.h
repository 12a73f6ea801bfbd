/* The queens that the givens force, on a board of any size. */
#ifndef NQ_METHODS_FORCED_H
#define NQ_METHODS_FORCED_H

#include "base/control.h"

/* Gives a queen to each row or column that has one free square, for as long as there is such a
 * line. NQ_NO_SOLUTION if some line has none. The givens do not clash. */
nq_status nq_place_forced(nq_problem *problem, nq_control *control);

#endif
