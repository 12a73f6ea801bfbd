/* The public API's promises about its structs, its problems and its limits. */
#include "api/choice.h"
#include "run/record.h"
#include "support.h"

TEST(a_struct_that_was_only_zeroed_is_refused) {
    nq_problem *problem = bare(6, 0);
    nq_report report = NQ_REPORT_INIT;
    nq_merge *merge = NULL;
    nq_u128 count;
    char record[NQ_RECORD_SIZE];
    const uint32_t columns[] = {0, 1, 2, 3, 4, 5};
    assert_int_equal(nq_estimate(problem, NULL, &(nq_estimates){0}, &report), NQ_BAD_INPUT);
    assert_contains(report.message, "NQ_ESTIMATES_INIT");
    assert_int_equal(nq_forecast(problem, NULL, &(nq_cost){0}, &report), NQ_BAD_INPUT);
    assert_contains(report.message, "NQ_COST_INIT");
    assert_int_equal(nq_count(problem, NULL, &count, &(nq_report){0}), NQ_BAD_INPUT);
    assert_int_equal(nq_verify(problem, columns, &(nq_flaw){0}), NQ_BAD_INPUT);
    assert_int_equal(nq_verify_givens(problem, &(nq_flaw){0}), NQ_BAD_INPUT);
    assert_int_equal(nq_count_shard(problem, NULL, 0, 1, record, NULL), NQ_OK);
    assert_int_equal(nq_merge_new(&merge), NQ_OK);
    assert_int_equal(nq_merge_add(merge, record, &(nq_report){0}), NQ_BAD_INPUT);
    nq_merge_free(merge);
    nq_problem_free(problem);
}

TEST(every_queen_given_in_a_row_is_remembered) {
    nq_problem *problem = bare(8, 0);
    for (uint32_t square = 0; square < 16; square += 2)
        assert_int_equal(nq_problem_place(problem, square / 8, square % 8), NQ_OK);
    for (uint32_t square = 0; square < 64; square++)
        assert_int_equal(nq_problem_is_placed(problem, square / 8, square % 8),
                         square < 16 && square % 2 == 0);
    assert_int_equal(count_of(problem, using(NULL, 1)), 0);
    nq_problem_free(problem);
}

/* The bounds are not timings: no machine counts 14 queens in a microsecond, or in a day. */
TEST(a_forecast_is_positive_for_every_method_that_has_one) {
    nq_problem *problem = bare(14, 0);
    int forecasts = 0;
    for (size_t m = 0; nq_method_name(m); m++) {
        nq_options options = using(nq_method_name(m), 1);
        nq_cost cost = NQ_COST_INIT;
        if (nq_check(NQ_TASK_FORECAST, problem, &options, NULL) != NQ_OK) continue;
        assert_int_equal(nq_forecast(problem, &options, &cost, NULL), NQ_OK);
        assert_true(cost.core_seconds > 1e-6 && cost.core_seconds < 86400);
        assert_true(cost.core_seconds_error >= 0 && cost.memory_bytes > 0);
        forecasts++;
    }
    assert_true(forecasts >= 4);
    nq_problem_free(problem);
}

TEST(a_total_that_would_pass_128_bits_is_an_overflow) {
    char text[2 * NQ_RECORD_SIZE];
    nq_subject subject = {.n = 8, .scheme = "prefix-1", .shards = 1};
    nq_tally nearly = {.part = {{UINT64_MAX - 5, UINT64_MAX}}};
    size_t length = nq_document_start(text, "nqueens-checkpoint", '\n', &subject, &nearly);
    length += (size_t)snprintf(text + length, NQ_RECORD_SIZE, "units=64\nleft=0:64\n");
    write_file("nearly", text, nq_document_seal(text, length));

    nq_problem *problem = bare(8, 0);
    nq_options options = using(NULL, 2);
    nq_u128 count;
    options.checkpoint = "nearly";
    assert_int_equal(nq_count(problem, &options, &count, NULL), NQ_OVERFLOW);
    expect_failure("nqueens 8 -c --checkpoint nearly", 3, "too large to hold");
    nq_problem_free(problem);
}

/* If this fails, shards of one count made by two releases would no longer merge. */
TEST(the_scheme_that_auto_gives_a_shard_is_frozen) {
    uint64_t digest = 0;
    nq_random random = nq_random_new(1, 0);
    for (uint32_t trial = 0; trial < 3000; trial++) {
        uint32_t n = 10 + trial % 23;
        nq_problem *problem = bare(n, trial % 50 ? 0 : 1 + trial % 3);
        for (uint32_t i = nq_random_below(&random, 5); i; i--)
            assert_int_equal(nq_problem_place(problem, i, nq_random_below(&random, n)), NQ_OK);
        uint32_t blocks = nq_random_below(&random, 2);
        for (uint32_t i = blocks * nq_random_below(&random, n * n); i; i--) {
            uint32_t square = nq_random_below(&random, n * n);
            assert_int_equal(nq_problem_block(problem, square / n, square % n), NQ_OK);
        }
        nq_call call = {.problem = problem, .options = NQ_OPTIONS_INIT, .sharded = true};
        nq_board board;
        nq_control_start(&call.control, &call.options);
        assert_int_equal(nq_board_reduce(problem, &board), NQ_OK);
        const char *name = nq_choose_to_count(&call, &board, NULL)->name;
        digest = nq_crc64(digest, name, strlen(name));
        nq_problem_free(problem);
    }
    assert_int_equal(digest, 0xf640f864cf7b0383U);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_struct_that_was_only_zeroed_is_refused),
        cmocka_unit_test(every_queen_given_in_a_row_is_remembered),
        cmocka_unit_test(a_forecast_is_positive_for_every_method_that_has_one),
        cmocka_unit_test(a_total_that_would_pass_128_bits_is_an_overflow),
        cmocka_unit_test(the_scheme_that_auto_gives_a_shard_is_frozen),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
