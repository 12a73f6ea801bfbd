/* Everything that runs on several threads, kept short enough for ThreadSanitizer. */
#include "base/control.h"
#include "support.h"

#include <pthread.h>
#include <unistd.h>

static void *count_13(void *problem) {
    nq_u128 count = {0, 0};
    nq_options options = using(NULL, 3);
    return nq_count(problem, &options, &count, NULL) == NQ_OK && count.low == 73712 ? problem
                                                                                    : NULL;
}

TEST(two_threads_can_call_the_library_at_once) {
    nq_problem *problem = bare(13, 0);
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, count_13, problem), 0);
    for (int i = 0; i < 2; i++) {
        void *result = NULL;
        assert_int_equal(pthread_join(threads[i], &result), 0);
        assert_ptr_equal(result, problem);
    }
    nq_problem_free(problem);
}

static bool stop_at_once(void *context, const nq_progress *progress) {
    assert_true(progress->fraction >= *(double *)context - 1e-9 && progress->fraction <= 1);
    *(double *)context = progress->fraction;
    return false;
}

TEST(a_count_stopped_over_and_over_loses_nothing) {
    nq_problem *problem = bare(17, 0);
    nq_u128 count = {0, 0};
    double fraction = 0;
    nq_status status = NQ_STOPPED;
    uint32_t run = 0;
    for (; status == NQ_STOPPED; run++) {
        nq_options options = using(NULL, 1 + (run + 6) % 7);
        options.unique = 1;
        options.checkpoint = "stopped";
        options.checkpoint_every = 0;
        options.on_progress = run < 20 ? stop_at_once : NULL;
        options.progress_context = &fraction;
        status = nq_count(problem, &options, &count, NULL);
    }
    assert_int_equal(status, NQ_OK);
    assert_true(run > 1 && fraction > 0);
    assert_int_equal(count.low, published[17].unique);
    nq_problem_free(problem);
}

static bool add_slowly(void *context, const uint32_t *columns, uint32_t n) {
    if (((listing *)context)->count % 20000 == 0) usleep(30000); /* so that the buffers fill */
    return listing_add(context, columns, n);
}

TEST(threaded_listing_keeps_its_order_with_a_slow_reader) {
    nq_problem *problem = bare(13, 0);
    listing expected = listing_of(problem, using("backtrack", 1));
    for (uint32_t threads = 1; threads <= 7; threads += 3) {
        listing found = {0};
        nq_options options = using("bitset", threads);
        assert_int_equal(nq_enumerate(problem, &options, add_slowly, &found, NULL), NQ_OK);
        assert_same_listing(found, expected, 13);
        free(found.columns);
    }
    free(expected.columns);
    nq_problem_free(problem);
}

static bool add_many(void *context, const uint32_t *columns, uint32_t n) {
    return listing_add(context, columns, n) && ((listing *)context)->count < 60000;
}

TEST(threaded_listing_survives_many_tasks_and_an_early_stop) {
    nq_problem *problem = bare(16, 0);
    listing found[2] = {{0}, {0}};
    for (uint32_t i = 0; i < 2; i++) {
        nq_options options = using(NULL, 1 + i);
        assert_int_equal(nq_enumerate(problem, &options, add_many, &found[i], NULL), NQ_STOPPED);
    }
    assert_same_listing(found[0], found[1], 16);
    free(found[0].columns);
    free(found[1].columns);
    nq_problem_free(problem);
}

typedef struct stopper {
    nq_control control;
    nq_status reason, seen;
    pthread_barrier_t *start;
} stopper;

static void *stop_and_look(void *argument) {
    stopper *s = argument;
    pthread_barrier_wait(s->start);
    nq_control_stop(&s->control, s->reason);
    s->seen = nq_control_poll(&s->control);
    return NULL;
}

TEST(racing_threads_agree_on_the_first_reason_to_stop) {
    nq_options options = NQ_OPTIONS_INIT;
    pthread_barrier_t start;
    assert_int_equal(pthread_barrier_init(&start, NULL, 2), 0);
    for (int round = 0; round < 500; round++) {
        nq_control leader;
        nq_control_start(&leader, &options);
        stopper first = {{.leader = &leader}, NQ_NO_MEMORY, NQ_OK, &start};
        stopper second = {{.leader = &leader}, NQ_OVERFLOW, NQ_OK, &start};
        pthread_t thread;
        assert_int_equal(pthread_create(&thread, NULL, stop_and_look, &first), 0);
        stop_and_look(&second);
        assert_int_equal(pthread_join(thread, NULL), 0);
        nq_control_stop(&leader, NQ_STOPPED);
        assert_true(first.seen == second.seen && first.seen == nq_control_poll(&leader));
        assert_true(first.seen == NQ_NO_MEMORY || first.seen == NQ_OVERFLOW);
    }
    pthread_barrier_destroy(&start);
}

TEST(the_time_limit_stops_every_thread) {
    nq_problem *problem = bare(24, 0);
    nq_options options = using(NULL, 4);
    nq_estimates estimates = NQ_ESTIMATES_INIT;
    nq_u128 count;
    options.time_limit = 0.1;
    options.trials = UINT64_MAX;
    assert_int_equal(nq_count(problem, &options, &count, NULL), NQ_TIME_LIMIT);
    assert_int_equal(nq_estimate(problem, &options, &estimates, NULL), NQ_TIME_LIMIT);
    nq_problem_free(problem);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_threads_can_call_the_library_at_once),
        cmocka_unit_test(a_count_stopped_over_and_over_loses_nothing),
        cmocka_unit_test(threaded_listing_keeps_its_order_with_a_slow_reader),
        cmocka_unit_test(threaded_listing_survives_many_tasks_and_an_early_stop),
        cmocka_unit_test(racing_threads_agree_on_the_first_reason_to_stop),
        cmocka_unit_test(the_time_limit_stops_every_thread),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
