#include "summary/summary.h"

#include <stdlib.h>

void totals_from_moments(struct totals *totals, struct moments moments)
{
    totals->rows = (uint64_t)moments.cells[ROWS_CELL];
    totals->weight = moments_weight(moments);
}

size_t summary_class_count(const struct summary *summary)
{
    return summary->confusion.classes ? summary->confusion.class_count
                                      : summary->scores.class_count;
}

uint32_t summary_class(const struct summary *summary, size_t i)
{
    return summary->confusion.classes ? summary->confusion.classes[i] : (uint32_t)i;
}

static void free_scores(struct scores *scores)
{
    free(scores->moments.cells);
    for (size_t i = 0; scores->rankings && i < scores->class_count; i++)
        ranking_release(&scores->rankings[i]);
    free(scores->rankings);
    free(scores->pairwise_aucs);
}

void summary_free(struct summary *summary)
{
    confusion_free(&summary->confusion);
    free(summary->residuals.moments.cells);
    for (size_t i = 0; i < KEPT_COLUMNS; i++)
        handful_free(&summary->residuals.kept[i]);
    free_scores(&summary->scores);
    *summary = (struct summary){0};
}
