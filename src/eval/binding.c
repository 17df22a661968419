#include "eval/binding.h"

#include <stdlib.h>

struct search {
    struct binding *binding;
    struct evaluation *evaluation;
    const struct request *request;
    struct column_wish actual, prediction;
    size_t actual_column;
    struct error *error;
};

static bool reads_scores(const struct evaluation *evaluation)
{
    return evaluation->family->prediction == PREDICTS_SCORES || evaluation->request->score ||
           evaluation->request->has_threshold;
}

static void make_wishes(struct search *search)
{
    const struct request *request = search->request;
    size_t first = request->id && column_number(request->id) == 1 ? 2 : 1;
    size_t second = request->truth ? first : 2;
    search->actual = (struct column_wish){"--actual", request->actual, USUAL_ACTUAL, first};
    search->prediction =
        reads_scores(search->evaluation)
            ? (struct column_wish){"--score", request->score, USUAL_SCORE, second}
            : (struct column_wish){"--predicted", request->predicted, USUAL_PREDICTED, second};
}

static struct table *open_table(const struct search *search, struct input_options *options,
                                bool with_actual, bool with_prediction, const char *const *operands,
                                size_t count)
{
    const struct request *request = search->request;
    *options = request->input;
    options->allow_empty = request->partial;
    options->by_position = request->truth && !request->id;
    struct column_wish *wish = options->wishes;
    if (with_actual)
        *wish++ = search->actual;
    if (with_prediction && !names_several(request->score))
        *wish++ = search->prediction;
    if (request->id)
        *wish = (struct column_wish){"--id", .given = request->id};
    return table_open(operands, count, options, search->error);
}

static bool reads_standard_input(const char *const *operands, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(operands[i], "-") == 0)
            return true;
    return !count;
}

static bool open_tables(struct search *search, const char *const *operands, size_t count)
{
    struct binding *binding = search->binding;
    const char *const *truth = &search->request->truth;
    if (search->request->id && !*truth)
        return fail(search->error, "--id joins the rows to those of --truth, which is not given");
    if (*truth && reads_standard_input(truth, 1) && reads_standard_input(operands, count))
        return fail(search->error, "the truth and the predictions cannot both be standard input");
    if (*truth &&
        !(binding->truth = open_table(search, &binding->truth_options, true, false, truth, 1)))
        return false;
    binding->table = open_table(search, &binding->options, !*truth, true, operands, count);
    return binding->table;
}

static struct text name_of(const struct table *table, size_t column)
{
    return table_names(table)->list[column];
}

static bool has_column(const struct table *table, const struct column_wish *wish, size_t *column)
{
    return names_resolve(table_names(table), wish, table_layout(table)->options->no_header, column,
                         IGNORE_ERROR);
}

/* The column is taken from the truth file if it must be, or if only that has it. */
static bool find_feed(struct search *search, const struct column_wish *wish, struct feed *feed,
                      struct text *name)
{
    struct binding *binding = search->binding;
    feed->from_truth =
        binding->truth && wish != &search->prediction &&
        (wish == &search->actual || (!has_column(binding->table, wish, &feed->column) &&
                                     has_column(binding->truth, wish, &feed->column)));
    struct table *table = feed->from_truth ? binding->truth : binding->table;
    if (!table_find(table, wish, &feed->column, search->error))
        return false;
    *name = name_of(table, feed->column);
    return true;
}

static void add_feed(struct binding *binding, struct feed feed)
{
    RESERVE(binding->feeds, binding->feed_capacity, binding->feed_count + 1);
    binding->feeds[binding->feed_count++] = feed;
}

static bool add_key(struct search *search, const char *option, struct text given, bool is_fold)
{
    struct parts *parts = &search->evaluation->parts;
    struct column_wish wish = {option, .given = arena_copy(&search->evaluation->texts, given).data};
    struct feed feed = {0};
    struct text name;
    if (!find_feed(search, &wish, &feed, &name))
        return false;
    for (size_t key = 0; key < parts->key_count; key++)
        if (search->binding->feeds[key].column == feed.column &&
            search->binding->feeds[key].from_truth == feed.from_truth)
            return fail(search->error, "%s: the rows are already divided by \"%.*s\"", option,
                        TEXT_SHOWN(name));
    parts_add_key(parts, name, is_fold, search->request->input.skip_missing);
    feed.labels = parts->values[parts->key_count - 1];
    add_feed(search->binding, feed);
    return true;
}

static bool add_keys(struct search *search)
{
    const struct request *request = search->request;
    struct text list = buffer_text(&request->by), item;
    /* A name may itself hold a comma. */
    bool is_one_name = names_find(table_names(search->binding->table), list) != NOT_FOUND;
    while (request->by.length && text_next_item(&list, is_one_name ? '\0' : ',', &item))
        if (!add_key(search, "--by", item, false))
            return false;
    return !request->fold || add_key(search, "--fold", text_of(request->fold), true);
}

