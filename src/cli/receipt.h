/* Receipts: one line of JSON for each run of a count. docs/formats.md has the keys. */
#ifndef NQ_CLI_RECEIPT_H
#define NQ_CLI_RECEIPT_H

#include "cli/program.h"

/* Appends to the request's --receipt, if it has one. With no report, only checks that it can. */
outcome write_receipt(program *p, nq_status status, const nq_report *report);

typedef struct receipt_fields {
    char problem[NQ_RECORD_SIZE], record[NQ_RECORD_SIZE], host[NQ_RECORD_SIZE];
} receipt_fields;

/* Reads a receipt, or the JSON that --shard prints, into evidence that points into `fields`. False
 * if it is neither. */
bool read_json_line(const char *line, receipt_fields *fields, nq_evidence *evidence);

#endif
