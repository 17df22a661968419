#include "eval/score_figure.h"

#include "eval/views.h"
#include "metrics/losses.h"
#include "metrics/measure.h"
#include "report/readable.h"

#include <stdlib.h>

enum { POINTS_TRACED = 2000 };
enum curve { ROC, PRECISION_RECALL, CALIBRATION };

static const struct curve_kind {
    const char *title, *metric, *abbreviation;
    struct frame frame;
} kinds[] = {
    [ROC] = {"ROC",
             "roc_auc",
             "AUC",
             {{"false positive rate", 0, 1}, {"true positive rate", 0, 1}, GUIDE_DIAGONAL, 0}},
    [PRECISION_RECALL] = {"Precision and recall",
                          "average_precision",
                          "AP",
                          {{"recall", 0, 1}, {"precision", 0, 1}, NO_GUIDE, 0}},
    [CALIBRATION] =
        {"Calibration",
         "ece",
         "ECE",
         {{"predicted probability", 0, 1}, {"share that came true", 0, 1}, GUIDE_DIAGONAL, 0}},
};

static struct choice choice_of(enum curve curve)
{
    struct choice choice;
    choice_find(&choice, score_family.tables, text_of(kinds[curve].metric), IGNORE_ERROR);
    return choice;
}

/* Drawing must not make an error of scores that are no probabilities. */
unsigned score_figure_needs(void)
{
    unsigned needs = WHOLE_CURVES | calibration_view.needs;
    for (enum curve curve = ROC; curve <= CALIBRATION; curve++)
        needs |= choice_of(curve).metric->needs;
    return needs & ~(unsigned)(PROBABILITIES | ONLY_PROBABILITIES);
}

static double value_of(enum curve curve, const struct summary *summary, uint32_t class)
{
    struct choice choice = choice_of(curve);
    return measure(summary, &choice, class).number;
}

void add_curve_panels(struct figure *figure, const struct evaluation *evaluation,
                      const struct summary *whole, struct text name)
{
    bool are_probabilities = (evaluation->places.width == 1 || evaluation->needs & PROBABILITIES) &&
                             !isnan(value_of(CALIBRATION, whole, evaluation->classes.positive));
    figure->columns = are_probabilities ? CALIBRATION + 1 : CALIBRATION;
    for (size_t curve = 0; curve < figure->columns; curve++) {
        struct buffer title = {0};
        buffer_printf(&title, "%s%s", kinds[curve].title, name.length ? ": " : "");
        buffer_add(&title, name);
        figure_add_panel(figure, PANEL_LINES, buffer_text(&title), kinds[curve].frame);
        buffer_free(&title);
    }
}

struct line {
    double *x, *y;
    size_t count;
};

static void extend(struct line *line, double x, double y)
{
    line->x[line->count] = x;
    line->y[line->count++] = y;
}

static struct grid trace(enum curve curve, const struct evaluation *evaluation,
                         const struct summary *summary, uint32_t class)
{
    struct request request = *evaluation->request;
    struct evaluation thinned = *evaluation;
    request.points = POINTS_TRACED;
    thinned.request = &request;
    return view_of_summary(curve == CALIBRATION ? &calibration_view : curve_views[curve], &thinned,
                           summary, class);
}

/* Each view ends with its x and y. Precision goes in steps, as average precision sums it. */
static struct line line_of(enum curve curve, const struct grid *grid)
{
    const double *x = grid->columns[grid->column_count - 2].numbers;
    const double *y = grid->columns[grid->column_count - 1].numbers;
    struct line line = {allocate(2 * grid->rows + 1, sizeof(double)),
                        allocate(2 * grid->rows + 1, sizeof(double)), 0};
    for (size_t row = 0; row < grid->rows; row++) {
        if (curve == PRECISION_RECALL)
            extend(&line, row ? x[row - 1] : 0, y[row]);
        extend(&line, x[row], y[row]);
    }
    return line;
}

static void add_curve(struct figure *figure, enum curve curve, const struct evaluation *evaluation,
                      const struct summary *summary, uint32_t class, struct text name,
                      unsigned traits)
{
    double value = value_of(curve, summary, class);
    struct buffer legend = {0};
    buffer_add(&legend, name);
    buffer_printf(&legend, "%s%s ", name.length ? ": " : "", kinds[curve].abbreviation);
    add_readable(&legend, value, GRID_NUMBERS, 0);
    struct grid grid = trace(curve, evaluation, summary, class);
    struct line line = line_of(curve, &grid);
    panel_add_series(figure, figure->count - figure->columns + curve, buffer_text(&legend), traits,
                     line.x, line.y, isnan(value) ? 0 : line.count);
    free(line.x);
    free(line.y);
    grid_free(&grid);
    buffer_free(&legend);
}

void add_curves(struct figure *figure, const struct evaluation *evaluation,
                const struct summary *summary, struct text name, unsigned traits)
{
    const struct classes *classes = &evaluation->classes;
    for (enum curve curve = ROC; curve < CALIBRATION; curve++) {
        if (classes->positive != NO_CLASS)
            add_curve(figure, curve, evaluation, summary, classes->positive, name, traits);
        for (uint32_t i = 0; classes->positive == NO_CLASS && i < classes->count; i++)
            add_curve(figure, curve, evaluation, summary, i, classes->names[i], 0);
    }
    if (figure->columns > CALIBRATION)
        add_curve(figure, CALIBRATION, evaluation, summary, classes->positive,
                  classes->positive == NO_CLASS ? text_of("the likeliest class") : name,
                  classes->positive == NO_CLASS ? SERIES_MARKED | SERIES_POOLED
                                                : SERIES_MARKED | traits);
}
