#include "stats/proportions.h"

#include <gsl/gsl_randist.h>

struct finding wilson_reaching(double share, double trials, double z)
{
    double pull = z * z / trials;
    double centre = (share + pull / 2) / (1 + pull);
    double reach = sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull);
    return (struct finding){share, share == 0 ? 0 : centre - reach, share == 1 ? 1 : centre + reach,
                            NAN};
}

struct finding wilson_interval(double share, double trials, double confidence)
{
    return wilson_reaching(share, trials, critical_value(confidence, INFINITY));
}

/* Kish's size assumes that weights say nothing of the outcome. Where heavy rows do lean to the
 * rarer outcome, the size that gives the observed variance is the smaller. */
double effective_trials(struct value share, struct value squared)
{
    double kish = share.trials / squared.trials * share.trials, p = share.number;
    double spread = (1 - p) * (1 - p) * squared.number + p * p * (1 - squared.number);
    return spread > 0 && p * (1 - p) > 0 ? kish * fmin(1, p * (1 - p) / spread) : kish;
}

/* Sums the tail term by term, since GSL's continued fraction gives up on millions of pairs. */
static double sign_test(uint32_t gains, uint32_t losses)
{
    uint32_t pairs = gains + losses, fewer = gains < losses ? gains : losses;
    if (pairs - 2 * fewer <= 1)
        return 1;
    double term = gsl_ran_binomial_pdf(fewer, 0.5, pairs), tail = 0;
    for (uint32_t k = fewer; tail + term > tail; k--) {
        tail += term;
        term *= k / (pairs - k + 1.0);
    }
    return fmin(1, 2 * tail);
}

struct finding mcnemar_test(uint32_t gains, uint32_t losses, double rows, double confidence)
{
    double up = (gains + 1.0) / (rows + 2), down = (losses + 1.0) / (rows + 2);
    double error = sqrt((up + down - (up - down) * (up - down)) / (rows + 2));
    struct finding smoothed = student_finding(up - down, error, INFINITY, confidence);
    return (struct finding){((double)gains - losses) / rows, fmax(smoothed.low, -1),
                            fmin(smoothed.high, 1), sign_test(gains, losses)};
}
