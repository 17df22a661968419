#include "eval/rankings.h"

#include "base/cpu.h"
#include "base/parallel.h"
#include "eval/approx.h"
#include "metrics/losses.h"

#include <stdlib.h>

enum { LARGE_PART = 1 << 18 };

static bool needs_rankings(const struct evaluation *evaluation)
{
    return WALKED(evaluation->needs) || evaluation->needs & WHOLE_CURVES;
}

static bool keeps_scores(const struct evaluation *evaluation)
{
    return needs_rankings(evaluation) && !evaluation->request->approx;
}

bool keeps_whole_rows(const struct evaluation *evaluation)
{
    return keeps_scores(evaluation) && evaluation->needs & EVERY_CLASS;
}

void rankings_start(struct evaluation *evaluation)
{
    struct pile *piles = evaluation->store.piles;
    if (evaluation->places.positive == NO_CLASS)
        evaluation->needs |= EVERY_CLASS;
    if (keeps_whole_rows(evaluation)) {
        piles[SCORE_PILE].item_size = evaluation->places.width * sizeof(double);
        piles[PLACE_PILE].item_size = sizeof(uint32_t);
        piles[WEIGHT_PILE].item_size = evaluation->weighted ? sizeof(double) : 0;
    } else if (keeps_scores(evaluation)) {
        piles[NEGATIVE_PILE].item_size = piles[POSITIVE_PILE].item_size =
            evaluation->weighted ? sizeof(struct keyed) : sizeof(uint64_t);
    } else if (needs_rankings(evaluation)) {
        evaluation->store.sketch =
            sketch_create(evaluation->request->approx,
                          evaluation->needs & EVERY_CLASS ? evaluation->places.width : 1);
    }
}

/* Writes each row to both piles and advances in one, so that no branch depends on its class. */
ALWAYS_INLINE void deal(const struct rows *shared, uint32_t place, struct pile sides[2],
                        const double *weights, const uint32_t *parts)
{
    const struct rows rows = *shared;
    const double *score = rows.scores + (rows.width == 1 ? 0 : place);
    const size_t size = weights ? sizeof(struct keyed) : sizeof(uint64_t);
    char *items[2] = {sides[0].items, sides[1].items};
    uint32_t *item_parts[2] = {sides[0].parts, sides[1].parts};
    size_t counts[2] = {0, 0};
    for (size_t i = 0; i < rows.count; i++, score += rows.width) {
        struct keyed item = {key_of_number(*score), .number = weights ? weights[i] : 1};
        for (size_t side = 0; side < 2; side++) {
            memcpy(items[side] + counts[side] * size, &item, size);
            if (parts)
                item_parts[side][counts[side]] = parts[i];
            counts[side] += ((rows.places[i] == place) == side) & (item.number > 0);
        }
    }
    sides[0].count = counts[0];
    sides[1].count = counts[1];
}

/* `room` is for each side, and must be more than it will hold. */
static void deal_by_class(const struct rows *rows, uint32_t place, struct pile sides[2],
                          const size_t room[2])
{
    for (size_t side = 0; side < 2; side++)
        pile_room(&sides[side], room[side], rows->parts);
    if (rows->weights)
        deal(rows, place, sides, rows->weights, rows->parts);
    else if (rows->parts)
        deal(rows, place, sides, NULL, rows->parts);
    else
        deal(rows, place, sides, NULL, NULL);
}

void rankings_prepare(const struct evaluation *evaluation, const struct rows *rows,
                      struct deposit *deposit)
{
    struct pile *piles = deposit->piles;
    if (keeps_whole_rows(evaluation)) {
        pile_add(&piles[SCORE_PILE], rows->scores, rows->parts, rows->count);
        pile_add(&piles[PLACE_PILE], rows->places, rows->parts, rows->count);
        pile_add(&piles[WEIGHT_PILE], rows->weights, rows->parts, rows->weights ? rows->count : 0);
    } else if (keeps_scores(evaluation)) {
        deal_by_class(rows, rows->positive, piles, (size_t[]){rows->count + 1, rows->count + 1});
    }
}

static void sort_part(const struct evaluation *evaluation, uint32_t part, bool large, unsigned jobs)
{
    for (size_t side = 0; side < 2; side++) {
        struct handful items = pile_part(&evaluation->store.piles[side], part);
        if ((items.count >= LARGE_PART) == large)
            sort_scores(items, evaluation->weighted, jobs);
    }
}

static void sort_small_part(void *evaluation, size_t part)
{
    sort_part(evaluation, (uint32_t)part, false, 1);
}

/* Each part is sorted where it lies, so that summaries only ever read the store. */
void rankings_settle(struct evaluation *evaluation)
{
    if (!keeps_scores(evaluation) || keeps_whole_rows(evaluation))
        return;
    size_t count = parts_count(&evaluation->parts);
    parallel_for(evaluation_jobs(evaluation), count, sort_small_part, evaluation);
    for (uint32_t part = 0; part < count; part++)
        sort_part(evaluation, part, true, evaluation_jobs(evaluation));
}

static struct ranking measured(const struct evaluation *evaluation, struct ranking ranking,
                               unsigned needs, unsigned jobs)
{
    ranking.parameters = &evaluation->request->parameters;
    ranking_measure(&ranking, curve_statistics, CURVE_STATISTICS, WALKED(needs), jobs);
    if (!(needs & WHOLE_CURVES))
        ranking_release(&ranking);
    return ranking;
}

