#include "eval/keeping.h"

#include "eval/intervals.h"
#include "metrics/losses.h"
#include "metrics/residuals.h"

#define RANKINGS ((WALKS(CURVE_STATISTICS) - WALKS(0)) | WHOLE_CURVES)
#define RESIDUAL_SUMS (NEEDS(RESIDUAL_STATISTICS) - 1)
#define SCORE_SUMS (NEEDS(SCORE_STATISTICS) - 1)

/* These names are part of the summaries' format, and can never change. */
static const struct keepsake of_residuals[] = {
    {"errors", NEEDS(ERRORS), "bias"},
    {"squared_errors", NEEDS(SQUARED_ERRORS), "mse"},
    {"absolute_errors", NEEDS(ABSOLUTE_ERRORS), "mae"},
    {"largest_error", NEEDS(LARGEST_ERROR), "max_error"},
    {"relative_errors", NEEDS(RELATIVE_ERRORS), "mape"},
    {"symmetric_errors", NEEDS(SYMMETRIC_ERRORS), "smape"},
    {"absolute_actuals", NEEDS(ABSOLUTE_ACTUALS), "wape"},
    {"squared_log_errors", NEEDS(SQUARED_LOG_ERRORS), "msle"},
    {"huber_losses", NEEDS(HUBER_LOSSES), "huber"},
    {"pinball_losses", NEEDS(PINBALL_LOSSES), "pinball"},
    {"poisson_deviances", NEEDS(POISSON_DEVIANCES), "poisson_deviance"},
    {"gamma_deviances", NEEDS(GAMMA_DEVIANCES), "gamma_deviance"},
    {"tweedie_deviances", NEEDS(TWEEDIE_DEVIANCES), "tweedie_deviance"},
    {"error_spread", NEEDS(ERROR_SPREAD), "explained_variance"},
    {"actual_spread", NEEDS(ACTUAL_SPREAD), "r2"},
    {"predicted_spread", NEEDS(PREDICTED_SPREAD), "pearson"},
    {"joint_spread", NEEDS(JOINT_SPREAD), "pearson"},
    {"each_error", KEEPS(KEPT_ERRORS), "medae"},
    {"each_prediction", KEEPS(KEPT_PREDICTED), "spearman"},
    {"each_actual", KEEPS(KEPT_ACTUAL), "d2_absolute_error"},
    {0},
};

static const struct keepsake of_scores[] = {
    {"positives", NEEDS(POSITIVES), "positives"},
    {"negatives", NEEDS(NEGATIVES), "d2_brier"},
    {"log_losses", NEEDS(LOG_LOSSES), "log_loss"},
    {"brier_losses", NEEDS(BRIER_LOSSES), "brier"},
    {"hinge_losses", NEEDS(HINGE_LOSSES), "hinge"},
    {"first_guesses", NEEDS(FIRST_GUESSES), "accuracy"},
    {"top_guesses", NEEDS(TOP_GUESSES), "top_k_accuracy"},
    {"gaps_by_bin", NEEDS(GAPS_BY_BIN), "ece"},
    {"weight_by_bin", NEEDS(ROWS_BY_BIN), "ece"},
    {"confidence_by_bin", NEEDS(CONFIDENCE_BY_BIN), "ece"},
    {"hits_by_bin", NEEDS(HITS_BY_BIN), "ece"},
    {"probabilities", PROBABILITIES, "log_loss"},
    {"each_score", RANKINGS, "roc_auc"},
    {"every_class", EVERY_CLASS | EVERY_PAIR, "roc_auc_ovr"},
    {0},
};

const struct keepsake *keepsakes_of(const struct family *family)
{
    static const struct keepsake nothing[] = {{0}};
    return family->prediction == PREDICTS_NUMBERS  ? of_residuals
           : family->prediction == PREDICTS_SCORES ? of_scores
                                                   : nothing;
}

size_t statistic_of(const struct family *family, const struct keepsake *keepsake)
{
    unsigned sums = family->prediction == PREDICTS_NUMBERS ? RESIDUAL_SUMS : SCORE_SUMS;
    return keepsake->needs & sums ? (size_t)__builtin_ctz(keepsake->needs) : MAX_STATISTICS;
}

bool is_kept(const struct evaluation *evaluation, const struct keepsake *keepsake)
{
    return evaluation->needs & keepsake->needs;
}

bool reads_every_row(const struct evaluation *evaluation, unsigned needs)
{
    enum prediction prediction = evaluation->family->prediction;
    return prediction == PREDICTS_NUMBERS ? needs & ~RESIDUAL_SUMS
                                          : prediction == PREDICTS_SCORES && needs & RANKINGS;
}

