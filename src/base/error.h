/* Failures travel as a false return value and a message; only the command line prints them. */
#ifndef MLEVAL_BASE_ERROR_H
#define MLEVAL_BASE_ERROR_H

#include <stdbool.h>

#define PRINTF_LIKE(pattern, first) __attribute__((format(printf, pattern, first)))

struct error {
    char message[2048];
};

void error_set(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);
void error_append(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Puts the place of a failure in front of its message. */
void error_prepend(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* For `return fail(error, ...)`. A macro, so that analysers can see that it is false. */
#define fail(...) (error_set(__VA_ARGS__), false)

#endif
