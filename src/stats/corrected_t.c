#include "stats/corrected_t.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

struct finding corrected_t_test(const double *values, size_t count, double test_ratio,
                                double confidence)
{
    double mean = count ? gsl_stats_mean(values, 1, count) : NAN;
    double variance = count > 1 ? gsl_stats_variance_m(values, 1, count, mean) : NAN;
    double standard_error = sqrt(variance * (1 / (double)count + test_ratio));
    return student_finding(mean, standard_error, (double)count - 1, confidence);
}
