#include "cv/folds.h"

#include "base/files.h"
#include "input/bounds.h"
#include "partition/bytes.h"
#include "partition/copy.h"
#include "partition/shuffle.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_FILES = 3 };

static struct selection selection_of(const struct folds *folds, size_t fold, enum fold_side side)
{
    return (struct selection){fold / folds->plan->folds, fold % folds->plan->folds,
                              side == TEST_SIDE ? ROLE_TEST : ROLE_TRAIN};
}

static size_t size_of(const struct folds *folds, size_t fold, enum fold_side side)
{
    return plan_size(folds->plan, selection_of(folds, fold, side));
}

bool folds_make(struct folds *folds, struct table *table, const struct scheme *scheme,
                struct error *error)
{
    struct plan *plan = allocate_zeroed(1, sizeof *plan);
    *folds = (struct folds){.plan = plan};
    if (!plan_make(plan, table, scheme, error))
        return false;
    folds->count = plan->draws * plan->folds;
    folds->rows = plan->census.rows;
    if (plan->census.table_rows > UINT32_MAX)
        return fail(error, "the input has more than the limit of 4,294,967,295 rows");
    if (folds->count > MAX_CLASSES)
        return fail(error, "%zu folds are more than the limit of 1,000,000", folds->count);
    uint64_t tested = 0, trained = 0;
    for (size_t fold = 0; fold < folds->count; fold++) {
        tested += size_of(folds, fold, TEST_SIDE);
        trained += size_of(folds, fold, TRAIN_SIDE);
    }
    folds->test_ratio = (double)tested / (double)trained;
    return true;
}

const bool *folds_left_out(const struct folds *folds)
{
    return folds->plan->census.left_out;
}

struct row_list folds_rows(const struct folds *folds, size_t fold, enum fold_side side)
{
    const struct plan *plan = folds->plan;
    struct selection selection = selection_of(folds, fold, side);
    struct part_range range = plan_range(plan, selection);
    struct row_parts parts = plan->parts[selection.draw];
    uint32_t *rows = allocate(plan_size(plan, selection) + 1, sizeof *rows);
    size_t count = 0;
    for (size_t row = 0, end = plan->census.table_rows; row < end; row++) {
        rows[count] = (uint32_t)row;
        count += range_has(range, part_at(parts, row));
    }
    return (struct row_list){rows, count};
}

bool folds_write(const struct folds *folds, size_t fold, const struct fold_file *files,
                 size_t count, struct error *error)
{
    struct output outputs[MOST_FILES];
    struct route routes[MOST_FILES];
    size_t opened = 0;
    for (; opened < count && output_open(&outputs[opened], files[opened].path, error); opened++)
        routes[opened] = (struct route){
            &outputs[opened], .selection = selection_of(folds, fold, files[opened].side),
            .hides = files[opened].hidden != NO_COLUMN, .hidden = files[opened].hidden,
            .shuffles = files[opened].shuffled};
    bool ok = opened == count && copy_rows(folds->plan, routes, count, error);
    return outputs_end(outputs, opened, ok, error);
}

/* What the output has not yet written is the end of it. */
static bool read_back(const struct output *output, char *into, size_t size, struct error *error)
{
    size_t written = size - output->pending.length;
    if (output->failure || read_fully(output->descriptor, into, written, 0) != (ssize_t)written)
        return fail(error, "cannot keep the order of the rows in %s: %s", temporary_folder(),
                    strerror(output->failure ? output->failure : errno));
    memcpy(into + written, buffer_text(&output->pending).data, output->pending.length);
    return true;
}

/* A shuffle does not look at its rows, so the same one is run again on their numbers. */
uint32_t *folds_shuffled_order(const struct folds *folds, size_t fold, enum fold_side side,
                               struct error *error)
{
    struct output output = {0};
    if (!open_unlinked_file(&output.descriptor, error))
        return NULL;
    size_t count = size_of(folds, fold, side);
    uint32_t *order = allocate_zeroed(count + SHORT_ROW, sizeof *order);
    uint32_t *lengths = allocate(count, sizeof *lengths);
    for (size_t i = 0; i < count; i++) {
        order[i] = (uint32_t)i;
        lengths[i] = sizeof *order;
    }
    struct shuffle *shuffle = start_shuffle(folds->plan, selection_of(folds, fold, side));
    bool ok = shuffle_add(shuffle, (const char *)order, lengths, count, error) &&
              shuffle_write(shuffle, &output, error) &&
              read_back(&output, (char *)order, count * sizeof *order, error);
    shuffle_free(shuffle);
    close(output.descriptor);
    output_discard(&output);
    free(lengths);
    if (ok)
        return order;
    free(order);
    return NULL;
}

void folds_free(struct folds *folds)
{
    if (folds->plan)
        plan_free(folds->plan);
    free(folds->plan);
}
