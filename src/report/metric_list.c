#include "report/metric_list.h"

#include "base/dictionary.h"

#include <stdlib.h>

static const char *const directions[] = {
    [NO_DIRECTION] = "none", [HIGHER] = "higher", [LOWER] = "lower", [NEARER_ZERO] = "zero"};

static void add_meaning(struct buffer *out, const struct choice *choice)
{
    const struct metric *metric = choice->metric;
    if (choice->scope == SCOPE_MACRO)
        buffer_printf(out, "the mean of the classes' %s", metric->name);
    else if (choice->scope == SCOPE_MICRO)
        buffer_printf(out, "%s of the classes' pooled counts", metric->name);
    else if (choice->scope == SCOPE_WEIGHTED)
        buffer_printf(out, "the mean of the classes' %s, weighted by support", metric->name);
    else
        buffer_add_string(out, metric->meaning);
}

static void add_row(struct grid *grid, const struct choice *choice, bool brief)
{
    const struct metric *metric = choice->metric;
    size_t row = grid_add_rows(grid, 1);
    struct grid_column *column = grid->columns;
    column++->keys[row] = text_key(arena_copy(&grid->texts, text_of(choice->name)));
    column++->keys[row] = text_key(text_of(directions[metric->direction]));
    if (!brief) {
        column++->numbers[row] = metric->low;
        column++->numbers[row] = metric->high;
        bool has_aliases = metric->aliases && choice->scope < SCOPE_MACRO;
        column++->keys[row] = text_key(text_of(has_aliases ? metric->aliases : "-"));
    }
    struct buffer meaning = {0};
    add_meaning(&meaning, choice);
    column->keys[row] = text_key(arena_copy(&grid->texts, buffer_text(&meaning)));
    buffer_free(&meaning);
}

void list_metrics(struct grid *grid, const struct metric *const *tables, bool brief)
{
    grid->name = "metrics";
    grid_add_column(grid, text_of("metric"), GRID_KEYS);
    grid_add_column(grid, text_of(brief ? "better" : "direction"), GRID_KEYS);
    if (brief) {
        buffer_add_string(
            &grid->notes,
            "-f tsv adds each metric's range and other names; `man 7 mleval` has the formulas.\n");
    } else {
        grid_add_column(grid, text_of("low"), GRID_NUMBERS);
        grid_add_column(grid, text_of("high"), GRID_NUMBERS);
        grid_add_column(grid, text_of("aliases"), GRID_KEYS);
    }
    grid_add_column(grid, text_of("meaning"), GRID_KEYS);

    struct choices choices = {0};
    struct dictionary listed = {0};
    choices_add_tables(&choices, tables, 0);
    for (size_t i = 0; i < choices.count; i++)
        if (dictionary_add(&listed, text_of(choices.list[i].name)) == grid->rows)
            add_row(grid, &choices.list[i], brief);
    dictionary_free(&listed);
    free(choices.list);
}
