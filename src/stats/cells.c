#include "stats/cells.h"

#include "base/memory.h"

#include <stdlib.h>

enum { COST_OF_A_CELL = 10, COST_OF_A_CLASS = 100 };

static double squares_of(const struct confusion *confusion, size_t cell)
{
    return confusion->spreads ? confusion->spreads[cell].squares : confusion->cells[cell].weight;
}

/* Shares the classes, but has its own cells and counts. */
static struct confusion reweighable(const struct confusion *confusion)
{
    struct confusion copy = *confusion;
    copy.cells = duplicate(confusion->cells, confusion->cell_count, sizeof *copy.cells);
    copy.counts = allocate(confusion->class_count, sizeof *copy.counts);
    copy.spreads = NULL;
    return copy;
}

struct confusion squared_confusion(const struct confusion *confusion)
{
    struct confusion squared = reweighable(confusion);
    squared.classes = duplicate(confusion->classes, confusion->class_count, sizeof(uint32_t));
    for (size_t i = 0; i < squared.cell_count; i++)
        squared.cells[i].weight = squares_of(confusion, i);
    confusion_recount(&squared);
    return squared;
}

/* The units of one or two models' matrices: the i-th cell of each is of the i-th unit. */
struct matrices {
    size_t models;
    struct confusion list[2];
    double *sizes;
    size_t count;
    struct targets targets; /* an equal share for each model */
};

static void add_unit(struct matrices *matrices, struct joint_cell cell)
{
    if (!(cell.weight > 0 && cell.squares > 0))
        return;
    for (size_t model = 0; model < matrices->models; model++)
        matrices->list[model].cells[matrices->count] =
            (struct cell){cell.actual, cell.predicted[model], cell.weight};
    matrices->sizes[matrices->count++] = effective_size(cell.weight, cell.squares);
}

/* Each of k actual classes gains 2/k of a hit and of a miss, as in Price and Bonett (2004), but at
 * most Jeffreys's half. Two models each gain the hit where the other misses. */
static void imagine_rows(struct matrices *matrices, size_t class_bound)
{
    struct {
        double weight, squares;
    } *totals = allocate_zeroed(class_bound, sizeof *totals);
    for (size_t i = 0; i < matrices->count; i++) {
        struct cell cell = matrices->list[0].cells[i];
        totals[cell.actual].weight += cell.weight;
        totals[cell.actual].squares += cell.weight / matrices->sizes[i] * cell.weight;
    }
    for (size_t i = 0; i < matrices->count; i++) {
        uint32_t class = matrices->list[0].cells[i].actual;
        matrices->sizes[i] *=
            small_class_discount(effective_size(totals[class].weight, totals[class].squares));
    }
    uint32_t *present = allocate(class_bound, sizeof *present), count = 0;
    for (uint32_t class = 0; class < class_bound; ++class)
        if (totals[class].weight > 0)
            present[count++] = class;
    for (uint32_t i = 0; count > 1 && i < count; i++) {
        uint32_t own = present[i], other = present[i + 1 < count ? i + 1 : i - 1];
        double typical = totals[own].squares / totals[own].weight,
               weight = typical * fmin(0.5, 2.0 / count);
        add_unit(matrices, (struct joint_cell){own, {own, other}, weight, weight * typical});
        add_unit(matrices, (struct joint_cell){own, {other, own}, weight, weight * typical});
    }
    free(present);
    free(totals);
}

static void measure_matrices(const void *context, const double *multipliers, double *values)
{
    const struct matrices *matrices = context;
    size_t share = matrices->targets.count / matrices->models;
    for (size_t model = 0; model < matrices->models; model++) {
        struct summary summary = {.confusion = reweighable(&matrices->list[model])};
        for (size_t i = 0; i < matrices->count; i++)
            summary.confusion.cells[i].weight *= multipliers[i];
        confusion_recount(&summary.confusion);
        measure_targets((struct targets){matrices->targets.list + model * share, share}, &summary,
                        values + model * share);
        free(summary.confusion.cells);
        free(summary.confusion.counts);
    }
}

static struct matrices with_room(size_t models, size_t cells, size_t class_bound,
                                 const struct parameters *parameters, struct targets targets)
{
    size_t room = cells + 2 * MINIMUM(cells, class_bound);
    struct matrices matrices = {models, .sizes = allocate(room, sizeof(double)),
                                .targets = targets};
    for (size_t model = 0; model < models; model++)
        matrices.list[model] =
            (struct confusion){allocate(room, sizeof(struct cell)), .parameters = parameters};
    return matrices;
}

