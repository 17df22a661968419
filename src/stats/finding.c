#include "stats/finding.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

double critical_value(double confidence, double freedom)
{
    double tail = (1 - confidence) / 2;
    return isinf(freedom) ? gsl_cdf_ugaussian_Qinv(tail) : gsl_cdf_tdist_Qinv(tail, freedom);
}

static double two_sided_p(double statistic, double freedom)
{
    if (isinf(statistic))
        return 0;
    return 2 * (isinf(freedom) ? gsl_cdf_ugaussian_Q(fabs(statistic))
                               : gsl_cdf_tdist_Q(fabs(statistic), freedom));
}

struct finding student_finding(double estimate, double standard_error, double freedom,
                               double confidence)
{
    if (!isfinite(estimate) || !isfinite(standard_error) || !(freedom > 0))
        return (struct finding){estimate, NAN, NAN, NAN};
    double reach = critical_value(confidence, freedom) * standard_error;
    double p = estimate == 0 ? 1 : two_sided_p(estimate / standard_error, freedom);
    return (struct finding){estimate, estimate - reach, estimate + reach, p};
}
