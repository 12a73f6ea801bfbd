/* Reads what counts leave behind: records, checkpoints and receipts, and folders of them. */
#ifndef NQ_CLI_EVIDENCE_H
#define NQ_CLI_EVIDENCE_H

#include "cli/program.h"

/* Reads the request's operands, and returns the worst outcome. */
outcome read_evidence(program *p, nq_survey *survey);

#endif
