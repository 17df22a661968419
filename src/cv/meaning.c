#include "cv/meaning.h"

#include "input/number.h"
#include "input/record.h"

#include <stdlib.h>

struct search {
    struct meaning *meaning;
    const struct problem *problem;
    const struct classes *classes;
    size_t width;
    struct names names;
    struct error *error;
};

static bool take_column(struct search *search, size_t column)
{
    static const enum guess_form forms[] = {[PREDICTS_LABELS] = GUESSED_CLASSES,
                                            [PREDICTS_NUMBERS] = GUESSED_NUMBERS,
                                            [PREDICTS_SCORES] = GUESSED_LONE_SCORE};
    struct meaning *meaning = search->meaning;
    meaning->form = forms[search->problem->wanted];
    meaning->columns[0] = column;
    meaning->count = 1;
    if (meaning->form != GUESSED_LONE_SCORE)
        return true;
    if (search->classes->count > 2)
        return fail(
            search->error,
            "printed one column, but the metrics need a probability for each of %zu classes",
            search->classes->count);
    return search->classes->positive != NO_CLASS ||
           fail_without_positive(search->classes, "printed a single score, which", search->error);
}

static void take_class(struct meaning *meaning, size_t column, uint32_t class)
{
    meaning->form = GUESSED_CLASS_SCORES;
    meaning->columns[meaning->count] = column;
    meaning->classes[meaning->count++] = class;
}

static bool find_by_position(struct search *search)
{
    if (search->width == 1)
        return take_column(search, 0);
    if (search->width != search->classes->count)
        return fail(search->error, "printed %zu columns, so it needs a header line that names %s",
                    search->width, search->classes->count ? "their classes" : "one \"predicted\"");
    for (uint32_t class = 0; class < search->width; ++class)
        take_class(search->meaning, class, class);
    return true;
}

static uint32_t class_named(const struct classes *classes, struct text name)
{
    if (!classes->count)
        return NO_CLASS;
    uint32_t class = classes_find(classes, name);
    struct text patterns = text_of(CLASS_COLUMN_PATTERNS), pattern;
    while (class == NO_CLASS && text_next_item(&patterns, ',', &pattern)) {
        struct text starred = text_starred(pattern, name);
        class = starred.length ? classes_find(classes, starred) : NO_CLASS;
    }
    /* H2O writes p0 and p1. Before a word, a bare p would make red of pred. */
    if (class == NO_CLASS && name.length > 1 && name.data[0] == 'p' && is_digit(name.data[1]))
        class = classes_find(classes, text_after(name, 1));
    return class;
}

static bool find_classes(struct search *search)
{
    bool *taken = allocate_zeroed(search->classes->count, sizeof *taken), ok = true;
    for (size_t column = 0; ok && column < search->width; column++) {
        uint32_t class = class_named(search->classes, search->names.list[column]);
        if (class == NO_CLASS)
            continue;
        ok = !taken[class] || fail(search->error, "printed two columns for the class \"%.*s\"",
                                   TEXT_SHOWN(search->classes->names[class]));
        taken[class] = true;
        take_class(search->meaning, column, class);
    }
    free(taken);
    return ok;
}

/* The name of the target will do too, unless it is also a class's, as "y" may be. */
static bool find_usual(const struct search *search, size_t *column)
{
    struct text target = search->problem->target.name;
    struct column_wish wish = search->problem->wanted == PREDICTS_SCORES
                                  ? (struct column_wish){"--score", .usual = USUAL_SCORE}
                                  : (struct column_wish){"--predicted", .usual = USUAL_PREDICTED};
    if (names_resolve(&search->names, &wish, false, column, search->error))
        return true;
    *column = names_find(&search->names, target);
    return *column < AMBIGUOUS && class_named(search->classes, target) == NO_CLASS;
}

/* A column of a class that is not there is a sign that the others mean something else too. */
static bool check_strangers(const struct search *search)
{
    size_t named = search->meaning->count;
    for (size_t column = 0; named < search->classes->count && column < search->width; column++) {
        struct text name = search->names.list[column];
        if (name.length && class_named(search->classes, name) == NO_CLASS &&
            !text_is_one_of(name, USUAL_PREDICTED "," USUAL_SCORE ",labels,id")) {
            error_set(search->error, "printed a column \"%.*s\", which names no class",
                      TEXT_SHOWN(name));
            error_append_classes(search->error, search->classes);
            return false;
        }
    }
    return true;
}