static bool add_vector(struct search *search, const struct column_wish *wish,
                       enum row_vector vector, size_t *column)
{
    struct binding *binding = search->binding;
    struct evaluation *evaluation = search->evaluation;
    struct feed feed = {.labels = vector < ROW_WEIGHTS ? evaluation->labels : NULL,
                        .is_weight = vector == ROW_WEIGHTS};
    struct text name;
    if (!find_feed(search, wish, &feed, &name))
        return false;
    binding->vectors[binding->feed_count - evaluation->parts.key_count] = vector;
    add_feed(binding, feed);
    evaluation_note_column(evaluation, wish->option + 2, name);
    *column = feed.from_truth ? NO_COLUMN : feed.column;
    return true;
}

/* A Kaggle submission holds just the ids and a column named as the solution's. */
static void wish_as_in_truth(struct search *search)
{
    const struct table *table = search->binding->table;
    struct text actual = search->evaluation->used[0].name;
    size_t column;
    if (search->request->id && !search->prediction.given && table_names(table)->count == 2 &&
        !has_column(table, &search->prediction, &column) &&
        names_find(table_names(table), actual) < AMBIGUOUS)
        search->prediction.given = actual.data;
}

static bool add_scores(struct search *search, size_t *column)
{
    struct binding *binding = search->binding;
    struct evaluation *evaluation = search->evaluation;
    if (!score_columns_find(&binding->scores, &evaluation->places, binding->table,
                            &search->prediction, search->actual_column, &search->request->classes,
                            search->error))
        return false;
    *column = column_of_place(&binding->scores, 0);
    size_t last = column_of_place(&binding->scores, evaluation->places.width - 1);
    struct buffer name = {0};
    buffer_add(&name, name_of(binding->table, *column));
    if (last != *column) {
        buffer_add_string(&name, evaluation->places.width == 2 ? ", " : " ... ");
        buffer_add(&name, name_of(binding->table, last));
    }
    evaluation_note_column(evaluation, "score", buffer_text(&name));
    buffer_free(&name);
    return true;
}

static bool add_prediction(struct search *search)
{
    bool of_labels = search->evaluation->labels;
    size_t column;
    wish_as_in_truth(search);
    if (reads_scores(search->evaluation)
            ? !add_scores(search, &column)
            : !add_vector(search, &search->prediction,
                          of_labels ? ROW_PREDICTED_LABELS : ROW_PREDICTED, &column)) {
        struct column_wish scores = {"--score", .usual = USUAL_SCORE};
        if (of_labels && !reads_scores(search->evaluation) &&
            has_column(search->binding->table, &scores, &column))
            error_append(search->error, "; to predict from scores, give --score");
        return false;
    }
    if (column == search->actual_column && !(search->actual.given && search->prediction.given))
        return fail(search->error,
                    "\"%.*s\" would be both the truth and the prediction; give "
                    "--actual and %s",
                    TEXT_SHOWN(name_of(search->binding->table, column)), search->prediction.option);
    return true;
}

static bool add_pairing(struct search *search)
{
    struct binding *binding = search->binding;
    const char *id = search->request->id;
    struct column_wish wish = {"--id", .given = id ? id : "id"};
    binding->pairing.name = table_sources(binding->truth)->list[0].name;
    if (!id && !(has_column(binding->table, &wish, &binding->id_column) &&
                 has_column(binding->truth, &wish, &binding->truth_id_column)))
        return true;
    binding->pairing.kind = id ? BY_ID : BY_POSITION_WITH_IDS;
    return table_find(binding->truth, &wish, &binding->truth_id_column, search->error) &&
           table_find(binding->table, &wish, &binding->id_column, search->error);
}

bool binding_open(struct binding *binding, struct evaluation *evaluation,
                  const char *const *operands, size_t count, struct error *error)
{
    const struct request *request = evaluation->request;
    struct search search = {binding, evaluation, request, .error = error};
    struct column_wish weight = {"--weight", .given = request->weight};
    *binding = (struct binding){0};
    make_wishes(&search);
    if (!open_tables(&search, operands, count))
        return false;
    binding->is_void =
        table_is_void(binding->table) && (!binding->truth || table_is_void(binding->truth));
    if (binding->is_void)
        return true;
    return add_keys(&search) &&
           add_vector(&search, &search.actual, evaluation->labels ? ROW_ACTUAL_LABELS : ROW_ACTUAL,
                      &search.actual_column) &&
           add_prediction(&search) &&
           (!request->weight || add_vector(&search, &weight, ROW_WEIGHTS, &(size_t){0})) &&
           (!binding->truth || add_pairing(&search));
}

bool binding_load_truth(struct binding *binding, struct error *error)
{
    return !binding->truth || feeds_load_truth(binding->feeds, binding->feed_count, binding->truth,
                                               binding->truth_id_column, &binding->pairing, error);
}

bool binding_check_paired(const struct binding *binding, const struct pairing *pairing,
                          struct error *error)
{
    const struct sources *sources = table_sources(binding->table);
    return pairing_finish(pairing, sources->count == 1 ? sources->list[0].name : "the input",
                          table_rows(binding->table), error);
}

void binding_close(struct binding *binding)
{
    table_close(binding->table);
    table_close(binding->truth);
    pairing_free(&binding->pairing);
    for (size_t i = 0; i < binding->feed_count; i++)
        pile_free(&binding->feeds[i].stored);
    free(binding->feeds);
    free(binding->scores.columns);
}
