/* The mode --version. */
#include "cli/program.h"

outcome run_version(program *p) {
    sink_format(&p->out, "nqueens %s\nkernel %s\n", nq_version(),
                nq_kernel_resolve(p->request.options.kernel));
    return DONE;
}
