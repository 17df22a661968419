#include "partition/times.h"

#include "base/cpu.h"

#include <time.h>

enum { MICROSECONDS = 1000000, DAY_SECONDS = 86400, MAX_TIME_BYTES = 128 };

static bool is_leap(int year)
{
    return (year % 4 == 0) & ((year % 100 != 0) | (year % 400 == 0));
}

/* Days from 1970 to the first of January, for years from 0. */
static int64_t year_start(int year)
{
    return 365 * year + (year + 3) / 4 - (year + 99) / 100 + (year + 399) / 400 - 719528;
}

static bool calendar_day(int year, int month, int day, int64_t *days)
{
    static const short starts[2][13] = {
        {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365},
        {0, 31, 60, 91, 121, 152, 182, 213, 244, 274, 305, 335, 366},
    };
    const short *start = starts[is_leap(year)];
    if (month < 1 || month > 12 || day < 1 || day > start[month] - start[month - 1])
        return false;
    *days = year_start(year) + start[month - 1] + day - 1;
    return true;
}

/* The Monday of the week that holds the fourth of January. */
static int64_t first_week_start(int year)
{
    int64_t fourth = year_start(year) + 3;
    return fourth - ((fourth + 3) % 7 + 7) % 7;
}

/* The take functions move `rest` past what they accept. */
ALWAYS_INLINE bool take(struct text *rest, char wanted)
{
    if (!rest->length || rest->data[0] != wanted)
        return false;
    *rest = text_after(*rest, 1);
    return true;
}

ALWAYS_INLINE bool take_digits(struct text *rest, size_t count, int *number)
{
    if (rest->length < count)
        return false;
    int value = 0;
    for (size_t i = 0; i < count; i++) {
        if (!is_digit(rest->data[i]))
            return false;
        value = value * 10 + (rest->data[i] - '0');
    }
    *number = value;
    *rest = text_after(*rest, count);
    return true;
}

/* Two digits, which may follow a mark. */
ALWAYS_INLINE bool take_pair(struct text *rest, char mark, int *number)
{
    struct text after = *rest;
    take(&after, mark);
    if (!take_digits(&after, 2, number))
        return false;
    *rest = after;
    return true;
}

ALWAYS_INLINE bool take_millionths(struct text *rest, int *millionths)
{
    size_t length = rest->length;
    for (int digit, place = MICROSECONDS / 10; take_digits(rest, 1, &digit); place /= 10)
        *millionths += digit * place;
    return rest->length < length;
}

ALWAYS_INLINE bool take_date(struct text *rest, int64_t *days)
{
    int year, month, week, day = 1;
    if (!take_digits(rest, 4, &year))
        return false;
    bool dashed = take(rest, '-');
    if (take(rest, 'W')) {
        if (!take_digits(rest, 2, &week))
            return false;
        if (take(rest, '-') != take_digits(rest, 1, &day) && dashed)
            return false;
        *days = first_week_start(year) + 7 * (week - 1) + day - 1;
        return week >= 1 && day >= 1 && day <= 7 && *days < first_week_start(year + 1);
    }
    if (!take_digits(rest, 2, &month))
        return false;
    if (take_pair(rest, '-', &day) || (dashed && !rest->length))
        return calendar_day(year, month, day, days);
    if (!take_digits(rest, 1, &day))
        return false;
    *days = year_start(year) + 10 * month + day - 1;
    return *days >= year_start(year) && *days < year_start(year + 1);
}

ALWAYS_INLINE bool take_clock(struct text *rest, int64_t *microseconds)
{
    int hour, minute = 0, second = 0, millionths = 0;
    if (!take_digits(rest, 2, &hour))
        return false;
    int64_t last_unit = !take_pair(rest, ':', &minute)   ? 3600
                        : !take_pair(rest, ':', &second) ? 60
                                                         : 1;
    if ((take(rest, '.') || take(rest, ',')) && !take_millionths(rest, &millionths))
        return false;
    *microseconds =
        (hour * 3600 + minute * 60 + second) * (int64_t)MICROSECONDS + millionths * last_unit;
    /* A leap second comes after its minute and before the next. */
    if (second == 60)
        *microseconds -= millionths + 1;
    return minute < 60 && second <= 60 && *microseconds <= (int64_t)DAY_SECONDS * MICROSECONDS;
}

