/* Fails each allocation and each thread creation in turn, through the linker's --wrap, and runs the
 * whole program in a child. It must give the right answer or a clean error, and free all it took.
 */
#include "child.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>

enum { LEAKED = 90, NEVER_FAILED = 91 };

static atomic_long countdown = -1, live;

static bool fails(void) { return atomic_fetch_sub(&countdown, 1) == 0; }

static void *counted(void *block) {
    live += block != NULL;
    return block;
}

// NOLINTBEGIN(bugprone-reserved-identifier)
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);
int __real_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*body)(void *), void *argument);

void *__wrap_malloc(size_t size) { return fails() ? NULL : counted(__real_malloc(size)); }
void *__wrap_calloc(size_t count, size_t size) {
    return fails() ? NULL : counted(__real_calloc(count, size));
}

void *__wrap_realloc(void *block, size_t size) {
    if (!block) return __wrap_malloc(size);
    return fails() ? NULL : __real_realloc(block, size);
}

void __wrap_free(void *block) {
    live -= block != NULL;
    __real_free(block);
}

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*body)(void *), void *argument) {
    return fails() ? EAGAIN : __real_pthread_create(thread, attributes, body, argument);
}
// NOLINTEND(bugprone-reserved-identifier)

static long chosen_fault;

static int start_failing(int argc, char **argv) {
    live = 0;
    countdown = chosen_fault;
    int code = program_main(argc, argv);
    if (live) return LEAKED;
    return code == 0 && countdown >= 0 ? NEVER_FAILED : code;
}

static int run_failing(const char *arguments, long fault) {
    (void)remove("checkpoint");
    chosen_fault = fault;
    return run_child(start_failing, arguments)->code;
}

TEST(every_fault_gives_a_clean_error_or_the_right_answer) {
    static const char *const runs[] = {
        "8 -c -t3",
        "9 -cu -m parity -t3",
        "9 -cu -m necklace -t2",
        "9 -c -m necklace-2 -t1",
        "8 -c -m dp",
        "9 -c -m bitset --block a1 --place c2 -t2",
        "8 -c -m parity --checkpoint checkpoint",
        "8 -c --checkpoint finished",
        "8 --shard 1/2",
        "--merge records",
        "6 -f svg",
        "13 -f list -l 50 -t3",
        "13 -f list -l 5 --place a1",
        "8 --one -m backtrack",
        "500 --one -m local --place a1 -f list",
        "8 --one -m tabu",
        "12 --one -m memetic",
        "12 --one -m anneal",
        "12 --estimate --trials 200 -t2",
        "9 --forecast -m parity",
        "--verify grid pairs large",
        "--board grid -c",
        "--verify --complete both",
        "--convert -f svg both",
        "--status records finished",
        "4 --trace -f dot",
        "4 --trace -f html",
        "4 --watch -f svg",
        "12 --trace -m anneal",
        "4..5 --one",
        "--verify --complete -n 3..4 both",
        "6 --profile -t2",
        "4 --squares --block a1",
        "7 --skip 20000 -t1 -m bitset --place a1",
        "8 -c --symmetry half-turn",
        "13 -c --toroidal -t2",
        "100 --one --place a1 -f list",
    };
    static char expected[1 << 16], out[1 << 16], err[1 << 10];
    expect_output(
        "nqueens 8 --shard 0/1 >records; nqueens 8 -c --checkpoint finished; nqueens 500 --one -f "
        "list >large; nqueens 4 >both;"
        "printf '0100\\n0001\\n1000\\n0010\\n' >grid; echo '[[1,2],[2,4],[3,1],[4,3]]' >pairs",
        "92\n");
    for (size_t i = 0; i < LENGTH(runs); i++) {
        assert_int_equal(run_failing(runs[i], -1), 0);
        read_file("out", expected, sizeof expected);
        /* A forecast repeats its allocations for as long as the clock allows. */
        long fault = 0, most = strstr(runs[i], "forecast") ? 80 : 100000;
        for (int code; (code = run_failing(runs[i], fault)) != NEVER_FAILED && fault < most;
             fault++) {
            size_t length = read_file("out", out, sizeof out);
            read_file("err", err, sizeof err);
            bool right = code == 0 && (strcmp(out, expected) == 0 || strstr(runs[i], "forecast"));
            bool clean = code == 3 && strstr(err, "memory") && strncmp(out, expected, length) == 0;
            if (!right && !clean)
                fail_msg("%s: fault %ld gave exit %d, '%s', '%s'", runs[i], fault, code, out, err);
        }
        assert_true(fault > 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_fault_gives_a_clean_error_or_the_right_answer),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
