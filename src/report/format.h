/* The output formats. */
#ifndef MLEVAL_REPORT_FORMAT_H
#define MLEVAL_REPORT_FORMAT_H

#include "base/output.h"
#include "report/grid.h"

/* A constant label, for formats that have a place for one. */
struct tag {
    struct text name, value;
};

struct style {
    int digits; /* significant digits, or 0 for the format's own */
    unsigned jobs;
    bool terminal, colour;
    size_t width; /* of the terminal, or 0 */
    const struct tag *tags;
    size_t tag_count;
};

struct format {
    const char *name;
    void (*write_report)(struct output *output, const struct report *report,
                         const struct style *style);
    void (*write_grid)(struct output *output, const struct grid *grid, const struct style *style);
};

/* Each name in this list has a file that defines NAME_format. */
#define EACH_FORMAT(FIRST, NEXT) FIRST(text) NEXT(tsv) NEXT(json) NEXT(prometheus)

#define DECLARE_FORMAT(name) extern const struct format name##_format;
EACH_FORMAT(DECLARE_FORMAT, DECLARE_FORMAT)

/* Ends at NULL. The first is the default. */
extern const struct format *const formats[];

/* For --get: the values that are not hidden, bare and one to a line, as TSV spells them. */
extern const struct format bare_format;

#endif
