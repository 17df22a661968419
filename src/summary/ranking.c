#include "summary/ranking.h"

#include "base/cpu.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "summary/reduce.h"

#include <stdlib.h>

enum { SEGMENT_ITEMS = 1 << 16 };

void sort_scores(struct handful items, bool weighted, unsigned jobs)
{
    if (weighted)
        sort_keyed(items.items, items.count, jobs);
    else
        sort_keys(items.items, items.count, jobs);
}

struct side side_of(struct handful items, bool weighted)
{
    size_t count = items.count;
    struct side side = {items, NULL, (double)count};
    if (!weighted)
        return side;
    const struct keyed *keyed = items.items;
    side.above = allocate(count + 1, sizeof *side.above);
    struct sum sum = {0};
    for (size_t i = count;; i--) {
        side.weight = side.above[i] = sum_value(sum);
        if (!i)
            return side;
        sum_add(&sum, keyed[i - 1].number);
    }
}

static void release_side(struct side *side)
{
    handful_free(&side->items);
    free(side->above);
    side->above = NULL;
}

void ranking_release(struct ranking *ranking)
{
    release_side(&ranking->positives);
    release_side(&ranking->negatives);
}

size_t side_count_below(const struct side *side, uint64_t key)
{
    size_t low = 0;
    for (size_t high = side->items.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (side_key(side, middle) < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void side_split(const struct side *side, double threshold, double *under, double *over)
{
    size_t below = side_count_below(side, key_of_number(threshold));
    struct sum sum = {side->above ? 0 : (double)below, 0};
    for (size_t i = 0; side->above && i < below; i++)
        sum_add(&sum, ((const struct keyed *)side->items.items)[i].number);
    *under = sum_value(sum);
    *over = side_weight_from(side, below);
}

static const struct side *longer_side(const struct ranking *ranking)
{
    return ranking->positives.items.count > ranking->negatives.items.count ? &ranking->positives
                                                                           : &ranking->negatives;
}

size_t ranking_segments(const struct ranking *ranking)
{
    return (longer_side(ranking)->items.count + SEGMENT_ITEMS - 1) / SEGMENT_ITEMS;
}

/* How many of a side's keys are left when a segment starts. Equal keys are never parted. */
static size_t left_before(const struct ranking *ranking, const struct side *side, size_t segment)
{
    const struct side *longer = longer_side(ranking);
    if (segment == 0 || segment == ranking_segments(ranking))
        return segment ? 0 : side->items.count;
    return side_count_below(side, side_key(longer, longer->items.count - segment * SEGMENT_ITEMS));
}

/* What is left of a side in a segment: the items from `end` up to `next`. */
struct cursor {
    const uint64_t *words;
    size_t next, end;
};

/* Takes the highest keys until the stretch is full or the segment ends. Each point is written
 * over until its score changes, so no branch depends on the data. */
ALWAYS_INLINE size_t merge(size_t width, struct cursor *positives, struct cursor *negatives,
                           uint64_t *restrict keys, size_t *restrict positives_left,
                           size_t *restrict negatives_left)
{
    const uint64_t *a = positives->words - width, *b = negatives->words - width;
    size_t i = positives->next, j = negatives->next, count = 0;
    const size_t i_end = positives->end, j_end = negatives->end;
    for (uint64_t last = 0; i > i_end || j > j_end;) {
        /* No number has the key 0. */
        uint64_t x = LIKELY(i > i_end) ? a[i * width] : 0, y = LIKELY(j > j_end) ? b[j * width] : 0;
        uint64_t key = MAXIMUM(x, y);
        count += key != last;
        if (UNLIKELY(count > STRETCH_POINTS)) {
            count--;
            break;
        }
        i -= x >= y;
        j -= y >= x;
        keys[count] = last = key;
        positives_left[count] = i;
        negatives_left[count] = j;
    }
    positives->next = i;
    negatives->next = j;
    return count;
}

/* A count below 2^52 is the low bits of that power plus it, a form that compilers vectorise. */
VECTORISED(weigh_points,
           (const struct side *side, const size_t *left, size_t count, double *restrict weights),
           (side, left, count, weights))
{
    for (size_t i = 0; side->above && i <= count; i++)
        weights[i] = side->above[left[i]];
    for (size_t i = 0; !side->above && i <= count; i++) {
        uint64_t bits = (side->items.count - left[i]) | UINT64_C(0x433) << 52;
        memcpy(&weights[i], &bits, sizeof bits);
        weights[i] -= 0x1p52;
    }
}

static struct cursor cursor_of(const struct ranking *ranking, const struct side *side,
                               size_t segment)
{
    static const uint64_t nothing[3];
    return (struct cursor){side->items.count ? side->items.items : nothing + 2,
                           left_before(ranking, side, segment),
                           left_before(ranking, side, segment + 1)};
}

void ranking_walk(const struct ranking *ranking, size_t segment,
                  void (*visit)(void *context, const struct stretch *stretch), void *context)
{
    struct cursor positives = cursor_of(ranking, &ranking->positives, segment);
    struct cursor negatives = cursor_of(ranking, &ranking->negatives, segment);
    struct stretch stretch;
    size_t left[2][STRETCH_POINTS + 1];
    while (positives.next > positives.end || negatives.next > negatives.end) {
        left[0][0] = positives.next;
        left[1][0] = negatives.next;
        stretch.count = ranking->positives.above
                            ? merge(2, &positives, &negatives, stretch.keys, left[0], left[1])
                            : merge(1, &positives, &negatives, stretch.keys, left[0], left[1]);
        weigh_points(&ranking->positives, left[0], stretch.count, stretch.tp);
        weigh_points(&ranking->negatives, left[1], stretch.count, stretch.fp);
        visit(context, &stretch);
    }
}

struct measuring {
    const struct ranking *ranking;
    const struct curve_statistic *table;
    size_t count;
    unsigned needs;
    struct sum results[MAX_CURVE_STATISTICS];
};

static void combine(const struct curve_statistic *statistic, struct sum *result, struct sum more)
{
    if (statistic->is_peak)
        result->head = MAXIMUM(result->head, more.head);
    else
        sum_merge(result, more);
}

static void measure_stretch(void *context, const struct stretch *stretch)
{
    struct measuring *measuring = context;
    double values[STRETCH_POINTS];
    for (size_t i = 0; i < measuring->count; i++) {
        const struct curve_statistic *statistic = &measuring->table[i];
        if (!(measuring->needs >> i & 1))
            continue;
        statistic->steps(stretch, measuring->ranking, values);
        combine(statistic, &measuring->results[i],
                statistic->is_peak ? (struct sum){peak_of(values, stretch->count), 0}
                                   : sum_of(values, stretch->count));
    }
}

static void measure_segment(void *context, size_t segment)
{
    struct measuring *shared = (struct measuring *)context + segment, own = *shared;
    ranking_walk(own.ranking, segment, measure_stretch, &own);
    *shared = own;
}

void ranking_measure(struct ranking *ranking, const struct curve_statistic *table, size_t count,
                     unsigned needs, unsigned jobs)
{
    size_t segments = needs ? ranking_segments(ranking) : 0;
    struct measuring *parts = allocate(segments, sizeof *parts);
    for (size_t i = 0; i < segments; i++)
        parts[i] = (struct measuring){ranking, table, count, .needs = needs};
    parallel_for(jobs, segments, measure_segment, parts);
    for (size_t i = 0; i < count; i++) {
        struct sum result = {0};
        for (size_t segment = 0; segment < segments; segment++)
            combine(&table[i], &result, parts[segment].results[i]);
        ranking->statistics[i] = sum_value(result);
    }
    free(parts);
}
