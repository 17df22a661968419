/* Conditions on a report, such as `recall:cat>=0.9` or `f1.low>0.8`. */
#ifndef MLEVAL_REPORT_GATE_H
#define MLEVAL_REPORT_GATE_H

#include "report/report.h"

enum gate_end { GATE_VALUE, GATE_LOW, GATE_HIGH };
enum comparison { LESS, LESS_OR_EQUAL, EQUAL, GREATER_OR_EQUAL, GREATER };

struct gate {
    struct text metric; /* as typed, without .low or .high */
    enum gate_end end;
    enum comparison comparison;
    double bound;
    size_t choice; /* for the caller to set: where the metric is among the report's choices */
};

bool gate_parse(struct gate *gate, const char *expression, struct error *error);

/* NaN fails. The value counts as TSV prints it, so what is seen to pass does pass. */
bool gate_admits(const struct gate *gate, double value);

/* Appends a line for each failure in the gated sections, and returns whether all passed.
 * Groups of fewer than `min_rows` rows are exempt, but never the whole input. */
bool gates_check(const struct gate *gates, size_t count, const struct report *report,
                 uint64_t min_rows, struct buffer *failures);

#endif
