/* A metric is one function of a summary, and one row that describes it. */
#ifndef MLEVAL_METRICS_METRIC_H
#define MLEVAL_METRICS_METRIC_H

#include "summary/parameters.h"

#include <math.h>

/* Reasons for an undefined value that several metrics share. */
#define NEVER_ACTUAL "no row truly belongs to the class"
#define ALWAYS_ACTUAL "every row truly belongs to the class"
#define ONE_ACTUAL_CLASS "all rows are of one class"
#define NO_WEIGHT "no row has any weight"
#define TOO_LARGE "the numbers are too large to work with"
#define NO_THRESHOLD "no threshold meets the constraints and gives the goal a value"

struct value {
    double number;
    const char *reason; /* why the number is NaN */
    double trials;      /* if the number is a plain proportion, what it is a share of; else 0 */
};

static inline struct value defined(double number)
{
    return (struct value){.number = number};
}

static inline struct value undefined(const char *reason)
{
    return (struct value){.number = NAN, .reason = reason};
}

static inline struct value ratio(double part, double whole, const char *reason_if_zero)
{
    return whole != 0 ? defined(part / whole) : undefined(reason_if_zero);
}

static inline struct value proportion(double hits, double trials, const char *reason_if_zero)
{
    struct value share = ratio(hits, trials, reason_if_zero);
    share.trials = trials;
    return share;
}

static inline struct value complement(struct value value)
{
    value.number = 1 - value.number;
    return value;
}

static inline struct value square_root(struct value value)
{
    value.number = sqrt(value.number);
    return value;
}

/* Which way is better. */
enum direction { NO_DIRECTION, HIGHER, LOWER, NEARER_ZERO };

enum metric_trait {
    BY_DEFAULT = 1 << 0,
    A_COUNT = 1 << 1,              /* a whole number, unless rows are weighted */
    READS_BACK = 1 << 2,           /* printed with every digit that it takes to read it back */
    PER_CLASS = 1 << 3,            /* NAME:CLASS; plain NAME is the positive class's */
    MACRO = 1 << 4,                /* also has NAME_macro */
    MICRO = 1 << 5,                /* also has NAME_micro */
    WEIGHTED = 1 << 6,             /* also has NAME_weighted */
    OF_THE_RUN = 1 << 7,           /* describes the input, not the model: it has no interval */
    NO_INTERVAL = 1 << 8,          /* no interval for it is sound */
    TWO_CLASSES = 1 << 9,          /* needs scores of two classes, one of them positive */
    CLASS_COLUMNS = 1 << 10,       /* needs a score for each class */
    BY_DEFAULT_FOR_MANY = 1 << 11, /* in place of BY_DEFAULT, for scores of many classes */
    A_TOTAL = 1 << 12,             /* grows with the rows, as a count does */
    AN_ERROR_BOUND = 1 << 13,      /* NAME_error, which goes with NAME under --approx */
    BY_CLASS_SHARE = 1 << 14,      /* a mean in which each class counts by its own rows alone */
    AVERAGED = MACRO | MICRO | WEIGHTED,
};

#define NEEDS(statistic) (1U << (statistic))

struct class_counts;
struct confusion;
struct ranking;
struct residuals;
struct scores;
struct summary;

struct metric {
    const char *name;
    const char *aliases; /* comma-separated, or NULL */
    const char *meaning;
    enum direction direction;
    double low, high;
    unsigned traits;
    unsigned needs; /* the parts of its summary that it reads */
    /* One of these is set. */
    struct value (*of_summary)(const struct summary *);
    struct value (*of_class)(const struct class_counts *);
    struct value (*of_confusion)(const struct confusion *);
    struct value (*of_residuals)(const struct residuals *);
    struct value (*of_ranking)(const struct ranking *);
    struct value (*of_scores)(const struct scores *);
};

/* Each table ends at a row without a name. */
extern const struct metric run_metrics[], confusion_metrics[], class_metrics[], regress_metrics[],
    score_metrics[], ranking_metrics[], calibration_metrics[], threshold_metrics[],
    ranking_doubts[], residual_doubts[];

#define SCORE_TABLES score_metrics, ranking_metrics, calibration_metrics

#endif