static bool find_by_names(struct search *search)
{
    size_t column = 0;
    bool of_scores = search->problem->wanted == PREDICTS_SCORES;
    bool has_usual = find_usual(search, &column);
    /* LIBSVM and LIBLINEAR print the class, and then the probabilities. */
    if (!of_scores && text_is_one_of(search->names.list[0], "labels"))
        return take_column(search, 0);
    if (!of_scores && has_usual)
        return take_column(search, column);
    /* pandas and R put the rows' numbers in a column without a name. */
    bool has_index = search->width == 2 && !search->names.list[0].length;
    if (has_index && of_scores && label_kind(search->names.list[1]) != A_WORD)
        return fail(search->error,
                    "printed one column, \"%.*s\", which may or may not mean that class; name it "
                    "\"score\" or \"p_CLASS\"",
                    TEXT_SHOWN(search->names.list[1]));
    if (has_index && !of_scores)
        return take_column(search, 1);
    if (!find_classes(search))
        return false;
    if (search->meaning->count)
        return check_strangers(search);
    if (has_usual || has_index || search->width == 1)
        return take_column(search, has_usual ? column : search->width - 1);
    error_set(search->error, "printed no column named \"%s\"%s", of_scores ? "score" : "predicted",
              search->classes->count ? ", nor any named as a class" : "");
    error_append_names(search->error, &search->names);
    return false;
}

/* With one line too many, the first is a header only if it could not be a prediction. */
static bool could_be_a_prediction(const struct search *search)
{
    const struct classes *classes = search->classes;
    bool all_numbers = true, all_classes = classes->count;
    for (size_t i = 0; i < search->names.count; i++) {
        struct text name = search->names.list[i];
        all_numbers &= parse_with_either_mark(name, true, &(double){0});
        all_classes = all_classes && classes_find(classes, name) != NO_CLASS;
    }
    if (search->names.count > 1)
        return all_numbers && !all_classes;
    return all_numbers || !search->names.list[0].length ||
           (all_classes && search->problem->wanted == PREDICTS_LABELS);
}

static bool read_names(struct search *search, struct text header, const struct dialect *dialect)
{
    struct buffer line = {0};
    struct record record = {0};
    /* NumPy puts this before its header. */
    buffer_add(&line, text_trim(text_starts_with(header, "# ") ? text_after(header, 2) : header));
    buffer_add_byte(&line, '\n');
    buffer_string(&line);
    struct dialect own = *dialect;
    own.no_quotes = false;
    if (search->width == 1)
        own.separator = '\x1f';
    if (record_read(&record, &own, buffer_text(&line)) == RECORD_WHOLE) {
        /* R writes no name over its row names. */
        if (record_extent(&record) + 1 == search->width && text_starts_with(header, "\""))
            names_add(&search->names, text_of(""));
        for (size_t i = 0; i < MAXIMUM(record_extent(&record), 1); i++)
            names_add(&search->names, field_value(&record.reader, &own, record.fields[i]));
    }
    record_free(&record);
    buffer_free(&line);
    if (!search->names.list || search->names.count != search->width)
        return fail(search->error, "printed a header, \"%.*s\", that does not fit its %zu columns",
                    TEXT_SHOWN(text_trim(header)), search->width);
    return !could_be_a_prediction(search) ||
           fail(search->error,
                "printed one line more than there are test rows, and the first, \"%.*s\", looks "
                "like a prediction and not a header",
                TEXT_SHOWN(text_trim(header)));
}

bool meaning_find(struct meaning *meaning, const struct problem *problem, struct text header,
                  struct table *table, struct error *error)
{
    struct search search = {meaning, problem, &problem->target.classes, table_names(table)->count,
                            .error = error};
    *meaning = (struct meaning){.columns = allocate(search.width, sizeof *meaning->columns),
                                .classes = allocate(search.width, sizeof *meaning->classes)};
    bool ok = header.length ? read_names(&search, header, &table_layout(table)->dialect) &&
                                  find_by_names(&search)
                            : find_by_position(&search);
    for (size_t i = 0; ok && i < meaning->count; i++)
        table_use(table, meaning->columns[i]);
    names_free(&search.names);
    return ok;
}

void meaning_free(struct meaning *meaning)
{
    free(meaning->columns);
    free(meaning->classes);
}
