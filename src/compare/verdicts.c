#include "compare/verdicts.h"

#include "base/digits.h"
#include "base/unicode.h"
#include "report/readable.h"

#include <inttypes.h>

static enum grid_kind kind_of_values(const struct judgement *judgement)
{
    return kind_of_metric(contest_choice(judgement->contest)->metric);
}

static void add_name(struct buffer *out, const char *before, struct text name, const char *after)
{
    buffer_printf(out, "%s\"", before);
    buffer_add_printable(out, name);
    buffer_printf(out, "\"%s", after);
}

void add_verdict(struct buffer *out, const struct judgement *judgement,
                 const struct placing *placing)
{
    static const char *const words[] = {[UNTESTED] = " cannot be compared with ",
                                        [ALIKE] = " shows no clear difference from ",
                                        [BETTER] = " is better than ",
                                        [WORSE] = " is worse than ",
                                        [OPPOSITE] =
                                            " errs the other way, but not clearly further, than "};
    const struct placing *baseline = judgement->placings;
    add_name(out, "", placing->name, words[placing->verdict]);
    add_name(out, "", baseline->name, ": ");
    buffer_add_printable(out, buffer_text(&judgement->metric));
    buffer_add_byte(out, ' ');
    add_readable(out, placing->value.number, kind_of_values(judgement), 0);
    buffer_add_string(out, " against ");
    add_readable(out, baseline->value.number, kind_of_values(judgement), 0);
    if (placing->verdict == UNTESTED)
        buffer_printf(out, " (%s).\n", placing->outcome.reason);
    else if (placing->p_adjusted < 1e-16)
        buffer_add_string(out, " (p < 1e-16).\n");
    else
        buffer_printf(out, " (p = %.2g).\n", placing->p_adjusted);
}

static void add_heading(struct buffer *out, const struct judgement *judgement)
{
    const struct contest *contest = judgement->contest;
    const struct evaluation *evaluation = &contest->evaluation;
    for (size_t i = 0; i < (contest->rules.unpaired ? judgement->count : 1); i++)
        buffer_printf(out, "%s%" PRIu64, i ? " and " : "", judgement->placings[i].rows);
    buffer_add_string(out, contest->rules.unpaired ? " rows, unpaired" : " paired rows");
    if (judgement->fold_count)
        buffer_printf(out, " in %zu fold%s", judgement->fold_count,
                      judgement->fold_count > 1 ? "s" : "");
    if (judgement->fold_count > 1)
        buffer_printf(out, " (test ratio %.3g)", judgement->test_ratio);
    if (contest->skipped)
        buffer_printf(out, ", %" PRIu64 " skipped", contest->skipped);
    for (size_t i = 0; i < evaluation->used_count; i++) {
        bool is_a_model = i == 1 && contest->rules.column_count;
        if (!is_a_model) {
            buffer_printf(out, "%s %s ", i ? "," : ";", evaluation->used[i].role);
            add_name(out, "", evaluation->used[i].name, "");
        }
    }
    if (contest_choice(contest)->scope == SCOPE_POSITIVE)
        add_name(out, "; positive class ", evaluation->classes.names[evaluation->classes.positive],
                 "");
    buffer_add_byte(out, '\n');
}

static void add_notes(struct buffer *out, const struct judgement *judgement)
{
    const struct contest *contest = judgement->contest;
    buffer_printf(out, "By %s%s; low and high are a ", judgement->placings[1].outcome.words,
                  judgement->count > 2 ? ", with Holm's correction" : "");
    buffer_add_number(out, 100 * (1 - contest->rules.alpha), 12);
    buffer_add_string(out, "% interval for diff.\n");
    for (size_t i = 1; i < judgement->count; i++)
        add_verdict(out, judgement, &judgement->placings[i]);
}

struct grid judgement_grid(const struct judgement *judgement)
{
    enum { MODEL, METRIC, FIRST_NUMBER, TEST = FIRST_NUMBER + 6 };
    static const char *const names[] = {"model", "metric", "value",      "diff", "low",
                                        "high",  "p",      "p_adjusted", "test"};
    struct grid grid = {.name = "compare"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        grid_add_column(&grid, text_of(names[i]),
                        i < FIRST_NUMBER || i == TEST ? GRID_KEYS
                        : i < FIRST_NUMBER + 2        ? kind_of_values(judgement)
                                                      : GRID_NUMBERS);
    grid_add_rows(&grid, judgement->count);
    for (size_t row = 0; row < judgement->count; row++) {
        const struct placing *own = &judgement->placings[row];
        struct finding found = own->outcome.finding;
        double numbers[] = {own->value.number, found.estimate, found.low,
                            found.high,        found.p,        own->p_adjusted};
        grid.columns[MODEL].keys[row] = text_key(own->name);
        grid.columns[METRIC].keys[row] = text_key(buffer_text(&judgement->metric));
        for (size_t i = 0; i < COUNT_OF(numbers); i++)
            grid.columns[FIRST_NUMBER + i].numbers[row] = numbers[i];
        grid.columns[TEST].keys[row] =
            row ? text_key(text_of(own->outcome.test)) : (struct key){.kind = KEY_BASELINE};
    }
    add_heading(&grid.heading, judgement);
    add_notes(&grid.notes, judgement);
    return grid;
}

struct figure judgement_figure(const struct judgement *judgement)
{
    struct figure figure = {0};
    struct buffer label = {0};
    buffer_add(&label, buffer_text(&judgement->metric));
    add_name(&label, " minus that of ", judgement->placings->name, "");
    figure_add_panel(&figure, PANEL_INTERVALS, text_of(""),
                     (struct frame){.x.label = arena_copy(&figure.texts, buffer_text(&label)).data,
                                    .guide = GUIDE_LEVEL});
    for (size_t i = 1; i < judgement->count; i++) {
        const struct placing *own = &judgement->placings[i];
        struct finding found = own->outcome.finding;
        figure_add_span(&figure, (struct span){own->name, found.estimate, found.low, found.high});
    }
    buffer_free(&label);
    return figure;
}
