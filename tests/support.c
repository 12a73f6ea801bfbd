#include "support.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef NDEBUG
#error "The tests must run with the library's assertions on"
#endif

nq_problem *bare(uint32_t n, unsigned rules) {
    nq_problem *problem = NULL;
    assert_int_equal(nq_problem_new(n, rules, &problem), NQ_OK);
    return problem;
}

puzzle random_puzzle(nq_random *random, uint32_t largest) {
    puzzle p = {.n = (int)nq_random_below(random, largest + 1)};
    p.toroidal = nq_random_below(random, 4) == 0;
    p.knight = nq_random_below(random, 4) == 0;
    for (uint32_t queens = p.n ? nq_random_below(random, 4) : 0; queens; queens--) {
        uint32_t square = nq_random_below(random, p.n * p.n);
        p.placed[square / p.n][square % p.n] = true;
    }
    for (uint32_t blocks = nq_random_below(random, 2) * nq_random_below(random, p.n * p.n / 3 + 1);
         blocks; blocks--) {
        uint32_t square = nq_random_below(random, p.n * p.n);
        p.blocked[square / p.n][square % p.n] = true;
    }
    return p;
}

nq_problem *problem_of(const puzzle *p) {
    nq_problem *problem = bare(p->n, (p->toroidal ? NQ_TOROIDAL : 0) | (p->knight ? NQ_KNIGHT : 0));
    for (int row = 0; row < p->n; row++)
        for (int column = 0; column < p->n; column++) {
            if (p->placed[row][column])
                assert_int_equal(nq_problem_place(problem, row, column), NQ_OK);
            if (p->blocked[row][column])
                assert_int_equal(nq_problem_block(problem, row, column), NQ_OK);
        }
    return problem;
}

nq_options using(const char *method, uint32_t threads) {
    nq_options options = NQ_OPTIONS_INIT;
    options.method = method;
    options.threads = threads;
    return options;
}

nq_control *endless_control(void) {
    static const nq_options options = NQ_OPTIONS_INIT;
    static nq_control control;
    nq_control_start(&control, &options);
    return &control;
}

uint64_t count_of(const nq_problem *problem, nq_options options) {
    nq_u128 count = {0, 0};
    nq_report report = NQ_REPORT_INIT;
    if (nq_count(problem, &options, &count, &report) != NQ_OK) fail_msg("%s", report.message);
    assert_int_equal(count.high, 0);
    return count.low;
}

uint64_t count_bare(uint32_t n, unsigned rules, nq_options options) {
    nq_problem *problem = bare(n, rules);
    uint64_t count = count_of(problem, options);
    nq_problem_free(problem);
    return count;
}

listing listing_of(const nq_problem *problem, nq_options options) {
    listing list = {0};
    nq_report report = NQ_REPORT_INIT;
    assert_int_equal(nq_enumerate(problem, &options, listing_add, &list, &report), NQ_OK);
    list.nodes = report.nodes;
    return list;
}

uint64_t count_by_shards(const nq_problem *problem, nq_options options, uint32_t shards) {
    nq_merge *merge = NULL;
    nq_u128 count = {0, 0};
    assert_int_equal(nq_merge_new(&merge), NQ_OK);
    for (uint32_t i = shards; i--;) {
        char record[NQ_RECORD_SIZE];
        assert_int_equal(nq_count_shard(problem, &options, i, shards, record, NULL), NQ_OK);
        assert_int_equal(nq_merge_add(merge, record, NULL), NQ_OK);
    }
    assert_int_equal(nq_merge_total(merge, NULL, &count, NULL), NQ_OK);
    nq_merge_free(merge);
    return count.low;
}

void assert_shards_add_up(const char *method, uint32_t largest) {
    for (uint32_t n = 0; n <= largest; n++) {
        nq_problem *problem = bare(n, 0);
        nq_options options = using(method, 1 + n % 3);
        assert_int_equal(count_by_shards(problem, options, 7), published[n].total);
        options.unique = 1;
        assert_int_equal(count_by_shards(problem, options, 2), published[n].unique);
        nq_problem_free(problem);
    }
}

static bool copy_rows(void *context, uint32_t first_row, const uint32_t *columns, uint32_t count) {
    memcpy((uint32_t *)context + first_row, columns, count * sizeof *columns);
    return true;
}

nq_status find_one(const nq_problem *problem, nq_options options, uint32_t *columns) {
    memset(columns, 0xff, nq_problem_size(problem) * sizeof *columns);
    return nq_find_one(problem, &options, copy_rows, columns, NULL);
}

void assert_same_listing(listing a, listing b, uint32_t n) {
    assert_int_equal(a.count, b.count);
    if (a.count && n) assert_memory_equal(a.columns, b.columns, a.count * n * sizeof *a.columns);
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part)) fail_msg("'%s' is not in '%s'", part, text);
}

static char scratch[] = "/tmp/nqueens-test-XXXXXX";

int enter_scratch(void **state) {
    (void)state;
    (void)signal(SIGPIPE, SIG_DFL); /* whatever started the tests may ignore it */
    return !mkdtemp(scratch) || chdir(scratch) != 0;
}

int leave_scratch(void **state) {
    (void)state;
    char command[64];
    (void)snprintf(command, sizeof command, "rm -rf %s", scratch);
    return chdir("/") != 0 || system(command) != 0;
}

size_t read_file(const char *path, char *text, size_t room) {
    FILE *file = fopen(path, "rb");
    if (!file) fail_msg("cannot open %s", path);
    size_t length = file ? fread(text, 1, room - 1, file) : 0;
    text[length] = '\0';
    assert_true(file && fclose(file) == 0);
    return length;
}

void write_file(const char *path, const char *bytes, size_t length) {
    FILE *file = fopen(path, "wb");
    assert_true(file && fwrite(bytes, 1, length, file) == length && fclose(file) == 0);
}

const shell_result *shell(const char *format, ...) {
    static shell_result result;
    char command[4096], script[8192];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    (void)snprintf(script, sizeof script,
                   "PATH='%s':$PATH; unset NO_COLOR; export TERM=xterm LC_ALL=C; (%s\n) </dev/null "
                   ">.out 2>.err",
                   PROGRAM_DIRECTORY, command);
    int status = system(script);
    result.code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    read_file(".out", result.out, sizeof result.out);
    read_file(".err", result.err, sizeof result.err);
    return &result;
}

void need(const char *what, const char *command) {
    if (shell("%s", command)->code == 0) return;
    print_message("skipped: this needs %s\n", what);
    skip();
}

void expect_output(const char *command, const char *out) {
    const shell_result *r = shell("%s", command);
    if (r->code || strcmp(r->out, out) != 0 || r->err[0])
        fail_msg("%s\nexit %d, output '%s', errors '%s'; expected '%s'", command, r->code, r->out,
                 r->err, out);
}

void expect_failure(const char *command, int code, const char *cause) {
    const shell_result *r = shell("%s", command);
    const char *newline = strchr(r->err, '\n');
    if (r->code != code || r->out[0] || strncmp(r->err, "nqueens: ", 9) != 0 || !newline ||
        newline[1] || !strstr(r->err, cause))
        fail_msg("%s\nexit %d, output '%s', errors '%s'; expected exit %d and '%s'", command,
                 r->code, r->out, r->err, code, cause);
}
