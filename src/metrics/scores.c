/* Metrics of scores that are taken row by row. */
#include "metrics/metric.h"

#include "metrics/losses.h"

static double sum(const struct scores *s, enum score_statistic statistic)
{
    return moments_sum(s->moments, statistic);
}

static struct value per_row(const struct scores *s, double total)
{
    return isnan(total) ? undefined(NOT_PROBABILITIES)
                        : defined(total / moments_weight(s->moments));
}

static struct value positives(const struct scores *s)
{
    return defined(sum(s, POSITIVES));
}

static struct value accuracy(const struct scores *s)
{
    return proportion(sum(s, FIRST_GUESSES), moments_weight(s->moments), NO_WEIGHT);
}

static struct value top_k_accuracy(const struct scores *s)
{
    return proportion(sum(s, TOP_GUESSES), moments_weight(s->moments), NO_WEIGHT);
}

static struct value log_loss(const struct scores *s)
{
    return per_row(s, sum(s, LOG_LOSSES));
}

static struct value brier(const struct scores *s)
{
    return per_row(s, sum(s, BRIER_LOSSES));
}

static struct value hinge(const struct scores *s)
{
    return defined(sum(s, HINGE_LOSSES) / moments_weight(s->moments));
}

static struct value skill(struct value loss, double baseline)
{
    return loss.reason ? loss : complement(ratio(loss.number, baseline, ONE_ACTUAL_CLASS));
}

static struct value d2_log_loss(const struct scores *s)
{
    double p = per_row(s, sum(s, POSITIVES)).number, q = per_row(s, sum(s, NEGATIVES)).number;
    return skill(log_loss(s), p > 0 && q > 0 ? -p * log(p) - q * log(q) : 0);
}

static struct value d2_brier(const struct scores *s)
{
    double p = per_row(s, sum(s, POSITIVES)).number, q = per_row(s, sum(s, NEGATIVES)).number;
    return skill(brier(s), p * q);
}

#define ALWAYS (BY_DEFAULT | BY_DEFAULT_FOR_MANY)
#define SHARES (NEEDS(POSITIVES) | NEEDS(NEGATIVES))

const struct metric score_metrics[] = {
    {"positives", NULL, "rows of the positive class", NO_DIRECTION, 0, INFINITY,
     BY_DEFAULT | TWO_CLASSES | A_COUNT | OF_THE_RUN, NEEDS(POSITIVES), .of_scores = positives},
    {"accuracy", "accuracy_score", "share of the rows whose class has the highest score", HIGHER, 0,
     1, BY_DEFAULT_FOR_MANY | CLASS_COLUMNS, NEEDS(FIRST_GUESSES), .of_scores = accuracy},
    {"top_k_accuracy", "top_k_accuracy_score",
     "share of the rows whose class is among the --top highest", HIGHER, 0, 1, CLASS_COLUMNS,
     NEEDS(TOP_GUESSES), .of_scores = top_k_accuracy},
    {"log_loss", "logloss", "mean of -log of the probability given to the actual class", LOWER, 0,
     INFINITY, ALWAYS, NEEDS(LOG_LOSSES) | PROBABILITIES, .of_scores = log_loss},
    {"brier", "brier_score_loss,brier_score", "mean squared error of the probabilities", LOWER, 0,
     INFINITY, ALWAYS, NEEDS(BRIER_LOSSES) | PROBABILITIES, .of_scores = brier},
    {"d2_log_loss", "d2_log_loss_score",
     "share of the log loss of guessing the base rate that is saved", HIGHER, -INFINITY, 1,
     TWO_CLASSES, NEEDS(LOG_LOSSES) | SHARES | PROBABILITIES, .of_scores = d2_log_loss},
    {"d2_brier", "d2_brier_score",
     "share of the Brier loss of guessing the base rate that is saved", HIGHER, -INFINITY, 1,
     TWO_CLASSES, NEEDS(BRIER_LOSSES) | SHARES | PROBABILITIES, .of_scores = d2_brier},
    {"hinge", "hinge_loss", "mean shortfall of the signed score from a margin of 1", LOWER, 0,
     INFINITY, TWO_CLASSES, NEEDS(HINGE_LOSSES), .of_scores = hinge},
    {0},
};
