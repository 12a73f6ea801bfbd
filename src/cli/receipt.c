/* Writes receipts, and reads back the few fields that --status needs. */
#include "cli/receipt.h"

#include "base/number.h"
#include "platform/errors.h"
#include "platform/host.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const char *outcome_name(nq_status status) {
    switch (status) {
    case NQ_OK: return "finished";
    case NQ_TIME_LIMIT: return "time-limit";
    case NQ_STOPPED: return "stopped";
    case NQ_CHECK_FAILED: return "check-failed";
    default: return "error";
    }
}

static void write_line(sink *out, const request *r, nq_status status, const nq_report *report) {
    char cpu[HOST_NAME_BYTES], host[HOST_NAME_BYTES], started[32] = "unknown";
    const time_t then = time(NULL) - (time_t)(report->seconds + 0.5);
    const struct tm *utc = gmtime(&then);
    if (utc) (void)strftime(started, sizeof started, "%Y-%m-%dT%H:%M:%SZ", utc);
    const field fields[] = {
        {"problem", report->problem, true},
        {"shard", NUMERAL("%" PRIu32 "/%" PRIu32, r->shard, nq_max(r->shards, 1)), true},
        {"version", nq_version(), true},
        {"kernel", report->kernel, true},
        {"cpu", cpu_name(cpu), true},
        {"host", host_name(host), true},
        {"started", started, true},
        {"core_seconds", NUMERAL("%.9f", report->core_seconds), false},
        {"checks", NUMERAL("%" PRIu64, report->checks), false},
        {"outcome", outcome_name(status), true},
        {"record", report->record[0] ? report->record : NULL, true},
        {0}};
    write_fields(&(table){.out = out, .json = true}, fields);
}

/* The line goes out in one write, so that runs can share a file. */
outcome write_receipt(program *p, nq_status status, const nq_report *report) {
    const char *path = p->request.receipt;
    if (!path || (report && !report->problem[0])) return DONE;
    errno = 0;
    sink out = {.file = fopen(path, "ab")};
    if (!out.file)
        return say(p, SYSTEM_FAILED, "%s: cannot write a receipt: %s", path, strerror(errno));
    if (report) write_line(&out, &p->request, status, report);
    sink_flush(&out);
    if (fclose(out.file) != 0 && !out.error) out.error = errno ? errno : EIO;
    if (!out.error) return DONE;
    return say(p, SYSTEM_FAILED, "%s: cannot write a receipt: %s", path, strerror(out.error));
}

/* Where a key's value starts, or NULL. A quote within a string is escaped, so none can match. */
static const char *value_of(const char *line, const char *key) {
    const size_t length = strlen(key);
    for (const char *at = strchr(line, '"'); at; at = strchr(at + 1, '"')) {
        if (at[-1] == '\\' || strncmp(at + 1, key, length) != 0 || at[1 + length] != '"') continue;
        const char *colon = at + 2 + length + strspn(at + 2 + length, " ");
        if (*colon == ':') return colon + 1 + strspn(colon + 1, " ");
    }
    return NULL;
}

/* Leaves it empty if it is not there. */
static void copy_string(const char *line, const char *key, char to[NQ_RECORD_SIZE]) {
    const char *value = value_of(line, key);
    const size_t length = value && *value == '"' ? strcspn(++value, "\"") : 0;
    (void)snprintf(to, NQ_RECORD_SIZE, "%.*s", (int)length, length ? value : "");
}

bool read_json_line(const char *line, receipt_fields *fields, nq_evidence *evidence) {
    copy_string(line, "record", fields->record);
    copy_string(line, "problem", fields->problem);
    if (!fields->problem[0]) {
        evidence->text = fields->record;
        return fields->record[0] != '\0';
    }
    const char *seconds = value_of(line, "core_seconds"), *at = value_of(line, "shard");
    uint64_t shard = 0, shards = 0;
    char *end = NULL;
    if (!seconds || !at || line[strlen(line) - 1] != '}' || strstr(line + 1, "{\"problem\""))
        return false;
    if (*at++ != '"' || !nq_scan_number(&at, NQ_MAX_SHARDS, &shard) || *at++ != '/' ||
        !nq_scan_number(&at, NQ_MAX_SHARDS, &shards))
        return false;
    char ending[NQ_RECORD_SIZE];
    copy_string(line, "outcome", ending);
    copy_string(line, "host", fields->host);
    evidence->host = fields->host;
    evidence->check_failed = strcmp(ending, outcome_name(NQ_CHECK_FAILED)) == 0;
    evidence->kind = NQ_EVIDENCE_RUN;
    evidence->problem = fields->problem;
    evidence->record = fields->record;
    evidence->shard = (uint32_t)shard;
    evidence->shards = (uint32_t)shards;
    evidence->core_seconds = strtod(seconds, &end);
    return end != seconds;
}
