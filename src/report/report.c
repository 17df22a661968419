#include "report/report.h"

struct text result_class_name(const struct report *report, const struct result *result)
{
    return result->class < report->class_count ? report->class_names[result->class]
                                               : report->choices[result->choice].class_name;
}

static size_t first_at_or_after(const struct section *section, struct result_range within,
                                size_t choice, uint32_t class)
{
    while (within.first < within.end) {
        size_t middle = within.first + (within.end - within.first) / 2;
        const struct result *result = &section->results[middle];
        if (result->choice < choice || (result->choice == choice && result->class < class))
            within.first = middle + 1;
        else
            within.end = middle;
    }
    return within.first;
}

static bool is_of_choice(const struct section *section, size_t place, size_t choice)
{
    return place < section->count && section->results[place].choice == choice;
}

struct result_range results_of_choice(const struct section *section, size_t choice)
{
    /* Mostly there is one result for each choice. */
    struct result_range places = {choice, section->count};
    if (!is_of_choice(section, choice, choice) || is_of_choice(section, choice - 1, choice))
        places.first =
            first_at_or_after(section, (struct result_range){0, section->count}, choice, 0);
    if (is_of_choice(section, places.first + 1, choice))
        places.end = first_at_or_after(section, places, choice + 1, 0);
    else
        places.end = places.first + is_of_choice(section, places.first, choice);
    return places;
}

size_t place_of_class(const struct section *section, struct result_range places, uint32_t class)
{
    if (places.first == places.end)
        return places.end;
    size_t place = places.first + class;
    if (place >= places.end || section->results[place].class != class)
        place = first_at_or_after(section, places, section->results[places.first].choice, class);
    return place < places.end && section->results[place].class == class ? place : places.end;
}

bool is_repeated(const struct report *report, const struct section *section,
                 const struct result *result)
{
    const struct choice *own = &report->choices[result->choice];
    if (own->scope != SCOPE_ONE_CLASS || result->class == UINT32_MAX)
        return false;
    for (size_t i = 0; i < report->choice_count; i++) {
        const struct choice *other = &report->choices[i];
        if (other->metric != own->metric || other->hidden || !names_a_class(other) ||
            (other->scope == SCOPE_ONE_CLASS && other >= own))
            continue;
        struct result_range places = results_of_choice(section, i);
        if (place_of_class(section, places, result->class) < places.end)
            return true;
    }
    return false;
}
