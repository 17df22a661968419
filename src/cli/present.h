/* Sends results where the options say. A failure to write ends the program. */
#ifndef MLEVAL_CLI_PRESENT_H
#define MLEVAL_CLI_PRESENT_H

#include "cli/options.h"
#include "report/format.h"

/* All zeros are the defaults. */
struct presentation {
    const struct format *format;
    size_t digits;
    const char *output, *plot;
    bool quiet;
};

/* --format, --digits, --output, --quiet, --plot */
extern const struct option_spec presentation_options[];

void present_report(const struct presentation *presentation, const struct report *report,
                    unsigned jobs);
void present_grid(const struct presentation *presentation, const struct grid *grid, unsigned jobs);

/* For --list-metrics. */
void present_metrics(const struct presentation *presentation, const struct metric *const *tables);

#endif
