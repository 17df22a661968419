#include "input/names.h"

#include "base/unicode.h"

#include <stdlib.h>

enum { NAMES_SHOWN = 40 };

static struct text loosened(struct buffer *scratch, struct text name)
{
    if (!buffer_add_folded(scratch, name))
        buffer_add(scratch, name);
    size_t kept = 0;
    for (size_t i = 0; i < scratch->length; i++)
        if (scratch->data[i] != '_' && scratch->data[i] != '-' && !is_blank(scratch->data[i]))
            scratch->data[kept++] = scratch->data[i];
    scratch->length = kept;
    return buffer_text(scratch);
}

static struct text index_add(struct name_index *index, struct text spelling, size_t column)
{
    size_t known = index->spellings.count;
    uint32_t id = dictionary_add(&index->spellings, spelling);
    RESERVE(index->columns, index->capacity, index->spellings.count);
    index->columns[id] = id == known ? (uint32_t)column : AMBIGUOUS;
    return index->spellings.texts[id];
}

static uint32_t index_find(const struct name_index *index, struct text spelling)
{
    uint32_t id = dictionary_find(&index->spellings, spelling);
    return id == NOT_FOUND ? NOT_FOUND : index->columns[id];
}

void names_add(struct names *names, struct text name)
{
    struct buffer scratch = {0};
    RESERVE(names->list, names->capacity, names->count + 1);
    names->list[names->count] = index_add(&names->exact, name, names->count);
    index_add(&names->loose, loosened(&scratch, name), names->count++);
    buffer_free(&scratch);
}

uint32_t names_find(const struct names *names, struct text name)
{
    uint32_t column = index_find(&names->exact, name);
    if (column != NOT_FOUND)
        return column;
    struct buffer scratch = {0};
    struct text loose = loosened(&scratch, name);
    column = loose.length ? index_find(&names->loose, loose) : NOT_FOUND;
    buffer_free(&scratch);
    return column;
}

size_t column_number(const char *given)
{
    size_t digits = strspn(given, "0123456789");
    return digits && digits < 10 && !given[digits] ? strtoul(given, NULL, 10) : 0;
}

void error_append_names(struct error *error, const struct names *names)
{
    error_append(error, "; the columns are");
    error_append_texts(error, names->list, names->count, NAMES_SHOWN);
}

static bool find_given(const struct names *names, const struct column_wish *wish, uint32_t *found,
                       struct error *error)
{
    size_t number = column_number(wish->given);
    *found = names_find(names, text_of(wish->given));
    if (*found == NOT_FOUND && number && number <= names->count)
        *found = (uint32_t)number - 1;
    if (*found == AMBIGUOUS)
        return fail(error, "%s: \"%s\" names more than one column, so give its number",
                    wish->option, wish->given);
    return *found != NOT_FOUND ||
           fail(error, "%s: there is no column \"%s\"", wish->option, wish->given);
}

/* The first usual name wins. Among the others, no choice would be safe. */
static bool find_usual(const struct names *names, const struct column_wish *wish, uint32_t *found,
                       struct error *error)
{
    struct text list = text_of(wish->usual), name;
    *found = NOT_FOUND;
    for (bool first = true; text_next_item(&list, ',', &name); first = false) {
        uint32_t column = names_find(names, name);
        if (column == NOT_FOUND)
            continue;
        if (column == AMBIGUOUS)
            return fail(error, "more than one column is named \"%.*s\"; choose with %s",
                        TEXT_SHOWN(name), wish->option);
        if (*found != NOT_FOUND)
            return fail(error, "both \"%.*s\" and \"%.*s\" could be the %s column; choose with %s",
                        TEXT_SHOWN(names->list[*found]), TEXT_SHOWN(names->list[column]),
                        wish->option + 2, wish->option);
        *found = column;
        if (first)
            break;
    }
    return *found != NOT_FOUND ||
           fail(error,
                "found no %s column; name it with %s, or give --no-header if the first line "
                "is data",
                wish->option + 2, wish->option);
}

bool names_resolve(const struct names *names, const struct column_wish *wish, bool no_header,
                   size_t *column, struct error *error)
{
    uint32_t found = (uint32_t)wish->position - 1;
    bool ok;
    if (wish->given)
        ok = find_given(names, wish, &found, error);
    else if (no_header || !wish->usual)
        ok = (no_header && found < names->count) ||
             fail(error, "found no %s column; name it with %s", wish->option + 2, wish->option);
    else
        ok = find_usual(names, wish, &found, error);
    if (!ok)
        error_append_names(error, names);
    *column = found;
    return ok;
}

void names_free(struct names *names)
{
    free(names->list);
    free(names->exact.columns);
    free(names->loose.columns);
    dictionary_free(&names->exact.spellings);
    dictionary_free(&names->loose.spellings);
    *names = (struct names){0};
}
