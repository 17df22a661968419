#include "partition/size.h"

static bool append_digit(uint64_t *number, char digit)
{
    return !__builtin_mul_overflow(*number, 10, number) &&
           !__builtin_add_overflow(*number, digit - '0', number);
}

bool size_parse(const char *spelling, struct size *size, struct error *error)
{
    static const char digits[] = "0123456789";
    size_t whole = strspn(spelling, digits);
    bool has_point = spelling[whole] == '.';
    const char *decimals = spelling + whole + has_point;
    size_t places = strspn(decimals, digits);
    bool percent = decimals[places] == '%';
    if (whole + places == 0 || decimals[places + percent])
        return fail(error, "\"%s\" is not a size such as 0.2, 20%% or 1000", spelling);

    while (places && decimals[places - 1] == '0')
        places--;
    *size = (struct size){0, percent ? 100 : has_point};
    bool fits = true;
    for (size_t i = 0; i < whole; i++)
        fits &= append_digit(&size->amount, spelling[i]);
    for (size_t i = 0; i < places; i++)
        fits &= append_digit(&size->amount, decimals[i]) && append_digit(&size->out_of, '0');
    if (!fits)
        return fail(error, "\"%s\" has too many digits", spelling);
    if (size->out_of && size->amount >= size->out_of)
        return fail(error, "\"%s\" is not below %s", spelling,
                    percent ? "100%" : "1; a row count has no decimal point");
    return true;
}

uint64_t size_in_rows(struct size size, uint64_t rows)
{
    if (!size.out_of)
        return size.amount;
    return (uint64_t)(((unsigned __int128)size.amount * rows + size.out_of - 1) / size.out_of);
}
