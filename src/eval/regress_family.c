/* Predicted numbers. */
#include "eval/evaluation.h"

#include "eval/approx.h"
#include "metrics/residuals.h"

static bool start(struct evaluation *evaluation, struct error *error)
{
    const struct parameters *parameters = &evaluation->request->parameters;
    unsigned needs = evaluation->needs;
    if (parameters->power > 0 && parameters->power < 1)
        return fail(error, "--power: no Tweedie distribution has a power between 0 and 1");
    evaluation->store.ledger.plan =
        moments_plan(residual_statistics, RESIDUAL_STATISTICS, needs, parameters);
    if (evaluation->request->approx && needs & KEEPS(KEPT_ERRORS))
        evaluation->store.sketch = sketch_create(evaluation->request->approx, 1);
    if (evaluation->request->approx)
        return true;
    if (evaluation->weighted && KEEPS_ANY(needs))
        needs |= KEEPS(KEPT_WEIGHTS);
    for (size_t column = 0; column < KEPT_COLUMNS; column++)
        evaluation->store.piles[column].item_size = needs & KEEPS(column) ? sizeof(double) : 0;
    return true;
}

static void prepare(struct evaluation *evaluation, const struct rows *rows, struct deposit *deposit)
{
    for (size_t column = 0; column < KEPT_COLUMNS; column++) {
        struct pile *pile = &deposit->piles[column];
        if (!pile->item_size || !rows->count)
            continue;
        kept_terms[column](rows, &evaluation->request->parameters,
                           pile_room(pile, rows->count, rows->parts));
        if (rows->parts)
            memcpy(pile->parts, rows->parts, rows->count * sizeof *rows->parts);
        pile->count = rows->count;
    }
}

static void summarise(const struct evaluation *evaluation, struct part_list parts, unsigned jobs,
                      struct summary *summary)
{
    struct residuals *residuals = &summary->residuals;
    residuals->moments = ledger_total(&evaluation->store.ledger, parts);
    residuals->jobs = jobs;
    for (size_t column = 0; column < KEPT_COLUMNS; column++)
        residuals->kept[column] = pile_take(&evaluation->store.piles[column], parts);
    if (evaluation->store.sketch.layers)
        residuals_of_sketch(residuals, &evaluation->store.sketch, parts);
    totals_from_moments(&summary->totals, residuals->moments);
}

static const struct metric *const tables[] = {run_metrics, regress_metrics, residual_doubts, NULL};

const struct family regress_family = {
    "regress", tables, PREDICTS_NUMBERS, .start = start, .prepare = prepare, .summarise = summarise,
};
