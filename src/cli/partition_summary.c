#include "cli/partition_summary.h"

#include "base/files.h"
#include "base/unicode.h"
#include "cli/progress_line.h"

#include <inttypes.h>
#include <unistd.h>

enum { MOST_LINES = 12, MOST_CLASSES = 6, MOST_COLUMNS = 5 + MOST_CLASSES, LONGEST_NAME = 24 };

struct line {
    uint64_t groups, of_class[MOST_CLASSES];
};

struct overview {
    const struct plan *plan;
    size_t line_count, class_count;
    uint32_t classes[MOST_CLASSES];
    struct line lines[MOST_LINES];
    struct buffer cells[1 + MOST_LINES][MOST_COLUMNS];
};

static bool is_shown(const struct overview *summary, size_t c)
{
    for (size_t i = 0; i < summary->class_count; i++)
        if (summary->classes[i] == c)
            return true;
    return false;
}

static void pick_commonest_classes(struct overview *summary)
{
    const struct numbering *classes = &summary->plan->census.classes;
    while (classes->of_row && summary->class_count < MINIMUM(classes->count, MOST_CLASSES)) {
        uint32_t best = NO_CLASS;
        for (uint32_t c = 0; c < classes->count; c++)
            if ((best == NO_CLASS || classes->sizes[c] > classes->sizes[best]) &&
                !is_shown(summary, c))
                best = c;
        summary->classes[summary->class_count++] = best;
    }
}

/* With classes or groups, each part is a line. Groups are numbered as they first appear. */
static void count_classes_and_groups(struct overview *summary)
{
    const struct census *census = &summary->plan->census;
    size_t groups_seen = 0;
    for (size_t table_row = 0, row = 0; row < census->rows; table_row++) {
        uint32_t part = part_at(summary->plan->parts[0], table_row);
        if (part == NO_PART)
            continue;
        bool new_group = census->groups.of_row && census->groups.of_row[row] == groups_seen;
        groups_seen += new_group;
        if (part < summary->line_count) {
            summary->lines[part].groups += new_group;
            for (size_t i = 0; i < summary->class_count; i++)
                summary->lines[part].of_class[i] +=
                    census->classes.of_row[row] == summary->classes[i];
        }
        row++;
    }
}

static void fill_headings(struct overview *summary)
{
    const struct plan *plan = summary->plan;
    struct buffer *cell = summary->cells[0];
    buffer_add_string(cell++, is_holdout(plan->scheme) ? "part" : "fold");
    if (!is_holdout(plan->scheme))
        buffer_add_string(cell++, "train");
    buffer_add_string(cell++, is_holdout(plan->scheme) ? "rows" : "test");
    buffer_add_string(cell++, "share");
    if (plan->scheme->group)
        buffer_add_string(cell++, "groups");
    for (size_t i = 0; i < summary->class_count; i++) {
        struct text name = plan->census.class_names[summary->classes[i]];
        size_t length = MINIMUM(name.length, LONGEST_NAME);
        while (length && length < name.length && (name.data[length] & 0xc0) == 0x80)
            length--;
        buffer_add_printable(cell, (struct text){name.data, length});
        buffer_repeat(cell++, '.', length < name.length ? 3 : 0);
    }
}

static void add_percentage(struct buffer *cell, uint64_t part, uint64_t whole)
{
    buffer_printf(cell, "%.1f%%", 100 * (double)part / (double)whole);
}

static void fill_line(struct overview *summary, size_t index)
{
    const struct plan *plan = summary->plan;
    bool holdout = is_holdout(plan->scheme);
    struct buffer *cell = summary->cells[1 + index];
    uint64_t rows = plan_size(plan, holdout ? (struct selection){.role = index}
                                            : (struct selection){0, index, ROLE_TEST});
    if (!rows)
        return;
    if (holdout) {
        buffer_add_string(cell++, role_name(index));
    } else {
        buffer_printf(cell++, "%zu", index + 1);
        buffer_printf(cell++, "%" PRIu64,
                      plan_size(plan, (struct selection){0, index, ROLE_TRAIN}));
    }
    buffer_printf(cell++, "%" PRIu64, rows);
    add_percentage(cell++, rows, plan->census.rows);
    if (plan->scheme->group)
        buffer_printf(cell++, "%" PRIu64, summary->lines[index].groups);
    for (size_t i = 0; i < summary->class_count; i++)
        add_percentage(cell++, summary->lines[index].of_class[i], rows);
}

/* Frees the cells as it goes. */
static void lay_out(struct overview *summary, struct buffer *text)
{
    size_t widths[MOST_COLUMNS] = {0};
    for (size_t line = 0; line <= summary->line_count; line++)
        for (size_t column = 0; column < MOST_COLUMNS; column++) {
            size_t width = display_width(buffer_text(&summary->cells[line][column]));
            widths[column] = MAXIMUM(widths[column], width);
        }
    for (size_t line = 0; line <= summary->line_count; line++) {
        size_t column = 0;
        for (; column < MOST_COLUMNS && summary->cells[line][column].data; column++) {
            struct buffer *cell = &summary->cells[line][column];
            size_t padding = widths[column] - display_width(buffer_text(cell));
            buffer_repeat(text, ' ', column ? padding + 2 : 0);
            buffer_add(text, buffer_text(cell));
            buffer_repeat(text, ' ', column ? 0 : padding);
            buffer_free(cell);
        }
        buffer_repeat(text, '\n', column > 0);
    }
}

void show_part_sizes(const struct plan *plan)
{
    struct overview summary = {
        plan, .line_count = is_holdout(plan->scheme) ? ROLES : MINIMUM(plan->folds, MOST_LINES)};
    pick_commonest_classes(&summary);
    if (plan->scheme->stratify || plan->scheme->group)
        count_classes_and_groups(&summary);
    fill_headings(&summary);
    for (size_t i = 0; i < summary.line_count; i++)
        fill_line(&summary, i);

    struct buffer text = {0};
    lay_out(&summary, &text);
    if (plan->folds > MOST_LINES)
        buffer_printf(&text, "The first %d of %zu folds.\n", MOST_LINES, plan->folds);
    if (plan->census.classes.count > MOST_CLASSES)
        buffer_printf(&text, "The commonest %d of %zu classes.\n", MOST_CLASSES,
                      plan->census.classes.count);
    if (plan->draws > 1)
        buffer_printf(&text, "The first of %zu draws.\n", plan->draws);
    progress_line_stop();
    write_fully(STDERR_FILENO, buffer_text(&text));
    buffer_free(&text);
}
