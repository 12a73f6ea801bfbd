/* The mode --verify. */
#include "cli/judging.h"

#include <inttypes.h>

/* A line of 0 is none. */
static bool write_verdict_row(const judging *j, uint64_t line, const char *reason) {
    return write_as_table(j->p,
                          (const field[]){{"valid", reason ? "false" : "true", false},
                                          {"file", j->name, true},
                                          {"line", line ? NUMERAL("%" PRIu64, line) : NULL, false},
                                          {"reason", reason, true},
                                          {0}});
}

static outcome write_verdict(judging *j, verdict v) {
    sink *out = &j->p->out;
    *(bool *)j->context |= v.reason != NULL;
    if (j->p->request.format_given) {
        write_verdict_row(j, v.figure->line, v.reason);
    } else if (v.reason) {
        sink_text(out, "invalid: ");
        sink_untrusted(out, j->name, ESCAPE_NOTHING);
        sink_format(out, ":%" PRIu64 ": %s\n", v.figure->line, v.reason);
    } else {
        sink_text(out, "valid\n");
    }
    return DONE;
}

static outcome verify_file(judging *j) {
    bool invalid = false;
    j->context = &invalid;
    outcome result = judge_file(j);
    j->context = NULL;
    if (result == BAD_INPUT) write_verdict_row(j, j->p->refusal.line, j->p->refusal.cause);
    return result == DONE && invalid ? ANSWER_IS_NO : result;
}

outcome run_verify(program *p) {
    if (p->request.complete) return run_complete(p);
    return for_each_file(p, &(judging){.take = write_verdict}, verify_file);
}