/* `names`, if not NULL, gives the classes that the cells' numbers stand for. */
static struct replicates replicate(struct matrices *matrices, size_t class_bound, size_t listed,
                                   const uint32_t *names, const struct effort *effort,
                                   uint64_t stream)
{
    size_t seen = matrices->count, cost = 0;
    imagine_rows(matrices, class_bound);
    for (size_t model = 0; model < matrices->models; model++) {
        struct confusion *matrix = &matrices->list[model];
        matrix->cell_count = matrices->count;
        confusion_build(matrix, listed);
        if (names)
            memcpy(matrix->classes, names, listed * sizeof *names);
        cost += matrix->cell_count * COST_OF_A_CELL + matrix->class_count * COST_OF_A_CLASS;
    }
    struct population population = {
        matrices->sizes, matrices->count,  matrices->count - seen, matrices->targets.count,
        (double)cost,    measure_matrices, .context = matrices};
    struct replicates replicates =
        replicate_targets(&population, matrices->targets, effort, stream);
    for (size_t model = 0; model < matrices->models; model++)
        confusion_free(&matrices->list[model]);
    free(matrices->sizes);
    return replicates;
}

struct replicates replicate_matrix(const struct confusion *confusion, struct targets targets,
                                   const struct effort *effort, uint64_t stream)
{
    size_t classes = confusion->class_count;
    struct matrices matrices =
        with_room(1, confusion->cell_count, classes, confusion->parameters, targets);
    for (size_t i = 0; i < confusion->cell_count; i++) {
        struct cell cell = confusion->cells[i];
        add_unit(&matrices,
                 (struct joint_cell){
                     cell.actual, {cell.predicted}, cell.weight, squares_of(confusion, i)});
    }
    return replicate(&matrices, classes, classes, confusion->classes, effort, stream);
}

struct replicates replicate_matrices(const struct joint_cell *cells, size_t count, size_t listed,
                                     const struct parameters *parameters, struct targets targets,
                                     const struct effort *effort)
{
    size_t class_bound = 0;
    for (size_t i = 0; i < count; i++)
        class_bound = MAXIMUM(class_bound, cells[i].actual + 1);
    struct matrices matrices = with_room(2, count, class_bound, parameters, targets);
    for (size_t i = 0; i < count; i++)
        add_unit(&matrices, cells[i]);
    return replicate(&matrices, class_bound, listed, NULL, effort, 0);
}

struct class_table {
    struct class_counts counts;
    struct targets targets;
};

static void measure_class(const void *context, const double *multipliers, double *values)
{
    const struct class_table *table = context;
    struct class_counts c = table->counts;
    c = (struct class_counts){c.tp * multipliers[0], c.fp * multipliers[1], c.fn * multipliers[2],
                              c.tn * multipliers[3], c.parameters};
    for (size_t i = 0; i < table->targets.count; i++)
        values[i] = table->targets.list[i].choice->metric->of_class(&c).number;
}

/* Jeffreys's prior: half a row in each of the four counts, as heavy as rows of that truth are. */
struct replicates replicate_class(struct class_counts counts, struct class_counts squares,
                                  uint64_t rows, struct targets targets,
                                  const struct effort *effort, uint64_t stream)
{
    double weights[] = {counts.tp, counts.fp, counts.fn, counts.tn}, sizes[5];
    double squared[] = {squares.tp, squares.fp, squares.fn, squares.tn};
    double total = 0, total_squares = 0, smoothed[4], smoothed_total = 0;
    for (size_t i = 0; i < 4; i++) {
        total += weights[i];
        total_squares += squared[i];
    }
    for (size_t i = 0; i < 4; i++) {
        double alike = weights[i] + weights[i ^ 2];
        double typical = alike > 0 ? (squared[i] + squared[i ^ 2]) / alike : total_squares / total;
        smoothed[i] = weights[i] + typical / 2;
        /* A count of a few light rows may only have missed the heavy ones. */
        sizes[i] = fmin(effective_size(smoothed[i], squared[i] + typical * typical / 2),
                        smoothed[i] / typical);
        smoothed_total += smoothed[i];
    }
    double scale = total / smoothed_total;
    struct class_table table = {{smoothed[0] * scale, smoothed[1] * scale, smoothed[2] * scale,
                                 smoothed[3] * scale, counts.parameters},
                                targets};
    /* The rows are fixed, but their weight is not. A unit that no count sees takes up what uneven
     * weights leave of them. */
    sizes[4] = (double)rows - (sizes[0] + sizes[1] + sizes[2] + sizes[3]);
    struct population population = {sizes,         sizes[4] > 0 ? 5 : 4, 0,
                                    targets.count, COST_OF_A_CLASS,      measure_class,
                                    &table,        .keeps_bias = true};
    return replicate_targets(&population, targets, effort, stream);
}
