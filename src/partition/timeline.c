#include "partition/timeline.h"

#include "base/sort.h"

#include <stdlib.h>

struct timeline timeline_create(const uint64_t *keys, size_t rows, unsigned jobs)
{
    struct timeline timeline = {duplicate(keys, rows, sizeof *keys), rows};
    sort_keys(timeline.sorted, rows, jobs);
    return timeline;
}

/* A change is a place where the key differs from the one before, or either end. */
static size_t change_from(const struct timeline *timeline, size_t place)
{
    return place ? count_up_to(timeline->sorted, timeline->rows, timeline->sorted[place - 1]) : 0;
}

static size_t change_until(const struct timeline *timeline, size_t place)
{
    if (place == timeline->rows)
        return place;
    uint64_t key = timeline->sorted[place];
    return key ? count_up_to(timeline->sorted, timeline->rows, key - 1) : 0;
}

static size_t nearest_change(const struct timeline *timeline, size_t place)
{
    size_t before = change_until(timeline, place), after = change_from(timeline, place);
    return place - before <= after - place ? before : after;
}

static size_t less_by(size_t place, uint64_t rows)
{
    return place > rows ? place - rows : 0;
}

/* Moves rising places to changes, so that some rows lie before, between and after them.
 * False if there are too few distinct keys. */
static bool settle_places(const struct timeline *timeline, size_t *places, size_t count)
{
    for (size_t i = 0, last = 0; i < count; last = places[i++]) {
        size_t nearest = nearest_change(timeline, places[i]);
        size_t earliest = change_from(timeline, MINIMUM(last + 1, timeline->rows));
        places[i] = MAXIMUM(nearest, earliest);
    }
    for (size_t i = count, next = timeline->rows; i--; next = places[i]) {
        size_t latest = change_until(timeline, less_by(next, 1));
        places[i] = MINIMUM(places[i], latest);
    }
    return places[0] > 0;
}

static bool fail_on_few_times(size_t needed, struct error *error)
{
    return fail(error,
                "there are fewer than %zu distinct times, so a part would be empty; rows with "
                "equal times are never divided",
                needed);
}

bool timeline_holdout(const struct timeline *timeline, const struct shares *shares, uint64_t gap,
                      struct time_fold *fold, struct error *error)
{
    uint64_t valid_rows = shares->rows[ROLE_VALID];
    size_t count = valid_rows ? 2 : 1, places[2];
    places[count - 1] = timeline->rows - shares->rows[ROLE_TEST];
    if (valid_rows)
        places[0] = less_by(places[1] - valid_rows, gap);
    if (!settle_places(timeline, places, count))
        return fail_on_few_times(count + 1, error);

    struct time_span test = {places[count - 1], timeline->rows}, valid = {0, 0};
    size_t end = change_until(timeline, less_by(test.start, gap));
    if (valid_rows) {
        size_t latest = change_until(timeline, less_by(end, 1));
        valid = (struct time_span){MINIMUM(places[0], latest), end};
        end = change_until(timeline, less_by(valid.start, gap));
    }
    *fold = (struct time_fold){{{0, end}, valid, test}};
    return end ||
           fail(error, "--gap leaves no rows to train on; make it or the other parts smaller");
}

static bool place_training(const struct timeline *timeline, uint64_t gap, uint64_t window,
                           struct time_fold *fold, struct error *error)
{
    size_t end = change_until(timeline, less_by(fold->spans[ROLE_TEST].start, gap));
    size_t start = window ? change_from(timeline, less_by(end, window)) : 0;
    fold->spans[ROLE_TRAIN] = (struct time_span){start, end};
    if (!end)
        return fail(error,
                    "--gap leaves the first fold no rows to train on; make it or -k smaller");
    return start < end || fail(error, "--window is less than the %zu rows that share one time",
                               end - change_until(timeline, end - 1));
}

bool timeline_folds(const struct timeline *timeline, size_t count, uint64_t gap, uint64_t window,
                    struct time_fold *folds, struct error *error)
{
    size_t *places = allocate(count + 1, sizeof *places);
    for (size_t i = 0; i <= count; i++)
        places[i] = timeline->rows - (count - i) * (timeline->rows / (count + 1));
    bool ok = settle_places(timeline, places, count) || fail_on_few_times(count + 1, error);
    for (size_t i = 0; ok && i < count; i++) {
        folds[i] = (struct time_fold){.spans[ROLE_TEST] = {places[i], places[i + 1]}};
        ok = place_training(timeline, gap, window, &folds[i], error);
    }
    free(places);
    return ok;
}

/* Places must come in order. */
static void add_cut(struct cuts *cuts, const struct timeline *timeline, size_t place)
{
    if (place && place < timeline->rows &&
        (!cuts->count || cuts->keys[cuts->count - 1] < timeline->sorted[place]))
        cuts->keys[cuts->count++] = timeline->sorted[place];
}

static size_t piece_at(struct cuts cuts, const struct timeline *timeline, size_t place)
{
    return place < timeline->rows ? piece_of(cuts, timeline->sorted[place]) : cuts.count + 1;
}

struct cuts timeline_cut_folds(const struct timeline *timeline, struct time_fold *folds,
                               size_t count)
{
    size_t ends = 0;
    uint64_t *places = allocate(count, sizeof *places * 2 * ROLE_GAP);
    for (size_t i = 0; i < count; i++)
        for (size_t role = 0; role < ROLE_GAP; role++) {
            places[ends++] = folds[i].spans[role].start;
            places[ends++] = folds[i].spans[role].end;
        }
    sort_keys(places, ends, 1);
    struct cuts cuts = {allocate(ends, sizeof *cuts.keys), 0};
    for (size_t i = 0; i < ends; i++)
        add_cut(&cuts, timeline, places[i]);
    free(places);

    for (size_t i = 0; i < count; i++)
        for (struct time_span *span = folds[i].spans; span < folds[i].spans + ROLE_GAP; span++)
            *span = (struct time_span){piece_at(cuts, timeline, span->start),
                                       piece_at(cuts, timeline, span->end)};
    return cuts;
}

struct cuts timeline_cut_evenly(const struct timeline *timeline, size_t bins)
{
    bins = MINIMUM(bins, timeline->rows);
    struct cuts cuts = {allocate(bins, sizeof *cuts.keys), 0};
    for (size_t i = 1; i < bins; i++) {
        size_t place = (size_t)((unsigned __int128)timeline->rows * i / bins);
        add_cut(&cuts, timeline, nearest_change(timeline, place));
    }
    return cuts;
}
