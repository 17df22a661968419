/* Whether probabilities come true as often as they say. */
#include "metrics/metric.h"

#include "metrics/losses.h"

static struct value ece(const struct scores *s)
{
    double gaps = 0;
    for (size_t bin = 0; bin < s->moments.plan->parameters->bins; bin++)
        gaps += fabs(moments_bin(s->moments, GAPS_BY_BIN, bin));
    return isnan(gaps) ? undefined(NOT_PROBABILITIES) : defined(gaps / moments_weight(s->moments));
}

const struct metric calibration_metrics[] = {
    {"ece", NULL, "mean gap between confidence and outcome, over --bins bins", LOWER, 0, 1,
     BY_DEFAULT, NEEDS(GAPS_BY_BIN) | PROBABILITIES, .of_scores = ece},
    {0},
};
