/* What the modes that write placements or steps share. */
#include "cli/program.h"

#include "platform/process.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

double rough_count(const nq_problem *problem) {
    nq_options options = NQ_OPTIONS_INIT;
    nq_estimates estimates = NQ_ESTIMATES_INIT;
    options.trials = 256;
    options.threads = 1;
    if (nq_problem_size(problem) > 20) nq_estimate(problem, &options, &estimates, NULL);
    return estimates.solutions;
}

outcome check_format(program *p, const nq_problem *problem) {
    const format f = p->request.format;
    const uint32_t n = p->request.is_range ? p->request.last_n : nq_problem_size(problem);
    if (n <= format_size_limit(f)) return DONE;
    return say(p, BAD_INPUT, "the format '%s' takes n up to %" PRIu32 "; use --format list",
               format_name(f), format_size_limit(f));
}

static bool wants_colour(colouring when) {
    const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
    if (when != COLOUR_AUTO) return when == COLOUR_ALWAYS;
    return is_terminal(stdout) && !(no_colour && *no_colour) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

writer writer_for(program *p, const nq_problem *problem) {
    return (writer){.out = &p->out,
                    .problem = problem,
                    .format = p->request.format,
                    .zero_based = p->request.zero_based,
                    .colour = wants_colour(p->request.colouring),
                    .glyphs = locale_is_utf8(),
                    .written = p->placements};
}

stage stage_for(program *p, const nq_problem *problem) {
    return (stage){.out = &p->out,
                   .problem = problem,
                   .base = !p->request.zero_based,
                   .toroidal = p->request.rules & NQ_TOROIDAL,
                   .knight = p->request.rules & NQ_KNIGHT,
                   .colour = writer_for(p, problem).colour,
                   .newline = "\n"};
}
