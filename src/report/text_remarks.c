/* The lines under the text report's tables. Each is said once, with the metrics it is about. */
#include "base/digits.h"
#include "report/text_parts.h"

#include <stdlib.h>

enum topic { METHOD, NO_INTERVAL_FOR, UNDEFINED, TOPICS };

struct remark {
    enum topic topic;
    const char *words;
    bool *about; /* for each choice */
};

struct remarks {
    struct remark *list;
    size_t count, capacity, choice_count;
};

static void note(struct remarks *remarks, enum topic topic, const char *words, size_t choice)
{
    if (!words)
        return;
    size_t i = 0;
    while (i < remarks->count &&
           (remarks->list[i].topic != topic || strcmp(remarks->list[i].words, words)))
        i++;
    if (i == remarks->count) {
        RESERVE(remarks->list, remarks->capacity, i + 1);
        remarks->list[remarks->count++] =
            (struct remark){topic, words, allocate_zeroed(remarks->choice_count, sizeof(bool))};
    }
    remarks->list[i].about[choice] = true;
}

static void gather(struct remarks *remarks, const struct page *page, const struct section *section)
{
    bool has_classes = page->classes_by_group || section == whole_input(page->report);
    unsigned tables = IN_SUMMARY | (has_classes ? IN_CLASS_TABLE : 0);
    for (size_t place = 0; place < section->count; place++) {
        const struct result *result = &section->results[place];
        const struct interval *interval = section->intervals ? &section->intervals[place] : NULL;
        if (!(page->showing[result->choice] & tables))
            continue;
        if (isnan(result->value))
            note(remarks, UNDEFINED, result->reason, result->choice);
        else if (interval && isnan(interval->low) && isnan(interval->high))
            note(remarks, NO_INTERVAL_FOR, interval->reason, result->choice);
        else if (interval)
            note(remarks, METHOD, interval->method, result->choice);
    }
}

static void add_names(struct buffer *line, const struct report *report, const bool *about)
{
    size_t count = 0;
    for (size_t i = 0; i < report->choice_count; i++) {
        bool is_new = about[i];
        for (size_t earlier = 0; is_new && earlier < i; earlier++)
            is_new =
                !about[earlier] || strcmp(report->choices[earlier].name, report->choices[i].name);
        if (is_new)
            buffer_printf(line, "%s%s", count++ ? ", " : "", report->choices[i].name);
    }
}

static void write_remark(struct page *page, const struct remark *remark)
{
    struct buffer line = {0};
    if (remark->topic == METHOD) {
        buffer_add_number(&line, 100 * page->report->confidence, 12);
        buffer_printf(&line, "%% intervals (%s): ", remark->words);
        add_names(&line, page->report, remark->about);
    } else {
        buffer_add_string(&line, remark->topic == UNDEFINED ? "nan in " : "No interval for ");
        add_names(&line, page->report, remark->about);
        buffer_printf(&line, ": %s", remark->words);
    }
    buffer_add_byte(&line, '.');
    write_paragraph(page, buffer_text(&line), remark->topic == UNDEFINED ? "\033[33m" : FAINT);
    buffer_free(&line);
}

void write_remarks(struct page *page)
{
    struct remarks remarks = {.choice_count = page->report->choice_count};
    for (size_t i = 0; i < page->report->section_count; i++)
        gather(&remarks, page, &page->report->sections[i]);
    if (remarks.count || page->abridged)
        begin_part(page);
    for (enum topic topic = 0; topic < TOPICS; topic++)
        for (size_t i = 0; i < remarks.count; i++)
            if (remarks.list[i].topic == topic)
                write_remark(page, &remarks.list[i]);
    if (page->abridged)
        write_paragraph(
            page,
            text_of(
                "The classes' figures are of all rows; -f tsv has them for each group and fold."),
            FAINT);
    for (size_t i = 0; i < remarks.count; i++)
        free(remarks.list[i].about);
    free(remarks.list);
}
