/* The promises of each way to assign rows, on random tables. */
#include "partition/balance.h"
#include "partition/deal.h"
#include "partition/timeline.h"

#include "draw.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_ROWS = 400, MOST_PARTS = 140, MOST_CLASSES = 30 };

/* Low numbers are the commoner, so that sizes are skewed. */
static struct numbering draw_numbering(size_t rows, int most)
{
    struct numbering numbering = {.of_row = allocate(rows, sizeof(uint32_t))};
    for (size_t row = 0; row < rows; row++)
        numbering.of_row[row] = (uint32_t)draw_below(1 + draw_below(most));
    free(numbering_renumber(&numbering, rows, NULL, (size_t)most));
    return numbering;
}

static struct shares draw_holdout(int rows)
{
    int test = 1 + draw_below(rows - 2), valid = draw_below(3) ? draw_below(rows - test) : 0;
    return (struct shares){ROLE_GAP, false, {rows - test - valid, valid, test}};
}

static struct shares draw_shares(int rows, int most_folds)
{
    struct shares folds = {.count = 2 + (size_t)draw_below(most_folds - 1), .equal = true};
    return draw_below(2) ? folds : draw_holdout(rows);
}

static double share_of(const struct shares *shares, size_t part, size_t rows)
{
    return shares->equal ? 1.0 / shares->count : (double)shares->rows[part] / rows;
}

TEST(classes_and_parts_are_within_one_row)
{
    for (uint64_t seed = 0; seed < 4000; seed++) {
        int rows = 3 + draw_below(MOST_ROWS - 3);
        struct numbering classes = draw_numbering(rows, 1 + draw_below(MOST_CLASSES));
        struct shares shares = draw_shares(rows, MINIMUM(rows, seed % 4 ? 7 : MOST_PARTS));
        struct random random = random_start(seed, 0);
        struct row_parts parts = deal_rows(&classes, &shares, draw_below(2), &random, 1);
        int sizes[MOST_PARTS] = {0}, counts[MOST_PARTS][MOST_CLASSES] = {0};
        for (int row = 0; row < rows; row++) {
            assert_in_range(part_at(parts, row), 0, shares.count - 1);
            sizes[part_at(parts, row)]++;
            counts[part_at(parts, row)][classes.of_row[row]]++;
        }
        for (size_t part = 0; part < shares.count; part++) {
            double share = share_of(&shares, part, rows);
            assert_true(fabs(sizes[part] - share * rows) < 1 - 1e-9);
            for (size_t c = 0; c < classes.count; c++)
                assert_true(fabs(counts[part][c] - share * classes.sizes[c]) < 1 - 1e-9);
        }
        free(parts.list);
        numbering_free(&classes);
    }
}

/* Within 4.5 standard deviations of a binomial count. */
static void assert_likely(int count, int draws, double chance)
{
    assert_true(fabs(count - draws * chance) <= 4.5 * sqrt(draws * chance * (1 - chance)));
}

TEST(every_row_is_as_likely_in_a_part_as_any_other)
{
    enum { ROWS = 23, DRAWS = 20000 };
    for (int table = 0; table < 12; table++) {
        struct numbering classes = draw_numbering(ROWS, 1 + table);
        struct shares shares = draw_shares(ROWS, 5);
        int counts[ROWS][5] = {0};
        for (uint64_t seed = 0; seed < DRAWS; seed++) {
            struct random random = random_start(seed, table);
            struct row_parts parts = deal_rows(&classes, &shares, false, &random, 1);
            for (int row = 0; row < ROWS; row++)
                counts[row][part_at(parts, row)]++;
            free(parts.list);
        }
        for (int row = 0; row < ROWS; row++)
            for (size_t part = 0; part < shares.count; part++)
                assert_likely(counts[row][part], DRAWS, share_of(&shares, part, ROWS));
        numbering_free(&classes);
    }
}

TEST(every_test_set_is_equally_likely)
{
    enum { ROWS = 6, SETS = 20, DRAWS = 40000 };
    struct numbering all = {NULL, (uint64_t[]){ROWS}, 1};
    int counts[1 << ROWS] = {0};
    for (uint64_t seed = 0; seed < DRAWS; seed++) {
        struct random random = random_start(seed, 0);
        struct row_parts parts =
            deal_rows(&all, &(struct shares){ROLE_GAP, false, {3, 0, 3}}, false, &random, 1);
        int set = 0;
        for (int row = 0; row < ROWS; row++)
            set |= (part_at(parts, row) == ROLE_TEST) << row;
        counts[set]++;
        free(parts.list);
    }
    for (int set = 0; set < 1 << ROWS; set++)
        assert_likely(counts[set], DRAWS, __builtin_popcount(set) == 3 ? 1.0 / SETS : 0);
}