/* Logarithms and powers would slow the reading down severalfold. */
static unsigned cheap_residual_needs(void)
{
    return RESIDUAL_SUMS & ~(NEEDS(SQUARED_LOG_ERRORS) | NEEDS(POISSON_DEVIANCES) |
                             NEEDS(GAMMA_DEVIANCES) | NEEDS(TWEEDIE_DEVIANCES));
}

/* All the sums that fit the columns. A lone score is never refused for being no probability, but
 * a row of them may be. */
static unsigned cheap_score_needs(const struct score_places *places, unsigned needs)
{
    unsigned sided = NEEDS(POSITIVES) | NEEDS(NEGATIVES) | NEEDS(HINGE_LOSSES),
             guesses = NEEDS(FIRST_GUESSES) | NEEDS(TOP_GUESSES),
             of_probabilities = (SCORE_SUMS & ~sided & ~guesses) | PROBABILITIES;
    return (places_have_two_sides(places) ? sided : 0) | (places->width > 1 ? guesses : 0) |
           (places->width == 1 || needs & PROBABILITIES ? of_probabilities : 0);
}

static void widen_needs(struct evaluation *evaluation)
{
    enum prediction prediction = evaluation->family->prediction;
    if (evaluation->is_merged && evaluation->request->partial)
        evaluation->needs |= evaluation->available;
    else if (evaluation->is_merged && prediction == PREDICTS_SCORES)
        evaluation->needs |= evaluation->available & EVERY_CLASS;
    else if (evaluation->request->partial && prediction == PREDICTS_NUMBERS)
        evaluation->needs |= cheap_residual_needs();
    else if (evaluation->request->partial && prediction == PREDICTS_SCORES)
        evaluation->needs |= cheap_score_needs(&evaluation->places, evaluation->needs);
}

bool can_have_kept(const struct evaluation *evaluation)
{
    const struct score_places *places = &evaluation->places;
    if (evaluation->family->prediction != PREDICTS_SCORES)
        return true;
    if (evaluation->available & SCORE_SUMS & ~cheap_score_needs(places, evaluation->available))
        return false;
    return evaluation->available & EVERY_CLASS ? places->width > 1 : places->positive != NO_CLASS;
}

bool check_kept(const struct evaluation *evaluation, unsigned needs, const char *what,
                struct error *error)
{
    unsigned lacking = evaluation->is_merged ? needs & ~evaluation->available : 0;
    const struct keepsake *keepsake = keepsakes_of(evaluation->family);
    while (keepsake->name && !(keepsake->needs & lacking))
        keepsake++;
    if (!keepsake->name)
        return true;
    bool of_each_class = keepsake->needs == RANKINGS &&
                         (needs & EVERY_CLASS || evaluation->places.positive == NO_CLASS);
    return fail(error, "the summaries do not hold what %s needs; add -m %s where they are made",
                what, of_each_class ? "roc_auc_ovr" : keepsake->metric);
}

bool finish_needs(struct evaluation *evaluation, struct error *error)
{
    const struct request *request = evaluation->request;
    if (request->approx && request->plots && evaluation->family->prediction == PREDICTS_NUMBERS)
        return fail(error, "--plot draws the rows, which --approx does not keep");
    widen_needs(evaluation);
    return check_kept(evaluation, request->best ? WHOLE_CURVES : 0, "--best", error) &&
           check_kept(evaluation, request->extra_needs, request->plots ? "--plot" : "--curve",
                      error);
}

bool check_kept_for_intervals(const struct evaluation *evaluation, struct error *error)
{
    if (!evaluation->is_merged || evaluation->request->confidence == 0)
        return true;
    for (size_t i = 0; i < evaluation->choices.count; i++) {
        const struct choice *choice = &evaluation->choices.list[i];
        if ((basis_of(choice) == ON_MOMENTS || basis_of(choice) == ON_BINS) &&
            !evaluation->available_buckets &&
            !(choice->metric->traits & (OF_THE_RUN | NO_INTERVAL)))
            return fail(error,
                        "the summaries do not hold what the interval of %s needs; add --ci where "
                        "they are made",
                        choice->name);
    }
    return check_kept(evaluation, needs_of_intervals(evaluation), "--ci", error);
}

bool check_kept_probabilities(const struct evaluation *evaluation, struct error *error)
{
    const struct ledger *ledger = &evaluation->store.ledger;
    if (evaluation->family->prediction != PREDICTS_SCORES ||
        !(evaluation->needs & ONLY_PROBABILITIES))
        return true;
    for (uint32_t part = 0; part < ledger->part_count; part++)
        if (isnan(moments_bin(ledger_part(ledger, part), CONFIDENCE_BY_BIN, 0)))
            return fail(error,
                        "a score is outside 0..1, and only probabilities have a calibration");
    return true;
}
