#include "eval/approx.h"

#include "eval/keeping.h"
#include "summary/ranks.h"

#include <stdio.h>
#include <stdlib.h>

static bool find_bound(struct choice *bound, const struct evaluation *evaluation,
                       const struct choice *choice)
{
    char name[2 * sizeof choice->name];
    snprintf(name, sizeof name, "%s_error%s", choice->metric->name,
             choice->name + strlen(choice->metric->name));
    if (!choice_find(bound, evaluation->family->tables, text_of(name), IGNORE_ERROR) ||
        !(bound->metric->traits & AN_ERROR_BOUND))
        return false;
    bound->scope = choice->scope;
    bound->class_name = choice->class_name;
    bound->optional = choice->optional;
    return true;
}

bool fits_approx(const struct evaluation *evaluation, const struct choice *choice,
                 struct error *error)
{
    bool approx = evaluation->request->approx;
    if (choice->metric->traits & AN_ERROR_BOUND)
        return approx || !choice->optional;
    return !approx || !reads_every_row(evaluation, choice->metric->needs) ||
           find_bound(&(struct choice){0}, evaluation, choice) ||
           fail(error, "--approx cannot bound the error of %s; leave out one of the two",
                choice->name);
}

void add_error_bounds(struct evaluation *evaluation)
{
    struct choices plain = evaluation->choices;
    if (!evaluation->request->approx || evaluation->request->get)
        return;
    evaluation->choices = (struct choices){0};
    for (const struct choice *choice = plain.list; choice < plain.list + plain.count; choice++) {
        struct choice bound;
        choices_add(&evaluation->choices, *choice);
        if (!choice->hidden && find_bound(&bound, evaluation, choice))
            choices_add(&evaluation->choices, bound);
    }
    free(plain.list);
}

static struct side side_of_histogram(const struct histogram *histogram, size_t side)
{
    struct keyed *items = allocate(histogram->count, sizeof *items);
    size_t count = 0;
    for (size_t i = 0; i < histogram->count; i++) {
        struct band band = histogram_band(histogram, i);
        if (band.weights[side] > 0)
            items[count++] = (struct keyed){key_of_number(band.low), .number = band.weights[side]};
    }
    return side_of((struct handful){items, count, true}, true);
}

/* Within a bin, the true curve may take any rising path from (fp0, tp0) to (fp, tp). The two that
 * go round the corners are the extremes. */
struct ranking ranking_of_sketch(const struct sketch *sketch, struct part_list parts, size_t layer)
{
    struct histogram pool = sketch_pool(sketch, parts, layer), *histogram = &pool;
    struct ranking ranking = {side_of_histogram(histogram, 1),
                              .negatives = side_of_histogram(histogram, 0)};
    double positives = ranking.positives.weight, negatives = ranking.negatives.weight;
    double gap_at_edges = 0, gap_at_corners = 0;
    struct sum above[2] = {{0}};
    for (size_t i = histogram->count; i--;) {
        struct band band = histogram_band(histogram, i);
        double fp0 = sum_value(above[0]), tp0 = sum_value(above[1]);
        sum_add(&above[0], band.weights[0]);
        sum_add(&above[1], band.weights[1]);
        double fp = sum_value(above[0]), tp = sum_value(above[1]);
        gap_at_edges = fmax(gap_at_edges, fabs(tp * negatives - fp * positives));
        if (!band.coarseness || band.weights[1] == 0)
            continue;
        ranking.doubts.roc_area += band.weights[0] * band.weights[1] / 2;
        double precision = tp / (tp + fp), least = tp0 + fp > 0 ? tp0 / (tp0 + fp) : 1;
        ranking.doubts.precision_steps +=
            band.weights[1] * fmax(tp / (tp + fp0) - precision, precision - least);
        gap_at_corners = fmax(gap_at_corners, fmax(tp * negatives - fp0 * positives,
                                                   fp * positives - tp0 * negatives));
    }
    ranking.doubts.rate_gap = fmax(gap_at_corners - gap_at_edges, 0);
    free(pool.bins);
    return ranking;
}

void residuals_of_sketch(struct residuals *residuals, const struct sketch *sketch,
                         struct part_list parts)
{
    struct histogram pool = sketch_pool(sketch, parts, 0);
    size_t count = pool.count;
    double *middles = allocate(count, sizeof *middles), *lows = allocate(count, sizeof *lows),
           *highs = allocate(count, sizeof *highs), *weights = allocate(count, sizeof *weights);
    for (size_t i = 0; i < count; i++) {
        struct band band = histogram_band(&pool, i);
        lows[i] = band.low;
        highs[i] = band_high(band);
        middles[i] = band.coarseness ? lows[i] / 2 + highs[i] / 2 : band.low;
        weights[i] = band.weights[0];
    }
    double median = sample_quantile((struct sample){middles, weights, count, 1}, 0.5);
    residuals->median_doubt =
        fmax(sample_quantile((struct sample){highs, weights, count, 1}, 0.5) - median,
             median - sample_quantile((struct sample){lows, weights, count, 1}, 0.5));
    residuals->kept[KEPT_ERRORS] = (struct handful){middles, count, true};
    residuals->kept[KEPT_WEIGHTS] = (struct handful){weights, count, true};
    free(pool.bins);
    free(lows);
    free(highs);
}
