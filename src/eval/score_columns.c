#include "eval/score_columns.h"

#include "base/digits.h"
#include "eval/request.h"
#include "input/columns.h"
#include "input/number.h"
#include "input/vectors.h"

#include <math.h>
#include <stdlib.h>

#define LIBSVM_PATTERN "probability_*"
#define CLASS_PATTERNS CLASS_COLUMN_PATTERNS ",class_*"

/* Columns, or items of a vector, each with the name of its class. */
struct found {
    size_t *columns;
    struct text *classes;
    size_t count, column_capacity, class_capacity;
    struct arena texts;
};

static void add_found(struct found *found, size_t column, struct text class)
{
    RESERVE(found->columns, found->column_capacity, found->count + 1);
    RESERVE(found->classes, found->class_capacity, found->count + 1);
    found->columns[found->count] = column;
    found->classes[found->count++] = arena_copy(&found->texts, class);
}

bool names_several(const char *given)
{
    return given && strpbrk(given, "*,");
}

static void match_pattern(struct found *found, const struct names *names, const char *pattern,
                          size_t taken)
{
    for (size_t column = 0; column < names->count; column++) {
        struct text class = text_starred(text_of(pattern), names->list[column]);
        if (class.length && column != taken &&
            !text_is_one_of(names->list[column], USUAL_PREDICTED))
            add_found(found, column, class);
    }
}

static bool name_by_labels(struct found *found, const char *labels, struct error *error)
{
    struct text list = text_of(labels), label;
    size_t count = 0;
    for (; next_listed_label(&list, &label); count++)
        if (count < found->count)
            found->classes[count] = label;
    return count == found->count ||
           fail(error, "--labels lists %zu classes, but there are scores for %zu", count,
                found->count);
}

static bool all_are_listed(const struct found *found, const char *labels)
{
    struct names listed = {0};
    struct text list = text_of(labels), label;
    while (next_listed_label(&list, &label))
        names_add(&listed, text_trim(label));
    size_t known = 0;
    while (known < found->count && names_find(&listed, found->classes[known]) < AMBIGUOUS)
        known++;
    names_free(&listed);
    return known == found->count;
}

static bool match_list(struct found *found, const struct table *table, const char *given,
                       const char *labels, struct error *error)
{
    const struct names *names = table_names(table);
    bool no_header = table_layout(table)->options->no_header;
    struct text list = text_of(given), item;
    while (text_next_item(&list, ',', &item)) {
        struct column_wish wish = {"--score", .given = arena_copy(&found->texts, item).data};
        size_t column;
        if (!names_resolve(names, &wish, no_header, &column, error))
            return false;
        add_found(found, column, names->list[column]);
    }
    if (!labels)
        return !no_header ||
               fail(error, "--score: name the columns' classes, in order, with --labels");
    return (!no_header && all_are_listed(found, labels)) || name_by_labels(found, labels, error);
}

static bool match_items(struct found *found, size_t count, const char *labels, struct error *error)
{
    struct buffer number = {0};
    for (size_t item = 0; item < count; item++) {
        number.length = 0;
        buffer_add_whole(&number, item);
        add_found(found, item, buffer_text(&number));
    }
    buffer_free(&number);
    return !labels || count == 1 || name_by_labels(found, labels, error);
}

/* A lone column such as 0, p_0 or .pred_no would turn every ranking upside down. */
static bool check_lone_name(struct text name, const struct class_options *options,
                            struct error *error)
{
    struct text patterns = text_of("*,p*,prob*,proba*," CLASS_PATTERNS), pattern;
    while (!options->positive && text_next_item(&patterns, ',', &pattern)) {
        struct text class = text_starred(pattern, name);
        /* Unless set off, a letter is no class: pn is not the score of n. */
        bool set_off = text_ends_with(pattern, "_*");
        if (class.length && (set_off || !text_is_one_of(class, "n,f")) && evident_side(class) == 0)
            return fail(error,
                        "--score: \"%.*s\" looks like the score of the class \"%.*s\"; say which "
                        "class it is for with --positive",
                        TEXT_SHOWN(name), TEXT_SHOWN(class));
    }
    return true;
}

