/* Sends results where the options say. A failure to write ends the program. */
#ifndef MLEVAL_CLI_PRESENT_H
#define MLEVAL_CLI_PRESENT_H

#include "cli/options.h"
#include "report/figure.h"
#include "report/format.h"

enum { MOST_TAGS = 16 };

/* All zeros are the defaults. */
struct presentation {
    const struct format *format;
    size_t digits;
    const char *output, *plot;
    bool quiet; /* nothing goes to standard output; an --output file is still written */
    struct tag tags[MOST_TAGS];
    size_t tag_count;
};

/* --format, --digits, --output, --quiet, --plot, --tag */
extern const struct option_spec presentation_options[];

void present_report(const struct presentation *presentation, const struct report *report,
                    unsigned jobs);
void present_grid(const struct presentation *presentation, const struct grid *grid, unsigned jobs);

/* Only if `plot` is set. Call it before the report, so that a failure leaves no report. */
void present_figure(const struct presentation *presentation, const struct figure *figure);

/* For --list-metrics. */
void present_metrics(const struct presentation *presentation, const struct metric *const *tables);

#endif
