#include "eval/views.h"

#include "eval/slices.h"
#include "metrics/losses.h"

static enum grid_kind kind_of_column(struct text name)
{
    return text_is_one_of(name, "threshold")             ? GRID_EXACT
           : text_is_one_of(name, "count,n,tp,fp,fn,tn") ? GRID_COUNTS
                                                         : GRID_NUMBERS;
}

static void add_own_columns(struct grid *grid, const struct view *view)
{
    struct text list = text_of(view->columns), name;
    grid->name = view->name;
    for (size_t i = 0; text_next_item(&list, ',', &name); i++)
        grid_add_column(grid, name, i < view->key_count ? GRID_KEYS : kind_of_column(name));
}

struct grid_column *own_columns(const struct grid *grid, const struct view *view)
{
    struct grid_column *first = grid->columns + grid->column_count - 1;
    for (const char *comma = view->columns; (comma = strchr(comma, ',')); comma++)
        first--;
    return first;
}

static void add_cells(struct grid *grid, const struct view *view,
                      const struct evaluation *evaluation, const struct summary *summary,
                      uint32_t class)
{
    (void)class;
    const struct confusion *matrix = &summary->confusion;
    const struct text *names = evaluation->classes.names;
    size_t row = grid_add_rows(grid, matrix->cell_count);
    struct grid_column *columns = own_columns(grid, view);
    for (const struct cell *cell = matrix->cells; cell < matrix->cells + matrix->cell_count;
         cell++) {
        columns[0].keys[row] = text_key(names[matrix->classes[cell->actual]]);
        columns[1].keys[row] = text_key(names[matrix->classes[cell->predicted]]);
        columns[2].numbers[row] = cell->weight;
        row += cell->weight > 0;
    }
    grid->rows = row;
}

const struct view matrix_view = {"matrix", "actual,predicted,count", 0, add_cells, .key_count = 2};

static void add_bins(struct grid *grid, const struct view *view,
                     const struct evaluation *evaluation, const struct summary *summary,
                     uint32_t class)
{
    (void)class;
    struct moments moments = summary->scores.moments;
    size_t bins = evaluation->request->parameters.bins;
    for (size_t bin = 0; bin < bins; bin++) {
        double weight = moments_bin(moments, ROWS_BY_BIN, bin);
        double cells[] = {bin_edge((double)bin, (double)bins),
                          bin_edge((double)bin + 1, (double)bins), weight,
                          moments_bin(moments, CONFIDENCE_BY_BIN, bin) / weight,
                          moments_bin(moments, HITS_BY_BIN, bin) / weight};
        if (weight == 0)
            continue;
        size_t row = grid_add_rows(grid, 1);
        for (size_t i = 0; i < COUNT_OF(cells); i++)
            own_columns(grid, view)[i].numbers[row] = cells[i];
    }
}

const struct view calibration_view = {"calibration", "low,high,n,predicted,observed",
                                      NEEDS(ROWS_BY_BIN) | NEEDS(CONFIDENCE_BY_BIN) |
                                          NEEDS(HITS_BY_BIN) | PROBABILITIES | ONLY_PROBABILITIES,
                                      .add_rows = add_bins};

struct grid view_of_summary(const struct view *view, const struct evaluation *evaluation,
                            const struct summary *summary, uint32_t class)
{
    struct grid grid = {0};
    add_own_columns(&grid, view);
    view->add_rows(&grid, view, evaluation, summary, class);
    return grid;
}

static void set_keys(struct grid *grid, size_t column, size_t first_row, struct key key)
{
    for (size_t row = first_row; row < grid->rows; row++)
        grid->columns[column].keys[row] = key;
}

struct grid view_grid(const struct view *view, const struct evaluation *evaluation)
{
    const struct parts *parts = &evaluation->parts;
    const struct classes *classes = &evaluation->classes;
    bool by_class = view->needs & WHOLE_CURVES && classes->positive == NO_CLASS;
    struct grid grid = {0};
    for (size_t key = 0; key < parts->key_count; key++)
        grid_add_column(&grid, parts->names[key], GRID_KEYS);
    if (by_class)
        grid_add_column(&grid, text_of("class"), GRID_KEYS);
    add_own_columns(&grid, view);
    struct slices slices = slices_of(parts, evaluation_jobs(evaluation));
    for (size_t slice = 0; slice < slices.count; slice++) {
        if (!slices.list[slice].parts.count)
            continue;
        struct summary summary =
            evaluation_summarise(evaluation, slices.list[slice].parts, evaluation_jobs(evaluation));
        size_t first_row = grid.rows;
        for (uint32_t class = 0; class < (by_class ? classes->count : 1); ++class) {
            size_t first_of_class = grid.rows;
            view->add_rows(&grid, view, evaluation, &summary, by_class ? class : classes->positive);
            if (by_class)
                set_keys(&grid, parts->key_count, first_of_class, text_key(classes->names[class]));
        }
        for (size_t key = 0; key < parts->key_count; key++)
            set_keys(&grid, key, first_row, slice_keys(&slices, slice)[key]);
        summary_free(&summary);
    }
    grid.texts = slices.texts;
    slices.texts = (struct arena){0};
    slices_free(&slices);
    return grid;
}
