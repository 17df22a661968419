/* Metrics of a whole confusion matrix. */
#include "metrics/metric.h"

#include "base/memory.h"
#include "base/sum.h"
#include "summary/confusion.h"

#define ONE_CLASS "all rows have one class, actual and predicted"

static double predicted(const struct class_counts *c)
{
    return c->tp + c->fp;
}

static struct value accuracy(const struct confusion *m)
{
    return proportion(m->correct, m->total, NO_WEIGHT);
}

static struct value error_rate(const struct confusion *m)
{
    return proportion(m->wrong, m->total, NO_WEIGHT);
}

static struct value balanced_accuracy(const struct confusion *m)
{
    struct sum recalls = {0};
    size_t present = 0;
    for (const struct class_counts *c = m->counts; c < m->counts + m->class_count; c++)
        if (support_of(c) > 0) {
            sum_add(&recalls, c->tp / support_of(c));
            present++;
        }
    return ratio(sum_value(recalls), (double)present, NO_WEIGHT);
}

static struct value baseline_accuracy(const struct confusion *m)
{
    double commonest = 0;
    for (const struct class_counts *c = m->counts; c < m->counts + m->class_count; c++)
        commonest = MAXIMUM(commonest, support_of(c));
    return proportion(commonest, m->total, NO_WEIGHT);
}

/* Sums over the classes, in forms that subtract no two large numbers. They are in units of a power
 * of two near the total, so that no weights overflow them. */
struct agreement {
    struct sum beyond_chance, chance_of_missing, actual_spread, predicted_spread;
    size_t classes;
};

static struct agreement agreement_of(const struct confusion *m)
{
    struct agreement sums = {0};
    int exponent;
    frexp(m->total, &exponent);
    double unit = ldexp(1, -exponent);
    for (const struct class_counts *c = m->counts; c < m->counts + m->class_count; c++) {
        double tp = c->tp * unit, fp = c->fp * unit, fn = c->fn * unit, tn = c->tn * unit;
        sum_add(&sums.beyond_chance, tp * tn);
        sum_add(&sums.beyond_chance, -fp * fn);
        sum_add(&sums.chance_of_missing, (tp + fn) * (tn + fn));
        sum_add(&sums.actual_spread, (tp + fn) * (tn + fp));
        sum_add(&sums.predicted_spread, (tp + fp) * (tn + fn));
        sums.classes += tp + fp + fn > 0;
    }
    return sums;
}

/* A constant guess among several classes correlates with nothing, so it scores 0. */
static struct value mcc(const struct confusion *m)
{
    struct agreement sums = agreement_of(m);
    double spread = sqrt(sum_value(sums.actual_spread) * sum_value(sums.predicted_spread));
    if (sums.classes < 2)
        return undefined(ONE_CLASS);
    return defined(spread > 0 ? sum_value(sums.beyond_chance) / spread : 0);
}

static struct value kappa(const struct confusion *m)
{
    struct agreement sums = agreement_of(m);
    return ratio(sum_value(sums.beyond_chance), sum_value(sums.chance_of_missing), ONE_CLASS);
}

/* The mean distance, or its square, between an actual and an unrelated predicted class. It keeps
 * running moments of the classes passed, so it takes no loop over pairs. */
static double chance_distance(const struct confusion *m, int power)
{
    struct sum total = {0}, moments[2][3] = {0};
    for (const struct class_counts *c = m->counts; c < m->counts + m->class_count; c++) {
        double shares[2] = {support_of(c) / m->total, predicted(c) / m->total};
        for (size_t side = 0; side < 2; side++) {
            struct sum *passed = moments[side];
            sum_add(&passed[2], 2 * sum_value(passed[1]) + sum_value(passed[0]));
            sum_add(&passed[1], sum_value(passed[0]));
            sum_add(&passed[0], shares[side]);
            sum_add(&total, shares[!side] * sum_value(passed[power]));
        }
    }
    return sum_value(total);
}

static struct value ordinal_kappa(const struct confusion *m, int power)
{
    struct sum observed = {0};
    for (const struct cell *cell = m->cells; cell < m->cells + m->cell_count; cell++) {
        double distance = fabs((double)cell->actual - (double)cell->predicted);
        sum_add(&observed, cell->weight * (power == 1 ? distance : distance * distance));
    }
    return complement(ratio(sum_value(observed) / m->total, chance_distance(m, power), ONE_CLASS));
}

static struct value kappa_linear(const struct confusion *m)
{
    return ordinal_kappa(m, 1);
}

static struct value kappa_quadratic(const struct confusion *m)
{
    return ordinal_kappa(m, 2);
}

const struct metric confusion_metrics[] = {
    {"accuracy", "accuracy_score", "share of the rows that are predicted right", HIGHER, 0, 1,
     BY_DEFAULT, .of_confusion = accuracy},
    {"error_rate", "zero_one_loss", "share of the rows that are predicted wrong", LOWER, 0, 1,
     .of_confusion = error_rate},
    {"balanced_accuracy", "balanced_accuracy_score", "mean recall of the actual classes", HIGHER, 0,
     1, BY_DEFAULT, .of_confusion = balanced_accuracy},
    {"baseline_accuracy", NULL, "accuracy of always guessing the commonest class", NO_DIRECTION, 0,
     1, BY_DEFAULT, .of_confusion = baseline_accuracy},
    {"mcc", "matthews_corrcoef", "Matthews' correlation of actual and predicted classes", HIGHER,
     -1, 1, BY_DEFAULT, .of_confusion = mcc},
    {"kappa", "cohen_kappa_score", "Cohen's agreement beyond chance", HIGHER, -1, 1, BY_DEFAULT,
     .of_confusion = kappa},
    {"kappa_linear", NULL, "kappa for ordered classes, a miss costing its distance", HIGHER, -1, 1,
     .of_confusion = kappa_linear},
    {"kappa_quadratic", "qwk", "kappa for ordered classes, a miss costing its squared distance",
     HIGHER, -1, 1, .of_confusion = kappa_quadratic},
    {0},
};