static struct ranking ranking_of(const struct evaluation *evaluation, struct handful sides[2],
                                 bool weighted, unsigned needs, unsigned jobs)
{
    for (size_t side = 0; side < 2; side++)
        if (sides[side].copied)
            sort_scores(sides[side], weighted, jobs);
    struct ranking ranking = {side_of(sides[POSITIVE_PILE], weighted),
                              .negatives = side_of(sides[NEGATIVE_PILE], weighted)};
    return measured(evaluation, ranking, needs, jobs);
}

struct building {
    const struct evaluation *evaluation;
    struct rows rows;
    size_t *class_rows;
    double *balanced; /* weights that give each class a total of 1 */
    unsigned jobs;    /* for each class */
    struct scores *scores;
};

static void deal_class(const struct building *building, const struct rows *rows, uint32_t class,
                       struct handful sides[2])
{
    size_t size = rows->weights ? sizeof(struct keyed) : sizeof(uint64_t);
    size_t own = building->class_rows[class];
    struct pile piles[2] = {{.item_size = size}, {.item_size = size}};
    deal_by_class(rows, class, piles, (size_t[]){rows->count - own + 1, own + 1});
    for (size_t side = 0; side < 2; side++)
        sides[side] = (struct handful){piles[side].items, piles[side].count, true};
}

static void rank_class(void *context, size_t class)
{
    const struct building *building = context;
    const struct evaluation *evaluation = building->evaluation;
    struct handful sides[2];
    deal_class(building, &building->rows, (uint32_t) class, sides);
    building->scores->rankings[class] =
        ranking_of(evaluation, sides, evaluation->weighted, evaluation->needs, building->jobs);
    if (!building->balanced)
        return;
    /* When all classes weigh the same, the AUC against the rest is the mean of those against each.
     */
    struct rows balanced = building->rows;
    balanced.weights = building->balanced;
    deal_class(building, &balanced, (uint32_t) class, sides);
    struct ranking ranking = ranking_of(evaluation, sides, true, WALKS(ROC_AREA), building->jobs);
    building->scores->pairwise_aucs[class] =
        ranking.statistics[ROC_AREA] / (ranking.positives.weight * ranking.negatives.weight);
}

static double *balanced_weights(const struct rows *rows)
{
    struct sum *totals = allocate_zeroed(rows->width, sizeof *totals);
    double *weights = allocate(rows->count, sizeof *weights);
    for (size_t i = 0; i < rows->count; i++) {
        weights[i] = rows->weights ? rows->weights[i] : 1;
        sum_add(&totals[rows->places[i]], weights[i]);
    }
    for (size_t i = 0; i < rows->count; i++)
        weights[i] = weights[i] > 0 ? weights[i] / sum_value(totals[rows->places[i]]) : 0;
    free(totals);
    return weights;
}

static void rank_every_class(const struct evaluation *evaluation, struct part_list parts,
                             unsigned jobs, struct scores *scores)
{
    struct handful kept[WEIGHT_PILE + 1];
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        kept[i] = pile_take(&evaluation->store.piles[i], parts);
    struct building building = {evaluation, .scores = scores};
    struct rows *rows = &building.rows;
    *rows = (struct rows){.count = kept[SCORE_PILE].count, .width = scores->class_count};
    rows->scores = kept[SCORE_PILE].items;
    rows->places = kept[PLACE_PILE].items;
    rows->weights = kept[WEIGHT_PILE].items;
    building.class_rows = allocate_zeroed(rows->width, sizeof *building.class_rows);
    for (size_t i = 0; i < rows->count; i++)
        building.class_rows[rows->places[i]]++;
    if (evaluation->needs & EVERY_PAIR) {
        building.balanced = balanced_weights(rows);
        scores->pairwise_aucs = allocate(rows->width, sizeof *scores->pairwise_aucs);
    }
    unsigned threads = rows->count * rows->width < LARGE_PART ? 1 : MINIMUM(jobs, rows->width);
    building.jobs = jobs / threads;
    parallel_for(threads, rows->count ? rows->width : 0, rank_class, &building);
    free(building.balanced);
    free(building.class_rows);
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        handful_free(&kept[i]);
}

void rankings_build(const struct evaluation *evaluation, struct part_list parts, unsigned jobs,
                    struct scores *scores)
{
    if (!needs_rankings(evaluation))
        return;
    scores->rankings = allocate_zeroed(scores->class_count, sizeof *scores->rankings);
    const struct sketch *sketch = &evaluation->store.sketch;
    for (size_t layer = 0; layer < sketch->layers; layer++)
        scores->rankings[sketch->layers > 1 ? layer : evaluation->classes.positive] =
            measured(evaluation, ranking_of_sketch(sketch, parts, layer), evaluation->needs, jobs);
    if (sketch->layers)
        return;
    if (keeps_whole_rows(evaluation)) {
        rank_every_class(evaluation, parts, jobs, scores);
        return;
    }
    struct handful sides[2] = {pile_take(&evaluation->store.piles[0], parts),
                               pile_take(&evaluation->store.piles[1], parts)};
    scores->rankings[evaluation->classes.positive] =
        ranking_of(evaluation, sides, evaluation->weighted, evaluation->needs, jobs);
}
