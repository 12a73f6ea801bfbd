/* Seeded random boards: every method must agree with the scanning reference. */
#include "support.h"

static bool is_listed(listing list, const uint32_t *columns, uint32_t n) {
    for (size_t i = 0; i < list.count; i++)
        if (memcmp(list.columns + i * n, columns, n * sizeof *columns) == 0) return true;
    return false;
}

static bool accepts(nq_task task, const nq_problem *problem, nq_options options) {
    return nq_check(task, problem, &options, NULL) == NQ_OK;
}

static void check_method(const nq_problem *problem, listing expected, nq_options options) {
    uint32_t n = nq_problem_size(problem), columns[REFERENCE_SIZE];
    if (accepts(NQ_TASK_COUNT, problem, options))
        assert_int_equal(count_of(problem, options), expected.count);
    if (accepts(NQ_TASK_FORECAST, problem, options))
        assert_int_equal(count_by_shards(problem, options, 3), expected.count);
    if (accepts(NQ_TASK_ENUMERATE, problem, options)) {
        listing found = listing_of(problem, options);
        assert_same_listing(found, expected, n);
        if (expected.nodes && strcmp(options.method, "backtrack") == 0)
            assert_int_equal(found.nodes, expected.nodes);
        free(found.columns);
    }
    if (accepts(NQ_TASK_FIND_ONE, problem, options)) {
        assert_int_equal(find_one(problem, options, columns),
                         expected.count ? NQ_OK : NQ_NO_SOLUTION);
        assert_true(!expected.count || is_listed(expected, columns, n));
    }
}

TEST(every_method_agrees_on_count_placements_and_existence) {
    nq_random random = nq_random_new(1, 0);
    int solvable = 0;
    for (int trial = 0; trial < 1000; trial++) {
        puzzle p = random_puzzle(&random, 9);
        listing expected = reference_solve(&p);
        nq_problem *problem = problem_of(&p);
        for (size_t m = 0; nq_method_name(m); m++) {
            nq_options options = using(nq_method_name(m), 1 + trial % 2);
            options.seed = trial;
            check_method(problem, expected, options);
        }
        solvable += expected.count > 0;
        free(expected.columns);
        nq_problem_free(problem);
    }
    assert_true(solvable > 200);
}

/* The variants have hardly any solutions up to n = 9, and some code runs only on larger boards. */
TEST(the_exact_methods_agree_on_larger_boards) {
    nq_random random = nq_random_new(2, 0);
    for (int trial = 0; trial < 16; trial++) {
        puzzle p = {.n = trial < 8 ? 13 : 11, .toroidal = trial & 1, .knight = trial & 2};
        for (int i = 0; i < (trial & 4 ? 25 : 0); i++) {
            uint32_t square = nq_random_below(&random, p.n * p.n);
            p.blocked[square / p.n][square % p.n] = true;
        }
        listing expected = reference_solve(&p);
        nq_problem *problem = problem_of(&p);
        check_method(problem, expected, using("auto", 3));
        check_method(problem, expected, using("bitset", 1));
        if (p.n == 11) check_method(problem, expected, using("backtrack", 2));
        free(expected.columns);
        nq_problem_free(problem);
    }
}

static bool is_least(const uint32_t *columns, uint32_t n) {
    uint32_t image[REFERENCE_SIZE], turned[REFERENCE_SIZE];
    memcpy(image, columns, n * sizeof *columns);
    for (int step = 1; step <= 8; step++) { /* four quarter turns, a mirror, and four more */
        for (uint32_t row = 0; row < n; row++) turned[image[row]] = n - 1 - row;
        for (uint32_t row = 0; row < n; row++)
            image[row] = step == 4 ? n - 1 - turned[row] : turned[row];
        uint32_t row = 0;
        while (row < n && image[row] == columns[row]) row++;
        if (row < n && image[row] < columns[row]) return false;
    }
    return true;
}

TEST(unique_lists_and_counts_the_least_of_each_class) {
    for (int trial = 0; trial < 4 * 12; trial++) {
        puzzle p = {.n = trial / 4, .toroidal = trial & 1, .knight = trial & 2};
        listing all = reference_solve(&p), least = {0};
        for (size_t i = 0; i < all.count; i++)
            if (is_least(all.columns + i * p.n, p.n))
                listing_add(&least, all.columns + i * p.n, p.n);
        nq_problem *problem = problem_of(&p);
        for (size_t m = 0; m < 4; m++) {
            nq_options options = using(nq_method_name(m), 2);
            options.unique = 1;
            check_method(problem, least, options);
        }
        free(all.columns);
        free(least.columns);
        nq_problem_free(problem);
    }
}

TEST(verify_accepts_just_the_solutions_and_names_a_real_flaw) {
    nq_random random = nq_random_new(3, 0);
    for (int trial = 0; trial < 3000; trial++) {
        puzzle p = random_puzzle(&random, 7), plain = {.n = p.n};
        listing solutions = reference_solve(&p), near = reference_solve(&plain);
        nq_problem *problem = problem_of(&p);
        uint32_t columns[REFERENCE_SIZE] = {0}, n = p.n;
        if (near.count) memcpy(columns, near.columns + trial % near.count * n, n * sizeof *columns);
        if (n && trial % 3 == 0) columns[trial % n] = nq_random_below(&random, n + 1);
        nq_flaw f = NQ_FLAW_INIT;
        nq_status status = nq_verify(problem, columns, &f);
        assert_int_equal(status, is_listed(solutions, columns, n) ? NQ_OK : NQ_NO_SOLUTION);
        if (status != NQ_OK && f.kind <= NQ_FLAW_KNIGHT) {
            assert_true(f.row != f.other_row && columns[f.row] == f.column &&
                        columns[f.other_row] == f.other_column);
            assert_true(reference_attacks(p.n, p.toroidal, f.kind == NQ_FLAW_KNIGHT, f.row,
                                          f.column, f.other_row, f.other_column));
        } else if (status != NQ_OK && f.kind != NQ_FLAW_OFF_BOARD) {
            assert_true((f.kind == NQ_FLAW_BLOCKED ? p.blocked : p.placed)[f.row][f.column]);
        }
        free(solutions.columns);
        free(near.columns);
        nq_problem_free(problem);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_method_agrees_on_count_placements_and_existence),
        cmocka_unit_test(the_exact_methods_agree_on_larger_boards),
        cmocka_unit_test(unique_lists_and_counts_the_least_of_each_class),
        cmocka_unit_test(verify_accepts_just_the_solutions_and_names_a_real_flaw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