static bool parse_offset(struct text rest, int64_t *seconds)
{
    take(&rest, ' ');
    bool west = take(&rest, '-');
    if (!west && !take(&rest, '+'))
        return text_is_one_of(rest, "Z,UTC,GMT");
    int hours, minutes = 0;
    if (!take_digits(&rest, 2, &hours))
        return false;
    take_pair(&rest, ':', &minutes);
    *seconds = (west ? -60 : 60) * (hours * 60 + minutes);
    return !rest.length && hours < 24 && minutes < 60;
}

bool parse_iso_time(struct text text, struct instant *instant)
{
    int64_t days, clock = 0, offset = 0;
    if (!take_date(&text, &days))
        return false;
    if (text.length &&
        !((take(&text, 'T') || take(&text, ' ') || take(&text, 't')) && take_clock(&text, &clock)))
        return false;
    if (text.length && !parse_offset(text, &offset))
        return false;
    *instant = (struct instant){(days * DAY_SECONDS - offset) * MICROSECONDS + clock, text.length};
    return true;
}

static const char *find_conversion(const char *format, const char *letters)
{
    for (const char *at = format; (at = strchr(at, '%')) && at[1]; at += 2)
        if (strchr(letters, at[1]))
            return at;
    return NULL;
}

bool check_time_format(const char *format, struct error *error)
{
    if (strlen(format) >= MAX_TIME_BYTES)
        return fail(error, "the format is longer than %d bytes", MAX_TIME_BYTES - 1);
    if (find_conversion(format, "s"))
        return fail(error, "seconds since 1970 are numbers, which need no format");
    if (find_conversion(format, "Z"))
        return fail(error, "%%Z is not read, as zone names are ambiguous; use %%z for an offset, "
                           "or spell out the name if every row has the same one");
    if (find_conversion(format, "Il") && !find_conversion(format, "pP"))
        return fail(error,
                    "%%I needs %%p to tell morning from afternoon; %%H is the 24-hour clock");
    if (find_conversion(format, "pP") && !find_conversion(format, "Il"))
        return fail(error, "%%p needs %%I, the hour on the 12-hour clock");
    return find_conversion(format, "YyFDcxTRrXHIjmbBde") ||
           fail(error, "\"%s\" is not a format such as %%d/%%m/%%Y", format);
}

/* strptime knows no fractions, and must see all the other fields in one call. So this finds the
 * digits that %f stands for, and takes both out. */
static bool cut_fraction(char *string, char *format, int *millionths)
{
    const char *found = find_conversion(format, "f");
    if (!found)
        return true;
    char *conversion = format + (found - format);
    *conversion = '\0';
    char *digits = strptime(string, format, &(struct tm){0});
    if (!digits)
        return false;
    struct text rest = text_of(digits);
    bool has_digits = take_millionths(&rest, millionths);
    memmove(digits, rest.data, rest.length + 1);
    memmove(conversion, conversion + 2, strlen(conversion + 2) + 1);
    return has_digits;
}

bool parse_formatted_time(struct text text, const char *format, struct instant *instant)
{
    char string[MAX_TIME_BYTES], pattern[MAX_TIME_BYTES];
    if (text.length >= sizeof string || memchr(text.data, '\0', text.length))
        return false;
    memcpy(string, text.data, text.length);
    string[text.length] = '\0';
    memcpy(pattern, format, strlen(format) + 1);

    int millionths = 0;
    struct tm fields = {.tm_year = 2000 - 1900, .tm_mday = 1};
    const char *end =
        cut_fraction(string, pattern, &millionths) ? strptime(string, pattern, &fields) : NULL;
    /* %Y would take the 26 of 1/3/26 as a year of the first century. */
    int year = fields.tm_year + 1900;
    int64_t days;
    if (!end || *end || year < 1000 ||
        !calendar_day(year, fields.tm_mon + 1, fields.tm_mday, &days))
        return false;
    int64_t seconds = days * DAY_SECONDS + fields.tm_hour * 3600 + fields.tm_min * 60 +
                      fields.tm_sec - fields.tm_gmtoff;
    *instant = (struct instant){seconds * MICROSECONDS + millionths, false};
    return true;
}