/* The same mistake with --positive given: p_ham, where the table also has p_spam. */
static bool check_siblings(const struct names *names, size_t column, const char *positive,
                           struct error *error)
{
    struct text name = names->list[column], patterns = text_of(CLASS_PATTERNS), pattern;
    while (positive && text_next_item(&patterns, ',', &pattern)) {
        struct text class = text_starred(pattern, name);
        if (!class.length || text_equal_caseless(class, text_of(positive)))
            continue;
        for (size_t other = 0; other < names->count; other++)
            if (text_equal_caseless(text_starred(pattern, names->list[other]), text_of(positive)))
                return fail(error,
                            "--score: \"%.*s\" is not the positive class's score; that is \"%.*s\"",
                            TEXT_SHOWN(name), TEXT_SHOWN(names->list[other]));
    }
    return true;
}

/* NumPy saves a probability for each class without names, and the first is the negative one's. */
static bool check_position(struct table *table, size_t first, struct error *error)
{
    size_t count = table_names(table)->count, column = first;
    double sum = 0, number;
    for (; column < count && parse_number(table_first_value(table, column), '.', &number) &&
           number >= 0;
         column++)
        sum += number;
    return column < count || count - first < 2 || fabs(sum - 1) > SUM_TOLERANCE ||
           fail(error,
                "columns %zu to %zu look like a probability for each class; give --score the "
                "positive class's column, or list them all and name their classes with --labels",
                first + 1, count);
}

static bool match_one(struct found *found, struct score_columns *columns, struct table *table,
                      const struct column_wish *wish, const struct class_options *options,
                      struct error *error)
{
    size_t column;
    if (!table_find(table, wish, &column, error))
        return false;
    size_t length = vector_length(table_first_value(table, column));
    if (length) {
        columns->vectors = column;
        return match_items(found, length, options->labels, error);
    }
    add_found(found, column, text_of(""));
    if (!wish->given && table_layout(table)->options->no_header)
        return check_position(table, column, error);
    return check_lone_name(table_names(table)->list[column], options, error) &&
           check_siblings(table_names(table), column, options->positive, error);
}

static bool match(struct found *found, struct score_columns *columns, struct table *table,
                  const struct column_wish *wish, size_t taken, const struct class_options *options,
                  struct error *error)
{
    const struct names *names = table_names(table);
    const char *given = wish->given;
    if (!given && table_layout(table)->options->no_header)
        match_pattern(found, names, LIBSVM_PATTERN, taken);
    if (found->count)
        return true;
    if (!names_several(given) || names_find(names, text_of(given)) != NOT_FOUND)
        return match_one(found, columns, table, wish, options, error);
    if (!strchr(given, '*'))
        return match_list(found, table, given, options->labels, error);
    match_pattern(found, names, given, taken);
    if (found->count >= 2)
        return true;
    error_set(error, "--score: \"%s\" must match a column for each class", given);
    error_append_names(error, names);
    return false;
}

bool score_columns_find(struct score_columns *columns, struct score_places *places,
                        struct table *table, const struct column_wish *wish, size_t taken,
                        const struct class_options *options, struct error *error)
{
    struct found found = {0};
    *columns = (struct score_columns){.vectors = NO_COLUMN};
    bool ok = match(&found, columns, table, wish, taken, options, error);
    columns->columns = allocate_zeroed(found.count, sizeof *columns->columns);
    if (ok && found.count == 1)
        places_for_lone_score(places, options);
    else if (ok)
        ok = places_for_classes(places, found.classes, found.count, options, columns->columns,
                                error);
    for (size_t place = 0; ok && place < found.count; place++) {
        columns->columns[place] = found.columns[columns->columns[place]];
        table_use(table, column_of_place(columns, place));
    }
    free(found.columns);
    free(found.classes);
    arena_free(&found.texts);
    return ok;
}

size_t column_of_place(const struct score_columns *columns, size_t place)
{
    return columns->vectors != NO_COLUMN ? columns->vectors : columns->columns[place];
}

bool batch_scores(struct batch *batch, const struct score_columns *columns, size_t width,
                  double *scores)
{
    if (columns->vectors == NO_COLUMN)
        return batch_number_rows(batch, columns->columns, width, scores);
    return batch_vectors(batch, columns->vectors, width, scores);
}
