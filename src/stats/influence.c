#include "stats/influence.h"

#include "base/memory.h"
#include "stats/studentised.h"

#include <gsl/gsl_sort_double.h>
#include <stdlib.h>

/* In effective rows. With fewer than the least, one row has nearly all the weight. */
#define FEW_ROWS 9.5
#define LEAST_ROWS 1.5
#define NUDGE 0x1p-10

/* The way that a value takes as its units are weighed by their influence on it. */
struct path {
    const struct population *population;
    size_t value;
    const double *influences;
    double start, error;
    double slope; /* of the value by the tilt, at the start */
};

static double change_at(const struct path *path, double tilt)
{
    const struct population *population = path->population;
    size_t count = population->unit_count;
    double *multipliers = allocate(count + population->value_count, sizeof *multipliers);
    for (size_t i = 0; i < count; i++)
        multipliers[i] = fmax(1 + tilt * (path->influences[i] / path->error), 0);
    population->measure(population->context, multipliers, multipliers + count);
    double change = multipliers[count + path->value] - path->start;
    free(multipliers);
    return change;
}

static struct path path_of(const struct population *population, struct influences influences,
                           size_t value)
{
    struct path path = {population, value, influences_on(influences, value),
                        .start = influences.measured[value]};
    path.error = standard_error_of(path.influences, influences.unit_count);
    path.slope = path.error > 0 ? change_at(&path, NUDGE) / NUDGE : 0;
    return path;
}

/* How far the value moves in some standard errors, down if they are negative. It follows its own
 * curve, as in the ABC interval of DiCiccio and Efron (1992). */
static double along(const struct path *path, double errors)
{
    double straight = errors * path->error;
    if (!(path->slope > 0))
        return straight;
    double tilt = straight / path->slope, lightest = 0;
    for (size_t i = 0; i < path->population->unit_count; i++)
        lightest = fmin(lightest, tilt * (path->influences[i] / path->error));
    /* No unit may vanish. The rest of the way is straight, at the slope so far or the first one. */
    double reached = fmin((1 - TRACE_OF_A_ROW) / fabs(lightest), 1);
    double change = change_at(path, reached * tilt);
    if (!(change * errors > 0))
        return straight;
    return change + copysign((1 - reached) * fmin(fabs(change / reached), fabs(straight)), change);
}

/* A few rows have too few distinct resamples to show the tails, so Student's t bounds them. */
static struct finding at_least_student(struct finding found, const struct path *path,
                                       double freedom, double confidence)
{
    double rows = path->population->effective_rows;
    if (!(rows >= LEAST_ROWS))
        return (struct finding){found.estimate, NAN, NAN, NAN};
    freedom = rows < FEW_ROWS ? fmax(rows - 1, 1) : freedom;
    if (isinf(freedom))
        return found;
    struct finding student =
        student_finding(found.estimate, path->error * sqrt(rows / (rows - 1)), freedom, confidence);
    return (struct finding){found.estimate, MINIMUM(found.low, student.low),
                            MAXIMUM(found.high, student.high), MAXIMUM(found.p, student.p)};
}

size_t bound_by_influence(const struct population *population, struct targets targets,
                          const struct effort *effort)
{
    struct influences influences = jackknife(population, effort->jobs);
    struct pivots pivots = draw_pivots(influences, WITH_REPLACEMENT, effort);
    for (size_t i = 0; i < targets.count; i++) {
        struct finding *found = &targets.list[i].finding;
        struct path path = path_of(population, influences, i);
        bool unbounded = targets.list[i].choice->metric->of_residuals;
        double down = pivotal_reach(influences, pivots, i, DOWN, unbounded, effort->confidence);
        double up = pivotal_reach(influences, pivots, i, UP, unbounded, effort->confidence);
        found->low = found->estimate + along(&path, -down);
        found->high = found->estimate + along(&path, up);
        *found = at_least_student(*found, &path, INFINITY, effort->confidence);
    }
    free(pivots.values);
    influences_free(&influences);
    return pivots.count;
}

/* Where the second side's units start among those of both. */
static size_t offset_of(const struct difference *difference)
{
    return difference->paired ? 0 : difference->sides[0].unit_count;
}

static void measure_difference(const void *context, const double *multipliers, double *value)
{
    const struct difference *difference = context;
    const struct population *sides = difference->sides;
    double old;
    sides[0].measure(sides[0].context, multipliers, &old);
    sides[1].measure(sides[1].context, multipliers + offset_of(difference), value);
    *value -= difference->sign * old;
}

static struct influences net_influences(const struct difference *difference, unsigned jobs)
{
    size_t offset = offset_of(difference), count = offset + difference->sides[1].unit_count;
    struct influences net = {allocate_zeroed(count, sizeof(double)), 1, count,
                             .measured = allocate_zeroed(1, sizeof(double))};
    for (size_t side = 0; side < 2; side++) {
        struct influences own = jackknife(&difference->sides[side], jobs);
        double sign = side ? 1 : -difference->sign;
        for (size_t i = 0; i < own.unit_count; i++)
            net.values[side * offset + i] += sign * own.values[i];
        *net.measured += sign * *own.measured;
        influences_free(&own);
    }
    return net;
}

/* The sizes of a direction's pivots, in rising order. Where a few rows lean one way, larger ones
 * may lie unseen beyond them, which resampling allows for. Whether those few are mere chance is
 * told by giving them random signs, as a permutation test would. */
static struct pivots reaches_towards(struct influences net, double direction,
                                     const struct effort *effort)
{
    bool with_the_lean = direction * shape_of(net.values, net.unit_count).lean > 0;
    struct pivots pivots =
        draw_pivots(net, with_the_lean ? WITH_REPLACEMENT : WITH_RANDOM_SIGNS, effort);
    for (size_t i = 0; i < pivots.count; i++)
        pivots.values[i] = fabs(pivots.values[i]);
    gsl_sort(pivots.values, 1, pivots.count);
    return pivots;
}

/* The share of the reaches that carry the estimate to 0, counting the sample itself as one. */
static double chance_of_zero(const struct path *path, double estimate, struct pivots reaches)
{
    size_t short_of_it = 0;
    for (size_t end = reaches.count; short_of_it < end;) {
        size_t middle = (short_of_it + end) / 2;
        if (fabs(along(path, copysign(reaches.values[middle], -estimate))) < fabs(estimate))
            short_of_it = middle + 1;
        else
            end = middle;
    }
    return (double)(reaches.count - short_of_it + 1) / (double)(reaches.count + 1);
}

struct finding test_by_influence(struct difference difference, const struct effort *effort)
{
    struct influences net = net_influences(&difference, effort->jobs);
    double fewer = fmin(difference.sides[0].effective_rows, difference.sides[1].effective_rows);
    struct population both = {.unit_count = net.unit_count,
                              .value_count = 1,
                              .measure = measure_difference,
                              .context = &difference,
                              .effective_rows = fewer};
    struct path path = path_of(&both, net, 0);
    struct finding found = {difference.estimate, .p = 1};
    for (int direction = -1; direction <= 1; direction += 2) {
        struct pivots reaches = reaches_towards(net, direction, effort);
        if (direction * found.estimate < 0)
            found.p = chance_of_zero(&path, found.estimate, reaches);
        double reach = upper_quantile(reaches.values, reaches.count, 1 - effort->confidence);
        *(direction < 0 ? &found.low : &found.high) =
            found.estimate + along(&path, direction * reach);
        free(reaches.values);
    }
    found = at_least_student(found, &path, difference.freedom, effort->confidence);
    influences_free(&net);
    return found;
}
