/* Metrics of one class against the rest. */
#include "metrics/metric.h"

#include "summary/confusion.h"

#define ABSENT "the class is neither actual nor predicted in any row"

static struct value tp(const struct class_counts *c)
{
    return defined(c->tp);
}

static struct value fp(const struct class_counts *c)
{
    return defined(c->fp);
}

static struct value fn(const struct class_counts *c)
{
    return defined(c->fn);
}

static struct value tn(const struct class_counts *c)
{
    return defined(c->tn);
}

static struct value support(const struct class_counts *c)
{
    return defined(c->tp + c->fn);
}

static struct value precision(const struct class_counts *c)
{
    return proportion(c->tp, c->tp + c->fp, "the class is never predicted");
}

static struct value recall(const struct class_counts *c)
{
    return proportion(c->tp, c->tp + c->fn, NEVER_ACTUAL);
}

static struct value specificity(const struct class_counts *c)
{
    return proportion(c->tn, c->tn + c->fp, ALWAYS_ACTUAL);
}

static struct value npv(const struct class_counts *c)
{
    return proportion(c->tn, c->tn + c->fn, "the class is always predicted");
}

static struct value fpr(const struct class_counts *c)
{
    return proportion(c->fp, c->tn + c->fp, ALWAYS_ACTUAL);
}

static struct value fnr(const struct class_counts *c)
{
    return proportion(c->fn, c->tp + c->fn, NEVER_ACTUAL);
}

static struct value jaccard(const struct class_counts *c)
{
    return proportion(c->tp, c->tp + c->fp + c->fn, ABSENT);
}

static struct value f_measure(const struct class_counts *c, double beta)
{
    double hits = (1 + beta * beta) * c->tp;
    return ratio(hits, hits + beta * beta * c->fn + c->fp, ABSENT);
}

static struct value f1(const struct class_counts *c)
{
    return f_measure(c, 1);
}

static struct value fbeta(const struct class_counts *c)
{
    return f_measure(c, c->parameters->beta);
}

static struct value likelihood_ratio(struct value among_members, struct value among_others,
                                     const char *reason_if_zero)
{
    if (among_members.reason || among_others.reason)
        return among_members.reason ? among_members : among_others;
    return ratio(among_members.number, among_others.number, reason_if_zero);
}

static struct value lr_positive(const struct class_counts *c)
{
    return likelihood_ratio(recall(c), fpr(c), "there are no false positives");
}

static struct value lr_negative(const struct class_counts *c)
{
    return likelihood_ratio(fnr(c), specificity(c), "there are no true negatives");
}

#define RATE (PER_CLASS | AVERAGED)
#define COUNT (PER_CLASS | A_COUNT)

const struct metric class_metrics[] = {
    {"precision", "precision_score,ppv",
     "share of the rows predicted as the class that belong to it", HIGHER, 0, 1, RATE | BY_DEFAULT,
     .of_class = precision},
    {"recall", "recall_score,sensitivity,tpr", "share of the class's rows that are predicted as it",
     HIGHER, 0, 1, RATE | BY_DEFAULT, .of_class = recall},
    {"f1", "f1_score", "harmonic mean of precision and recall", HIGHER, 0, 1, RATE | BY_DEFAULT,
     .of_class = f1},
    {"fbeta", "fbeta_score", "f1 with recall counting --beta times as much as precision", HIGHER, 0,
     1, RATE, .of_class = fbeta},
    {"jaccard", "jaccard_score,iou", "rows both actual and predicted, over rows that are either",
     HIGHER, 0, 1, RATE, .of_class = jaccard},
    {"specificity", "tnr", "share of the other rows that are not predicted as the class", HIGHER, 0,
     1, RATE, .of_class = specificity},
    {"npv", NULL, "share of the rows not predicted as the class that are outside it", HIGHER, 0, 1,
     RATE, .of_class = npv},
    {"fpr", NULL, "share of the other rows that are predicted as the class", LOWER, 0, 1, RATE,
     .of_class = fpr},
    {"fnr", NULL, "share of the class's rows that are missed", LOWER, 0, 1, RATE, .of_class = fnr},
    {"lr_positive", "positive_likelihood_ratio", "recall over fpr: how a yes multiplies the odds",
     HIGHER, 0, INFINITY, PER_CLASS, .of_class = lr_positive},
    {"lr_negative", "negative_likelihood_ratio",
     "fnr over specificity: how a no multiplies the odds", LOWER, 0, INFINITY, PER_CLASS,
     .of_class = lr_negative},
    {"tp", NULL, "rows of the class that are predicted as it", HIGHER, 0, INFINITY, COUNT,
     .of_class = tp},
    {"fp", NULL, "other rows that are predicted as the class", LOWER, 0, INFINITY, COUNT,
     .of_class = fp},
    {"fn", NULL, "rows of the class that are predicted as another", LOWER, 0, INFINITY, COUNT,
     .of_class = fn},
    {"tn", NULL, "other rows that are not predicted as the class", HIGHER, 0, INFINITY, COUNT,
     .of_class = tn},
    {"support", NULL, "rows that truly belong to the class", NO_DIRECTION, 0, INFINITY,
     COUNT | BY_DEFAULT | OF_THE_RUN, .of_class = support},
    {0},
};
