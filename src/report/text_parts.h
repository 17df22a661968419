/* The parts of the text report. */
#ifndef MLEVAL_REPORT_TEXT_PARTS_H
#define MLEVAL_REPORT_TEXT_PARTS_H

#include "report/readable.h"
#include "report/sheet.h"

/* The tables in which a choice's results appear. */
enum showing {
    IN_SUMMARY = 1,     /* the list of metrics, or the table of groups */
    IN_CLASS_TABLE = 2, /* as a column, or as an average under one */
};

struct page {
    struct output *output;
    const struct report *report;
    const struct style *style;
    unsigned *showing;     /* for each choice */
    bool classes_by_group; /* the class table covers every section, not only the whole input */
    bool abridged;         /* the groups have results that no table shows */
    bool begun;
};

/* Puts a blank line between the parts. */
void begin_part(struct page *page);

/* Fills the lines of a paragraph to the page's width. `colour` may be NULL. */
void write_paragraph(struct page *page, struct text words, const char *colour);

/* The width at which tables of results are set out in several blocks. */
size_t table_width(const struct style *style);

/* Decides what is shown where. The caller frees `page->showing`. */
void plan_tables(struct page *page);
void write_summary(struct page *page);
void write_class_table(struct page *page);

enum { MOST_CLASSES_IN_MATRIX = 30 };
void write_matrix(struct page *page);
void write_commonest_confusions(struct page *page);

/* Why values are undefined, and how the intervals were made. */
void write_remarks(struct page *page);

#endif
