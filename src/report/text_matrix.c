/* The confusion matrix in the text report. */
#include "base/unicode.h"
#include "report/text_parts.h"

enum { COMFORTABLE_WIDTH = 100, COMMONEST = 10 };

struct square {
    const struct page *page;
    bool numbered; /* the names are too long to head the columns */
    double weights[MOST_CLASSES_IN_MATRIX][MOST_CLASSES_IN_MATRIX];
    double totals[MOST_CLASSES_IN_MATRIX];
};

static void add_class_name(struct buffer *out, const struct report *report, size_t place)
{
    buffer_add_printable(out, report->class_names[report->matrix->classes[place]]);
}

static enum alignment add_square_cell(struct buffer *out, const void *context, size_t row,
                                      size_t column)
{
    const struct square *square = context;
    if (row && column) {
        add_readable(out, square->weights[row - 1][column - 1], GRID_COUNTS,
                     square->page->style->digits);
    } else if (!row && !column) {
        buffer_add_string(out, "actual \\ predicted");
    } else {
        if (square->numbered)
            buffer_printf(out, row ? "#%-2zu " : "#%zu", row + column);
        if (row || !square->numbered)
            add_class_name(out, square->page->report, row + column - 1);
    }
    return column ? NUMBERS : WORDS;
}

/* Blue for right and orange for wrong, deeper with the cell's share of its row. */
static const char *shade_of(const void *context, size_t row, size_t column)
{
#define SHADE(ink, paper) "\033[38;5;" #ink ";48;5;" #paper "m"
    static const char *const shades[2][4] = {
        {SHADE(16, 230), SHADE(16, 223), SHADE(16, 215), SHADE(16, 208)},
        {SHADE(16, 195), SHADE(16, 153), SHADE(16, 75), SHADE(231, 25)},
    };
    const struct square *square = context;
    if (!column)
        return NULL;
    double weight = square->weights[row - 1][column - 1], share = weight / square->totals[row - 1];
    return weight > 0 ? shades[row == column][(share >= 0.05) + (share >= 0.25) + (share >= 0.7)]
                      : FAINT;
}

void write_matrix(struct page *page)
{
    const struct confusion *matrix = page->report->matrix;
    struct square square = {.page = page};
    for (const struct cell *cell = matrix->cells; cell < matrix->cells + matrix->cell_count;
         cell++) {
        square.weights[cell->actual][cell->predicted] = cell->weight;
        square.totals[cell->actual] += cell->weight;
    }
    struct sheet sheet = {.rows = matrix->class_count + 1,
                          .columns = matrix->class_count + 1,
                          .has_header = true,
                          .fixed = 1,
                          .most_width = page->style->width,
                          .context = &square,
                          .add_cell = add_square_cell,
                          .colour_of = shade_of};
    size_t named_width = sheet_width(&sheet);
    if (named_width > (sheet.most_width ? sheet.most_width : COMFORTABLE_WIDTH)) {
        square.numbered = true;
        square.numbered = sheet_width(&sheet) < named_width;
    }
    begin_part(page);
    write_sheet(page->output, &sheet, page->style);
}

struct commonest {
    const struct page *page;
    const struct cell *cells[COMMONEST + 1];
    size_t count;
};

static enum alignment add_confusion_cell(struct buffer *out, const void *context, size_t row,
                                         size_t column)
{
    static const char *const header[] = {"actual", "predicted", "count"};
    const struct commonest *commonest = context;
    const struct cell *cell = row ? commonest->cells[row - 1] : NULL;
    if (!cell)
        buffer_add_string(out, header[column]);
    else if (column < 2)
        add_class_name(out, commonest->page->report, column ? cell->predicted : cell->actual);
    else
        add_readable(out, cell->weight, GRID_COUNTS, commonest->page->style->digits);
    return column < 2 ? WORDS : NUMBERS;
}

static void consider(struct commonest *commonest, const struct cell *cell)
{
    size_t place = commonest->count;
    for (; place && commonest->cells[place - 1]->weight < cell->weight; place--)
        commonest->cells[place] = commonest->cells[place - 1];
    commonest->cells[place] = cell;
    commonest->count += commonest->count < COMMONEST;
}

void write_commonest_confusions(struct page *page)
{
    const struct confusion *matrix = page->report->matrix;
    struct commonest commonest = {.page = page};
    for (const struct cell *cell = matrix->cells; cell < matrix->cells + matrix->cell_count; cell++)
        if (cell->actual != cell->predicted && cell->weight > 0)
            consider(&commonest, cell);
    if (!commonest.count)
        return;
    struct buffer title = {0};
    buffer_printf(&title, "The commonest confusions among %zu classes (--matrix lists them all):",
                  matrix->class_count);
    begin_part(page);
    write_paragraph(page, buffer_text(&title), NULL);
    write_sheet(page->output,
                &(struct sheet){.rows = commonest.count + 1,
                                .columns = 3,
                                .has_header = true,
                                .context = &commonest,
                                .add_cell = add_confusion_cell},
                page->style);
    buffer_free(&title);
}
