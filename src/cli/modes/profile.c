/* The mode --profile. */
#include "cli/program.h"

#include "platform/process.h"

#include <inttypes.h>

static outcome profile(program *p, const nq_problem *problem) {
    uint64_t nodes[NQ_MAX_OPEN_ROWS + 1];
    uint32_t depths = 0;
    defer_signals(); /* there may be a bar to erase */
    nq_options options = call_options(p);
    nq_report report = NQ_REPORT_INIT;
    nq_status status = nq_profile(problem, &options, nodes, &depths, &report);
    erase_progress(p);
    for (uint32_t depth = 0; depth < depths; depth++) {
        const field fields[] = {{"depth", NUMERAL("%" PRIu32, depth), false},
                                {"nodes", NUMERAL("%" PRIu64, nodes[depth]), true},
                                {0}};
        if (!write_as_table(p, fields))
            sink_format(&p->out, "%s\t%s\n", fields[0].text, fields[1].text);
    }
    return conclude(p, status, &report);
}

outcome run_profile(program *p) { return with_problem(p, NQ_TASK_PROFILE, profile); }
