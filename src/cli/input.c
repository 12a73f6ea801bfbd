/* Opens the user's files. */
#include "cli/program.h"

#include "platform/errors.h"
#include "platform/process.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct input {
    program *p;
    FILE *file;
    source *source;
    int error;
    bool late;
} input;

/* Verdicts are flushed before each read, since it may wait. A read that is cut short fails the
 * source, so that half a line is never taken for a whole one. */
static size_t read_input(void *context, char *bytes, size_t room) {
    input *in = context;
    in->late = out_of_time(in->p);
    bool may_go_on = sink_flush(&in->p->out) && !in->late;
    size_t got = may_go_on ? read_some(in->file, bytes, room, &in->error) : 0;
    if (!may_go_on || in->error) source_fail(in->source, 0, "%s", strerror(in->error));
    return got;
}

static outcome report(const input *in, const char *name) {
    program *p = in->p;
    const source *s = in->source;
    if (!s || s->out_of_memory) return conclude(p, NQ_NO_MEMORY, NULL);
    if (in->late) return conclude(p, NQ_TIME_LIMIT, NULL);
    if (p->out.error) return SYSTEM_FAILED;
    if (!s->failed) return DONE;
    if (!s->failed_line)
        return say(p, in->error == EIO ? SYSTEM_FAILED : BAD_INPUT, "%s: %s", name, s->message);
    say(p, BAD_INPUT, "%s:%" PRIu64 ": %s", name, s->failed_line, s->message);
    memcpy(p->refusal.cause, s->message, sizeof s->message);
    p->refusal.line = s->failed_line;
    return BAD_INPUT;
}

outcome with_source(program *p, const char *name, void (*consume)(source *in, void *context),
                    void *context) {
    input in = {.p = p, .file = strcmp(name, "-") == 0 ? stdin : fopen(name, "rb")};
    if (!in.file)
        return say(p, errno == ENOMEM ? SYSTEM_FAILED : BAD_INPUT, "%s: %s", name, strerror(errno));
    in.source = source_new(read_input, &in);
    if (in.source) consume(in.source, context);
    outcome result = report(&in, name);
    free(in.source);
    if (in.file != stdin) (void)fclose(in.file);
    return result;
}
