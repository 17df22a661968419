#include "eval/figures.h"

#include "eval/score_figure.h"
#include "eval/slices.h"
#include "metrics/residuals.h"
#include "report/density.h"

enum { MOST_SIDE_BY_SIDE = 11, MOST_OVERLAID = 200 };

struct drawing {
    struct figure figure;
    const struct evaluation *evaluation;
    struct summary whole;
    bool has_parts; /* segments or folds are drawn too */
    struct density_axes axes;
    size_t rows_outside;
};

unsigned figure_needs(const struct family *family)
{
    return family->prediction == PREDICTS_NUMBERS  ? KEEPS(KEPT_ACTUAL) | KEEPS(KEPT_PREDICTED)
           : family->prediction == PREDICTS_SCORES ? score_figure_needs()
                                                   : 0;
}

static bool overlays(const struct evaluation *evaluation)
{
    return evaluation->family->prediction == PREDICTS_SCORES &&
           evaluation->classes.positive != NO_CLASS;
}

static struct predictions predictions_of(const struct summary *summary)
{
    const struct handful *kept = summary->residuals.kept;
    return (struct predictions){kept[KEPT_ACTUAL].items, kept[KEPT_PREDICTED].items,
                                kept[KEPT_ACTUAL].count};
}

static void draw(struct drawing *drawing, const struct summary *summary, struct text name)
{
    const struct evaluation *evaluation = drawing->evaluation;
    struct figure *figure = &drawing->figure;
    switch (evaluation->family->prediction) {
    case PREDICTS_LABELS:
        figure_add_matrix(figure, name.length ? name : text_of("Confusion matrix"),
                          &summary->confusion, evaluation->classes.names);
        break;
    case PREDICTS_NUMBERS:
        drawing->rows_outside =
            figure_add_densities(figure, name, predictions_of(summary), drawing->axes);
        figure->columns = figure->count > 8 ? 4 : 2;
        break;
    case PREDICTS_SCORES:
        if (!overlays(evaluation) || !figure->count)
            add_curve_panels(figure, evaluation, &drawing->whole,
                             overlays(evaluation) ? text_of("") : name);
        add_curves(figure, evaluation, summary, name,
                   summary == &drawing->whole && drawing->has_parts ? SERIES_POOLED : 0);
        break;
    }
}

static bool is_a_part(const struct slices *slices, size_t slice)
{
    return slices->first_of_whole
               ? slice < slices->first_of_whole && slices->list[slice].kind == POOLED_SLICE
               : slices->list[slice].kind == FOLD_SLICE;
}

static void draw_part(struct drawing *drawing, const struct slices *slices, size_t slice)
{
    const struct evaluation *evaluation = drawing->evaluation;
    const struct parts *parts = &evaluation->parts;
    struct summary summary =
        evaluation_summarise(evaluation, slices->list[slice].parts, evaluation_jobs(evaluation));
    struct buffer name = {0};
    add_section_name(&name, parts->names, slice_keys(slices, slice),
                     parts->key_count - (parts->has_folds && slices->first_of_whole));
    if (summary.totals.rows)
        draw(drawing, &summary, buffer_text(&name));
    buffer_free(&name);
    summary_free(&summary);
}

static void draw_parts(struct drawing *drawing, const struct slices *slices)
{
    size_t count = 0, most = overlays(drawing->evaluation) ? MOST_OVERLAID : MOST_SIDE_BY_SIDE;
    for (size_t slice = 0; slice < slices->count; slice++)
        count += is_a_part(slices, slice);
    drawing->has_parts = count > 0 && count <= most;
    if (count > most)
        buffer_printf(&drawing->figure.notes,
                      "Only the whole input is drawn: there are %zu %s, and room for %zu.\n", count,
                      slices->first_of_whole ? "segments" : "folds", most);
    for (size_t slice = 0; drawing->has_parts && slice < slices->count; slice++)
        if (is_a_part(slices, slice))
            draw_part(drawing, slices, slice);
}

struct figure figure_of(const struct evaluation *evaluation)
{
    unsigned jobs = evaluation_jobs(evaluation);
    struct slices slices = slices_of(&evaluation->parts, jobs);
    struct drawing drawing = {.evaluation = evaluation};
    drawing.whole = evaluation_summarise(evaluation, slices.list[slices.count - 1].parts, jobs);
    if (evaluation->family->prediction == PREDICTS_NUMBERS)
        drawing.axes = density_axes_for(predictions_of(&drawing.whole));
    draw_parts(&drawing, &slices);
    draw(&drawing, &drawing.whole, text_of(drawing.has_parts ? "(all)" : ""));
    if (drawing.rows_outside)
        buffer_printf(&drawing.figure.notes, "Rows too far out to be shown: %zu.\n",
                      drawing.rows_outside);
    summary_free(&drawing.whole);
    slices_free(&slices);
    return drawing.figure;
}
