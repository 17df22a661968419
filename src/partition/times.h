/* Dates and times as microseconds since 1970, the same in every time zone. */
#ifndef MLEVAL_PARTITION_TIMES_H
#define MLEVAL_PARTITION_TIMES_H

#include "base/error.h"
#include "base/text.h"

#include <stdint.h>

struct instant {
    int64_t microseconds; /* finer digits are dropped, which never reverses two times */
    bool has_offset;      /* without one, the time is taken as UTC */
};

/* ISO 8601 calendar, week and ordinal dates, with or without a time and an offset. A space may
 * stand for the T or come before the offset, and UTC or GMT for the Z, as databases write them. */
bool parse_iso_time(struct text text, struct instant *instant);

/* A format is strptime's, with %f for the digits of a fraction of a second. */
bool check_time_format(const char *format, struct error *error);
bool parse_formatted_time(struct text text, const char *format, struct instant *instant);

#endif
