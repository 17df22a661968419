#include "summary/confusion.h"

#include "base/memory.h"
#include "base/sort.h"
#include "base/sum.h"

#include <stdlib.h>

/* The place of the first class that is not below `class`. */
static uint32_t place_of(const struct confusion *confusion, uint32_t class)
{
    size_t low = 0;
    for (size_t high = confusion->class_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (confusion->classes[middle] < class)
            low = middle + 1;
        else
            high = middle;
    }
    return (uint32_t)low;
}

static void place_classes_by_table(struct confusion *confusion, size_t listed, size_t bound)
{
    struct cell *cells = confusion->cells, *end = cells + confusion->cell_count;
    uint32_t *places = allocate_zeroed(bound, sizeof *places);
    confusion->classes = allocate(bound, sizeof *confusion->classes);
    for (struct cell *cell = cells; cell < end; cell++)
        places[cell->actual] = places[cell->predicted] = 1;
    for (uint32_t class = 0; class < bound; ++class)
        if (places[class] || class < listed) {
            places[class] = (uint32_t)confusion->class_count;
            confusion->classes[confusion->class_count++] = class;
        }
    for (struct cell *cell = cells; cell < end; cell++)
        *cell = (struct cell){places[cell->actual], places[cell->predicted], cell->weight};
    free(places);
}

/* For a small group among many classes, where a table would cost more than its cells. */
static void place_classes_by_sorting(struct confusion *confusion)
{
    struct cell *cells = confusion->cells;
    size_t count = 2 * confusion->cell_count;
    uint64_t *named = allocate(count, sizeof *named);
    for (size_t i = 0; i < count; i++)
        named[i] = i % 2 ? cells[i / 2].predicted : cells[i / 2].actual;
    sort_keys(named, count, 1);
    confusion->classes = allocate(count, sizeof *confusion->classes);
    for (size_t i = 0; i < count; i++)
        if (!i || named[i] != named[i - 1])
            confusion->classes[confusion->class_count++] = (uint32_t)named[i];
    for (struct cell *cell = cells; cell < cells + confusion->cell_count; cell++)
        *cell = (struct cell){place_of(confusion, cell->actual),
                              place_of(confusion, cell->predicted), cell->weight};
    free(named);
}

void confusion_build(struct confusion *confusion, size_t listed)
{
    size_t bound = listed;
    for (size_t i = 0; i < confusion->cell_count; i++) {
        const struct cell *cell = &confusion->cells[i];
        bound = MAXIMUM(bound, MAXIMUM(cell->actual, cell->predicted) + 1);
    }
    if (listed || bound <= 32 * confusion->cell_count)
        place_classes_by_table(confusion, listed, bound);
    else
        place_classes_by_sorting(confusion);
    confusion->counts = allocate(confusion->class_count, sizeof *confusion->counts);
    confusion_recount(confusion);
}

void confusion_recount(struct confusion *confusion)
{
    struct margins {
        struct sum tp, fp, fn;
    } *margins = allocate_zeroed(confusion->class_count, sizeof *margins);
    for (size_t i = 0; i < confusion->cell_count; i++) {
        struct cell cell = confusion->cells[i];
        if (cell.actual == cell.predicted) {
            sum_add(&margins[cell.actual].tp, cell.weight);
        } else {
            sum_add(&margins[cell.actual].fn, cell.weight);
            sum_add(&margins[cell.predicted].fp, cell.weight);
        }
    }
    struct sum correct = {0}, wrong = {0};
    for (size_t i = 0; i < confusion->class_count; i++) {
        sum_merge(&correct, margins[i].tp);
        sum_merge(&wrong, margins[i].fn);
    }
    confusion->correct = sum_value(correct);
    confusion->wrong = sum_value(wrong);
    struct sum total = correct;
    sum_merge(&total, wrong);
    confusion->total = sum_value(total);
    for (size_t i = 0; i < confusion->class_count; i++) {
        struct margins own = margins[i];
        double tn = sum_value(sum_without(sum_without(sum_without(total, own.tp), own.fp), own.fn));
        /* What is left of the sums' own rounding is no weight. */
        tn = tn > 0x1p-90 * confusion->total ? tn : 0;
        confusion->counts[i] = (struct class_counts){sum_value(own.tp), sum_value(own.fp),
                                                     sum_value(own.fn), tn, confusion->parameters};
    }
    free(margins);
}

struct class_counts confusion_class(const struct confusion *confusion, uint32_t class)
{
    size_t place = place_of(confusion, class);
    if (place < confusion->class_count && confusion->classes[place] == class)
        return confusion->counts[place];
    return (struct class_counts){.tn = confusion->total, .parameters = confusion->parameters};
}

void confusion_free(struct confusion *confusion)
{
    free(confusion->cells);
    free(confusion->spreads);
    free(confusion->classes);
    free(confusion->counts);
    *confusion = (struct confusion){0};
}
