#include "partition/strata.h"

#include "base/digits.h"
#include "base/sort.h"
#include "input/number.h"
#include "partition/timeline.h"

#include <math.h>
#include <stdlib.h>

/* With no more classes than this, fractions may well be grades or doses. */
enum { FEW_CLASSES = 20 };

void strata_renumber(struct census *census, const uint32_t *map, const struct text *names,
                     size_t count)
{
    uint32_t *old = numbering_renumber(&census->classes, census->rows, map, count);
    struct text *renamed = allocate(census->classes.count, sizeof *renamed);
    for (size_t c = 0; c < census->classes.count; c++)
        renamed[c] = arena_copy(&census->arena, names[old[c]]);
    free(old);
    free(census->class_names);
    census->class_names = renamed;
}

/* Taken as classes, measurements would give a split that only seems stratified. */
static bool holds_measurements(const struct census *census)
{
    if (census->classes.count <= MAXIMUM(FEW_CLASSES, census->rows / 2))
        return false;
    bool has_fraction = false;
    for (size_t c = 0; c < census->classes.count; c++) {
        double number;
        if (!parse_with_either_mark(census->class_names[c], true, &number))
            return false;
        has_fraction |= number != floor(number);
    }
    return has_fraction;
}

static uint8_t *labels_in_use(const struct census *census, size_t count)
{
    uint8_t *seen = allocate_zeroed(count, sizeof *seen);
    for (size_t row = 0, found = 0; row < census->rows && found < count; row++) {
        found += !seen[census->classes.of_row[row]];
        seen[census->classes.of_row[row]] = SEEN_ACTUAL;
    }
    return seen;
}

bool strata_from_labels(struct census *census, struct labels *labels, const struct scheme *scheme,
                        struct error *error)
{
    uint8_t *seen = labels_in_use(census, labels_count(labels));
    struct classes classes = {0};
    bool ok = classes_settle(&classes, labels, seen, &scheme->classes, error);
    if (ok)
        strata_renumber(census, classes.of_label, classes.names, classes.count);
    classes_free(&classes);
    free(seen);
    if (ok && holds_measurements(census))
        return fail(error,
                    "--stratify %s: its %zu different numbers are not classes; add --bins 10 to "
                    "stratify by their deciles",
                    scheme->stratify, census->classes.count);
    return ok;
}

/* A bin is named by its least value. */
static struct text *name_bins(struct arena *arena, uint64_t least, struct cuts cuts)
{
    struct text *names = allocate(cuts.count + 1, sizeof *names);
    struct buffer name = {0};
    for (size_t bin = 0; bin <= cuts.count; bin++) {
        name.length = 0;
        buffer_add_string(&name, ">=");
        buffer_add_number(&name, number_of_key(bin ? cuts.keys[bin - 1] : least), 6);
        names[bin] = arena_copy(arena, buffer_text(&name));
    }
    buffer_free(&name);
    return names;
}

void strata_from_bins(struct census *census, size_t bins, unsigned jobs)
{
    struct timeline timeline = timeline_create(census->keys, census->rows, jobs);
    struct cuts cuts = timeline_cut_evenly(&timeline, bins);
    census->class_names = name_bins(&census->arena, timeline.sorted[0], cuts);
    free(timeline.sorted);

    uint32_t *bin_of = census->classes.of_row = allocate(census->rows, sizeof *bin_of);
    for (size_t row = 0; row < census->rows; row++)
        bin_of[row] = piece_of(cuts, census->keys[row]);
    free(cuts.keys);
    free(census->keys);
    census->keys = NULL;
    strata_renumber(census, NULL, census->class_names, cuts.count + 1);
}