TEST(groups_fill_every_part_to_within_one_group)
{
    for (uint64_t seed = 0; seed < 200; seed++) {
        int rows = 30 + draw_below(MOST_ROWS - 30), sizes[MOST_PARTS] = {0};
        struct numbering groups = draw_numbering(rows, 8 + draw_below(20));
        struct numbering classes = draw_numbering(rows, seed % 2 ? 1 : 4);
        struct shares shares = draw_shares(rows, MINIMUM((int)groups.count, 8));
        struct loads loads = loads_create(&groups, &classes);
        struct random random = random_start(seed, 0);
        uint32_t *part_of = balance_groups(&loads, &shares, &random);
        uint64_t largest = 0;
        for (size_t g = 0; g < groups.count; g++) {
            sizes[part_of[g]] += (int)groups.sizes[g];
            largest = MAXIMUM(largest, groups.sizes[g]);
        }
        for (size_t part = 0; part < shares.count; part++) {
            double due = share_of(&shares, part, rows) * rows;
            assert_int_equal(sizes[part] > 0, due > 0);
            assert_true(fabs(sizes[part] - due) <= largest);
        }
        free(part_of);
        loads_free(&loads);
        numbering_free(&groups);
        numbering_free(&classes);
    }
}

/* Placing the largest groups first, as is usual, would keep them all out of a small test part. */
TEST(large_and_small_groups_are_tested_about_equally_often)
{
    enum { GROUPS = 100, DRAWS = 2000 };
    uint64_t sizes[GROUPS], rows = 0;
    for (size_t g = 0; g < GROUPS; rows += sizes[g++])
        sizes[g] = 1 + g * g / 100;
    struct numbering groups = {NULL, sizes, GROUPS}, all = {NULL, &rows, 1};
    struct loads loads = loads_create(&groups, &all);
    struct shares shares = {ROLE_GAP, false, {rows - rows / 5, 0, rows / 5}};
    int tested[10] = {0};
    for (uint64_t seed = 0; seed < DRAWS; seed++) {
        struct random random = random_start(seed, 0);
        uint32_t *part_of = balance_groups(&loads, &shares, &random);
        for (size_t g = 0; g < GROUPS; g++)
            tested[g / 10] += part_of[g] == ROLE_TEST;
        free(part_of);
    }
    for (size_t decile = 0; decile < 10; decile++)
        assert_in_range(tested[decile], 2 * DRAWS * 0.85, 2 * DRAWS * 1.15);
    loads_free(&loads);
}

static void assert_whole_times(const struct timeline *timeline, struct time_span span)
{
    assert_true(span.start < span.end);
    assert_true(!span.start || timeline->sorted[span.start - 1] < timeline->sorted[span.start]);
    assert_true(span.end == timeline->rows ||
                timeline->sorted[span.end - 1] < timeline->sorted[span.end]);
}

static void assert_in_time_order(const struct timeline *timeline, const struct time_fold *fold,
                                 bool validates, uint64_t gap)
{
    struct time_span before = fold->spans[ROLE_TRAIN];
    assert_whole_times(timeline, before);
    for (size_t role = validates ? ROLE_VALID : ROLE_TEST; role <= ROLE_TEST; role++) {
        assert_whole_times(timeline, fold->spans[role]);
        assert_true(fold->spans[role].start >= before.end + gap);
        assert_true(gap || fold->spans[role].start == before.end);
        before = fold->spans[role];
    }
}

TEST(the_past_precedes_the_future_and_no_time_is_divided)
{
    for (int i = 0; i < 5000; i++) {
        int rows = 8 + draw_below(100), most = 1 + draw_below(i % 2 ? 10 : 300);
        struct numbering times = draw_numbering(rows, most);
        uint64_t keys[MOST_ROWS], gap = draw_below(2) * draw_below(6);
        uint64_t window = draw_below(2) * draw_below(30);
        for (int row = 0; row < rows; row++)
            keys[row] = times.of_row[row];
        struct timeline timeline = timeline_create(keys, rows, 1);
        struct time_fold folds[6];
        struct error error;

        struct shares shares = draw_holdout(rows);
        bool validates = shares.rows[ROLE_VALID];
        bool ok = timeline_holdout(&timeline, &shares, gap, folds, &error);
        assert_true(gap || ok == (times.count >= 2U + validates));
        if (ok)
            assert_in_time_order(&timeline, folds, validates, gap);

        size_t count = 2 + (size_t)draw_below(5);
        ok = timeline_folds(&timeline, count, gap, window, folds, &error);
        assert_true(gap || window || ok == (times.count > count));
        for (size_t f = 0; ok && f < count; f++) {
            struct time_span train = folds[f].spans[ROLE_TRAIN];
            assert_in_time_order(&timeline, &folds[f], false, gap);
            assert_true(window ? train.end - train.start <= window : !train.start);
            assert_int_equal(folds[f].spans[ROLE_TEST].end,
                             f + 1 < count ? folds[f + 1].spans[ROLE_TEST].start : (size_t)rows);
        }
        free(timeline.sorted);
        numbering_free(&times);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(classes_and_parts_are_within_one_row),
        cmocka_unit_test(every_row_is_as_likely_in_a_part_as_any_other),
        cmocka_unit_test(every_test_set_is_equally_likely),
        cmocka_unit_test(groups_fill_every_part_to_within_one_group),
        cmocka_unit_test(large_and_small_groups_are_tested_about_equally_often),
        cmocka_unit_test(the_past_precedes_the_future_and_no_time_is_divided),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
