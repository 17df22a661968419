/* Which line is the header, and what separates its names. */
#ifndef MLEVAL_INPUT_HEADER_SEARCH_H
#define MLEVAL_INPUT_HEADER_SEARCH_H

#include "input/survey.h"

enum { TRIAL_ROWS = 12 };

struct candidate {
    const char *line, *start; /* they differ by the `#` of a comment */
    char separator;
    size_t matches; /* wishes that it names */
    double fit;     /* the share of the rows below that are as wide */
};

/* The first rule: the header is the line that names the most columns that the command needs.
 * It has no matches if there is none. Fails if that would lose rows above it. */
bool find_header_by_names(struct survey *survey, struct candidate *header);

/* The second rule: the header is the highest line that is as wide as the rows below it. */
struct candidate find_header_by_shape(struct survey *survey);

#endif
