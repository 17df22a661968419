#include "base/memory.h"
#include "stats/bootstrap.h"
#include "stats/delong.h"
#include "stats/holm.h"
#include "stats/jackknife.h"
#include "stats/proportions.h"

#include "draw.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>
#include <stdlib.h>

enum { ROWS = 60 };

static void assert_near(double got, double wanted, double tolerance)
{
    if (!(fabs(got - wanted) <= tolerance * fabs(wanted)))
        fail_msg("got %.17g, not %.17g", got, wanted);
}

/* Of row i against row j of the other side: 1 if rightly ranked, and a half if tied. */
static double credit(const struct rows *rows, size_t i, size_t j)
{
    double gap = (rows->scores[i] - rows->scores[j]) * (rows->places[i] ? 1 : -1);
    return gap > 0 ? 1 : gap < 0 ? 0 : 0.5;
}

/* Straight from the definition, for the AUC of `rows` less that of `less`, which may be NULL. */
static double quadratic_variance(const struct rows *rows, const struct rows *less, double *auc)
{
    double totals[2] = {0}, squares[2] = {0}, placements[ROWS] = {0}, variance = 0;
    for (size_t i = 0; i < ROWS; i++) {
        totals[rows->places[i]] += rows->weights[i];
        squares[rows->places[i]] += pow(rows->weights[i], 2);
    }
    *auc = 0;
    for (size_t i = 0; i < ROWS; i++) {
        for (size_t j = 0; j < ROWS; j++)
            if (rows->places[i] != rows->places[j])
                placements[i] += (credit(rows, i, j) - (less ? credit(less, i, j) : 0)) *
                                 rows->weights[j] / totals[rows->places[j]];
        *auc += rows->places[i] * placements[i] * rows->weights[i] / totals[1];
    }
    for (size_t i = 0; i < ROWS; i++) {
        uint32_t side = rows->places[i];
        variance += pow(rows->weights[i] * (placements[i] - *auc), 2) /
                    (pow(totals[side], 2) - squares[side]);
    }
    return variance;
}

static struct side sorted_side(const struct rows *rows, uint32_t place)
{
    struct keyed *items = allocate(ROWS, sizeof *items);
    size_t count = 0;
    for (size_t i = 0; i < ROWS; i++)
        if (rows->places[i] == place)
            items[count++] =
                (struct keyed){key_of_number(rows->scores[i]), .number = rows->weights[i]};
    sort_keyed(items, count, 1);
    return side_of((struct handful){items, count, true}, true);
}

TEST(delong_matches_the_quadratic_definition)
{
    for (int round = 0; round < 200; round++) {
        double scores[2][ROWS], weights[ROWS], auc;
        uint32_t places[ROWS];
        int levels = round % 3 ? 2 + draw_below(8) : 1000000;
        for (size_t i = 0; i < ROWS; i++) {
            places[i] = i < 4 ? i % 2 : draw_below(4) == 0;
            weights[i] = round % 2 ? 1 : 0.1 + draw_fraction();
            scores[0][i] = draw_below(levels);
            scores[1][i] = draw_below(levels) + (int)places[i];
        }
        struct rows old = {ROWS, .places = places, .weights = weights, .scores = scores[0],
                           .width = 1};
        struct rows new = old;
        new.scores = scores[1];
        assert_near(delong_paired_variance(&old, &new, 1, 1).variance,
                    quadratic_variance(&new, &old, &auc), 1e-10);
        struct ranking ranking = {sorted_side(&old, 1), .negatives = sorted_side(&old, 0)};
        double wanted = quadratic_variance(&old, NULL, &auc);
        assert_near(delong_variance(&ranking, auc, 1).variance, wanted, 1e-10);
        ranking_release(&ranking);
    }
}

TEST(holm_steps_down_and_passes_over_nan)
{
    const double p[] = {0.04, NAN, 0.01, 0.03, 0.6, 0.6}, wanted[] = {0.12, NAN, 0.05, 0.12, 1, 1};
    double adjusted[COUNT_OF(p)];
    holm_adjust(p, COUNT_OF(p), adjusted);
    for (size_t i = 0; i < COUNT_OF(p); i++)
        if (isnan(wanted[i]))
            assert_true(isnan(adjusted[i]));
        else
            assert_near(adjusted[i], wanted[i], 1e-15);
}

