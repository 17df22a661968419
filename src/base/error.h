/* Failures travel as a false return value and a message; only the command line prints them. */
#ifndef MLEVAL_BASE_ERROR_H
#define MLEVAL_BASE_ERROR_H

#include "base/text.h"

#define PRINTF_LIKE(pattern, first) __attribute__((format(printf, pattern, first)))

struct error {
    char message[2048];
};

void error_set(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);
void error_append(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Appends up to `most` texts in quotes, and says how many more there are. */
void error_append_texts(struct error *error, const struct text *texts, size_t count, size_t most);

/* Puts the place of a failure in front of its message. */
void error_prepend(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* For a caller that only asks whether something works. */
#define IGNORE_ERROR (&(struct error){{0}})

/* For `return fail(error, ...)`. A macro, so that analysers can see that it is false. */
#define fail(...) (error_set(__VA_ARGS__), false)

#endif
