/* Listing from the first placement on, one by one. */
#ifndef NQ_API_LISTING_H
#define NQ_API_LISTING_H

#include "methods/method.h"

/* Honours options.unique and options.skip. */
nq_status nq_list_by_walking(nq_call *call, nq_placement_fn *visit, void *context);

#endif
