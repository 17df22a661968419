#include "stats/areas.h"

#include "base/memory.h"
#include "metrics/losses.h"
#include "stats/proportions.h"

#include <stdlib.h>

/* A fraction of a row is imagined to be ranked at random, so that classes which happen to lie apart
 * are not taken for ones that always do. */
#define IMAGINED_ROWS 0.25

/* Precision rests on the few rows at the top, so its variance is drawn towards a proportion's, as
 * if by this many more rows. */
#define PRIOR_ROWS_OF_PRECISION 2

/* Student's t gets these multiples of the rows' freedom, which are from simulation. Wilson's form
 * already follows most of a ROC area's variance, but a precision's rests on heavy tails. */
#define FREEDOM_OF_ROC 4
#define FREEDOM_OF_PRECISION 0.5

struct class_rows {
    double weight, squares;
    double reliance; /* of the area on the class's rows, on any scale */
};

/* By Satterthwaite's rule, as if each class's rows varied alike. */
static struct area_support support_of_classes(const struct class_rows *classes, size_t count)
{
    double total = 0, variance = 0, uncertainty = 0, alone = 0;
    for (const struct class_rows *own = classes; own < classes + count; own++) {
        if (!(own->squares > 0))
            continue;
        double rows = effective_size(own->weight, own->squares);
        double part = own->reliance * own->reliance / rows;
        total += own->reliance;
        variance += part;
        uncertainty += part * part / fmax(rows - 1, 1);
        alone += rows <= 1 ? part : 0;
    }
    return (struct area_support){total * total / variance, variance * variance / uncertainty,
                                 .unseen = alone / (total * total)};
}

/* A class's rows count in its own area, and among the rest in every other class's. */
static void rely_by_share(struct class_rows *classes, size_t count)
{
    double weight = 0, odds = 0;
    for (size_t i = 0; i < count; i++)
        weight += classes[i].weight;
    for (size_t i = 0; i < count; i++)
        odds += classes[i].reliance = classes[i].weight / (weight - classes[i].weight);
    for (size_t i = 0; i < count; i++)
        classes[i].reliance = classes[i].weight / weight * (1 + odds - classes[i].reliance);
}

struct area_support support_of_rows(const struct rows *rows, const struct target *target)
{
    size_t count = place_count(rows->width);
    bool is_mean = target->class >= count;
    struct class_rows *classes = allocate_zeroed(count, sizeof *classes);
    for (size_t i = 0; i < rows->count; i++) {
        double weight = rows->weights ? rows->weights[i] : 1;
        classes[rows->places[i]].weight += weight;
        classes[rows->places[i]].squares += weight * weight;
    }
    for (size_t i = 0; i < count; i++)
        classes[i].reliance = count == 2 || is_mean || target->class == i;
    if (target->choice->metric->traits & BY_CLASS_SHARE)
        rely_by_share(classes, count);
    struct area_support support = support_of_classes(classes, count);
    free(classes);
    return support;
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
    if (max_fpr < 1) {
        support.rows = fmin(support.rows, fmax(support.negatives * max_fpr, 1));
        support.freedom = fmin(support.freedom, support.rows);
    }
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

void bound_area(struct target *target, struct influences influences, size_t value,
                struct area_support support, double max_fpr, double confidence)
{
    double area = target->finding.estimate;
    double error = standard_error_of(influences_on(influences, value), influences.unit_count);
    unsigned needs = target->choice->metric->needs;
    target->finding =
        needs & (WALKS(PRECISION_STEPS) | WALKS(PRECISION_AREA))
            ? precision_interval(area, influences.biases[value], error * error, support, confidence)
            : roc_area_interval(area, error * error, needs & WALKS(PARTIAL_ROC_AREA) ? max_fpr : 1,
                                support, confidence);
}
