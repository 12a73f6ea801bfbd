/* Reads what counts leave behind: records, checkpoints and receipts, and folders of them. */
#ifndef NQ_CLI_EVIDENCE_H
#define NQ_CLI_EVIDENCE_H

#include "cli/program.h"

typedef struct evidence_reader {
    nq_status (*take)(void *context, const nq_evidence *evidence, nq_report *report);
    void *context;
    const char *default_path;
    /* Else checkpoints in a folder are passed over, and the first bad file ends the reading. */
    bool wants_everything;
} evidence_reader;

/* Reads the request's operands, and returns the worst outcome. */
outcome read_evidence(program *p, const evidence_reader *reader);

#endif
