#include "stats/areas.h"

#include "base/memory.h"
#include "metrics/losses.h"
#include "stats/jackknife.h"
#include "stats/proportions.h"

/* A fraction of a row is imagined to be ranked at random, so that classes which happen to lie apart
 * are not taken for ones that always do. */
#define IMAGINED_ROWS 0.25

/* Precision rests on the few rows at the top, so its variance is drawn towards a proportion's, as
 * if by this many more rows. */
#define PRIOR_ROWS_OF_PRECISION 2

/* Student's t gets these multiples of the rows' freedom, which are from simulation. Wilson's form
 * already follows most of a ROC area's variance, but a precision's rests on heavy tails. */
#define FREEDOM_OF_ROC 4
#define FREEDOM_OF_PRECISION 0.75

struct area_support support_of_classes(const double *rows, size_t count)
{
    double present = 0, variance = 0, uncertainty = 0, alone = 0;
    for (const double *own = rows; own < rows + count; own++)
        if (*own > 0) {
            present++;
            variance += 1 / *own;
            uncertainty += 1 / (*own * *own * fmax(*own - 1, 1));
            alone += *own <= 1;
        }
    return (struct area_support){present * present / variance, variance * variance / uncertainty,
                                 .unseen = alone / (present * present)};
}

static struct finding wilson_of_variance(double area, double centre, double variance,
                                         double freedom, double confidence)
{
    struct finding found = wilson_reaching(centre, centre * (1 - centre) / variance,
                                           critical_value(confidence, freedom));
    return (struct finding){area, MINIMUM(found.low, area), MAXIMUM(found.high, area), NAN};
}

/* The interval is for the mean true positive rate, of which the area is McClish's rescaling. */
struct finding roc_area_interval(double area, double variance, double max_fpr,
                                 struct area_support support, double confidence)
{
    if (max_fpr < 1)
        support.freedom = fmin(support.freedom, fmax(support.negatives * max_fpr, 1));
    double chance = max_fpr / 2, scale = 2 - max_fpr, gap = (area - 0.5) * scale;
    double rate = fmax(chance + gap, 0),
           imagined = IMAGINED_ROWS / (support.freedom + 1 + IMAGINED_ROWS);
    double at_random = gap * gap + max_fpr / 3 - chance * chance;
    variance = variance * scale * scale + support.unseen * rate * (1 - rate);
    variance += imagined * (at_random / support.rows - variance);
    struct finding found = support.freedom >= 1
                               ? wilson_of_variance(rate, rate - imagined * gap, variance,
                                                    FREEDOM_OF_ROC * support.freedom, confidence)
                               : wilson_interval(rate, support.freedom + 1, confidence);
    return (struct finding){area, area + (found.low - rate) / scale,
                            area + (found.high - rate) / scale, NAN};
}

/* The bias is taken off on the logit scale, which keeps the centre within bounds. */
static struct finding precision_interval(double area, double bias, double variance,
                                         struct area_support support, double confidence)
{
    double spread = area * (1 - area), freedom = support.freedom + PRIOR_ROWS_OF_PRECISION;
    if (!(spread > 0 && variance > 0))
        return wilson_interval(area, support.rows, confidence);
    double centre = area / (area + (1 - area) * exp(bias / spread));
    double per_trial = variance / spread + support.unseen;
    per_trial += (1 / support.rows - per_trial) * PRIOR_ROWS_OF_PRECISION / freedom;
    return wilson_of_variance(area, centre, per_trial * centre * (1 - centre),
                              FREEDOM_OF_PRECISION * freedom, confidence);
}

void bound_areas(const struct population *population, struct targets targets, double max_fpr,
                 struct area_support support, const struct effort *effort)
{
    struct influences influences = jackknife(population, effort->jobs);
    for (size_t i = 0; i < targets.count; i++) {
        struct finding *found = &targets.list[i].finding;
        double error = standard_error_of(influences_on(influences, i), influences.unit_count);
        unsigned needs = targets.list[i].choice->metric->needs;
        *found = needs & (WALKS(PRECISION_STEPS) | WALKS(PRECISION_AREA))
                     ? precision_interval(found->estimate, influences.biases[i], error * error,
                                          support, effort->confidence)
                     : roc_area_interval(found->estimate, error * error,
                                         needs & WALKS(PARTIAL_ROC_AREA) ? max_fpr : 1, support,
                                         effort->confidence);
    }
    influences_free(&influences);
}
