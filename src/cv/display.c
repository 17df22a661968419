#include "cv/display.h"

#include "base/unicode.h"
#include "cv/significance.h"
#include "report/notation.h"

enum { MODEL, METRIC, MEAN, SD, RANK, P_ADJUSTED, SECONDS, TRAIN };

static void add_model_name(struct buffer *out, const struct model *model)
{
    add_key(out, model->name, buffer_add_printable);
}

static void add_heading(struct buffer *out, const struct problem *problem)
{
    const struct scheme *scheme = &problem->scheme;
    size_t draws = scheme_draws(scheme);
    buffer_add_string(out, "Predicting \"");
    buffer_add_printable(out, problem->target.name);
    buffer_printf(out, "\" from %zu rows: ", problem->folds.rows);
    if (draws > 1)
        buffer_printf(out, "%zu draws of ", draws);
    const char *kind = scheme->stratify ? "stratified " : "";
    if (is_holdout(scheme))
        buffer_printf(out, "a %sholdout\n", kind);
    else
        buffer_printf(out, "%zu %sfolds\n", problem->folds.count / draws, kind);
}

static void add_reasons(struct buffer *out, const struct standings *standings)
{
    for (size_t metric = 0; metric < standings->metrics.count; metric++)
        for (size_t place = 0; place < standings->count; place++) {
            const struct mark *mark = standings_mark(standings, place, TEST_SIDE, metric);
            if (!mark || !isnan(mark->mean) || !mark->reason)
                continue;
            buffer_add_printable(out, standings->metrics.texts[metric]);
            buffer_add_string(out, " of ");
            add_model_name(out, standings->list[place].model);
            buffer_printf(out, " is nan in a fold: %s.\n", mark->reason);
        }
}

static void add_rivals(struct buffer *out, const struct standings *standings)
{
    size_t rivals = 0, clearly_worse = 0;
    for (size_t place = 1; place < standings->count; place++) {
        double p = standings->p_adjusted[place];
        clearly_worse += p < CV_ALPHA;
        if (p >= CV_ALPHA) {
            buffer_add_string(out, rivals++ ? ", " : ", but it is not clearly better than ");
            add_model_name(out, standings->list[place].model);
        }
    }
    if (rivals)
        buffer_printf(out, " (p >= %g)", CV_ALPHA);
    else if (clearly_worse + 1 == standings->count)
        buffer_printf(out, ", and is clearly better than the rest (p < %g)", CV_ALPHA);
}

static void add_verdict(struct buffer *out, const struct standings *standings)
{
    const struct standing *leader = standings->leader;
    if (!leader || isnan(standings_mark(standings, 0, TEST_SIDE, 0)->mean))
        return;
    for (size_t place = 0; place < standings->count; place++)
        if (!standings->list[place].model->command && standings->list[place].rank == 1) {
            buffer_add_string(out, "No model beats the baseline, which ignores the features.\n");
            return;
        }
    add_model_name(out, leader->model);
    buffer_add_string(out, " has the best ");
    buffer_add_printable(out, standings->metrics.texts[0]);
    add_rivals(out, standings);
    buffer_add_string(out, ".\n");
}

static void add_failures(struct buffer *out, const struct race *race)
{
    for (size_t i = 0; i < race->count; i++)
        if (race->models[i].failure.length) {
            add_model_name(out, &race->models[i]);
            buffer_add_string(out, " failed, and is not ranked.\n");
        }
}

static void add_row(struct grid *grid, const struct standings *standings, size_t place,
                    size_t metric)
{
    const struct standing *standing = &standings->list[place];
    const struct mark *test = standings_mark(standings, place, TEST_SIDE, metric);
    const struct mark *train = standings_mark(standings, place, TRAIN_SIDE, metric);
    const double numbers[] = {
        [MEAN] = test ? test->mean : NAN,
        [SD] = test ? test->sd : NAN,
        [RANK] = (double)standing->rank,
        [P_ADJUSTED] = standings->p_adjusted[metric * standings->count + place],
        [SECONDS] = round(standing->model->seconds * 1000) / 1000,
        [TRAIN] = train ? train->mean : NAN,
    };
    size_t row = grid_add_rows(grid, 1);
    grid->columns[MODEL].keys[row] = standing->model->name;
    grid->columns[METRIC].keys[row] = text_key(standings->metrics.texts[metric]);
    for (size_t column = MEAN; column < grid->column_count; column++)
        grid->columns[column].numbers[row] = numbers[column];
}

struct grid standings_grid(const struct standings *standings)
{
    static const char *const names[] = {"model", "metric",     "mean",    "sd",
                                        "rank",  "p_adjusted", "seconds", "train"};
    struct grid grid = {.name = "cv"};
    for (size_t column = 0; column < TRAIN + (size_t)standings->race->scores_training; column++)
        grid_add_column(&grid, text_of(names[column]),
                        column < MEAN    ? GRID_KEYS
                        : column == RANK ? GRID_COUNTS
                                         : GRID_NUMBERS);
    for (size_t metric = 0; metric < standings->metrics.count; metric++)
        for (size_t place = 0; place < standings->count; place++)
            add_row(&grid, standings, place, metric);
    add_heading(&grid.heading, standings->problem);
    add_reasons(&grid.notes, standings);
    add_failures(&grid.notes, standings->race);
    add_verdict(&grid.notes, standings);
    return grid;
}

struct figure standings_figure(const struct standings *standings)
{
    struct figure figure = {.columns = 1};
    for (size_t metric = 0; metric < standings->metrics.count; metric++) {
        struct panel *panel = figure_add_panel(&figure, PANEL_INTERVALS,
                                               standings->metrics.texts[metric], (struct frame){0});
        for (size_t place = 0; place < standings->count; place++) {
            const struct model *model = standings->list[place].model;
            const struct mark *mark = standings_mark(standings, place, TEST_SIDE, metric);
            if (!mark)
                continue;
            figure_add_span(&figure, (struct span){key_text(model->name), mark->mean,
                                                   mark->mean - mark->sd, mark->mean + mark->sd});
            if (!model->command)
                panel->frame = (struct frame){.guide = GUIDE_LEVEL, .level = mark->mean};
        }
    }
    add_heading(&figure.notes, standings->problem);
    if (standings->problem->folds.count > 1)
        buffer_add_string(&figure.notes, "Bars reach one standard deviation from the mean.\n");
    return figure;
}