TEST(mcnemar_is_exact_for_any_number_of_pairs)
{
    for (uint32_t pairs = 1; pairs < 1000000000; pairs = 3 * pairs + 1)
        for (int step = 0; step < 6; step++) {
            uint32_t fewer = (uint32_t)fmax((pairs - step * step * sqrt(pairs) / 4) / 2, 0);
            bool few = pairs < 100000;
            double tail = few ? gsl_cdf_binomial_P(fewer, 0.5, pairs)
                              : gsl_cdf_ugaussian_Q((pairs - 2.0 * fewer - 1) / sqrt(pairs));
            assert_near(mcnemar_test(fewer, pairs - fewer, 2.0 * pairs, 0.95).p, fmin(2 * tail, 1),
                        few ? 1e-9 : 1e-3);
        }
}

static void first_share(const void *context, const double *multipliers, double *values)
{
    const double *sizes = context;
    values[0] = multipliers[0] * sizes[0] / (sizes[0] + sizes[1]);
}

TEST(the_share_of_one_unit_follows_the_beta_law)
{
    /* Beta(a, 1) has the distribution function x^a. */
    static const double shapes[] = {0.5, 3, 40};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        double sizes[] = {shapes[i], 1}, mean = shapes[i] / (shapes[i] + 1);
        struct population population = {sizes, 2, 0, 1, 1, first_share, sizes, .keeps_bias = true};
        struct effort effort = effort_for(0.8, 0.2, 40000, 1, 1);
        struct replicates drawn = bootstrap(&population, &mean, &effort, 0);
        struct finding found = percentile_finding(mean, drawn.values, drawn.count, 0.8);
        assert_near(pow(found.low, shapes[i]), 0.1, 0.1);
        assert_near(pow(found.high, shapes[i]), 0.9, 0.01);
        free(drawn.values);
    }
}

struct numbers {
    double values[ROWS];
    const double *counts;
};

static void mean_and_variance(const void *context, const double *multipliers, double *values)
{
    const struct numbers *numbers = context;
    double weights[ROWS];
    for (size_t i = 0; i < ROWS; i++)
        weights[i] = multipliers[i] * (numbers->counts ? numbers->counts[i] : 1);
    values[0] = gsl_stats_wmean(weights, 1, numbers->values, 1, ROWS);
    values[1] =
        gsl_stats_wvariance_with_fixed_mean(weights, 1, numbers->values, 1, ROWS, values[0]);
}

TEST(the_jackknife_finds_the_error_of_a_mean_and_the_bias_of_a_variance)
{
    for (int round = 0; round < 50; round++) {
        double counts[ROWS], rows = 0;
        struct numbers numbers = {.counts = round % 2 ? counts : NULL};
        for (size_t i = 0; i < ROWS; i++) {
            numbers.values[i] = -log(1 - draw_fraction());
            rows += counts[i] = round % 2 ? 1 + draw_below(5) : 1;
        }
        struct population population = {
            numbers.counts,     ROWS, .value_count = 2, .cost = 1e6, .measure = mean_and_variance,
            .context = &numbers};
        struct influences found = jackknife(&population, 3);
        double variance = found.measured[1];
        assert_near(standard_error_of(influences_on(found, 0), ROWS), sqrt(variance / rows), 1e-9);
        assert_near(found.biases[1], -variance * rows / ((rows - 1) * (rows - 1)), 1e-6);
        influences_free(&found);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(delong_matches_the_quadratic_definition),
        cmocka_unit_test(holm_steps_down_and_passes_over_nan),
        cmocka_unit_test(mcnemar_is_exact_for_any_number_of_pairs),
        cmocka_unit_test(the_share_of_one_unit_follows_the_beta_law),
        cmocka_unit_test(the_jackknife_finds_the_error_of_a_mean_and_the_bias_of_a_variance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
