#include "report/density.h"

#include "base/sort.h"

#include <stdlib.h>

enum { BINS = 64, SAMPLE_ROWS = 20000, TAIL_ONE_IN = 200, WILD_FACTOR = 20 };

/* All the values' range, and a sample of them. */
struct spread {
    struct axis range;
    uint64_t *sample;
    size_t count;
};

static void take(struct spread *spread, double value, bool sampled)
{
    axis_include(&spread->range, value);
    if (sampled && isfinite(value))
        spread->sample[spread->count++] = key_of_number(value);
}

static struct axis settle(struct spread *spread)
{
    struct axis range = spread->range;
    size_t tail = spread->count / TAIL_ONE_IN;
    if (tail) {
        sort_keys(spread->sample, spread->count, 1);
        double low = number_of_key(spread->sample[tail]),
               high = number_of_key(spread->sample[spread->count - 1 - tail]);
        if (high > low && range.high - range.low > WILD_FACTOR * (high - low)) {
            range.low = fmax(range.low, low - (high - low));
            range.high = fmin(range.high, high + (high - low));
        }
    }
    free(spread->sample);
    return range;
}

struct density_axes density_axes_for(struct predictions predictions)
{
    struct spread values = {EMPTY_AXIS, allocate(SAMPLE_ROWS, 2 * sizeof(uint64_t)), 0};
    struct spread errors = {EMPTY_AXIS, allocate(SAMPLE_ROWS, sizeof(uint64_t)), 0};
    size_t stride = predictions.count / SAMPLE_ROWS + 1;
    for (size_t i = 0, next = 0; i < predictions.count; i++) {
        bool sampled = i == next;
        next += sampled ? stride : 0;
        take(&values, predictions.actual[i], sampled);
        take(&values, predictions.predicted[i], sampled);
        take(&errors, predictions.predicted[i] - predictions.actual[i], sampled);
    }
    struct axis error_range = settle(&errors);
    axis_include(&error_range, 0);
    return (struct density_axes){axis_fitted((struct axis){0}, settle(&values)),
                                 axis_fitted((struct axis){0}, error_range)};
}

static double *add_panel(struct figure *figure, struct text name, const char *title,
                         struct frame frame)
{
    struct panel *panel =
        figure_add_panel(figure, PANEL_DENSITY, name.length ? name : text_of(title), frame);
    panel->side = BINS;
    return panel->cells = allocate_zeroed((size_t)BINS * BINS, sizeof *panel->cells);
}

/* BINS for a value outside the axis. */
static size_t bin_of(struct axis axis, double value)
{
    double share = axis_share(axis, value);
    return share >= 0 && share < 1 ? (size_t)(share * BINS) : BINS;
}

static bool count_in(double *cells, size_t column, size_t row)
{
    bool inside = column < BINS && row < BINS;
    if (inside)
        cells[row * BINS + column]++;
    return inside;
}

size_t figure_add_densities(struct figure *figure, struct text name, struct predictions predictions,
                            struct density_axes axes)
{
    struct axis actual = axes.values, predicted = axes.values, error = axes.errors;
    actual.label = "actual";
    predicted.label = "predicted";
    error.label = "error (predicted \u2212 actual)";
    double *agreement = add_panel(figure, name, "Predicted against actual",
                                  (struct frame){actual, predicted, GUIDE_DIAGONAL, 0});
    double *errors =
        add_panel(figure, name, "Errors", (struct frame){predicted, error, GUIDE_LEVEL, 0});
    size_t outside = 0;
    for (size_t i = 0; i < predictions.count; i++) {
        double truth = predictions.actual[i], guess = predictions.predicted[i];
        size_t bin = bin_of(predicted, guess);
        bool in_first = count_in(agreement, bin_of(actual, truth), bin);
        bool in_second = count_in(errors, bin, bin_of(error, guess - truth));
        outside += !in_first || !in_second;
    }
    return outside;
}
