/* An ISO time reads back the same from the C library's spelling of it. After a line end, the
 * input is a time in the format before it. */
#include "base/buffer.h"
#include "fuzz.h"
#include "partition/times.h"

#include <stdlib.h>
#include <time.h>

enum { MILLION = 1000000 };

static void check_round_trip(struct instant instant)
{
    int64_t fraction = (instant.microseconds % MILLION + MILLION) % MILLION;
    time_t seconds = (instant.microseconds - fraction) / MILLION;
    struct tm parts;
    assert(gmtime_r(&seconds, &parts));
    int year = parts.tm_year + 1900;
    if (year < 1 || year > 9999)
        return;
    struct buffer spelled = {0};
    struct instant again;
    buffer_printf(&spelled, "%04d-%02d-%02dT%02d:%02d:%02d.%06dZ", year, parts.tm_mon + 1,
                  parts.tm_mday, parts.tm_hour, parts.tm_min, parts.tm_sec, (int)fraction);
    assert(parse_iso_time(buffer_text(&spelled), &again));
    assert(again.microseconds == instant.microseconds);
    buffer_free(&spelled);
}

static void fuzz(struct text input)
{
    struct instant instant;
    if (parse_iso_time(input, &instant))
        check_round_trip(instant);
    struct text first_line;
    struct error error;
    text_next_item(&input, '\n', &first_line);
    char *format = text_copy(first_line);
    if (input.data && check_time_format(format, &error) &&
        parse_formatted_time(input, format, &instant))
        check_round_trip(instant);
    free(format);
}
