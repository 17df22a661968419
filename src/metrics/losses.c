#include "metrics/losses.h"

#include "base/logarithm.h"
#include "base/memory.h"

#include <float.h>

/* Defines a term by its value for the row `i` of `rows`. The first loop is the same as the second,
 * but the compiler knows that it is for a lone score. */
#define TERM(name, formula)                                                                        \
    VECTORISED(                                                                                    \
        name,                                                                                      \
        (const struct rows *all, const struct parameters *parameters, double *restrict values),    \
        (all, parameters, values))                                                                 \
    {                                                                                              \
        const struct rows copy = *all, *rows = &copy;                                              \
        (void)parameters;                                                                          \
        for (size_t i = 0; rows->width == 1 && i < rows->count; i++)                               \
            values[i] = formula;                                                                   \
        for (size_t i = 0; rows->width != 1 && i < rows->count; i++)                               \
            values[i] = formula;                                                                   \
    }

ALWAYS_INLINE double is_positive(const struct rows *rows, size_t i)
{
    return (int)(rows->places[i] == rows->positive);
}

/* A lone score outside 0..1 spoils every sum that takes it for a probability. */
ALWAYS_INLINE double lone_probability(const struct rows *rows, size_t i)
{
    double score = rows->scores[i];
    return ((score >= 0) & (score <= 1)) ? score : NAN;
}

ALWAYS_INLINE double probability_of_actual(const struct rows *rows, size_t i)
{
    if (rows->width == 1)
        return fabs(1 - is_positive(rows, i) - lone_probability(rows, i));
    return rows->scores[i * rows->width + rows->places[i]];
}

/* The comparisons are ordered so that NaN passes through. */
ALWAYS_INLINE double clipped(double probability)
{
    probability = probability < DBL_EPSILON ? DBL_EPSILON : probability;
    return probability > 1 - DBL_EPSILON ? 1 - DBL_EPSILON : probability;
}

ALWAYS_INLINE double brier_loss(const struct rows *rows, size_t i)
{
    if (rows->width == 1) {
        double miss = is_positive(rows, i) - lone_probability(rows, i);
        return miss * miss;
    }
    double sum = 0;
    for (uint32_t place = 0; place < rows->width; place++) {
        double miss = (place == rows->places[i]) - rows->scores[i * rows->width + place];
        sum += miss * miss;
    }
    /* Two columns then give what a lone one would. */
    return rows->width == 2 ? sum / 2 : sum;
}

ALWAYS_INLINE double hinge_loss(const struct rows *rows, size_t i)
{
    double margin = (2 * is_positive(rows, i) - 1) * rows_positive_score(rows, i);
    return MAXIMUM(1 - margin, 0);
}

/* Classes that tie at the edge of the top share the credit. */
ALWAYS_INLINE double credit_within(const struct rows *rows, size_t i, size_t top)
{
    const double *scores = rows->scores + i * rows->width, own = scores[rows->places[i]];
    int64_t higher = 0, equal = 0;
    for (size_t place = 0; place < rows->width; place++) {
        higher += scores[place] > own;
        equal += scores[place] == own;
    }
    int64_t room = MAXIMUM((int64_t)top - higher, 0);
    return (double)MINIMUM(room, equal) / (double)equal;
}

/* Calibration is of the positive class among two, and otherwise of the likeliest class. */
ALWAYS_INLINE bool has_two_sides(const struct rows *rows)
{
    return rows->width <= 2 && rows->positive < 2;
}

ALWAYS_INLINE double confidence(const struct rows *rows, size_t i)
{
    if (rows->width == 1)
        return lone_probability(rows, i);
    return rows->scores[i * rows->width +
                        (has_two_sides(rows) ? rows->positive : rows_likeliest(rows, i))];
}

ALWAYS_INLINE double hit(const struct rows *rows, size_t i)
{
    return rows->width == 1 || has_two_sides(rows) ? is_positive(rows, i)
                                                   : rows_likeliest(rows, i) == rows->places[i];
}

/* The product may round across an edge, so the edges themselves decide. */
ALWAYS_INLINE double bin_of(double probability, double bins)
{
    probability = probability > 0 ? probability : 0;
    double bin = (int)(probability * bins);
    bin += probability > (bin + 1) * (1 / bins) ? 1 : 0;
    bin -= probability <= bin * (1 / bins) ? 1 : 0;
    return MINIMUM(MAXIMUM(bin, 0), bins - 1);
}

TERM(ones, 1)
TERM(positives, is_positive(rows, i))
TERM(negatives, 1 - is_positive(rows, i))
TERM(likelihoods, clipped(probability_of_actual(rows, i)))
TERM(brier_losses, brier_loss(rows, i))
TERM(hinge_losses, hinge_loss(rows, i))
TERM(first_guesses, credit_within(rows, i, 1))
TERM(top_guesses, credit_within(rows, i, MINIMUM(parameters->top, rows->width)))
TERM(confidences, confidence(rows, i))
TERM(hits, hit(rows, i))
TERM(gaps, hit(rows, i) - confidence(rows, i))
TERM(bins, bin_of(confidence(rows, i), (double)parameters->bins))

/* A loop of its own is vectorised even where finding the likelihoods is not. */
VECTORISED(take_losses, (double *values, size_t count), (values, count))
{
    for (size_t i = 0; i < count; i++)
        values[i] = -logarithm(values[i]);
}

static void log_losses(const struct rows *rows, const struct parameters *parameters,
                       double *restrict values)
{
    likelihoods(rows, parameters, values);
    take_losses(values, rows->count);
}

const struct statistic score_statistics[] = {
    [POSITIVES] = {A_SUM, .x = positives},
    [NEGATIVES] = {A_SUM, .x = negatives},
    [LOG_LOSSES] = {A_SUM, .x = log_losses},
    [BRIER_LOSSES] = {A_SUM, .x = brier_losses},
    [HINGE_LOSSES] = {A_SUM, .x = hinge_losses},
    [FIRST_GUESSES] = {A_SUM, .x = first_guesses},
    [TOP_GUESSES] = {A_SUM, .x = top_guesses},
    [GAPS_BY_BIN] = {SUMS_BY_BIN, gaps, bins},
    [ROWS_BY_BIN] = {SUMS_BY_BIN, ones, bins},
    [CONFIDENCE_BY_BIN] = {SUMS_BY_BIN, confidences, bins},
    [HITS_BY_BIN] = {SUMS_BY_BIN, hits, bins},
};
