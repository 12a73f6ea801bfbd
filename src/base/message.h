/* How results and their explanations reach the caller's structs. */
#ifndef NQ_BASE_MESSAGE_H
#define NQ_BASE_MESSAGE_H

#include "nqueens/nqueens.h"
#include "platform/compiler.h"

/* Sets the report's message, if there is a report, and returns `status`. */
NQ_PRINTF(3, 4) nq_status nq_explain(nq_report *report, nq_status status, const char *format, ...);

/* A copy to release with free(); NULL if memory ran out. */
char *nq_copy_text(const char *text);

#endif
